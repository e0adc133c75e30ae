"""Evaluating expressions across files, as far as it takes to tell what a name means."""

from outline.resolve import implementations, members
from outline.resolve.assignable import joined, promoted
from outline.resolve.assignments import VARIABLES, as_filled, assigned_later
from outline.resolve.callees import by_arguments
from outline.resolve.calls import (
    as_constructor,
    call_result,
    constructors_of,
    declared_result,
    first_argument,
    provided_by,
)
from outline.resolve.context import Context
from outline.resolve.expected import parameter_from_context
from outline.resolve.extension_functions import with_extensions
from outline.resolve.extension_methods import with_extension_methods
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import is_associated, substitute, type_parameters
from outline.resolve.lineage import owner_type
from outline.resolve.messages import bare_word
from outline.resolve.modules.base import Outside
from outline.resolve.namespaces import builtin, followed, merged_member
from outline.resolve.narrowing import is_informative, narrowed, narrowed_member
from outline.resolve.operators import (
    applied,
    by_index_signature,
    indexed,
    made_as_asked,
    part_at,
    payload_at,
)
from outline.resolve.overloads import Arguments, arguments_of
from outline.resolve.scopes import look_up, narrowings, self_at
from outline.resolve.type_names import by_arity, derives_from_suffix
from outline.resolve.values import (
    NOTHING,
    UNKNOWN,
    Compound,
    Function,
    Joined,
    Meaning,
    SeenBinding,
    Signature,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    best_known,
    either,
    instance_of,
    type_of,
    union,
)
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind, Want

_FILLED_BY_THE_LANGUAGE = Flag.RECEIVER | Flag.VARIADIC | Flag.KEYWORD
_JOINS = {Op.INTERSECTION: Joined.INTERSECTION, Op.TUPLE: Joined.TUPLE}
_OUTSIDE_ATTRIBUTE_DEPTH = 2


class Resolver(Context):
    """Serves one query. Its memory is not valid after a file has changed."""

    def meaning(self, file: FileFacts, occurrence: int, want: int | None = None) -> Meaning:
        want = file.table.want[occurrence] if want is None else want
        return self.once((file, occurrence, want), UNKNOWN, self._meaning, file, occurrence, want)

    def constructed_by(self, file: FileFacts, occurrence: int) -> Meaning | None:
        """The constructors that run where this name is called, if it names a type."""
        table = file.table
        is_factory = table.op[occurrence] == Op.MEMBER and (
            file.word(occurrence) == file.rules.construct_member
        )
        if file.rules.bare_calls and occurrence in file.receivers:
            return None  # In `Cart.new`, the call is `new`.
        value = self.value(file, table.of[occurrence] if is_factory else occurrence)
        types = [v for v in alternatives(value) if isinstance(v, Typed) and not v.is_instance]
        meanings = [constructors_of(self, file, each) or Meaning() for each in types]
        return by_arguments(self, file, occurrence, either(meanings)) if meanings else None

    def member(self, user: FileFacts, receiver: Value, name: str, want: int) -> Meaning:
        if type(receiver) is Typed and not receiver.arguments:  # Others are slow to hash.
            key = (user, receiver, name, want)
            return self.remembered(key, members.member, self, user, receiver, name, want)
        return members.member(self, user, receiver, name, want)

    def _meaning(self, file: FileFacts, occurrence: int, want: int) -> Meaning:
        table = file.table
        op, name, of = table.op[occurrence], file.word(occurrence), table.of[occurrence]
        position = table.start[occurrence]
        if op == Op.FIELD:  # A default import names it, though it is no occurrence.
            return self.member(file, self.value(file, of), name, want)
        if op == Op.NAME and file.rules.bare_calls and not name[:1].isupper():
            meaning = bare_word(self, file, occurrence)
        elif op in (Op.NAME, Op.MEMBER) and file.rules.types_by_arity:
            meaning = by_arity(file, occurrence, self._written(file, occurrence, want))
        elif op == Op.NAME:
            meaning = look_up(self, file, name, position, want)
        elif op == Op.MEMBER and file.rules.separate_fields:
            meaning = self.member(
                file, implementations.receiver_at(self, file, occurrence), name, want
            )
            meaning = implementations.chosen(self, file, occurrence, meaning)
        elif op == Op.MEMBER:
            meaning = self.member(file, self.value(file, of), name, want)
            if not meaning.found and 0 <= of < file.count and file.rules.erased_types:
                meaning = (
                    merged_member(self, self.meaning(file, of, Want.ANY), name, want) or meaning
                )
        elif op == Op.DECLARED:
            return followed(self, [SeenBinding(file.binding(of))], want) or UNKNOWN
        elif op == Op.ROOT:
            return Meaning(values=(self.system(file).root(file.scope_at(position), name),))
        elif op == Op.UNSURE:
            return UNKNOWN
        else:
            return self._key(file, occurrence)
        if file.rules.receiver_functions and not file.is_prelude:
            meaning = with_extensions(self, file, occurrence, meaning)
        return by_arguments(self, file, occurrence, meaning)

    def _written(self, file: FileFacts, occurrence: int, want: int) -> Meaning:
        """A name or a member, which may lack a suffix or be an extension method."""
        table, rules, name = file.table, file.rules, file.word(occurrence)
        is_member = table.op[occurrence] == Op.MEMBER

        def find(name: str) -> Meaning:
            if is_member:
                return self.member(file, self.value(file, table.of[occurrence]), name, want)
            return look_up(self, file, name, table.start[occurrence], want)

        meaning, suffix = find(name), rules.optional_suffix
        if suffix and not meaning.found and want == Want.TYPE and name.endswith(suffix):
            shorter = find(name.removesuffix(suffix))
            meaning = shorter if derives_from_suffix(self, shorter, suffix) else meaning
        if is_member and rules.extension_methods:
            meaning = with_extension_methods(self, file, occurrence, meaning)
        return meaning

    def _key(self, file: FileFacts, occurrence: int) -> Meaning:
        table, name = file.table, file.word(occurrence)
        owner = self.value(file, table.of[occurrence])
        if isinstance(owner, Typed) and not _has_own_labels(owner.scope):
            field = members.declared_member(self, file, instance_of(owner), name, Want.VALUE, [])
            if field and not any(each.binding.is_function for each in field.found):
                return field
        if isinstance(owner, Outside) and (owner.name in file.rules.boxes or "()" in owner.name):
            owner = NOTHING  # A `case` of a number is a constant, and no member of its type.
        if table.op[occurrence] == Op.KEY:
            plain = look_up(self, file, name, table.start[occurrence], Want.VALUE)
            if owner is not None and not isinstance(owner, Outside):
                return plain
            # An outside type may be a map, whose keys are values.
            if owner is None or any(each.binding.kind in VARIABLES for each in plain.found):
                return either([plain, UNKNOWN])
        return Meaning(values=(Outside("a named argument"),))

    def value(self, file: FileFacts, expression: int) -> Value:
        if expression == NONE:
            return None
        value = self.once((file, expression), None, self._value, file, expression)
        if type(value) is TypeVariable and value.subject:
            return self.once(value, value, implementations.projected, self, file, value)
        return value

    def _value(self, file: FileFacts, expression: int) -> Value:
        table = file.table
        op, of, operand = table.op[expression], table.of[expression], table.operand[expression]
        if expression < file.count:
            return self._occurrence_value(file, expression)
        match op:
            case Op.CALL:
                return self._call(file, expression)
            case Op.INSTANCE:
                return instance_of(self.value(file, of))
            case Op.BUILTIN:
                return builtin(self, file, table.words[operand])
            case Op.GENERIC:
                return applied(self, file, of, file.items(operand))
            case Op.CONSTRUCTOR:
                return as_constructor(self, file, self.value(file, of))
            case Op.ARGUMENT:
                return first_argument(self, file, self.value(file, of))
            case Op.UNION:
                return joined(self, file, union(self.value(file, i) for i in file.items(operand)))
            case Op.ANY_OF:
                return best_known(self.value(file, item) for item in file.items(operand))
            case Op.INTERSECTION | Op.TUPLE:
                parts = tuple(self.value(file, item) for item in file.items(operand))
                return Compound(_JOINS[op], parts)
            case Op.ARITHMETIC:
                return promoted(self, file, [self.value(file, i) for i in file.items(operand)])
            case Op.VIA:
                return self.call_implicitly(self.value(file, of), table.words[operand], file)
            case Op.FIELD:
                field = self.member(file, self.value(file, of), table.words[operand], Want.VALUE)
                return self.value_of_meaning(field)
            case Op.INDEX:
                return indexed(self, file, self.value(file, of), file.items(operand))
            case Op.POSITION:
                return part_at(self, file, self.value(file, of), *file.items(operand))
            case Op.PAYLOAD:
                return payload_at(self, file, self.value(file, of), *file.items(operand))
            case Op.MODULE:
                importer = file.scope_at(table.start[expression])
                return self.system(file).resolve(importer, table.words[operand])
            case Op.SCOPE:
                return self._value_of_scope(file.scope(operand))
            case Op.BINDING:
                return self.value_of_binding(file.binding(operand))
            case Op.TYPE_OF:
                value = self.value(file, of)
                value = (
                    type_of(value)
                    if isinstance(value, TypeVariable)
                    and of < file.count
                    and table.want[of] == Want.TYPE
                    else value
                )
                return Compound(Joined.ITSELF, (value,))
            case Op.SELF:
                return self_at(self, file, table.start[expression])
            case Op.SELF_TYPE:
                return type_of(self_at(self, file, table.start[expression], as_declared=False))
            case Op.SUPER:
                named = instance_of(self.value(file, of))
                if isinstance(named, Typed) and named.scope.kind == ScopeKind.INTERFACE:
                    return named
                if of == NONE:
                    named = self_at(self, file, table.start[expression], as_declared=False)
                return Compound(Joined.SUPER, (named,))
        return NOTHING if op == Op.NOTHING else None

    def _occurrence_value(self, file: FileFacts, occurrence: int) -> Value:
        if file.table.op[occurrence] == Op.LABEL:  # It stands for an argument of any value.
            return None
        meaning, table = self.meaning(file, occurrence), file.table
        if table.op[occurrence] == Op.NAME and meaning.found:
            last = meaning.found[-1].binding
            if last.kind in VARIABLES and last.file is file:
                position = table.start[occurrence]
                for test in reversed(narrowings(file, last.name, position)):
                    is_about_it = test.start >= last.start or last.start > position
                    if is_about_it and is_informative(self, test):
                        tested = self.value_of_binding(test)
                        if not file.rules.narrowed_unions:
                            return tested
                        return narrowed(self, self.value_of_meaning(meaning), tested)
                # A later assignment does not change the type that the variable was declared with.
                declared = [
                    b for b in last.scope.named(last.name) if b.type != NONE and b.kind in VARIABLES
                ]
                if declared and file.rules.hoisted_variables and last.type == NONE:
                    assigned = self.value_of_meaning(meaning)
                    is_known = None not in alternatives(assigned) and assigned is not NOTHING
                    return assigned if is_known else self.value_of_binding(declared[0])
        value = self.value_of_meaning(meaning)
        may_narrow = file.rules.dynamic or file.rules.erased_types
        if may_narrow and table.op[occurrence] == Op.MEMBER:
            value = narrowed_member(self, file, occurrence, value) or value
            if value is None and not meaning.found and file.rules.erased_types:
                return by_index_signature(self, file, self.value(file, table.of[occurrence]))
        if file.rules.separate_fields and table.want[occurrence] == Want.VALUE:
            value = implementations.as_value(value)
        is_accessor = meaning.found and meaning.found[0].binding.flags & Flag.ACCESSOR
        if is_accessor and table.want[occurrence] == Want.VALUE:
            return call_result(self, value, Arguments(file, ()))
        is_inherited = file.rules.implicit_self and not meaning.aliases
        is_member = not meaning.found and (table.op[occurrence] == Op.MEMBER or is_inherited)
        if is_member and isinstance(value, Outside):
            return _outside_attribute(file, occurrence, value)
        return value

    def value_of_meaning(self, meaning: Meaning) -> Value:
        found = meaning.found
        if len(found) == 1 and not meaning.values and not found[0].environment:
            return self.value_of_binding(found[0].binding)
        if not meaning.is_ambiguous and len(found) > 1:
            found = tuple(f for f in found if f.binding.kind != BindingKind.MODULE) or found
            typed = [each for each in found if each.binding.type != NONE]
            types = [each for each in found if each.binding.kind == BindingKind.TYPE]
            types.sort(key=lambda each: each.binding.flags & Flag.INSTANCE)  # Companions go last.
            getters = [each for each in found if each.binding.flags & Flag.PROPERTY]
            rules = found[0].binding.file.rules
            is_merged = types and (rules.separate_types or rules.partial_types)
            if rules.closed_modules and len({each.binding.file for each in types}) > 1:
                is_merged, found = False, tuple(types)  # Each configuration has its own.
            found = tuple(typed[:1] or getters[:1] or (types[:1] if is_merged else found))
        values, overloads = list(meaning.values), list[Signature]()
        for binding, environment, is_bound in found:
            if binding.is_function and binding.body:
                overloads.append(Signature(binding.body, environment, is_bound))
            else:
                values.append(substitute(self.value_of_binding(binding), environment))
        return union([*values, Function(tuple(overloads))] if overloads else values)

    def value_of_binding(self, binding: Binding) -> Value:
        # A variable that is computed from itself adds nothing to what it was before.
        return self.once(binding, NOTHING, self._value_of_binding, binding)

    def _value_of_binding(self, binding: Binding) -> Value:
        file, kind, body = binding.file, binding.kind, binding.body
        if kind == BindingKind.TYPE_PARAMETER:
            return TypeVariable(
                next(b for b in binding.scope.named(binding.name) if b.kind == kind)
            )
        if is_associated(binding):
            return TypeVariable(binding)
        if kind == BindingKind.MODULE and body:
            return self.system(file).module_of(body)
        if body and binding.flags & Flag.PROPERTY:
            return declared_result(self, body)
        if body and binding.type == NONE:
            return self._value_of_scope(body)
        if kind == BindingKind.VARIANT:
            enum = owner_type(self, binding.scope)
            return enum._replace(is_self=False) if isinstance(enum, Typed) else enum
        if binding.flags & Flag.RECEIVER and binding.value != NONE and file.rules.dynamic:
            # Outside a class, only its declared type tells what `self` is.
            return self.value(file, binding.value) or instance_of(self.value(file, binding.type))
        if binding.type != NONE:
            declared = self.value(file, binding.type)
            return declared if kind == BindingKind.ALIAS else instance_of(declared)
        values = [self.value(file, binding.value)] if binding.value != NONE else []
        if kind == BindingKind.PARAMETER and not binding.flags & _FILLED_BY_THE_LANGUAGE:
            if (given := parameter_from_context(self, binding)) is not None:
                values = [given]
            elif provider := self.system(file).provider(binding):
                values = [provided_by(self, provider)]
            elif file.rules.dynamic:  # Its default is only one of the things that it may hold.
                values.append(None)
        if kind in VARIABLES and (file.rules.dynamic or values in ([], [NOTHING])):
            values += assigned_later(self, binding, values)
        elif file.rules.inferred_types and values:
            return as_filled(self, binding, values[0])
        return union(values) if values else None

    def call_implicitly(self, receiver: Value, method: str, user: FileFacts | None = None) -> Value:
        """With `?` after its name, a receiver that lacks the method stays as it is."""
        name, results = method.removesuffix("?"), []
        for each in alternatives(receiver):
            if isinstance(each, Compound) and each.how == Joined.TUPLE and name == method and user:
                each = self._as_sequence(user, each)
            holder = each.scope if isinstance(each, Typed) else None
            file = user or (holder.file if holder else None)
            if isinstance(each, TypeVariable):
                file = file or each.binding.file
            meaning = self.member(file, each, name, Want.CALL) if file else UNKNOWN
            if file and meaning.found:
                results.append(
                    call_result(self, self.value_of_meaning(meaning), Arguments(file, ()))
                )
            elif name != method:
                # An outside type that is not described may have the operator after all.
                is_unseen = isinstance(each, Outside) and each.may_hold_ours
                results.append(None if is_unseen and file and file.rules.prototypes else each)
            else:
                is_closed = file and not file.rules.dynamic and self.is_foreign(each)
                results.append(Outside(f"{name}()", True) if is_closed else None)
        return union(results)

    def _as_sequence(self, user: FileFacts, parts: Compound) -> Value:
        sequence = builtin(self, user, "tuple")
        return (
            Typed(sequence.scope, (union(parts.parts),), True)
            if isinstance(sequence, Typed)
            else None
        )

    def _call(self, file: FileFacts, call: int) -> Value:
        table, callee = file.table, file.table.of[call]
        if (
            callee < file.count
            and table.op[callee] == Op.MEMBER
            and file.word(callee) == file.rules.construct_member
        ):
            owner = self.value(file, table.of[callee])
            if isinstance(owner, Typed) and not owner.is_instance:
                return instance_of(owner)
        if file.rules.function_receivers and table.op[callee] == Op.MEMBER:
            owner = self.value(file, table.of[callee]) if file.word(callee) == "bind" else None
            if isinstance(owner, Function):
                return owner
        result = call_result(self, self.value(file, callee), arguments_of(file, call))
        return result or made_as_asked(self, file, callee)

    def _value_of_scope(self, scope: Scope) -> Value:
        if scope.kind == ScopeKind.FUNCTION:
            return Function((Signature(scope, {}),))
        is_instance = bool(scope.flags & Flag.INSTANCE)
        captured = type_parameters(self, scope) if is_instance or not scope.name else ()
        return Typed(scope, tuple(map(TypeVariable, captured)), is_instance)


def _has_own_labels(scope: Scope) -> bool:
    """A type that declares a constructor has none whose labels are its fields."""
    rules = scope.file.rules
    return rules.argument_labels and any(map(scope.named, rules.constructors))


def _outside_attribute(file: FileFacts, occurrence: int, value: Outside) -> Value:
    """An outside object may hold one of ours, as `request.user` does."""
    rules = file.rules
    is_type = value.is_capitalised and not rules.capitalised_members
    if is_type or file.table.want[occurrence] != Want.VALUE:
        return value
    is_deep = value.name.count(".") >= _OUTSIDE_ATTRIBUTE_DEPTH
    may_be_anything = value.is_instance or (is_deep and not value.is_from(rules.standard_modules))
    # Where types are erased, an attribute may be `any`, or one that the repository adds.
    is_loose = rules.dynamic or rules.erased_types
    if value.may_hold_ours or (
        is_loose and may_be_anything and not value.is_from(rules.plain_modules)
    ):
        return None
    return value._replace(name=f"{value.name}()") if value.is_instance else value
