"""What a cell can hold, and how cells are addressed. Rows and columns count from 1."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True, slots=True)
class CellError:
    """An error value, such as #REF!."""

    code: str


UNCALCULATED = CellError("not calculated")
"""The value of a formula whose result is missing or stale, and that only a spreadsheet can work out."""

Value: TypeAlias = bool | int | float | str | datetime | CellError | None


@dataclass(frozen=True, slots=True)
class Formula:
    """A formula as a file stores it (English names, commas, a leading `=`) and its current result."""

    text: str
    value: Value = UNCALCULATED


Cell: TypeAlias = Value | Formula
Grid: TypeAlias = list[list[Cell]]


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def value_of(cell: Cell) -> Value:
    return cell.value if isinstance(cell, Formula) else cell


def cell_at(grid: Grid, row: int, column: int) -> Cell:
    """None beyond the grid, whose rows may be ragged."""
    cells = grid[row - 1] if 0 < row <= len(grid) else ()
    return cells[column - 1] if column <= len(cells) else None


def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def address(sheet: str, row: int, column: int) -> str:
    """`Roster!D7`, quoted where a formula would need it."""
    quoted = sheet if sheet.isidentifier() else "'" + sheet.replace("'", "''") + "'"
    return f"{quoted}!{column_letters(column)}{row}"
