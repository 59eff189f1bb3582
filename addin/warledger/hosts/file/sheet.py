"""Reads a worksheet part without building its tree, which would be far slower and ten times the size.

Rows are found by bisecting the bytes, so the ends of a long sheet cost no more than a short one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from warledger.calculator.references import area_of, column_number, copied_formula
from warledger.cells import UNCALCULATED, Area, Cell, Formula, Grid, column_letters
from warledger.errors import HostError
from warledger.hosts.file.markup import MAIN, Element, is_plain, parse, plain_tree, serialise, text_of
from warledger.hosts.file.values import Values
from warledger.limits import MAX_CELLS, MAX_ROWS, MAX_SHEET_BYTES, MEGABYTE
from warledger.memo import Memo

CELL = re.compile(
    r'<c r="([A-Z]{1,3})([0-9]+)"([^<>/]*)'
    r"(?:/>|><v>([^<]+)</v></c>|>([^<]*(?:<(?!/?c[ >])[^<]*)*)</c>)"
)
"""A cell's column, row and attributes, then either its bare value or everything inside it."""
FORMULA = re.compile(r"<f(?=[\s/>])([^<>/]*)(?:/>|>([^<]*)</f>)")
COLUMNS = Memo(column_number)

_ROW = re.compile(rb'<row r="([0-9]+)"')
_UNUSUAL = re.compile(rb"""<(?:c(?! r="[A-Z]+[0-9]+"(?: \w+="\w*")* ?/?>)|row(?! r="[0-9]+"))[\s/>]""")
_HIDDEN = re.compile(rb' hidden="(?:1|true)"')
_SHARED = re.compile(rb'<f(?= [^<>]*t="shared")([^<>/]*)>([^<]+)')
_ARRAY = re.compile(rb'<f(?= [^<>]*t="(?:array|dataTable)")([^<>]*)>([^<]*)')
_GROUP = re.compile(r'\ssi="([0-9]+)"')
_EXTENT = re.compile(r'\sref="([^"]*)"')
_ROWS_AT_ONCE = 100


def _respelt(xml: bytes) -> bytes:
    """The same sheet as Excel would spell it, with each row and cell starting with its address."""
    root = plain_tree(xml)
    number = 0
    for row in root.iterfind(f"{MAIN}sheetData/{MAIN}row"):
        number, column = int(row.get("r", number + 1)), 0
        _lead_with(row, str(number))
        for cell in row.iterfind(f"{MAIN}c"):
            column = area_of(address).left if (address := cell.get("r")) else column + 1
            _lead_with(cell, f"{column_letters(column)}{number}")
    return serialise_sheet(root)


def serialise_sheet(root: Element) -> bytes:
    """With both of the tags that the rows go between, even if there are no rows."""
    root.findall(f"{MAIN}sheetData")[0].text = ""
    return serialise(root)


def _lead_with(element: Element, address: str) -> None:
    others = {name: value for name, value in element.items() if name != "r"}
    element.attrib.clear()
    element.attrib.update({"r": address, **others})


class Sheet:
    """One state of a sheet. An edit makes a new one."""

    def __init__(self, name: str, xml: bytes, values: Values) -> None:
        self.name = name
        self.values = values
        self.xml = xml
        self.start = xml.index(b"<sheetData>") + len(b"<sheetData>")
        self.end = xml.rindex(b"</sheetData>")
        self.grid: Grid | None = None
        """Every row, once somebody has read them all."""

    @classmethod
    def load(cls, name: str, xml: bytes, values: Values) -> "Sheet":
        _check_cells(name, xml.count(b"<c "))
        usual = is_plain(xml) and b"<sheetData>" in xml and not _UNUSUAL.search(xml)
        sheet = cls(name, xml if usual else _respelt(xml), values)
        sheet._check_rows()
        return sheet

    def check_size(self) -> None:
        if len(self.xml) > MAX_SHEET_BYTES:
            raise HostError(
                f"{self.name} would pass the limit of {MAX_SHEET_BYTES // MEGABYTE} MB for a sheet. "
                "Move its old rows to another workbook."
            )
        _check_cells(self.name, self.xml.count(b"<c "))
        self._check_rows()

    def _check_rows(self) -> None:
        if self.last_row > MAX_ROWS:
            raise HostError(
                f"{self.name} reaches row {self.last_row:,}, past the limit of {MAX_ROWS:,} rows. "
                "Clear what lies there, or move old rows to another workbook."
            )

    def frame(self) -> Element:
        """Everything but the cells: widths, merges, validations and the like."""
        return parse(self.xml[: self.start] + self.xml[self.end :])

    def offset(self, row: int) -> int:
        """Where `row` starts, or would start."""

        def number_from(position: int) -> int:
            found = _ROW.search(self.xml, position, self.end)
            return int(found[1]) if found else row

        position = bisect_left(range(self.end), row, self.start, key=number_from)
        found = _ROW.search(self.xml, position, self.end)
        return found.start() if found else self.end

    def markup(self, first: int, last: int) -> str:
        return self.xml[self.offset(first) : self.offset(last + 1)].decode()

    @cached_property
    def last_row(self) -> int:
        """The last row that holds more than formats."""
        position = self.xml.rfind(b"</c>", self.start, self.end)
        found = _ROW.match(self.xml, self.xml.rindex(b"<row ", 0, position)) if position > 0 else None
        return int(found[1]) if found else 0

    @cached_property
    def has_formulas(self) -> bool:
        return self.xml.find(b"</f>", self.start, self.end) > 0

    @cached_property
    def hides_rows(self) -> bool:
        return bool(_HIDDEN.search(self.xml, self.start, self.end))

    def _formulas(self, pattern: re.Pattern[bytes]) -> Iterator[tuple[int, int, str, str]]:
        """The row, column, attributes and markup of each formula that fits the pattern."""
        for found in pattern.finditer(self.xml, self.start, self.end):
            start = self.xml.rindex(b'<c r="', 0, found.start()) + len(b'<c r="')
            cell = area_of(self.xml[start : self.xml.index(b'"', start)].decode())
            yield cell.top, cell.left, found[1].decode(), found[2].decode()

    @cached_property
    def shared(self) -> dict[str, tuple[int, int, str]]:
        """By group, the row, column and text of a formula that other cells share."""
        return {
            _GROUP.findall(attributes)[0]: (row, column, text_of(markup))
            for row, column, attributes, markup in self._formulas(_SHARED)
        }

    @cached_property
    def arrays(self) -> list[Area]:
        """The areas that array formulas fill. Only the top left cell of each holds the formula."""
        extents = [_EXTENT.search(attributes) for _, _, attributes, _ in self._formulas(_ARRAY)]
        areas = [area_of(extent[1]) for extent in extents if extent]
        _check_cells(self.name, sum((a.bottom - a.top + 1) * (a.right - a.left + 1) for a in areas))
        return [area for area in areas if area[:2] != area[2:]]

    def formula_text(self, formula: re.Match[str], row: int, column: int) -> str:
        """Without the leading `=`."""
        if formula[2] or not (group := _GROUP.search(formula[1])):
            return text_of(formula[2] or "")
        top, left, text = self.shared[group[1]]
        return copied_formula(text, row - top, column - left)

    def cell(self, row: int, column: int, attributes: str, content: str) -> Cell:
        if "<f" not in content:
            return self.values.read_again(attributes, content)
        value = self.values.read(attributes, content)
        # Excel marks some cells that an array fills with an empty formula.
        if (formula := FORMULA.search(content)) and (formula[2] or ' t="' in formula[1]):
            text = "=" + self.formula_text(formula, row, column)
            return Formula(text, UNCALCULATED if value is None else value)
        return value

    def read(self, first: int = 1, last: int | None = None) -> Grid:
        last = self.last_row if last is None else min(last, self.last_row)
        if self.grid is None and (first, last) == (1, self.last_row):
            self.grid = self._scan(first, last)
        return self._scan(first, last) if self.grid is None else self.grid[first - 1 : last]

    def _cells(self, first: int, last: int) -> Iterator[list[tuple[str, str, str, str, str]]]:
        for top in range(first, last + 1, _ROWS_AT_ONCE):
            markup = self.markup(top, min(top + _ROWS_AT_ONCE - 1, last))
            cells = CELL.findall(markup)
            if len(cells) != markup.count("<c "):
                raise ValueError(f"a cell of {self.name} is unfinished")
            yield cells

    def _scan(self, first: int, last: int) -> Grid:
        grid: Grid = [[]] * (last - first + 1)
        readers = self.values.readers
        current, number, size = "", first - 1, 0
        row: list[Cell] = []
        cell: Cell
        for cells in self._cells(first, last):
            for letters, digits, attributes, value, content in cells:
                if digits != current:
                    if not number < int(digits) <= last:
                        raise ValueError(f"the rows of {self.name} are out of order")
                    _check_cells(self.name, size := size + len(row))
                    current, number = digits, int(digits)
                    row = grid[number - first] = []
                column = COLUMNS[letters]
                if value:
                    cell = readers[attributes](value)
                elif content:
                    cell = self.cell(number, column, attributes, content)
                else:
                    continue
                if column == len(row) + 1:
                    row.append(cell)
                else:
                    row += [None] * (column - len(row))
                    row[column - 1] = cell
        return grid


def _check_cells(sheet: str, count: int) -> None:
    if count > MAX_CELLS:
        raise HostError(
            f"{sheet} has more than the limit of {MAX_CELLS:,} cells. "
            "Delete its unused rows and columns, or move old rows to another workbook."
        )
