"""The values that formulas work on, and how one kind is taken for another."""

import math
import re
from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import chain
from typing import TypeAlias

from warledger.cells import UNCALCULATED, CellError, Value
from warledger.limits import MAX_CALCULATED_CELLS

Rows: TypeAlias = list[list[Value]]
WHOLE_NUMBER = re.compile(r" *[+-]?[0-9]{1,15} *")
_DECIMAL = re.compile(r" *[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)? *")


class UnsupportedError(Exception):
    """Only a spreadsheet can work this out."""


class ShownError(Exception):
    """An error value on its way up through a formula."""

    def __init__(self, code: str = "#VALUE!", cause: str = "") -> None:
        self.code, self.cause = code, cause


class Budget:
    """Stops formulas that search ever longer ranges from holding up the month."""

    def __init__(self) -> None:
        self._cells = MAX_CALCULATED_CELLS

    def spend(self, cells: int) -> None:
        self._cells -= cells
        if self._cells < 0:
            raise UnsupportedError


class Range:
    """A block of cells, or an array typed into a formula. Its cells are fetched only when needed."""

    def __init__(
        self, height: int, width: int, fetch: Callable[[range, range], Rows], budget: Budget
    ) -> None:
        self.budget = budget
        self.height, self.width = height, width
        self._fetch = fetch
        self._columns: dict[int, Range] = {}
        self.matches: dict[tuple[Value, bool, int], tuple[set[int], bool]] = {}
        """What each criterion has found, since a column of formulas repeats most of its criteria."""

    @classmethod
    def of(cls, rows: Rows) -> "Range":
        def fetch(down: range, across: range) -> Rows:
            return [[rows[row][column] for column in across] for row in down]

        return cls(len(rows), len(rows[0]), fetch, Budget())

    def at(self, row: int, column: int) -> Value:
        """Counting from 0."""
        rows = self._fetch(range(row, row + 1), range(column, column + 1))
        return checked(rows[0][0]) if rows and rows[0] else None

    def column(self, index: int) -> "Range":
        if index not in self._columns:
            only = range(index, index + 1)
            self._columns[index] = Range(self.height, 1, lambda down, _: self._fetch(down, only), self.budget)
        return self._columns[index]

    @property
    def rows(self) -> Rows:
        """Without the rows that lie below everything on the sheet."""
        return self._fetch(range(self.height), range(self.width))

    @cached_property
    def _values(self) -> list[Value] | None:
        values = list(chain.from_iterable(self.rows))
        return None if CellError in map(type, values) and UNCALCULATED in values else values

    @property
    def values(self) -> list[Value]:
        if self._values is None:
            raise UnsupportedError
        return self._values

    def scan(self) -> list[Value]:
        """The values, for a function that will look at every one."""
        if len(self.values) > 1:
            self.budget.spend(len(self.values))
        return self.values

    @cached_property
    def places(self) -> dict[Hashable, list[int]]:
        """Where each value is, so that a column of look-ups does not search again for every row."""
        places: dict[Hashable, list[int]] = {}
        key_of = lru_cache(typed=True)(loose_key)
        for place, value in enumerate(self.values):
            places.setdefault(key_of(value), []).append(place)
        return places


Operand: TypeAlias = Value | Range


def checked(value: Value) -> Value:
    if isinstance(value, CellError):
        raise UnsupportedError if value is UNCALCULATED else ShownError(value.code)
    return value


def single(operand: Operand) -> Value:
    if not isinstance(operand, Range):
        return operand
    if operand.height * operand.width > 1:
        raise UnsupportedError
    return operand.at(0, 0)


def is_number(value: Value) -> bool:
    if isinstance(value, datetime):
        raise UnsupportedError
    return isinstance(value, int | float) and not isinstance(value, bool)


def number(operand: Operand) -> float:
    if isinstance(operand, (int, float)):
        return float(operand)
    value = single(operand)
    if value is None or isinstance(value, (int, float)):
        return float(value or 0)
    if isinstance(value, str) and WHOLE_NUMBER.fullmatch(value):
        return float(value)
    # What other text with digits means (a decimal, a date, money) depends on the GM's locale.
    raise ShownError if isinstance(value, str) and not re.search(r"\d", value) else UnsupportedError


def text(operand: Operand) -> str:
    value = single(operand)
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    written = f"{number(value) + 0.0:.15g}"
    if "e" in written:
        raise UnsupportedError
    return written


def truth(operand: Operand) -> bool:
    value = single(operand)
    if not isinstance(value, str):
        return bool(number(value))
    if value.upper() not in ("TRUE", "FALSE"):
        raise UnsupportedError if _DECIMAL.fullmatch(value) else ShownError
    return value.upper() == "TRUE"


def rounded(value: float) -> float:
    """To the 15 digits at which a spreadsheet compares and rounds."""
    return float(f"{value:.15g}")


def strict_key(value: Value) -> tuple[int, float | str]:
    """Numbers sort before text, and text before TRUE and FALSE."""
    if isinstance(value, str):
        return 1, value.lower()
    return (2, value) if isinstance(value, bool) else (0, rounded(number(value)))


def loose_key(value: Value) -> Hashable:
    """What COUNTIF takes for the same value: 304 and the text 0304 are alike to it."""
    if value is None or isinstance(value, CellError):
        return value
    return strict_key(float(value) if isinstance(value, str) and _DECIMAL.fullmatch(value) else value)


def finished(value: Value) -> Value:
    """A result as a cell holds it."""
    if value is None:
        return 0
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return CellError("#NUM!")
    return int(value) if value.is_integer() and abs(value) < 1e15 else value
