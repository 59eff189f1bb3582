"""The campaign as an import would leave it. Nothing reaches the workbook until all of it is beyond doubt."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

from warledger.cells import Formula, Value
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, SheetEdit
from warledger.importing.rows import Remarks, Spot, Typed
from warledger.schema.declaration import Table, for_game
from warledger.values import text_of
from warledger.workbook.checks import faults
from warledger.workbook.reading import Workbook, examine
from warledger.workbook.sheet import Sheet
from warledger.workbook.writing import TableEdit, table_edits
from warledger_rules.names import fold


@dataclass(slots=True)
class Touch:
    """A record that the source names."""

    table: Table
    record: Any
    before: Any
    """None if the record is new."""
    spot: Spot
    given: dict[str, Typed] = field(default_factory=dict)
    own: dict[str, Value] = field(default_factory=dict)

    def differences(self) -> str:
        told = []
        for column in self.table.stored[1:]:
            now, default = getattr(self.record, column.field), self.table.defaults[column.field]
            was = getattr(self.before, column.field) if self.before else default
            if now != was:
                new, old = (text_of(self.table.cell(column, value)) for value in (now, was))
                told.append(f"{column.header} {new or 'cleared'}" + f" (was {old})" * (was != default))
        return ", ".join(told)


class Draft:
    def __init__(self, host: Host) -> None:
        self.workbook = examine(host)
        _require_rows_apart(self.workbook)
        self.campaign, self.known = self.workbook.campaign.copy(), self.workbook.known
        self.game = self.campaign.book.game
        self.remarks = Remarks()
        self.touches: dict[int, Touch] = {}
        """By the record's identity."""

    def touch(self, table: Table, record: Any, spot: Spot, is_new: bool = False) -> Touch:
        if id(record) not in self.touches:
            before = None if is_new else copy(record)
            self.touches[id(record)] = Touch(for_game(table, self.game), record, before, spot)
        return self.touches[id(record)]

    def check(self) -> None:
        """Stops at any doubt so far, and then at whatever Check would refuse in the rows of the source."""
        self.remarks.stop_if_in_doubt()
        for fault in faults(self.campaign, self.known):
            touch = self.touches.get(id(fault.record))
            if touch and not fault.warning and (touch.record != touch.before):
                typed = touch.given.get(fault.field)
                self.remarks.doubt(typed.spot if typed else touch.spot, fault.cause)
        self.remarks.stop_if_in_doubt()

    def edits(self) -> list[SheetEdit]:
        tables = table_edits(self.workbook, self.campaign)
        for each in tables:
            sheet = each.sheet.table.sheet
            if touches := [
                touch for touch in self.touches.values() if touch.own and touch.table.sheet == sheet
            ]:
                self._keep_own_columns(each, touches)
        return [each.edit for each in tables if each.edit.cells]

    def _keep_own_columns(self, table: TableEdit, touches: list[Touch]) -> None:
        sheet, edit = table.sheet, table.edit
        records = self.workbook.records[sheet.table.sheet]
        rows = {record.name: row for record, row in zip(records, sheet.rows, strict=True)}
        rows |= {record.name: row for record, row in zip(table.added, table.added_rows, strict=True)}
        headers = list(dict.fromkeys(header for touch in touches for header in touch.own))
        places = _own_places(sheet, edit, headers)
        for touch in touches:
            row = rows[touch.record.name]
            for header, value in touch.own.items():
                at = places[fold(header)]
                if touch.before is None or not isinstance(sheet.cell(row, at), Formula):
                    edit.cells[row, at] = value
        self.remarks.say(f"Kept as your own columns of {sheet.name}", headers)


def _require_rows_apart(workbook: Workbook) -> None:
    """A workbook that is half filled in can take an import, but not one whose rows cannot be told apart."""
    sheets = {sheet.name: sheet for sheet in workbook.sheets.values()}

    def is_fatal(problem: Problem) -> bool:
        sheet = sheets.get(problem.sheet)
        if sheet is None or problem.row <= sheet.header:
            return True
        return bool(sheet.table.names) and problem.column == sheet.columns.get(sheet.table.stored[0])

    if fatal := [problem for problem in workbook.problems if not problem.warning and is_fatal(problem)]:
        raise WorkbookError(fatal)


def _own_places(sheet: Sheet, edit: SheetEdit, headers: list[str]) -> dict[str, int]:
    """The column of each folded header. The table grows to the right for those that it lacks."""
    places = {
        fold(text_of(cell)): at for at in sheet.span if isinstance(cell := sheet.cell(sheet.header, at), str)
    }
    right = sheet.span[-1]
    for header in headers:
        if fold(header) not in places:
            right = places[fold(header)] = right + 1
            edit.cells[sheet.header, right] = header
            for row in range(sheet.header, max(len(sheet.grid), sheet.header) + 1):
                if sheet.cell(row, right) is not None:
                    cause = f'the column "{header}" needs this place. Move this further right.'
                    raise WorkbookError([Problem(sheet.name, row, right, cause)])
    if (table := edit.table or sheet.declared) and right > sheet.span[-1]:
        edit.table = table._replace(area=table.area._replace(right=right))
    return places
