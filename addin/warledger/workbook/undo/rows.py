"""Taking a month back in one of the campaign's tables, wherever its rows now lie."""

from collections import defaultdict
from math import isclose
from typing import Any

from warledger.cells import Cell, Formula, Value, value_of
from warledger.errors import Problem
from warledger.hosts import SheetEdit
from warledger.schema.declaration import Column
from warledger.schema.kinds import Known
from warledger.values import is_blank, read, text_of
from warledger.workbook.editing import append_rows, clear_rows, own_cells
from warledger.workbook.sheet import Sheet
from warledger.workbook.undo.record import row_id
from warledger_rules.names import fold

Line = dict[str, Value]


def typed_since(sheet: Sheet, row: int, at: int) -> Problem:
    cell = sheet.cell(row, at)
    typed = cell.text if isinstance(cell, Formula) else text_of(cell)
    cause = f'you have typed "{typed}" here since.' if typed else "you have cleared this cell since."
    return Problem(sheet.name, row, at, cause)


class TableReversal:
    def __init__(self, sheet: Sheet, records: list[Any], known: Known) -> None:
        self.sheet, self.known = sheet, known
        self.edit = SheetEdit(sheet.name)
        self.discarded: list[Problem] = []
        """What the GM has typed since, and would lose."""
        self.missing: list[Problem] = []
        """Rows without which the month would be only half taken back."""
        self._columns = {column.header: column for column in sheet.table.stored}
        self._unclaimed = dict(zip(sheet.rows, records, strict=True))
        self._named = defaultdict(list)
        for row, record in self._unclaimed.items():
            self._named[fold(row_id(sheet.table, record))].append(row)

    def plan(self, stored: dict[str, Any]) -> None:
        # Of rows with one name, those that are still as the month left them must be matched first.
        in_order = sorted(stored["rows"], key=lambda each: not self._is_intact(each[0], each[2]))
        deleted = [self._put_back(*remembered) for remembered in in_order]
        cleared = [row for name, line in stored["added"] if (row := self._added(name, line))]
        for row in self._unclaimed:
            self._restore(row, {})
        cleared += self._next_months_rows()
        clear_rows(self.sheet, self.edit, cleared)
        append_rows(self.sheet, self.edit, list(filter(None, deleted)))

    def _put_back(self, name: str, cells: dict[str, Any], line: Line) -> dict[Column, Cell]:
        """Restore the row, or give its cells if it has been deleted and can be written again."""
        table = self.sheet.table
        if row := self._claim(name, line):
            self._restore(row, cells)
        elif line and (cells or table.names):
            was = line | {header: before for header, (before, _) in cells.items()}
            return {self._columns[header]: cell for header, cell in was.items()}
        elif any(before != after for before, after in cells.values()):
            cause = f'the month changed the {table.names} "{name}". Give it that name back, and then undo.'
            self.missing.append(Problem(self.sheet.name, 0, 0, cause))
        return {}

    def _restore(self, row: int, cells: dict[str, Any]) -> None:
        """Next month's orders must go too, or they would be played in the month that is taken back."""
        sheet = self.sheet
        for column in sheet.table.monthly:
            typed = value_of(sheet.cell(row, sheet.columns[column]))
            if column.header not in cells and typed and not self._holds(row, column, None):
                cells = cells | {column.header: (None, None)}
        for header, (before, after) in cells.items():
            at = sheet.columns[self._columns[header]]
            as_left = self._holds(row, self._columns[header], after)
            if sheet.cell(row, at) != before and not (as_left and before == after):
                self.discarded += [] if as_left else [typed_since(sheet, row, at)]
                self.edit.cells[row, at] = before

    def _added(self, name: str, line: Line) -> int | None:
        if row := self._claim(name, line):
            altered = self._unlike(row, line) + own_cells(self.sheet, row)
            self.discarded += [typed_since(self.sheet, row, at) for at in altered]
        elif len(line) > 1:
            cause = f'the month added the row "{name}". If you have renamed it, it will stay.'
            self.discarded.append(Problem(self.sheet.name, 0, 0, cause))
        return row

    def _next_months_rows(self) -> list[int]:
        """Recruiting and overrides typed since, unless for a month that they name."""
        if self.sheet.table.names:
            return []
        new = {row: each for row, each in self._unclaimed.items() if not each.closed}
        rows = [row for row, record in new.items() if not getattr(record, "month", None)]
        for row in rows:
            cause = f'you have added the row "{row_id(self.sheet.table, new[row])}" since.'
            self.discarded.append(Problem(self.sheet.name, row, self.sheet.span[0], cause))
        return rows

    def _claim(self, name: str, line: Line) -> int | None:
        """The row of that name, or the likeliest of several."""
        candidates = self._named[fold(name)]
        if len(candidates) > 1:
            candidates.sort(key=lambda row: -len(self._unlike(row, line)))
        if not candidates:
            return None
        del self._unclaimed[candidates[-1]]
        return candidates.pop()

    def _is_intact(self, name: str, line: Line) -> bool:
        return bool(self.sheet.table.names) or any(
            not self._unlike(row, line) for row in self._named[fold(name)]
        )

    def _unlike(self, row: int, line: Line) -> list[int]:
        columns = self.sheet.columns.items()
        return [at for column, at in columns if not self._holds(row, column, line.get(column.header))]

    def _holds(self, row: int, column: Column, written: Value) -> bool:
        """Whether the cell still means what the month wrote, however a spreadsheet has saved it since."""
        cell = self.sheet.cell(row, self.sheet.columns[column])
        if cell == written:
            return True
        if isinstance(cell, Formula):
            return False
        try:
            now = (
                None if is_blank(cell) else self.sheet.table.cell(column, read(column.kind, cell, self.known))
            )
        except ValueError:
            return False
        if isinstance(now, int | float) and isinstance(written, int | float):
            return isclose(now, written, rel_tol=1e-13)
        return now == written
