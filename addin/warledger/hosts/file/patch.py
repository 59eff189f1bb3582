"""Changes cells in a sheet's markup, and leaves every other byte as it is."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property, lru_cache, partial

from warledger.calculator.references import LAST_COLUMN, copied_formula
from warledger.cells import Cell, Formula, Grid, Value, address, column_letters
from warledger.errors import HostError
from warledger.hosts import Growth
from warledger.hosts.file.markup import MAIN, markup_of
from warledger.hosts.file.row import Row, Rows, join_cell, split_cell
from warledger.hosts.file.sheet import CELL, COLUMNS, FORMULA, Sheet
from warledger.hosts.file.values import style_in

_LONGEST_TEXT = 32_767
_REMEMBERED = 4096
_ROW_LOOK = re.compile(r'\s(?:s|customFormat|ht|customHeight)="[^"]*"')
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


def _parse(sheet: Sheet, rest: str) -> tuple[str, Value]:
    attributes, content = split_cell(rest)
    return style_in(attributes), sheet.values.read(attributes, content)


def _spell(sheet: Sheet, style: str, cell: Cell) -> tuple[str, Cell]:
    """A cell's markup, and what it will read as."""
    values = sheet.values
    if isinstance(cell, str) and len(cell) > _LONGEST_TEXT:
        raise HostError(f"a cell cannot hold more than {_LONGEST_TEXT:,} characters.")
    if isinstance(cell, int | float) and not abs(cell) < 1e308:
        raise HostError("a cell cannot hold a number that large.")
    if isinstance(cell, Formula):
        kind, content = "", f"<f>{markup_of(cell.text.removeprefix('='))}</f>"
    else:
        kind, content = values.constant(cell)
    if isinstance(cell, datetime):
        style = values.date_style(style)
    attributes = kind if style == "0" else f' s="{style}"{kind}'
    return join_cell(attributes, content), cell if isinstance(cell, str) else sheet.cell(
        0, 0, attributes, content
    )


class Patch:
    """Changes to some rows of a sheet. Only those from the first to the last of them are looked at."""

    def __init__(self, sheet: Sheet, first: int, last: int) -> None:
        self._sheet = sheet
        self._rows = Rows(sheet, first, last)
        # A sheet repeats its values, so most cells are neither parsed nor spelt afresh.
        self._parsed = lru_cache(_REMEMBERED)(partial(_parse, sheet))
        self._spelt = lru_cache(_REMEMBERED, typed=True)(partial(_spell, sheet))
        self.changed: dict[tuple[int, int], Cell] = {}
        """Each cell whose contents have changed, as it now reads."""
        self.formulas_changed = False

    @cached_property
    def _column_styles(self) -> list[tuple[int, int, str]]:
        columns = self._sheet.frame().iterfind(f"{MAIN}cols/{MAIN}col")
        return [(int(c.get("min", 0)), int(c.get("max", 0)), c.get("style", "0")) for c in columns]

    def _read(self, row: Row, column: int) -> tuple[str, Cell]:
        """A cell's style and contents. One that is not stored shows its row's style, or else its column's."""
        rest = row.cells.get(column)
        if rest is not None:
            if "<f" not in rest:
                return self._parsed(rest)
            return style_in(split_cell(rest)[0]), self._sheet.cell(row.number, column, *split_cell(rest))
        if "customFormat" in row.attributes and (style := style_in(row.attributes)) != "0":
            return style, None
        return next(
            (style for left, right, style in self._column_styles if left <= column <= right), "0"
        ), None

    def set(self, place: tuple[int, int], cell: Cell) -> None:
        row, column = place
        if row < 1 or not 1 <= column <= LAST_COLUMN:
            raise HostError(f"{self._sheet.name} has no cell at row {row}, column {column}.")
        cell = None if cell == "" else cell
        line = self._rows[row]
        style, before = self._read(line, column)
        if isinstance(cell, Formula) or isinstance(before, Formula):
            if isinstance(cell, Formula) and isinstance(before, Formula) and before.text == cell.text:
                return
            self.formulas_changed = True
        elif before == cell and isinstance(before, bool) == isinstance(cell, bool):
            return
        try:
            line.cells[column], self.changed[place] = self._spelt(style, cell)
        except HostError as error:
            raise HostError(f"{address(self._sheet.name, row, column)}: {error}") from None

    def set_result(self, row: int, column: int, value: Value) -> None:
        """Replaces the stored result of a formula, or of a cell that an array formula fills."""
        cells = self._rows[row].cells
        attributes, content = split_cell(cells.get(column, "/>"))
        formula = FORMULA.search(content)
        kind, result = self._sheet.values.result(value)
        cells[column] = join_cell(
            _VALUE_ATTRIBUTES.sub("", attributes) + kind, (formula[0] if formula else "") + result
        )

    def grow(self, growth: Growth, columns: range) -> None:
        """A cell that already holds something, such as a note beside the table, is left alone."""
        pattern = Row(growth.pattern, self._sheet.markup(growth.pattern, growth.pattern))
        look = "".join(_ROW_LOOK.findall(pattern.attributes))
        blanks = {
            column: join_cell(f' s="{style_in(split_cell(rest)[0])}"', "")
            for column, rest in pattern.cells.items()
            if column in columns or column in growth.fill
        }
        for number in growth.rows:
            row = self._rows[number]
            if number not in self._rows.packed:
                row.attributes = look
            row.cells = blanks | {
                c: rest for c, rest in row.cells.items() if c not in blanks or not self._is_empty(row, c)
            }
        for column in growth.fill:
            if isinstance(formula := self._read(pattern, column)[1], Formula):
                self._fill(growth, column, formula.text.removeprefix("="), *split_cell(pattern.cells[column]))

    def _is_empty(self, row: Row, column: int) -> bool:
        return self._read(row, column)[1] is None

    def _fill(self, growth: Growth, column: int, formula: str, attributes: str, content: str) -> None:
        attributes = _VALUE_ATTRIBUTES.sub("", attributes)
        for row in growth.rows:
            if self._is_empty(self._rows[row], column):
                array = f' t="array" ref="{column_letters(column)}{row}"' if ' t="array"' in content else ""
                copy = copied_formula(formula, row - growth.pattern)
                self._rows[row].cells[column] = join_cell(attributes, f"<f{array}>{markup_of(copy)}</f>")
                self.changed[row, column] = Formula(f"={copy}")
                self.formulas_changed = True

    def apply(self) -> Sheet:
        return self._rows.sheet()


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
