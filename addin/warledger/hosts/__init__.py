"""A host holds a workbook and moves blocks of cells: a closed file, Excel or LibreOffice.

It knows nothing about the games. `tests/hosts/contract.py` is the one test that every host passes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from warledger.cells import Area, Cell, Grid


class TableArea(NamedTuple):
    """A spreadsheet table. `area` runs from its header to its last data row, without a totals row."""

    name: str
    area: Area
    totals: bool = False


class Growth(NamedTuple):
    """New rows, which take their formats from the `pattern` row, and its formulas in the `fill` columns."""

    rows: range
    pattern: int
    fill: tuple[int, ...] = ()


@dataclass(slots=True)
class SheetEdit:
    """The changes to one sheet, applied in the order of the fields. No edit deletes or reorders a row."""

    sheet: str
    insert: range = range(0)
    """Whole rows to open first, pushing down what lies there. The other fields count rows afterwards."""
    table: TableArea | None = None
    """The new extent of a table that grows or shrinks."""
    growth: Growth | None = None
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    """By (row, column). None empties a cell and keeps its format. Text stays text, even `=1+1` or `0304`."""


class Host(Protocol):
    def sheets(self) -> list[str]:
        """Every worksheet's name, hidden ones too."""

    def tables(self, sheet: str) -> list[TableArea]: ...

    def last_row(self, sheet: str) -> int:
        """A row below which the sheet is empty. Cheap even on a long sheet."""

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        """Rows `first` to `last`, from column A, hidden and filtered ones too.

        Rows may be ragged, and empty rows at the end may be left off. An empty cell is None. A formula's
        value is never stale. A few rows at either end of a long sheet are cheap. Do not alter the result.
        """

    def write(self, edits: Sequence[SheetEdit]) -> None:
        """Apply every edit (one for each sheet at most), or raise `HostError` and apply none."""
