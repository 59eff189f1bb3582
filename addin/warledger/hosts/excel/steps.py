"""Edits as steps for the add-in's WarledgerWrite, each with the steps that take it back.

From Python, every scattered cell would cost a call into Excel, and writing whole tables back would
disturb the cells between. Inside Excel neither is so.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, groupby, product
from typing import NamedTuple

from warledger.calculator.references import area_text, copied_formula, pushed_row
from warledger.cells import Area, Cell, Formula
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.excel.survey import SheetSurvey
from warledger.hosts.excel.values import word_for

LONGEST_IN_A_BLOCK = 8000
"""Excel refuses a block that holds a much longer text."""

Place = tuple[int, int]


class Command(NamedTuple):
    verb: str
    sheet: str
    area: Area
    words: tuple[str, ...] = ()


class Step(NamedTuple):
    command: Command
    undo: Callable[[], list[Command]] = list


def script(commands: Iterable[Command]) -> str:
    """The words of the commands, each after a mark that none of them holds."""
    words = [word for each in commands for word in (each.verb, each.sheet, area_text(each.area), *each.words)]
    used = set("".join(words))
    mark = next(chr(code) for code in count(ord("|")) if chr(code) not in used)
    return mark + mark.join(words)


def rows_touched(edit: SheetEdit, survey: SheetSurvey) -> set[int]:
    """Every row that the steps, or taking them back, will look at."""
    rows = {row for row, _ in edit.cells}
    if growth := edit.growth:
        rows.update(growth.rows, [growth.pattern] if growth.fill else [])
    if edit.table:
        rows.update(
            row for row, _ in _beyond(_with_totals(edit.table), _old_extent(edit.table, edit, survey))
        )
    return rows


@dataclass(frozen=True)
class SheetSteps:
    edit: SheetEdit
    survey: SheetSurvey
    before: Callable[[int, int], Cell]
    """What a cell holds once every sheet's new rows are open."""

    def opening(self) -> Iterator[Step]:
        if rows := self.edit.insert:
            area = Area(rows.start, 1, rows[-1], 1)
            yield Step(self._command("insert", area), lambda: [self._command("delete", area)])

    def filling(self) -> Iterator[Step]:
        edit = self.edit
        if edit.table:
            yield self._resizing(edit.table)
        cells = {place: cell for place, cell in edit.cells.items() if self._differs(place, cell)}
        if (growth := edit.growth) and growth.rows:
            span = edit.table.area if edit.table else Area(1, 1, 1, self.survey.last_column)
            for column in range(span.left, span.right + 1):
                pattern = area_text(Area(growth.pattern, column, growth.pattern, column))
                yield Step(
                    self._command("format", Area(growth.rows[0], column, growth.rows[-1], column), pattern)
                )
            for row, column in product(growth.rows, growth.fill):
                formula = self.before(growth.pattern, column)
                if isinstance(formula, Formula) and self.before(row, column) is None:
                    cells.setdefault(
                        (row, column), Formula(copied_formula(formula.text, row - growth.pattern))
                    )
        for command in self._puts(cells):
            yield Step(command, lambda area=command.area: self._restoring(_places(area)))  # type: ignore[misc]

    def _resizing(self, table: TableArea) -> Step:
        old, new = _old_extent(table, self.edit, self.survey), _with_totals(table)

        def undo() -> list[Command]:
            # Excel fills the headers and formula columns of what a table gains.
            return [self._command("resize", old, table.name), *self._restoring(_beyond(new, old))]

        return Step(self._command("resize", new, table.name), undo)

    def _differs(self, place: Place, cell: Cell) -> bool:
        return word_for(cell) != word_for(self.before(*place))

    def _restoring(self, places: Iterable[Place]) -> list[Command]:
        return list(self._puts({place: self.before(*place) for place in places}))

    def _puts(self, cells: Mapping[Place, Cell]) -> Iterator[Command]:
        """Under a filter, Excel puts a block's values in the wrong rows. One cell always lands right."""
        words = {place: word_for(cell) for place, cell in cells.items()}
        alone = {at for at, word in words.items() if self.survey.filtered or len(word) > LONGEST_IN_A_BLOCK}
        for area in sorted([*_blocks(words.keys() - alone), *(Area(*place, *place) for place in alone)]):
            yield self._command("put", area, *(words[place] for place in _places(area)))

    def _command(self, verb: str, area: Area, *words: str) -> Command:
        return Command(verb, self.edit.sheet, area, words)


def _old_extent(table: TableArea, edit: SheetEdit, survey: SheetSurvey) -> Area:
    old = next(_with_totals(each) for each in survey.tables if each.name == table.name)
    return old._replace(top=pushed_row(old.top, edit.insert), bottom=pushed_row(old.bottom, edit.insert))


def _with_totals(table: TableArea) -> Area:
    return table.area._replace(bottom=table.area.bottom + table.totals)


def _places(area: Area) -> Iterator[Place]:
    return product(range(area.top, area.bottom + 1), range(area.left, area.right + 1))


def _beyond(new: Area, old: Area) -> Iterator[Place]:
    return ((row, column) for row, column in _places(new) if row > old.bottom or column > old.right)


def _blocks(places: Iterable[Place]) -> Iterator[Area]:
    """Rectangles that cover just these cells: runs down each column, joined where they lie side by side."""
    rows_in: dict[int, list[int]] = defaultdict(list)
    for row, column in places:
        rows_in[column].append(row)
    columns_of: dict[tuple[int, int], list[int]] = defaultdict(list)
    for column, rows in rows_in.items():
        for run in _runs(rows):
            columns_of[run].append(column)
    for (top, bottom), columns in columns_of.items():
        yield from (Area(top, left, bottom, right) for left, right in _runs(columns))


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield run[0], run[-1]
