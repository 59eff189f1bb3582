"""How a worksheet function is declared. Every host's version, and the reference page, come from this."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any

from warledger.cells import CellError, Value
from warledger.values import Kind, is_blank, read
from warledger_rules.house import Game
from warledger_rules.names import stem
from warledger_rules.rulebook import STANDARD, Rulebook

BAD_ARGUMENT = CellError("#VALUE!")
REQUIRED = inspect.Parameter.empty
HEADINGS = ("type", "troop", "regiment")
FUNCTIONS: dict[str, "Function"] = {}

Rows = list[list[Value]]


@dataclass(frozen=True)
class Arg:
    """Annotates a parameter. With `many`, a range is one argument, not a reason to give many results."""

    kind: Kind
    help: str
    many: bool = False


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    help: str
    many: bool
    default: Any

    @property
    def optional(self) -> bool:
        return self.default is not REQUIRED

    def read(self, value: Value, book: Rulebook) -> Any:
        if is_blank(value):
            if self.optional:
                return self.default
            raise ValueError(f"{self.name} is blank. Give {self.help[0].lower()}{self.help[1:]}")
        try:
            return read(self.kind, value, book)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None


class Function:
    """A worksheet function. Called as plain Python, it follows the default rules."""

    def __init__(self, rule: Callable[..., Value], games: frozenset[Game], example: tuple[Any, ...]) -> None:
        self.rule, self.games, self.example = rule, games, example
        self.name, self.help = rule.__name__, inspect.getdoc(rule) or ""
        _book, *declared = inspect.signature(rule).parameters.values()
        self.parameters = [_parameter(each) for each in declared]
        update_wrapper(self, rule)
        self.__signature__ = inspect.Signature([each.replace(annotation=REQUIRED) for each in declared])

    @property
    def usage(self) -> str:
        names = (f"[{each.name}]" if each.optional else each.name for each in self.parameters)
        return f"{self.name}({', '.join(names)})"

    def __call__(self, *args: Any, **named: Any) -> Any:
        """A list or Series in gives a list out. Any bad argument raises ValueError."""
        bound = self.__signature__.bind(*args, **named).arguments
        given = [_as_cells(bound.get(each.name)) for each in self.parameters]
        result = self.call(STANDARD, *given, strict=True)
        if not isinstance(result, list) and self._spreads_over(given):
            result = [[result]]
        return [row[0] if len(row) == 1 else row for row in result] if isinstance(result, list) else result

    def call(self, book: Rulebook, *args: Value | Rows, strict: bool = False) -> Value | Rows:
        """What a cell shows. None is a blank or omitted argument, and a range is a list of rows.

        A bad argument raises ValueError; among many results it gives BAD_ARGUMENT in its own place.
        """
        if len(args) > len(self.parameters):
            raise ValueError(f"too many arguments. Type {self.usage}.")
        given = [*args, *[None] * (len(self.parameters) - len(args))]
        lists = self._read_lists(given, book)
        singles = [(each, arg) for each, arg in zip(self.parameters, given, strict=True) if not each.many]
        ranges = self._spreads_over(given)
        if not ranges:
            return self.rule(book, *lists, *[each.read(arg, book) for each, arg in singles])  # type: ignore[arg-type]
        height, width = _shape(ranges)

        def result(row: int, column: int) -> Value:
            try:
                values = [each.read(_pick(arg, row, column), book) for each, arg in singles]
                return self.rule(book, *lists, *values)
            except ValueError:
                if strict or height == width == 1:
                    raise
                return BAD_ARGUMENT

        results = [[result(row, column) for column in range(width)] for row in range(height)]
        return results[0][0] if height == width == 1 else results

    def _spreads_over(self, given: list[Any]) -> list[Rows]:
        pairs = zip(self.parameters, given, strict=True)
        return [arg for each, arg in pairs if isinstance(arg, list) and not each.many]

    def _read_lists(self, given: list[Any], book: Rulebook) -> list[list[Any]]:
        """The `many` arguments, which come first and run side by side, without blank lines or a heading."""
        parameters = [each for each in self.parameters if each.many]
        if not parameters:
            return []
        columns = [[v for row in arg for v in row] if isinstance(arg, list) else [arg] for arg in given]
        columns = columns[: len(parameters)]
        if len({len(column) for column in columns}) > 1:
            raise ValueError(f"{' and '.join(each.name for each in parameters)} must be of one length.")
        lines = [line for line in zip(*columns, strict=True) if not all(map(is_blank, line))]
        if lines and isinstance(lines[0][0], str) and stem(lines[0][0]) in HEADINGS:
            del lines[0]
        lines = lines or [(None,) * len(parameters)]
        return [[each.read(line[at], book) for line in lines] for at, each in enumerate(parameters)]


def worksheet(games: frozenset[Game], *example: Any) -> Callable[[Callable[..., Value]], Function]:
    """Declare a function of these games, with the arguments of an example call. A tuple is a column."""

    def declare(rule: Callable[..., Value]) -> Function:
        FUNCTIONS[rule.__name__] = function = Function(rule, games, example)
        return function

    return declare


def _parameter(declared: inspect.Parameter) -> Parameter:
    arg: Arg = declared.annotation.__metadata__[-1]
    return Parameter(declared.name, arg.kind, arg.help, arg.many, declared.default)


def _as_cells(arg: Any) -> Any:
    if hasattr(arg, "tolist"):  # NumPy and pandas, whose blank is NaN
        arg = arg.tolist()
    if isinstance(arg, str) or not isinstance(arg, Iterable):
        return None if arg != arg else arg
    rows = [row if isinstance(row, list | tuple) else [row] for row in arg]
    return [[_as_cells(value) for value in row] for row in rows] or [[None]]


def _shape(ranges: list[Rows]) -> tuple[int, int]:
    """The size of the result. It ends with the last row that holds anything, as a whole column needs."""
    heights, widths = {len(rows) for rows in ranges}, {len(rows[0]) for rows in ranges}
    if len(heights - {1}) > 1 or len(widths - {1}) > 1:
        raise ValueError("the ranges must be of one size.")
    height = max(heights)
    while height > 1 and all(value is None for rows in ranges if len(rows) > 1 for value in rows[height - 1]):
        height -= 1
    return height, max(widths)


def _pick(arg: Value | Rows, row: int, column: int) -> Value:
    if not isinstance(arg, list):
        return arg
    values = arg[row if len(arg) > 1 else 0]
    return values[column if len(values) > 1 else 0]
