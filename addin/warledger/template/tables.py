"""A sheet that holds one table, with its header in the first row."""

import re
from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import Any

from warledger.cells import Value, column_letters
from warledger.schema.declaration import KEPT, LIVE, OPTIONAL, Column, Table
from warledger.template import columns
from warledger.template.guides import add_guide
from warledger.template.style import (
    FAINT,
    HEADING,
    HIGHLIGHT,
    LAST_ROW,
    LOOKS,
    RULED,
    WHITE,
    Book,
    Sheet,
    put,
)
from warledger_rules.campaign import ARRIVED, DISBANDED, LOST
from warledger_rules.house import Game

HEADER_HEIGHT = 36
SPARE_ROWS = 300
"""Below a table, with their colours ready. Excel and the month take the colours further as it grows."""
LETTERS_TO_A_PAGE = 240
ZERO_MATTERS = ("gold", "level", "xp", "families", "strength", "cost", "upkeep")
"""Any other optional 0 is left blank, which means the same and is easier on the eye."""

_CLOSED = {"font_color": FAINT, "italic": True, "bg_color": LOOKS[KEPT].fill, **RULED}
_MARKED = {"bold": True, "bg_color": HIGHLIGHT, **RULED}
STRIKING_ROWS = {
    "Roster": (f'OR([Status]="{LOST}",[Status]="{DISBANDED}")', _CLOSED),
    "Recruiting": (f'[State]="{ARRIVED}"', _CLOSED),
    "Overrides": ('[Result]<>""', _CLOSED),
    "Rules": ('AND([Value]<>"",[Value]<>[Default])', _MARKED),
    "Battles": ('[Step]="Result"', _MARKED),
    "Chronicle": ('[Topic]="Failed order"', _MARKED),
    "Problems": ('[Kind]="Problem"', _MARKED),
}
"""When a row is set off from the others, and how. `[Status]` is its cell of that column."""


def add_table(book: Book, table: Table, records: Iterable[Any], game: Game, tab: str) -> None:
    sheet = book.sheet(table.sheet, tab)
    records, widths = list(records), []
    for at, column in enumerate(table.columns):
        values = [] if column.role is LIVE else _values(table, column, records)
        look = book.format(columns.cell_format(table, column))
        widths.append(columns.width(table, column, values))
        sheet.set_column(at, at, widths[-1], look)
        sheet.data_validation(1, at, LAST_ROW, at, columns.validation(table, column, game))
        for row, value in enumerate(values, 1):
            if value is not None:
                put(sheet, row, at, value, look)
        if not records:
            sheet.write_blank(1, at, None, look)
    last = len(table.columns) - 1
    described = [_table_column(book, table, column) for column in table.columns]
    sheet.add_table(0, 0, len(records) or 1, last, {"name": table.sheet, "style": None, "columns": described})
    if table.holder in columns.LISTS:
        book.workbook.define_name(columns.list_name(table), f"={table.sheet}[{table.columns[0].header}]")
    sheet.set_row(0, HEADER_HEIGHT)
    sheet.freeze_panes(1, 1)
    sheet.repeat_rows(0)
    sheet.repeat_columns(0)
    sheet.fit_to_pages(ceil(sum(widths) / LETTERS_TO_A_PAGE), 0)
    sheet.ignore_errors({"number_stored_as_text": f"A1:{column_letters(last + 1)}{LAST_ROW + 1}"})
    _colour(book, sheet, table, len(records) + SPARE_ROWS)
    add_guide(sheet, table, game)


def _values(table: Table, column: Column, records: list[Any]) -> list[Value]:
    default = table.defaults.get(column.field)
    is_quiet = column.role is OPTIONAL and default == 0 and column.field not in ZERO_MATTERS
    usual = None if is_quiet else table.cell(column, default)
    values = (getattr(record, column.field) for record in records)
    return [usual if value == default else table.cell(column, value) for value in values]


def _table_column(book: Book, table: Table, column: Column) -> dict[str, Any]:
    look = {"bg_color": LOOKS[column.role].header, "text_wrap": True, "left": 1, "left_color": WHITE}
    header = book.format(HEADING | look | columns.alignment(column))
    described = {
        "header": column.header,
        "header_format": header,
        "format": book.format(columns.cell_format(table, column)),
    }
    if column.formula:
        described["formula"] = re.sub(r"\[@([^\]]+)\]", rf"{table.sheet}[[#This Row],[\1]]", column.formula)
    return described


def _colour(book: Book, sheet: Sheet, table: Table, rows: int) -> None:
    """Fills are conditional, so that a row gets them however it is added, and blank cells cost nothing."""
    cells = {column.header: f"${column_letters(at)}2" for at, column in enumerate(table.columns, 1)}
    is_history = all(column.role is KEPT for column in table.columns)
    first = 0
    for fill, run in groupby(LOOKS[column.role].fill for column in table.columns):
        area = (1, first, rows, first + len(list(run)) - 1)
        if table.sheet in STRIKING_ROWS:
            when, look = STRIKING_ROWS[table.sheet]
            book.highlight(sheet, area, re.sub(r"\[(\w+)\]", lambda found: cells[found[1]], when), look)
        book.highlight(
            sheet, area, '$A2<>""' if is_history else 'OR($A2<>"",ROW()=2)', {"bg_color": fill, **RULED}
        )
        first = area[3] + 1
