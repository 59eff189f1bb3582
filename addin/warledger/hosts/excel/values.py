"""Cell values and formulas on their way from Excel, and to it."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from warledger.cells import Cell, CellError, Formula, Value
from warledger.hosts.excel.survey import cell_error

_DAY_ZERO = datetime(1899, 12, 30)
_QUOTED = r""""[^"]*"|'[^']*'"""
_NAME = r"(?:'.|[^\[\]'])*"
_TABLE_REFERENCE = re.compile(rf"{_QUOTED}|(?P<table>[\w.]*)\[(?P<inner>(?:'.|[^\[\]']|\[{_NAME}\])*)\]")
_FILE_PREFIX = re.compile(rf"({_QUOTED})|_xl(?:fn|ws|pm)\.")
_PLAIN_WORDS = re.compile(r"(?!(?:true|false)\s*$)[^\W\d_]\D*", re.IGNORECASE)


def value_from(raw: Any) -> Value:
    """COM gives every number as a float or Decimal, and an error as a large negative integer."""
    kind = type(raw)
    if kind is float or kind is Decimal:
        return int(raw) if raw % 1 == 0 and abs(raw) < 1e15 else float(raw)
    if kind is int and raw < -2_000_000_000:
        return cell_error(raw)
    if isinstance(raw, datetime):
        return datetime.combine(raw.date(), raw.time())
    return None if raw == "" else raw


def stored_formula(shown: str, table: str) -> str:
    """As a file has it. Excel shortens `Roster[[#This Row],[Men]]` to `[@Men]` inside that table."""

    def in_full(piece: re.Match[str]) -> str:
        inner = piece["inner"]
        if inner is None or re.match(r"[\w.]+!", shown[piece.end() :]):  # text, or another workbook
            return piece[0]
        if inner.startswith("@"):
            columns = inner[1:] if inner.startswith("@[") else f"[{inner[1:]}]"
            inner = "#This Row" if inner == "@" else f"[#This Row],{columns}"
        return f"{piece['table'] or table}[{inner}]"

    return _TABLE_REFERENCE.sub(in_full, shown) if "[" in shown else shown


def word_for(cell: Cell) -> str:
    """A letter for the kind of value, and the value, as the add-in's PutValues reads them."""
    match cell:
        case bool():
            return f"b{cell:d}"
        case int() | float():
            return f"n{cell!r}"
        case str() if cell:
            # Excel reads what a macro writes as if it were typed, unless an apostrophe comes first.
            return f"t{cell}" if _PLAIN_WORDS.fullmatch(cell) else f"t'{cell}"
        case datetime():
            return f"d{(cell - _DAY_ZERO) / timedelta(days=1)!r}"
        case Formula():
            return "f" + _FILE_PREFIX.sub(r"\1", cell.text)
        case CellError():
            return f"t{cell.code}"
    return ""
