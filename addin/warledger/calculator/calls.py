"""Calls of Warledger's functions and of functions on ranges, each made once for the same arguments."""

from collections.abc import Callable, Hashable
from functools import cached_property

from warledger.calculator.builtins import ON_RANGES
from warledger.calculator.operands import Operand, Range, Rows, ShownError, UnsupportedError, checked, single
from warledger.cells import Value
from warledger.functions import FUNCTIONS
from warledger_rules.rulebook import Rulebook


class Calls:
    def __init__(self, rulebook: Callable[[], Rulebook | None]) -> None:
        self._read_rulebook = rulebook
        self._results: dict[Hashable, Operand] = {}

    @cached_property
    def _rulebook(self) -> Rulebook | None:
        return self._read_rulebook()

    def call(self, name: str, operands: list[Operand]) -> Operand:
        # With the types, because Python takes True for 1.
        key = (name, *operands, *map(type, operands))
        if key not in self._results:
            self._results[key] = self._call(name, operands)
        return self._results[key]

    def _call(self, name: str, operands: list[Operand]) -> Operand:
        if name in ON_RANGES:
            return ON_RANGES[name](*operands)
        if self._rulebook is None:
            raise UnsupportedError
        try:
            result = FUNCTIONS[name].call(self._rulebook, *map(_argument, operands))
        except ValueError as error:
            raise ShownError(cause=f"{name}: {error}") from None
        return Range.of(result) if isinstance(result, list) else result


def _argument(operand: Operand) -> Value | Rows:
    if not isinstance(operand, Range) or operand.height * operand.width == 1:
        return single(operand)
    for value in operand.scan():
        checked(value)
    return operand.rows or [[None] * operand.width]
