"""The workbook's tables as a report shows them. A column added to the schema turns up here by itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from warledger.reports.document import Block, Cell, Table, written
from warledger.schema import declaration, used_in
from warledger.values import Number
from warledger_rules.house import PRINCES, Game

MOST_COLUMNS = 7
"""What fits across a printed page beside the notes, which take whatever else a row has to say."""
WATCHED = "supply"
"""What the month keeps goes in the notes, but for this, which comes last and is never crowded out."""


def soldiers(game: Game) -> str:
    """What the game counts its armies in."""
    return "Regiments" if game in PRINCES else "Men"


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
    watched = [column for column in others if column.field == WATCHED]
    typed = [column for column in others if column.role is not declaration.KEPT]
    main = typed[: MOST_COLUMNS - 1 - len(extra) - len(watched)] + watched
    minor = [column for column in others if column not in main]
    rows = [
        [
            shown(table, first, record),
            *(value(record) for value in extra.values()),
            *(shown(table, each, record) if _says(table, each, record) else "" for each in main),
            *([_notes(table, minor, record)] if minor else []),
        ]
        for record in records
    ]
    headers = [first.header, *extra, *(column.header for column in main), *(["Notes"] if minor else [])]
    return [Table(headers, rows)]


def _says(table: declaration.Table, column: declaration.Column, record: Any) -> bool:
    """A default goes without saying, unless it is a figure that every row has."""
    is_figure = column.role is declaration.REQUIRED or column.field in ("gold", "level")
    value = getattr(record, column.field)
    return value not in (None, "") and (is_figure or value != table.defaults[column.field])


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
