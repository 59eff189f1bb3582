"""Turning a table's rows into records, and noting every cell that cannot be read."""

from dataclasses import fields
from itertools import repeat
from typing import Any

from warledger.cells import Formula, Value, address, value_of
from warledger.errors import Problem
from warledger.schema.declaration import REQUIRED, Column
from warledger.schema.kinds import Known, Listed, Named, RegimentType, Several
from warledger.values import is_blank, read
from warledger.workbook.sheet import Sheet
from warledger_rules.names import fold

REFERENCES = (Named, Listed, RegimentType, Several)


def read_names(sheet: Sheet, known: Known, problems: list[Problem]) -> list[Any]:
    """The first column, each cell of which names its row. A cell that cannot be read gives ""."""
    _drop_notes(sheet, problems)
    column = sheet.table.stored[0]
    names, faults = _read_column(sheet, column, known)
    problems += [sheet.problem(sheet.rows[index], column, cause) for index, cause in faults]
    if sheet.table.names:
        rows: dict[str, int] = {}
        for row, name in zip(sheet.rows, names, strict=True):
            if name and (earlier := rows.setdefault(fold(name), row)) != row:
                twin = address(sheet.name, earlier, sheet.columns[column])
                cause = f'"{name}" is also in {twin}. Each {sheet.table.names} needs a name of its own.'
                problems.append(sheet.problem(row, column, cause))
    return names


def read_records(
    sheet: Sheet, known: Known, problems: list[Problem], names: list[Any] | None = None
) -> list[Any]:
    """A record for each of the sheet's rows. A cell that cannot be read leaves its field at the default."""
    table = sheet.table
    first, *others = table.stored
    values = {first.field: read_names(sheet, known, problems) if names is None else names}
    faults = {}
    for column in others:
        values[column.field], faults[column] = _read_column(sheet, column, known)
    in_order = (values.get(f.name, repeat(table.defaults[f.name])) for f in fields(table.record))
    records = list(map(table.record, *in_order))
    for column, found in faults.items():
        for index, cause in found:
            if not (getattr(records[index], "closed", False) and isinstance(column.kind, REFERENCES)):
                problems.append(sheet.problem(sheet.rows[index], column, cause))
    for row in sheet.strays:
        cause = (
            f"this row lies apart from the table, so it is not read. Move it up to row {sheet.bottom + 1}."
        )
        problems.append(sheet.problem(row, first, cause, warning=True))
    return records


def _read_column(sheet: Sheet, column: Column, known: Known) -> tuple[list[Any], list[tuple[int, str]]]:
    """The column's values, and its faults by index. Columns repeat themselves, so each value is read once."""
    default = sheet.table.defaults[column.field]
    cells = sheet.cells(column)
    kinds = set(map(type, cells))
    typed: list[Any] = list(map(value_of, cells)) if Formula in kinds else cells
    keys = list(map(repr, typed)) if kinds & {bool, Formula} else typed  # or TRUE would pass for 1
    meanings: dict[Any, Any] = {}
    causes: dict[Any, str] = {}
    for key, value in dict(zip(keys, typed, strict=True)).items():
        try:
            meanings[key] = _read_cell(column, value, known, default) if column in sheet.columns else default
        except ValueError as error:
            meanings[key], causes[key] = default, str(error)
    faults = [(index, causes[key]) for index, key in enumerate(keys) if key in causes] if causes else []
    return [meanings[key] for key in keys], faults


def _read_cell(column: Column, value: Value, known: Known, default: Any) -> Any:
    if not is_blank(value):
        return read(column.kind, value, known)
    if column.role is REQUIRED:
        raise ValueError(f"{column.header} is blank. Fill it in, or clear the row. {column.help}")
    return default


def _drop_notes(sheet: Sheet, problems: list[Problem]) -> None:
    """A line of text alone in a table's first column is a heading or a note."""
    first, *others = sheet.table.stored
    needed = next((column for column in others if column.role is REQUIRED and column in sheet.columns), None)
    if needed is None:
        return
    suspects = [row for row, cell in zip(sheet.rows, sheet.cells(needed), strict=True) if cell is None]
    places = [sheet.columns[column] for column in others if column in sheet.columns]
    notes = {row for row in suspects if all(is_blank(value_of(sheet.cell(row, at))) for at in places)}
    for row in sorted(notes):
        cause = f"this row has no {needed.header} or anything else, so it is taken for a note."
        problems.append(sheet.problem(row, first, cause, warning=True))
    if notes:
        sheet.rows = [row for row in sheet.rows if row not in notes]
