"""Making a model's client. The model library takes seconds to import, so it is loaded only here."""

from typing import TYPE_CHECKING

from outline.research.redaction import quotable
from outline.research.routing import Choice, Unavailable

if TYPE_CHECKING:
    from pydantic_ai.models import Model


def open_model(choice: Choice) -> "Model":
    """Raises Unavailable for an unknown provider, or one without its package or credentials."""
    try:
        from pydantic_ai.models import infer_model
        from pydantic_ai.providers import infer_provider_class
    except ImportError:
        raise Unavailable("the model library is missing; install `code-outline[models]`") from None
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


def thinking_notes(choice: Choice) -> list[str]:
    """The model library drops the level, without a word, for a model not known to think."""
    if choice.thinking in (None, "off"):
        return []
    profile = open_model(choice).profile
    if profile.get("supports_thinking") or profile.get("thinking_always_enabled"):
        return []
    cause = "the model library knows of no such setting for it"
    return [f"{quotable(choice)} was asked without its thinking level, as {cause}"]
