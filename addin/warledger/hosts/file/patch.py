"""Changes cells in a sheet's markup, and leaves every other byte as it is."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from warledger.calculator.references import LAST_COLUMN, copied_formula
from warledger.cells import Cell, Formula, Grid, Value, address, column_letters
from warledger.errors import HostError
from warledger.hosts import Growth
from warledger.hosts.file.markup import MAIN, markup_of
from warledger.hosts.file.sheet import CELL, COLUMNS, FORMULA, Sheet
from warledger.hosts.file.values import STYLE
from warledger.memo import Memo

_LONGEST_TEXT = 32_767
_LETTERS = Memo(column_letters)
_ROW = re.compile(r'<row r="([0-9]+)"([^<>]*?)(/?)>')
_ROW_LOOK = re.compile(r'\s(?:s|customFormat|ht|customHeight)="[^"]*"')
_SPANS = re.compile(r'\sspans="[^"]*"')
_VALUE_ATTRIBUTES = re.compile(r'\s(?:t|vm)="\w*"')


def unshared(sheet: Sheet) -> Sheet:
    """The sheet with each shared formula written out in full, so that any of them may move or go."""

    def in_full(cell: re.Match[str]) -> str:
        formula = FORMULA.search(cell[0])
        if not formula or 't="shared"' not in formula[1]:
            return cell[0]
        text = sheet.formula_text(formula, int(cell[2]), COLUMNS[cell[1]])
        return cell[0].replace(formula[0], f"<f>{markup_of(text)}</f>")

    if not sheet.shared:
        return sheet
    return Sheet(sheet.name, CELL.sub(in_full, sheet.xml.decode()).encode(), sheet.values)


class Patch:
    """Changes to some rows of a sheet. Only those from the first to the last of them are looked at."""

    def __init__(self, sheet: Sheet, first: int, last: int) -> None:
        self._sheet = sheet
        self._start, self._end = sheet.offset(first), sheet.offset(last + 1)
        self._attributes: dict[int, str] = defaultdict(str)
        self._rows: dict[int, str] = {}
        pieces = _ROW.split(sheet.xml[self._start : self._end].decode())
        for digits, attributes, empty, rest in zip(
            *(pieces[start::4] for start in (1, 2, 3, 4)), strict=True
        ):
            row, (cells, closed, _) = int(digits), rest.rpartition("</row>")
            if not first <= row <= last or row in self._rows or not (empty or closed):
                raise ValueError(f"the rows of {sheet.name} are unfinished or out of order")
            self._attributes[row], self._rows[row] = attributes, cells
        self.changed: dict[tuple[int, int], Cell] = {}
        """Each cell whose contents have changed, as it now reads."""
        self.formulas_changed = False

    def _find(self, row: int, column: int) -> re.Match[str] | None:
        cells = self._rows.get(row, "")
        start = cells.find(f'<c r="{_LETTERS[column]}{row}"')
        if start < 0:
            return None
        if found := CELL.match(cells, start):
            return found
        raise ValueError(f"a cell of {self._sheet.name} is unfinished")

    def _put(self, row: int, column: int, old: re.Match[str] | None, attributes: str, content: str) -> None:
        cells = self._rows.get(row, "")
        start, end = old.span() if old else (self._place(row, column),) * 2
        opening = f'<c r="{_LETTERS[column]}{row}"{attributes}'
        cell = f"{opening}>{content}</c>" if content else f"{opening}/>"
        self._rows[row] = cells[:start] + cell + cells[end:]

    def _place(self, row: int, column: int) -> int:
        """Where a cell that the row lacks belongs."""
        if "spans" in self._attributes[row]:
            self._attributes[row] = _SPANS.sub("", self._attributes[row])
        cells = self._rows.get(row, "")
        start = len(cells)
        while (start := cells.rfind('<c r="', 0, start)) >= 0:
            if (before := CELL.match(cells, start)) and COLUMNS[before[1]] < column:
                return before.end()
        return 0

    @cached_property
    def _column_styles(self) -> list[tuple[int, int, str]]:
        columns = self._sheet.frame().iterfind(f"{MAIN}cols/{MAIN}col")
        return [(int(c.get("min", 0)), int(c.get("max", 0)), c.get("style", "0")) for c in columns]

    def _style(self, row: int, column: int, old: re.Match[str] | None) -> str:
        """A cell that is not stored shows its row's format, or else its column's."""
        if old or "customFormat" in self._attributes[row]:
            style = STYLE.search(old[3] if old else self._attributes[row])
            if old or (style and style[1] != "0"):
                return style[1] if style else "0"
        return next((style for left, right, style in self._column_styles if left <= column <= right), "0")

    def _read(self, row: int, column: int, cell: re.Match[str] | None) -> Cell:
        if cell and cell[4]:
            return self._sheet.values.readers[cell[3]](cell[4])
        return self._sheet.cell(row, column, cell[3], cell[5]) if cell and cell[5] else None

    def set(self, row: int, column: int, cell: Cell) -> None:
        cell = None if cell == "" else cell
        old = self._find(row, column)
        before = self._read(row, column, old)
        if isinstance(cell, Formula):
            if isinstance(before, Formula) and before.text == cell.text:
                return
        elif before == cell and isinstance(before, bool) == isinstance(cell, bool):
            return
        self._check(row, column, cell)
        values, style = self._sheet.values, self._style(row, column, old)
        if isinstance(cell, Formula):
            kind, content = "", f"<f>{markup_of(cell.text.removeprefix('='))}</f>"
        else:
            kind, content = values.constant(cell)
        if isinstance(cell, datetime):
            style = values.date_style(style)
        attributes = kind if style == "0" else f' s="{style}"{kind}'
        self._put(row, column, old, attributes, content)
        self.changed[row, column] = (
            cell if isinstance(cell, str) else self._sheet.cell(row, column, attributes, content)
        )
        self.formulas_changed |= isinstance(cell, Formula) or isinstance(before, Formula)

    def _check(self, row: int, column: int, cell: Cell) -> None:
        if row < 1 or not 1 <= column <= LAST_COLUMN:
            raise HostError(f"{self._sheet.name} has no cell at row {row}, column {column}.")
        if isinstance(cell, str) and len(cell) > _LONGEST_TEXT:
            cause = f"more than {_LONGEST_TEXT:,} characters"
        elif isinstance(cell, int | float) and not abs(cell) < 1e308:
            cause = "a number that large"
        else:
            return
        raise HostError(f"{address(self._sheet.name, row, column)}: a cell cannot hold {cause}.")

    def set_result(self, row: int, column: int, value: Value) -> None:
        """Replaces the stored result of a formula, or of a cell that an array formula fills."""
        old = self._find(row, column)
        formula = FORMULA.search(old[0]) if old else None
        kind, content = self._sheet.values.result(value)
        attributes = (_VALUE_ATTRIBUTES.sub("", old[3]) if old else "") + kind
        self._put(row, column, old, attributes, (formula[0] if formula else "") + content)

    def grow(self, growth: Growth, columns: range) -> None:
        """A cell that already holds something, such as a note beside the table, is left alone."""
        pattern = self._sheet.markup(growth.pattern, growth.pattern)
        opening = _ROW.match(pattern)
        look = "".join(_ROW_LOOK.findall(opening[2])) if opening else ""
        for row in growth.rows:
            if row not in self._rows:
                self._attributes[row], self._rows[row] = look, ""
        for model in CELL.finditer(pattern):
            if COLUMNS[model[1]] in columns or COLUMNS[model[1]] in growth.fill:
                self._copy_down(model, growth)

    def _copy_down(self, model: re.Match[str], growth: Growth) -> None:
        column = COLUMNS[model[1]]
        formula = FORMULA.search(model[0]) if column in growth.fill else None
        style = self._style(growth.pattern, column, model)
        text = self._sheet.formula_text(formula, growth.pattern, column) if formula else ""
        for row in growth.rows:
            old = self._find(row, column)
            if self._read(row, column, old) is not None:
                continue
            if formula:
                array = f' t="array" ref="{model[1]}{row}"' if 't="array"' in formula[1] else ""
                copy = copied_formula(text, row - growth.pattern)
                self._put(
                    row, column, old, _VALUE_ATTRIBUTES.sub("", model[3]), f"<f{array}>{markup_of(copy)}</f>"
                )
                self.changed[row, column] = Formula(f"={copy}")
                self.formulas_changed = True
            elif style != self._style(row, column, old):
                self._put(row, column, old, f' s="{style}"', "")

    def apply(self) -> Sheet:
        old = self._sheet
        rows = (f'<row r="{n}"{self._attributes[n]}>{cells}</row>' for n, cells in sorted(self._rows.items()))
        around = memoryview(old.xml)
        xml = b"".join((around[: self._start], "".join(rows).encode(), around[self._end :]))
        return Sheet(old.name, xml, old.values)


def patched_grid(grid: Grid, changed: Mapping[tuple[int, int], Cell], height: int) -> Grid:
    """A copy, because whoever read the old grid may still hold it."""
    patched = grid[:height] + [[]] * (height - len(grid))
    for row in {row for row, _ in changed if row <= height}:
        patched[row - 1] = patched[row - 1].copy()
    for (row, column), cell in changed.items():
        if row <= height:
            cells = patched[row - 1]
            cells += [None] * (column - len(cells))
            cells[column - 1] = cell
    return patched
