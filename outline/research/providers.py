"""Making a model's client. The model library takes seconds to import, so it is loaded only here."""

from typing import TYPE_CHECKING

from outline.research.redaction import quotable
from outline.research.routing import Choice, Thinking, Unavailable

if TYPE_CHECKING:
    from pydantic_ai.models import Model


def open_model(choice: Choice) -> "Model":
    """Raises Unavailable for an unknown provider, or one without its package or credentials."""
    try:
        from pydantic_ai.models import infer_model
        from pydantic_ai.providers import infer_provider_class
    except ImportError:
        from outline.installation import install_hint

        raise Unavailable(f"the model library is missing; run `{install_hint('models')}`") from None
    try:
        provider = infer_provider_class(choice.library_name.partition(":")[0])
    except ValueError:
        raise Unavailable("unknown provider") from None
    except ImportError as error:
        raise Unavailable(quotable(error)) from None
    try:
        return infer_model(choice.library_name)
    except Exception as error:  # Each provider's SDK has exceptions of its own.
        if provider.credential_env_vars and not provider.credential_from_env():
            raise Unavailable(f"no credentials; set {provider.credential_env_vars[0]}") from None
        raise Unavailable(f"no credentials or setup ({quotable(error)})") from None


def why_unavailable(choice: Choice) -> str | None:
    try:
        open_model(choice)
    except Unavailable as error:
        return str(error)
    return None


def thinking_for(choice: Choice, model: "Model") -> Thinking | None:
    """Over Chat Completions, some of OpenAI's models take tools only while they do not think."""
    if not model.profile.get("openai_chat_function_tools_require_reasoning_off"):
        return choice.thinking
    from pydantic_ai.models.openai import OpenAIChatModel

    return "off" if isinstance(model, OpenAIChatModel) else choice.thinking


def thinking_notes(choice: Choice) -> list[str]:
    """Where the model did not get the level that was named."""
    if choice.thinking in (None, "off"):
        return []
    model = open_model(choice)
    if thinking_for(choice, model) != choice.thinking:
        cause = "Chat Completions allows it no tools then; `openai/` has both"
    elif model.profile.get("supports_thinking") or model.profile.get("thinking_always_enabled"):
        return []
    else:
        cause = "the model library knows of no such setting for it"
    return [f"{quotable(choice)} was asked without its thinking level, as {cause}"]
