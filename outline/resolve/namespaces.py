"""The names that a module offers, and following imports to what they name."""

from collections.abc import Sequence

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, Outside
from outline.resolve.values import UNKNOWN, Meaning, SeenBinding, Typed, Value, alternatives, either
from outline.syntax.names.table import (
    NONE,
    WHOLE_MODULE,
    WILDCARD,
    BindingKind,
    Flag,
    Op,
    ScopeKind,
    Want,
)

_TYPES = frozenset(
    {BindingKind.TYPE, BindingKind.ALIAS, BindingKind.TYPE_PARAMETER, BindingKind.MODULE}
)
_ALIASES = frozenset({BindingKind.IMPORT, BindingKind.EXPORT})
_FOR_TYPES = _TYPES | _ALIASES | {BindingKind.VARIANT}
_NOT_EXPORTED = (BindingKind.NARROWING, BindingKind.OUTER, BindingKind.LISTED)


def admitted(bindings: Sequence[Binding], want: int) -> Sequence[Binding]:
    """Those of one scope's bindings of a name that a place with this want can mean."""
    if not bindings or want == Want.ANY:
        return bindings
    rules = bindings[0].file.rules
    if want == Want.MACRO:
        return [each for each in bindings if each.flags & Flag.MACRO or each.is_alias]
    bindings = [each for each in bindings if not each.flags & Flag.MACRO]
    if rules.closed_modules and (modules := [b for b in bindings if b.kind == BindingKind.MODULE]):
        # Beside `mod parse`, `use parse::parse` can only import a value.
        return modules if want == Want.TYPE else [b for b in bindings if b not in modules]
    if want == Want.TYPE:
        return [b for b in bindings if b.kind in _FOR_TYPES] if rules.separate_types else bindings
    if rules.erased_types:
        bindings = [each for each in bindings if not _is_erased(each)]
    if rules.separate_calls and want == Want.CALL:
        bindings = [
            b for b in bindings if b.kind not in (BindingKind.VARIABLE, BindingKind.PARAMETER)
        ]
    elif rules.separate_calls:
        bindings = [each for each in bindings if not each.is_function or each.flags & Flag.ACCESSOR]
    if len(bindings) < 2 or not rules.separate_types:
        return bindings
    values = [each for each in bindings if each.kind not in _TYPES]
    # A field and a method may share a name.
    fitting = [b for b in values if b.is_alias or b.is_function == (want == Want.CALL)]
    return fitting or values or bindings


def _is_erased(binding: Binding) -> bool:
    """Whether it is a type that leaves no value behind when the program runs."""
    if binding.kind == BindingKind.TYPE:
        return (body := binding.body) is not None and body.kind == ScopeKind.INTERFACE
    return binding.kind in (BindingKind.ALIAS, BindingKind.TYPE_PARAMETER)


def followed(context: Context, found: Sequence[SeenBinding], want: int) -> Meaning | None:
    """The meaning of these bindings, through those that are imports. None if none fits `want`."""
    if not any(each.binding.is_alias for each in found):
        return Meaning(tuple(found)) if found else None
    final: list[SeenBinding] = []
    values: list[Value] = []
    aliases: list[Binding] = []
    is_ambiguous = False
    for each in found:
        binding, file = each.binding, each.binding.file
        if not binding.is_alias:
            final.append(each)
        elif binding.value == NONE:
            values.append(None)
        elif binding.value >= file.count and file.table.op[binding.value] != Op.FIELD:
            aliases.append(binding)
            values.append(context.value(file, binding.value))
        elif not context.is_in_progress((file, binding.value, want)):  # `use parse::parse`
            meaning = context.meaning(file, binding.value, want)
            if meaning.is_open and _names_something_else(context, binding, want):
                continue
            aliases += (binding, *meaning.aliases)
            final += meaning.found
            values += meaning.values
            is_ambiguous |= meaning.is_ambiguous
    if final:  # What else the name is imported as lies in another namespace, or is a fallback.
        values = []
    return (
        Meaning(tuple(final), tuple(values), is_ambiguous, tuple(aliases))
        if final or values
        else None
    )


def _names_something_else(context: Context, alias: Binding, want: int) -> bool:
    """Whether an import lies in another namespace: `use time::time` does not hide the crate."""
    file = alias.file
    if want == Want.ANY or not file.rules.closed_modules:
        return False
    if context.is_in_progress((file, file.table.of[alias.value])):
        return True
    meaning = context.meaning(file, alias.value, Want.ANY)
    return bool(meaning.found) and not meaning.is_open


def module_member(context: Context, module: Module, name: str, want: int) -> Meaning | None:
    """None if the module surely or probably lacks it."""
    key = ("module member", module, name, want)
    return context.once(key, None, _module_member, context, module, name, want)


def merged_member(context: Context, owner: Meaning, name: str, want: int) -> Meaning | None:
    """A member of the namespace that has the same name as a function, a variable or an alias."""
    for binding in (each.binding for each in owner.found):
        if binding.kind == BindingKind.MODULE and binding.body:
            module = context.system(binding.file).module_of(binding.body)
            return module_member(context, module, name, want)
    return None


def scopes_of(context: Context, module: Module, name: str) -> list[Scope]:
    """The scopes of a module that may hold `name`."""
    files = filter(None, map(context.project.facts, module.system.files_with(module, name)))
    if module.namespace is None:
        return [file.scope(0) for file in files]
    return [scope for file in files for scope in file.namespaces.get(module.namespace, ())]


def _module_member(context: Context, module: Module, name: str, want: int) -> Meaning | None:
    scopes = scopes_of(context, module, name)
    found = [
        SeenBinding(each)
        for scope in scopes
        for each in admitted(_exported(module, scope, name), want)
    ]
    if (meaning := followed(context, found, want)) and not meaning.is_open:
        return meaning._replace(is_ambiguous=True) if _are_copies(found) else meaning
    doubt = meaning
    for scope in scopes if name != "default" else ():
        wildcards = [each for each in scope.named(WILDCARD) if _is_shown(module, each)]
        if meaning := through_wildcards(context, wildcards, name, want):
            if meaning.found or isinstance(meaning.values[0], Module):
                return meaning
            doubt = doubt or meaning
    if child := module.system.child(module, name):
        return Meaning(values=(child,))
    return _whole_module_member(context, module, scopes, name, want) or doubt


def _are_copies(found: Sequence[SeenBinding]) -> bool:
    """Several files of one package declare the type, and only the build knows which is meant."""
    files = {each.binding.file for each in found if each.binding.kind == BindingKind.TYPE}
    return len(files) > 1 and all(
        file.rules.declared_packages and not file.rules.partial_types for file in files
    )


def _is_shown(module: Module, binding: Binding) -> bool:
    is_hidden = binding.flags & Flag.INTERNAL and not module.shows_internal
    return bool(binding.flags & Flag.EXPORTED) and not is_hidden


def _exported(module: Module, scope: Scope, name: str) -> list[Binding]:
    bindings = [
        each
        for each in scope.named(name)
        if _is_shown(module, each) and each.kind not in _NOT_EXPORTED
    ]
    return [each for each in bindings if each.kind == BindingKind.EXPORT] or bindings


def whole_module(context: Context, module: Module) -> Meaning | None:
    """What a module was replaced with, as by `module.exports = x`."""
    return context.once(("whole module", module), None, _whole_module, context, module)


def _whole_module(context: Context, module: Module) -> Meaning | None:
    scopes = scopes_of(context, module, WHOLE_MODULE)
    whole = followed(
        context, [SeenBinding(b) for s in scopes for b in s.named(WHOLE_MODULE)], Want.VALUE
    )
    if whole and not whole.found and isinstance(other := whole.values[0], Module):
        further = whole_module(context, other)
        return further._replace(aliases=whole.aliases + further.aliases) if further else whole
    return whole


def _whole_module_member(
    context: Context, module: Module, scopes: Sequence[Scope], name: str, want: int
) -> Meaning | None:
    is_replaced = any(scope.named(WHOLE_MODULE) for scope in scopes)
    whole = whole_module(context, module) if is_replaced else None
    if whole is None or name == "default":
        return whole
    return context.member(scopes[0].file, context.value_of_meaning(whole), name, want)


def through_wildcards(
    context: Context, wildcards: Sequence[Binding], name: str, want: int
) -> Meaning | None:
    """A meaning with nothing found says that an outside or unknown module may have the name."""
    doubt = None
    found: list[Meaning] = []
    for wildcard in reversed(wildcards):
        file = wildcard.file
        if wildcard.value == NONE or context.is_in_progress((file, wildcard.value)):
            continue
        for source in alternatives(context.value(file, wildcard.value)):
            if isinstance(source, Module):
                source = source.system.for_wildcard(source, wildcard.scope)
                is_offered = _is_offered(context, source, name, file)
                meaning = module_member(context, source, name, want) if is_offered else None
            else:
                meaning = context.member(file, source, name, want)
                if isinstance(source, Typed) and not _is_importable(meaning):
                    meaning = None
            if meaning and meaning.found and isinstance(source, Outside):
                doubt = meaning  # The prelude has no modules, so this one may not be its own.
            elif meaning and (meaning.found or isinstance(meaning.values[0], Module)):
                found.append(meaning)
            elif meaning:
                doubt = UNKNOWN if meaning.is_open else doubt or meaning
        takes_all = file.rules.closed_modules or (
            want == Want.CALL and file.rules.distinct_overloads
        )
        if found and not takes_all:
            break
    if len(found) > 1 and file.rules.closed_modules:  # Only the build knows which one exists.
        return either(found)
    if len(found) > 1:
        return found[0]._replace(found=tuple(each for meaning in found for each in meaning.found))
    return found[0] if found else doubt


def _is_importable(member: Meaning) -> bool:
    """Where a type's functions lie in blocks of their own, only its variants can be imported."""
    return any(
        each.binding.kind == BindingKind.VARIANT
        or not each.binding.file.rules.implementation_blocks
        for each in member.found
    )


def _is_offered(context: Context, module: Module, name: str, importer: FileFacts) -> bool:
    """A module that lists its public names offers only those to a wildcard."""
    if not importer.rules.dynamic:
        return True
    for scope in scopes_of(context, module, name):
        if listed := scope.file.bindings_with("kind", BindingKind.LISTED):
            return any(each.name in (name, WILDCARD) for each in listed)
    return True


def builtin(context: Context, user: FileFacts, name: str) -> Value:
    """One of the language's own types. A repository may be the very library that declares it."""

    def find() -> Value:
        for module in () if user.is_prelude else context.system(user).implicit(user):
            if (meaning := module_member(context, module, name, Want.TYPE)) and meaning.found:
                return context.value_of_meaning(meaning)
        prelude = context.prelude(user)
        known = admitted(prelude.scope(0).named(name), Want.TYPE) if prelude else ()
        return context.value_of_binding(known[0]) if known else Outside(name)

    return context.once(("builtin", user.language, user.is_prelude, name), None, find)
