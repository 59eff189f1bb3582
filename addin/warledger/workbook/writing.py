"""The cell edits that turn a workbook's campaign into another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from warledger.cells import Cell, Value
from warledger.hosts import Host, SheetEdit
from warledger.schema.declaration import Column, Table
from warledger.workbook.editing import append_rows
from warledger.workbook.reading import Workbook
from warledger.workbook.sheet import Sheet
from warledger_rules.campaign import Campaign


class Change(NamedTuple):
    """One cell of a record: exactly what it held, and what it holds now."""

    record: Any
    column: Column
    before: Cell
    after: Value


@dataclass
class TableEdit:
    sheet: Sheet
    edit: SheetEdit
    kept: list[Any]
    """The records that had a row already, as they are now."""
    changes: list[Change] = field(default_factory=list)
    added: list[Any] = field(default_factory=list)
    added_rows: range = range(0)


def line_of(table: Table, record: Any) -> dict[Column, Value]:
    return {column: table.cell(column, getattr(record, column.field)) for column in table.stored}


def table_edits(workbook: Workbook, campaign: Campaign) -> list[TableEdit]:
    """Only the cells whose meaning differs are touched, so formulas and the GM's spelling stay."""
    return [_table_edit(sheet, workbook.records[name], campaign) for name, sheet in workbook.sheets.items()]


def save(host: Host, workbook: Workbook, campaign: Campaign) -> None:
    host.write([each.edit for each in table_edits(workbook, campaign) if each.edit.cells])


def _table_edit(sheet: Sheet, before: list[Any], campaign: Campaign) -> TableEdit:
    table = sheet.table
    held = getattr(campaign, table.holder)
    if table.names:
        old_names = {record.name for record in before}
        after = [held[record.name] for record in before]
        added = [record for name, record in held.items() if name not in old_names]
    else:
        after, added = held[: len(before)], held[len(before) :]
    result = TableEdit(sheet, SheetEdit(sheet.name), after, added=added)
    for row, record, column, value in _differences(sheet, before, after):
        at = sheet.columns[column]
        result.changes.append(Change(record, column, sheet.cell(row, at), value))
        result.edit.cells[row, at] = value
    result.added_rows = append_rows(sheet, result.edit, [line_of(table, record) for record in added])
    return result


def _differences(
    sheet: Sheet, before: list[Any], after: list[Any]
) -> Iterator[tuple[int, Any, Column, Value]]:
    table = sheet.table
    values = attrgetter(*(column.field for column in table.stored))
    for row, old, new in zip(sheet.rows, map(values, before), after, strict=True):
        if old != (now := values(new)):
            for column, was, value in zip(table.stored, old, now, strict=True):
                if was != value:
                    yield row, new, column, table.cell(column, value)
