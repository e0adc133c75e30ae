"""Whether a function that is declared apart from a type can be called as a member of a value."""

from outline.resolve.assignable import Fit, fit
from outline.resolve.context import Context
from outline.resolve.facts import FileFacts
from outline.resolve.overloads import accepts, argument_type, arguments_of
from outline.resolve.receivers import receiver_parameter
from outline.resolve.values import SeenBinding, Signature, Value
from outline.syntax.names.table import NONE


def bound_to(extension: SeenBinding, receiver: Value) -> SeenBinding:
    return SeenBinding(extension.binding, {**extension.environment, None: receiver}, True)


def extended_type(context: Context, extension: SeenBinding) -> Value:
    parameter = receiver_parameter(extension.binding.body)
    return argument_type(context, parameter) if parameter else None


def takes_arguments(context: Context, file: FileFacts, occurrence: int, found: SeenBinding) -> bool:
    """False if the name is called there, with arguments that this function does not take."""
    call, body = file.table.call[occurrence], found.binding.body
    if call == NONE or body is None or not found.binding.is_function:
        return True
    return accepts(context, Signature(body, found.environment, True), arguments_of(file, call))


def extension_fit(
    context: Context, file: FileFacts, occurrence: int, extension: SeenBinding, receiver: Value
) -> Fit:
    """How well the receiver fits, provided that the arguments do."""
    if not receiver_parameter(extension.binding.body):
        return Fit.NO
    how_well = fit(context, file, extended_type(context, extension), receiver)
    is_taken = how_well != Fit.NO and takes_arguments(context, file, occurrence, extension)
    return how_well if is_taken else Fit.NO
