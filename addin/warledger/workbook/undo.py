"""Recording what a month wrote, by the rows' names, and taking it back wherever those rows now lie."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isclose
from typing import Any
from zlib import crc32

from warledger.cells import Cell, Formula, Value, value_of
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, SheetEdit
from warledger.schema import used_in
from warledger.schema.declaration import Column, Table
from warledger.schema.history import HISTORIES
from warledger.schema.start import DATE, SUMMARY
from warledger.values import is_blank, read, text_of
from warledger.workbook.editing import clear_rows, own_cells
from warledger.workbook.reading import Workbook
from warledger.workbook.sheet import Sheet, find
from warledger.workbook.writing import TableEdit, line_of
from warledger_rules.names import fold


class EditedSince(WorkbookError):
    """Undoing the month would discard what the GM has typed since."""


def row_id(table: Table, record: Any) -> str:
    """A row's name. Rows of Recruiting and Overrides have none, and go by their first two cells."""
    return "|".join(str(getattr(record, column.field)) for column in table.stored[: 1 if table.names else 2])


def fingerprint(values: Iterable[Value]) -> int:
    text = "|".join(
        f"{value:.10g}" if isinstance(value, int | float) else str(value or "") for value in values
    )
    return crc32(text.encode(errors="replace"))


def table_record(edit: TableEdit) -> dict[str, Any]:
    """`changed` has [id, {header: [before, after]}, line] for each row, and `added` has [id, line]."""
    table = edit.sheet.table

    def line(record: Any) -> dict[str, Value]:
        return {column.header: value for column, value in line_of(table, record).items() if value is not None}

    changed: dict[int, list[Any]] = {}
    for record, column, before, after in edit.changes:
        if id(record) not in changed:
            changed[id(record)] = [row_id(table, record), {}, {} if table.names else line(record)]
        changed[id(record)][1][column.header] = [before, after]
    return {
        "changed": list(changed.values()),
        "added": [[row_id(table, each), line(each)] for each in edit.added],
    }


@dataclass
class Reversal:
    """The edits that take a month back, and what of the GM's they would discard."""

    host: Host
    workbook: Workbook
    record: dict[str, Any]
    edits: list[SheetEdit] = field(default_factory=list)
    discarded: list[Problem] = field(default_factory=list)

    def plan(self) -> None:
        workbook = self.workbook
        self._start()
        for name, stored in self.record["tables"].items():
            sheet = workbook.sheets.get(name)
            if sheet is None or len(sheet.columns) < len(sheet.table.stored):
                raise WorkbookError(workbook.problems)
            self._table(sheet, workbook.records[name], stored)
        for table in used_in(workbook.campaign.book.game, HISTORIES):
            if written := Counter(self.record["history"].get(table.sheet, ())):
                self._history(table, written)

    def _start(self) -> None:
        start, month = self.workbook.start, self.record["start"]
        if str(start.value(DATE)) != month["next"]:
            cause = f"the date was {month['next']} after the month, and you have changed it."
            self.discarded.append(Problem(start.name, *start.places[DATE], cause))
        edit = SheetEdit(start.name, cells={start.places[DATE]: month["date"]})
        if SUMMARY in start.places:
            row, column = start.places[SUMMARY]
            edit.cells.update({(row + down, column): cell for down, cell in enumerate(month["summary"])})
        self.edits.append(edit)

    def _table(self, sheet: Sheet, records: list[Any], stored: dict[str, Any]) -> None:
        columns = {column.header: column for column in sheet.table.stored}
        rows = defaultdict(list)
        for place, record in zip(sheet.rows, records, strict=True):
            rows[fold(row_id(sheet.table, record))].append(place)

        def claim(name: str, line: dict[str, Value]) -> int | None:
            """The row of that name, or the likeliest of several."""
            candidates = rows[fold(name)]
            if len(candidates) > 1:
                candidates.sort(key=lambda row: -len(self._unlike(sheet, row, line)))
            return candidates.pop() if candidates else None

        edit, added = SheetEdit(sheet.name), []
        for name, cells, line in stored["changed"]:
            if (row := claim(name, line)) is None:
                cause = f'the row "{name}" has been renamed or deleted, so it cannot be put back as it was.'
                self.discarded.append(Problem(sheet.name, 0, 0, cause))
                continue
            for header, (before, after) in cells.items():
                at = sheet.columns[columns[header]]
                if sheet.cell(row, at) != before:
                    if not self._holds(sheet, row, columns[header], after):
                        self._discard(sheet, row, at)
                    edit.cells[row, at] = before
        for name, line in stored["added"]:
            if (row := claim(name, line)) is None:
                cause = f'the month added the row "{name}". If you have renamed it, it stays.'
                self.discarded.append(Problem(sheet.name, 0, 0, cause))
                continue
            added.append(row)
            for at in self._unlike(sheet, row, line) + own_cells(sheet, row):
                self._discard(sheet, row, at)
        clear_rows(sheet, edit, added)
        self.edits.append(edit)

    def _history(self, table: Table, written: Counter[int]) -> None:
        """The month's lines are the last, unless the GM has sorted the sheet."""
        for tail in (written.total(), 0):
            problems: list[Problem] = []
            sheet = find(self.host, table, self.workbook.known, problems, tail)
            if problems:
                raise WorkbookError(problems)
            missing = written.copy()
            rows: list[int] = []
            altered: list[int] = []
            lines = zip(*(map(value_of, sheet.cells(column)) for column in table.stored), strict=True)
            for row, line in reversed(list(zip(sheet.rows, lines, strict=True))):
                if line[0] == self.record["month"]:
                    mark = fingerprint(line)
                    (rows if missing[mark] > 0 else altered).append(row)
                    missing[mark] -= 1
            if len(rows) == written.total():
                altered = []  # they are lines of the GM's own, and stay
                break
        for row in altered:
            self.discarded.append(
                Problem(sheet.name, row, sheet.span[0], "you have changed or added this line.")
            )
        if len(sheet.span) > len(sheet.columns):
            for row in rows:
                for at in own_cells(sheet, row):
                    self._discard(sheet, row, at)
        edit = SheetEdit(sheet.name)
        clear_rows(sheet, edit, rows + altered)
        self.edits.append(edit)

    def _unlike(self, sheet: Sheet, row: int, line: dict[str, Value]) -> list[int]:
        return [at for c, at in sheet.columns.items() if not self._holds(sheet, row, c, line.get(c.header))]

    def _holds(self, sheet: Sheet, row: int, column: Column, written: Value) -> bool:
        """Whether the cell still means what the month wrote, however a spreadsheet has saved it since."""
        cell = sheet.cell(row, sheet.columns[column])
        if cell == written:
            return True
        if isinstance(cell, Formula):
            return False
        try:
            now = (
                None
                if is_blank(cell)
                else sheet.table.cell(column, read(column.kind, cell, self.workbook.known))
            )
        except ValueError:
            return False
        if isinstance(now, int | float) and isinstance(written, int | float):
            return isclose(now, written, rel_tol=1e-13)
        return now == written

    def _discard(self, sheet: Sheet, row: int, at: int) -> None:
        self.discarded.append(Problem(sheet.name, row, at, _what_was_typed(sheet.cell(row, at))))


def _what_was_typed(cell: Cell) -> str:
    typed = cell.text if isinstance(cell, Formula) else text_of(cell)
    return f'you have typed "{typed}" here since.' if typed else "you have cleared this cell since."
