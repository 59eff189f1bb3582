"""What has been edited since a workbook's formulas were last calculated."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from warledger.calculator.references import pushed_row
from warledger.cells import Area

_EVERY_COLUMN = 0


class Changes:
    def __init__(self) -> None:
        self.sheets: dict[str, dict[int, list[int]]] = {}
        """By sheet and column, the edited rows in order."""
        self.tables: set[str] = set()
        """The tables that grew or shrank."""
        self.moved_rows = False

    def __bool__(self) -> bool:
        return bool(self.sheets or self.tables)

    def add_cells(self, sheet: str, cells: Iterable[tuple[int, int]]) -> None:
        added = defaultdict(list)
        for row, column in cells:
            added[column].append(row)
        for column, rows in added.items():
            columns = self.sheets.setdefault(sheet, {})
            columns[column] = sorted({*columns.get(column, ()), *rows})

    def insert_rows(self, sheet: str, inserted: range) -> None:
        self.moved_rows = True
        for rows in self.sheets.get(sheet, {}).values():
            rows[:] = [pushed_row(row, inserted) for row in rows]
        self.add_cells(sheet, ((row, _EVERY_COLUMN) for row in inserted))

    def touch(self, sheet: str, area: Area) -> bool:
        return any(
            bisect_left(rows, area.top) < bisect_left(rows, area.bottom + 1)
            for column, rows in self.sheets.get(sheet, {}).items()
            if column == _EVERY_COLUMN or area.left <= column <= area.right
        )
