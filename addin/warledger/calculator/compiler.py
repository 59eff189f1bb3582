"""Turns a formula into a function of its row, so that one compilation serves a whole column."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import NoReturn, Protocol, TypeAlias

from warledger.calculator.builtins import ON_RANGES, ON_VALUES, SUBTOTALS, TESTS
from warledger.calculator.layout import Layout, Target
from warledger.calculator.operands import Operand, Range, ShownError, UnsupportedError, checked, single, truth
from warledger.calculator.references import has_relative_reference
from warledger.calculator.syntax import Array, Call, Constant, Node, Reference, parse
from warledger.cells import Area, CellError, Value
from warledger.functions import FUNCTIONS

Step: TypeAlias = Callable[[int], Operand]


class Workbook(Protocol):
    """What a running formula asks of the calculator."""

    layout: Layout

    def value(self, sheet: str, row: int, column: int) -> Value: ...

    def block(self, sheet: str, area: Area) -> Range: ...

    def call(self, name: str, operands: list[Operand]) -> Operand:
        """A function on ranges, or one of Warledger's."""

    def has_subtotals(self, sheet: str, area: Area) -> bool: ...


def unsupported(row: int) -> NoReturn:
    raise UnsupportedError


def _without_errors(step: Step) -> Step:
    """For the functions that count an error or look for it, where others pass it on."""

    def guarded(row: int) -> Operand:
        try:
            return step(row)
        except ShownError as error:
            raise UnsupportedError from error

    return guarded


@cache
def _accepts(name: str, count: int) -> bool:
    try:
        inspect.signature((ON_VALUES | ON_RANGES)[name]).bind(*range(count))
    except TypeError:
        return False
    return True


class Compiler:
    def __init__(self, book: Workbook, sheet: str, row: int, column: int) -> None:
        self._book = book
        self._place = sheet, row, column

    def formula(self, tree: Node) -> Step:
        """Only Warledger's functions may give several results: what a bare range shows in a cell varies."""
        step = self.step(tree)
        if isinstance(tree, Array) or (isinstance(tree, Call) and tree.name in FUNCTIONS):
            return step
        return lambda row: single(step(row))

    def step(self, node: Node, as_range: bool = False) -> Step:
        """A part that cannot be calculated matters only if it is reached."""
        try:
            match self._named(node):
                case Constant(value):
                    return (lambda row: checked(value)) if isinstance(value, CellError) else lambda row: value
                case Array(rows):
                    array = Range.of(rows)
                    return lambda row: array
                case Reference(text):
                    return self._reference(self._book.layout.target(text, *self._place), as_range)
                case Call(name, arguments):
                    return self._call(name, arguments, as_range)
        except ShownError as error:
            return self.step(Constant(CellError(error.code)))
        except UnsupportedError:
            return unsupported

    def _named(self, node: Node) -> Node:
        """A defined name's cells or value. Names that hold more than that are left to the spreadsheet."""
        formula = isinstance(node, Reference) and self._book.layout.definition(node.text, self._place[0])
        if not formula:
            return node
        meaning = parse(formula)
        if isinstance(meaning, Call) or has_relative_reference(formula):
            raise UnsupportedError
        return meaning

    def _reference(self, target: Target, as_range: bool) -> Step:
        book, sheet, (top, left, bottom, right) = self._book, target.sheet, target.area
        if as_range or (top, left, target.top_moves) != (bottom, right, target.bottom_moves):
            return lambda row: book.block(sheet, target.at(row))
        value, moves = book.value, target.top_moves
        return lambda row: checked(value(sheet, top + row * moves, left))

    def _call(self, name: str, arguments: tuple[Node, ...], as_range: bool) -> Step:
        if (name in ON_VALUES or name in ON_RANGES) and not _accepts(name, len(arguments)):
            raise UnsupportedError
        match name, arguments:
            case "IF", (test, then, *otherwise) if len(otherwise) < 2:
                condition, yes = self.step(test), self.step(then, as_range)
                no = self.step(otherwise[0] if otherwise else Constant(False), as_range)
                return lambda row: yes(row) if truth(condition(row)) else no(row)
            case "IFERROR", (attempt, otherwise):
                return self._if_error(self._caught(attempt), self.step(otherwise), as_range)
            case "ROW", ():
                return lambda row: row
            case "SUBTOTAL", (Constant(float(code)), Reference(text)) if code % 100 in SUBTOTALS:
                return self._subtotal(
                    SUBTOTALS[int(code % 100)], self._book.layout.target(text, *self._place)
                )
            case _, (tested,) if name in TESTS:
                caught, check = self._caught(tested), TESTS[name]
                return lambda row: check(caught(row))
        # Before the arguments are calculated: an unknown function may swallow an error in one, as IFNA does.
        if not any(name in known for known in (ON_VALUES, ON_RANGES, FUNCTIONS)):
            raise UnsupportedError
        steps = [self.step(argument, name in ON_RANGES) for argument in arguments]
        if function := ON_VALUES.get(name):
            if len(steps) == 2:  # as every operator has, and twice as fast
                left, right = steps
                return lambda row: function(single(left(row)), single(right(row)))
            return lambda row: function(*[single(step(row)) for step in steps])
        if name.startswith(("COUNT", "SUMIF")):
            steps = [_without_errors(step) for step in steps]
        call = self._book.call
        return lambda row: call(name, [step(row) for step in steps])

    def _caught(self, node: Node) -> Callable[[int], Value]:
        step = self.step(node)

        def caught(row: int) -> Value:
            try:
                return single(step(row))
            except ShownError as error:
                return CellError(error.code)

        return caught

    def _if_error(self, attempt: Callable[[int], Value], otherwise: Step, as_range: bool) -> Step:
        def if_error(row: int) -> Operand:
            result = otherwise(row) if isinstance(value := attempt(row), CellError) else value
            if result is None and as_range:
                raise UnsupportedError  # Excel takes this blank for 0, and LibreOffice passes over it.
            return result

        return if_error

    def _subtotal(self, name: str, target: Target) -> Step:
        """SUBTOTAL passes over hidden rows and other subtotals, so it is calculated only without them."""
        book = self._book

        def subtotal(row: int) -> Operand:
            if book.layout.hides_rows(target.sheet) or book.has_subtotals(target.sheet, target.at(row)):
                raise UnsupportedError
            return book.call(name, [book.block(target.sheet, target.at(row))])

        return subtotal
