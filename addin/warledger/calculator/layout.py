"""Finds the cells that a reference means: an address, a defined name or a part of a table."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from warledger.calculator.operands import ShownError, UnsupportedError
from warledger.calculator.references import A1, LAST_COLUMN, LAST_ROW, ROW_NUMBER, area_of, sheet_name
from warledger.cells import Area, Grid, value_of
from warledger.hosts import TableArea

_PREFIX = re.compile(r"('(?:[^']|'')+'|[^'!\[]*)!(.+)", re.DOTALL)
_STRUCTURED = re.compile(r"([^\[\]]*)\[(.*)\]", re.DOTALL)
_ITEM = re.compile(r"\[((?:'.|[^\[\]'])*)\]", re.DOTALL)


class Readable(Protocol):
    """The reading half of a host."""

    def sheets(self) -> list[str]: ...

    def tables(self, sheet: str) -> list[TableArea]: ...

    def last_row(self, sheet: str) -> int: ...

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid: ...


class Target(NamedTuple):
    """The cells that a reference means. A row that moves with its formula is stored as an offset."""

    sheet: str
    area: Area
    top_moves: bool = False
    bottom_moves: bool = False
    table: str = ""
    """The table whose growth would change the area."""

    def at(self, row: int) -> Area:
        top, left, bottom, right = self.area
        top, bottom = sorted((top + row * self.top_moves, bottom + row * self.bottom_moves))
        return Area(top, left, bottom, right)


class Layout:
    """A workbook's sheets, tables and names. A subclass adds what a host alone cannot tell."""

    def __init__(self, host: Readable, names: Mapping[tuple[str, str], str] | None = None) -> None:
        """`names` holds formulas by sheet ("" for the whole workbook) and name, both in lower case."""
        self.host = host
        self._names = names or {}
        self._sheets = {sheet.lower(): sheet for sheet in host.sheets()}
        self._headers: dict[str, list[str]] = {}

    def arrays(self, sheet: str) -> list[Area]:
        """The areas of several cells that one formula fills."""
        return []

    def may_have_formulas(self, sheet: str) -> bool:
        return True

    def hides_rows(self, sheet: str) -> bool:
        return False

    @cached_property
    def _tables(self) -> dict[str, tuple[str, TableArea]]:
        sheets = self._sheets.values()
        return {table.name.lower(): (sheet, table) for sheet in sheets for table in self.host.tables(sheet)}

    def definition(self, name: str, home: str) -> str | None:
        """The formula of a defined name, as seen from the sheet `home`."""
        if prefixed := _PREFIX.fullmatch(name):
            home, name = sheet_name(prefixed[1]), prefixed[2]
        return self._names.get((home.lower(), name.lower())) or self._names.get(("", name.lower()))

    def target(self, reference: str, home: str, row: int, column: int) -> Target:
        """What `reference` means in the formula at that place, and in its copies down the column."""
        if prefixed := _PREFIX.fullmatch(reference):
            if sheet_name(prefixed[1]) not in self._sheets:
                raise UnsupportedError
            home, reference = self._sheets[sheet_name(prefixed[1])], prefixed[2]
        if A1.fullmatch(reference):
            return _address(reference, home, row)
        structured = _STRUCTURED.fullmatch(reference)
        name, inside = structured.groups() if structured else (reference, "")
        for sheet, table in self._tables.values():
            top, left, bottom, right = table.area
            around = sheet == home and top <= row <= bottom + table.totals and left <= column <= right
            if table.name.lower() == name.lower() or (not name and around):
                return self._table_part(sheet, table, inside)
        raise UnsupportedError

    def _table_part(self, sheet: str, table: TableArea, inside: str) -> Target:
        top, left, bottom, right = table.area
        this_row, inside = inside.startswith("@"), inside.removeprefix("@").strip()
        items = _ITEM.findall(inside) if inside.startswith("[") else [inside]
        if inside.startswith("[") and _ITEM.sub("", inside).strip(",: "):
            raise UnsupportedError
        parts = {item.lower() for item in items if item.startswith("#")}
        columns = [self._column(sheet, table, item) for item in items if item and not item.startswith("#")]
        if columns:
            left, right = min(columns), max(columns)
        if this_row or parts == {"#this row"}:
            return Target(sheet, Area(0, left, 0, right), top_moves=True, bottom_moves=True)
        foot = bottom + table.totals
        spans = {
            "#headers": (top, top),
            "#data": (top + 1, bottom),
            "#totals": (foot, foot),
            "#all": (top, foot),
        }
        if not parts <= spans.keys():
            raise UnsupportedError
        if parts == {"#totals"} and not table.totals:
            raise ShownError("#REF!")
        rows = [row for part in parts or {"#data"} for row in spans[part]]
        return Target(
            sheet, Area(min(rows), left, max(rows), right), table="" if parts == {"#headers"} else table.name
        )

    def _column(self, sheet: str, table: TableArea, item: str) -> int:
        top, left, _, right = table.area
        if table.name not in self._headers:
            cells = [cell for row in self.host.read(sheet, top, top) for cell in row[left - 1 : right]]
            self._headers[table.name] = [str(value_of(cell)).lower() for cell in cells]
        header = re.sub("'(.)", r"\1", item).lower()
        if header not in self._headers[table.name]:
            raise UnsupportedError
        return left + self._headers[table.name].index(header)


def _address(cells: str, sheet: str, row: int) -> Target:
    area = area_of(cells)
    if area.top < 1 or area.bottom > LAST_ROW or area.right > LAST_COLUMN:
        raise UnsupportedError
    ends = [(int(number), not dollar) for dollar, number in ROW_NUMBER.findall(cells)]
    if not ends:
        return Target(sheet, area)
    (top, top_moves), (bottom, bottom_moves) = ends[0], ends[-1]
    area = area._replace(top=top - row * top_moves, bottom=bottom - row * bottom_moves)
    return Target(sheet, area, top_moves, bottom_moves)
