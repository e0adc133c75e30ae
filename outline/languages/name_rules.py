"""How a language gives names their meaning: the `[names]` table of its `language.toml`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class NameRules(NamedTuple):
    """docs/resolution.md describes each key."""

    queries: Sequence[str] = ()
    prelude: str = ""
    modules: str = ""
    family: str = ""

    # Syntax
    type_identifiers: Sequence[str] = ()
    literals: Mapping[str, str] = {}
    placeholders: str = ""

    # Scopes
    hoisted_variables: bool = False
    first_declaration_wins: bool = False
    implicit_self: bool = False
    bare_calls: bool = False
    class_body_scope: bool = False
    separate_types: bool = False
    separate_calls: bool = False
    erased_types: bool = False
    function_receivers: bool = False
    separate_fields: bool = False
    markup_members: bool = False
    value_prefix: str = ""
    builtins: Sequence[str] = ()

    # Modules
    explicit_exports: bool = False
    internal_by_default: bool = False
    public_imports: bool = False
    absolute_imports: bool = False
    closed_modules: bool = False
    declared_packages: bool = False
    standard_modules: Sequence[str] = ()
    plain_modules: Sequence[str] = ()

    # Types
    dynamic: bool = False
    narrowed_unions: bool = False
    parsers: Sequence[str] = ()
    complete_types: Sequence[str] = ()
    distinct_overloads: bool = False
    prototypes: bool = False
    structural_interfaces: bool = False
    embedding: bool = False
    argument_labels: bool = False
    types_by_arity: bool = False
    optional_suffix: str = ""
    capitalised_members: bool = False
    last_base_first: bool = False
    extension_methods: bool = False
    partial_types: bool = False
    implementation_blocks: bool = False
    inferred_types: bool = False
    outside_aliases: Sequence[str] = ()
    extensions: str = ""
    root_type: str = ""
    deref: str = ""
    forwarded: Sequence[str] = ()
    unnamed_types: Mapping[str, Sequence[str]] = {}
    call_member: str = ""
    constructors: Sequence[str] = ()
    construct_member: str = ""
    factories: Sequence[str] = ()
    own_type_words: Sequence[str] = ()
    base_type_words: Sequence[str] = ()
    conversions: Mapping[str, Sequence[str]] = {}
    boxes: Mapping[str, str] = {}
    promotions: Sequence[str] = ()
    prelude_lists_bases: bool = False
    receiver_functions: bool = False
    companions: bool = False
    trailing_lambdas: bool = False


def table_shape() -> dict[str, Any]:
    """The shape of each key's value, as the manifest's check wants it."""
    shapes: dict[type, Any] = {tuple: [str], dict: dict, bool: bool, str: str}
    shape = {key: shapes[type(default)] for key, default in NameRules._field_defaults.items()}
    return shape | {"extensions": ("file", "folder", "anywhere")}
