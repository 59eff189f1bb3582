"""Taking a month back, from the record that was made of it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from warledger.cells import value_of
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, SheetEdit
from warledger.schema import used_in
from warledger.schema.declaration import Table
from warledger.schema.history import HISTORIES
from warledger.schema.start import DATE, SUMMARY
from warledger.workbook.editing import clear_rows, own_cells
from warledger.workbook.reading import Workbook
from warledger.workbook.sheet import find
from warledger.workbook.undo.record import fingerprint
from warledger.workbook.undo.rows import TableReversal, typed_since


class EditedSince(WorkbookError):
    """Undoing the month would discard what the GM has typed since."""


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
        missing = []
        for name, stored in self.record["tables"].items():
            sheet = workbook.sheets.get(name)
            if sheet is None or len(sheet.columns) < len(sheet.table.stored):
                raise WorkbookError(workbook.problems)
            reversal = TableReversal(sheet, workbook.records[name], workbook.known)
            reversal.plan(stored)
            self.edits.append(reversal.edit)
            self.discarded += reversal.discarded
            missing += reversal.missing
        if missing:
            raise WorkbookError(missing)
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
            self.discarded += [typed_since(sheet, row, at) for row in rows for at in own_cells(sheet, row)]
        edit = SheetEdit(sheet.name)
        clear_rows(sheet, edit, rows + altered)
        self.edits.append(edit)
