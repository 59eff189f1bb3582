"""How a declared column looks and what it offers, worked out from its kind and role."""

from collections.abc import Iterable
from typing import Any

from warledger.cells import Value
from warledger.schema.campaign import TABLES
from warledger.schema.declaration import KEPT, LIVE, REQUIRED, Column, Table
from warledger.schema.history import PROBLEMS
from warledger.schema.kinds import HexId, Listed, Name, Named, RegimentType, Several
from warledger.schema.orders import OrderText
from warledger.schema.rulebook import CATALOGUES
from warledger.template.style import GENERAL, LINK, LOOKS, STOCK, TEXT, WHOLE
from warledger.values import AsTyped, Choice, Kind, Month, Number, YesNo
from warledger_rules.house import Game
from warledger_rules.rounding import figure

PROSE = {"Event": 120, "Detail": 80, "Cause": 110, "Meaning": 68, "Reason": 48, "Result": 60}
"""The width of each column of sentences."""
ROOM = {
    "Item": 56,
    "Last march": 44,
    "Subject": 30,
    "Train": 30,
    "Force": 26,
    "Unit": 26,
    "Target": 24,
    "Cell": 18,
    "Realm": 16,
    "Resource": 14,
    "Kind": 12,
}
ROOM_BY_KIND = {OrderText: 17, Month: 17, Several: 18, RegimentType: 34, Name: 20, Named: 16, Listed: 15}
"""For what the GM or the month will write later."""
DIGITS = {STOCK: 14, WHOLE: 10, GENERAL: 12, "0.00": 8, "0%": 7}
WIDEST = 44
FILTER_BUTTON = 3
LONGEST_LIST = 255
STOCK_SHEETS = ("Realms", "Forces", "Ledger", "Standings")
"""Where amounts run to thousands, with fractions. Elsewhere a number is shown as it was typed."""
NUMBER_FORMATS = {
    "Income lost": "0%",
    "Level": "0.00",
    "Men": WHOLE,
    "Families": WHOLE,
    "Parcels": WHOLE,
    "Hexes": WHOLE,
}

LISTS = {table.holder: table for table in (*TABLES, *CATALOGUES) if table.names}
_BY_WHAT = {table.names: table for table in LISTS.values()}


def list_name(table: Table) -> str:
    """The defined name of a table's first column. A dropdown cannot name a table directly."""
    return f"Warledger_{table.sheet}"


def is_number(column: Column) -> bool:
    return column.role is LIVE or isinstance(column.kind, Number | AsTyped)


def alignment(column: Column) -> dict[str, object]:
    return {"align": "right"} if is_number(column) else {"align": "left", "indent": 1}


def cell_format(table: Table, column: Column) -> dict[str, object]:
    """No text is cut off. What the month writes never wraps, as LibreOffice does not fit rows on opening."""
    runs_on = column is table.columns[-1]
    wraps = column.role is not KEPT and (column.header in PROSE or isinstance(column.kind, OrderText))
    fit = {} if runs_on or is_number(column) else {"text_wrap" if wraps else "shrink": True}
    look = {
        "font_color": LOOKS[column.role].ink,
        "valign": "vcenter",
        "num_format": _number_format(table, column),
    }
    link = {"font_color": LINK, "underline": 1} if column is PROBLEMS.column("cell") else {}
    return look | fit | link | alignment(column)


def _number_format(table: Table, column: Column) -> str:
    if not is_number(column):
        return TEXT
    if column.kind == Number(high=1):
        return "0%"
    if isinstance(column.kind, Number) and column.kind.whole:
        return WHOLE
    return NUMBER_FORMATS.get(column.header, STOCK if table.sheet in STOCK_SHEETS else GENERAL)


def width(table: Table, column: Column, values: Iterable[Value]) -> float:
    if column.header in PROSE:
        return PROSE[column.header]
    heading = len(column.header) + FILTER_BUTTON
    if is_number(column):
        return max(heading, DIGITS[_number_format(table, column)])
    texts = {value for value in values if isinstance(value, str)}
    if isinstance(column.kind, Choice):
        texts.update(column.kind.options)
    room = ROOM.get(column.header) or ROOM_BY_KIND.get(type(column.kind), 8)
    return max(heading, room, min(max(map(len, texts), default=0) + 3, WIDEST))


def validation(table: Table, column: Column, game: Game) -> dict[str, Any]:
    """The column's help and dropdown. None refuses an entry: Check knows spellings that a list cannot."""
    prompt = {
        "input_title": column.header + " (required)" * (column.role is REQUIRED),
        "input_message": column.help,
    }
    kind = column.kind
    if column.role in (KEPT, LIVE):
        return prompt | {"validate": "any", "input_message": f"{column.help} {column.role.value}"}
    if isinstance(kind, Number):
        cure = f"Type a {'whole ' * kind.whole}number from {figure(kind.low)} to {figure(kind.high)}."
        limits = {"criteria": "between", "minimum": kind.low, "maximum": kind.high, "error_message": cure}
        return prompt | limits | {"validate": "decimal", "error_type": "warning"}
    source = [] if isinstance(kind, Name) and kind.what == table.names else _offered(kind, game)
    if not source:
        return prompt | {"validate": "any"}
    is_complete = isinstance(kind, Choice | Named | YesNo)
    doubt = {"error_type": "warning", "error_message": "That is not on the list.", "show_error": is_complete}
    return prompt | doubt | {"validate": "list", "source": source}


def _offered(kind: Kind, game: Game) -> str | list[str]:
    match kind:
        case YesNo():
            return ["Yes", "No"]
        case Choice(options=options) if len(",".join(options)) <= LONGEST_LIST:
            return list(map(str, options))
        case OrderText():
            return list(map(str, kind.verbs(game)))
        case Several(each=each) if not isinstance(each, HexId):
            return _offered(each, game)
        case Named(what=what) | Name(what=what):
            return "=" + list_name(_BY_WHAT[what])
        case HexId(on_map=True):
            return "=" + list_name(LISTS["hexes"])
        case Listed(catalogue=catalogue):
            return "=" + list_name(LISTS[catalogue])
        case RegimentType():
            return "=" + list_name(LISTS["bases"])
    return []
