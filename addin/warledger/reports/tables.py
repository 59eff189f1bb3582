"""The workbook's tables as a report shows them. A column added to the schema turns up here by itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from warledger.reports.document import Block, Cell, Table, written
from warledger.schema import declaration, used_in
from warledger.values import Number
from warledger_rules.house import Game

MOST_COLUMNS = 7
"""What fits across a printed page beside the notes, which take whatever else a row has to say."""


def tabulate(
    declared: declaration.Table,
    game: Game,
    records: Sequence[Any],
    without: Collection[str] = (),
    extra: Mapping[str, Callable[[Any], Cell]] | None = None,
) -> list[Block]:
    """A table of the columns that say something of these records, or nothing if there are none.

    `without` names fields to leave out, and `extra` adds columns after the first.
    """
    tables = used_in(game, [declared])
    if not (tables and records):
        return []
    table = tables[0]
    first, *others = (
        column
        for column in table.stored
        if column.field not in without and any(_says(table, column, record) for record in records)
    )
    extra = extra or {}
    main = [each for each in others if each.role is not declaration.KEPT][: MOST_COLUMNS - 1 - len(extra)]
    minor = [column for column in others if column not in main]
    rows = [
        [
            shown(table, first, record),
            *(value(record) for value in extra.values()),
            *(shown(table, column, record) for column in main),
            *([_notes(table, minor, record)] if minor else []),
        ]
        for record in records
    ]
    headers = [first.header, *extra, *(column.header for column in main), *(["Notes"] if minor else [])]
    return [Table(headers, rows)]


def _says(table: declaration.Table, column: declaration.Column, record: Any) -> bool:
    value = getattr(record, column.field)
    return bool(value != table.defaults.get(column.field) or (value and column.role is declaration.REQUIRED))


def shown(table: declaration.Table, column: declaration.Column, record: Any) -> Cell:
    value = table.cell(column, getattr(record, column.field))
    if not isinstance(value, int | float):
        return str(value or "")
    is_share = isinstance(column.kind, Number) and column.kind.high == 1
    return f"{written(value * 100)}%" if is_share else value


def _notes(table: declaration.Table, columns: list[declaration.Column], record: Any) -> str:
    return "; ".join(
        column.header
        if getattr(record, column.field) is True
        else f"{column.header}: {written(shown(table, column, record))}"
        for column in columns
        if _says(table, column, record)
    )
