"""A document that is open in LibreOffice as a host, and its window as a desk."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from warledger.cells import Area, Cell, CellError, Formula, Grid
from warledger.errors import HostError
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.libreoffice.blocks import Spot, blocks, gaps
from warledger.hosts.libreoffice.extension.link import Link, LinkError
from warledger.hosts.libreoffice.notation import from_calc, to_calc

ERRORS = {
    503: "#NUM!",
    519: "#VALUE!",
    521: "#NULL!",
    524: "#REF!",
    525: "#NAME?",
    532: "#DIV/0!",
    32767: "#N/A",
}
FLAGS = {"=TRUE()": True, "=FALSE()": False}
"""LibreOffice loads a file's TRUE and FALSE as these formulas."""
FEW_CELLS = 50


class LibreOfficeHost:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.sheets_read: set[str] = set()

    def sheets(self) -> list[str]:
        return list(self._ask("sheets"))

    def tables(self, sheet: str) -> list[TableArea]:
        return [
            TableArea(name, Area(top + 1, left + 1, bottom + 1 - totals, right + 1), totals)
            for name, (top, left, bottom, right), totals in self._ask("tables", sheet)
        ]

    def last_row(self, sheet: str) -> int:
        return int(self._ask("last_cell", sheet)[0]) + 1

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        self.sheets_read.add(sheet)
        top = first - 1
        found = self._ask("read", sheet, top, None if last is None else last - 1)
        rows: list[list[Any]] = [
            [
                (int(value) if value.is_integer() else value) if type(value) is float else value or None
                for value in row
            ]
            for row in found["values"]
        ]
        for areas, convert in ((found["dates"], self._date), (found["flags"], _flag)):
            for row, column in _cells(areas):
                if isinstance(value := rows[row - top][column], int | float):
                    rows[row - top][column] = convert(value)
        for row, column, code in found["errors"]:
            rows[row - top][column] = CellError(ERRORS.get(code, f"Err:{code}"))
        for (upper, left, _, _), formulas in found["formulas"]:
            for cells, texts in zip(rows[upper - top :], formulas, strict=False):
                for column, text in enumerate(texts, left):
                    value = "" if cells[column] is None else cells[column]
                    cells[column] = FLAGS[text] if text in FLAGS else Formula(from_calc(text), value)
        return rows

    def write(self, edits: Sequence[SheetEdit]) -> None:
        self._ask("write", [self._plain_edit(edit) for edit in edits])

    def _plain_edit(self, edit: SheetEdit) -> dict[str, Any]:
        cells = {(row - 1, column - 1): cell for (row, column), cell in self._with_gaps(edit).items()}
        formulas = {at: to_calc(cell.text) for at, cell in cells.items() if isinstance(cell, Formula)}
        formulas |= {at: "=" + cell.code for at, cell in cells.items() if isinstance(cell, CellError)}
        return {
            "sheet": edit.sheet,
            "insert": (edit.insert.start - 1, len(edit.insert)) if edit.insert else None,
            "table": (edit.table.name, _corners(edit.table)) if edit.table else None,
            "growth": self._plain_growth(edit),
            "values": blocks({at: self._plain(cell) for at, cell in cells.items() if at not in formulas}),
            "formulas": blocks(formulas),
            "dates": [(*at, *at) for at, cell in cells.items() if isinstance(cell, datetime)],
            "flags": [(*at, *at) for at, cell in cells.items() if isinstance(cell, bool)],
        }

    def _with_gaps(self, edit: SheetEdit) -> dict[Spot, Cell]:
        if edit.insert or len(edit.cells) < FEW_CELLS:
            return edit.cells
        first, filled = min(edit.cells)[0], edit.growth.fill if edit.growth else ()
        rows = self.read(edit.sheet, first, max(edit.cells)[0])
        return dict(gaps((at for at in edit.cells if at[1] not in filled), rows, first)) | edit.cells

    def _plain_growth(self, edit: SheetEdit) -> tuple[Area, int, list[int]] | None:
        if not (edit.growth and edit.growth.rows):
            return None
        rows, pattern, fill = edit.growth
        span = _corners(edit.table) if edit.table else Area(0, 0, *self._ask("last_cell", edit.sheet))
        return span._replace(top=rows[0] - 1, bottom=rows[-1] - 1), pattern - 1, [at - 1 for at in fill]

    def _plain(self, cell: Cell) -> float | str:
        if isinstance(cell, datetime):
            return (cell - self._day_zero) / timedelta(days=1)
        if isinstance(cell, int | float):
            return float(cell)
        return cell if isinstance(cell, str) else ""

    def _date(self, days: float) -> datetime | float:
        try:
            return self._day_zero + timedelta(seconds=round(days * 86_400))
        except OverflowError:
            return days

    @cached_property
    def _day_zero(self) -> datetime:
        return datetime(*self._ask("day_zero"))

    def _ask(self, method: str, *args: Any) -> Any:
        try:
            return self._link.call(f"document.{method}", *args)
        except LinkError as error:
            raise HostError(str(error)) from error


class LibreOfficeDesk:
    def __init__(self, link: Link) -> None:
        self._link = link

    def tell(self, text: str) -> None:
        self._link.call("screen.tell", text)

    def ask(self, question: str) -> bool:
        return bool(self._link.call("screen.ask", question))

    def pick_file(self, title: str) -> Path | None:
        return Path(path) if (path := self._link.call("screen.pick_file", title)) else None

    def pick_folder(self, title: str) -> Path | None:
        return Path(path) if (path := self._link.call("screen.pick_folder", title)) else None


def _corners(table: TableArea) -> Area:
    """Counted from 0, and with the totals row."""
    top, left, bottom, right = table.area
    return Area(top - 1, left - 1, bottom - 1 + table.totals, right - 1)


def _flag(number: float) -> bool | float:
    """A number typed over TRUE keeps that cell's format."""
    return bool(number) if number in (0, 1) else number


def _cells(areas: list[list[int]]) -> Iterator[tuple[int, int]]:
    for top, left, bottom, right in areas:
        yield from ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
