"""Changing an open document. Each change leaves behind the way to take it back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import ANNOTATION, DATETIME, FORMULA, STRING, VALUE
from com.sun.star.util.NumberFormat import DATE, LOGICAL, NUMBER, TEXT

from .areas import block, corners
from .link import LinkError

CONTENTS = ANNOTATION | DATETIME | FORMULA | STRING | VALUE


@contextmanager
def all_or_nothing(model: Any) -> Iterator[ExitStack]:
    """Gives a stack of steps back, which are taken if the block fails.

    LibreOffice's own Undo will not serve: it does not empty the cells that a block write filled.
    """
    automatic, undoable = model.isAutomaticCalculationEnabled(), model.IsUndoEnabled
    model.addActionLock()
    model.enableAutomaticCalculation(False)
    model.IsUndoEnabled = False
    try:
        with ExitStack() as way_back:
            yield way_back
            way_back.pop_all()
    except Exception as error:
        raise LinkError(f"LibreOffice refused the change. {error}") from error
    finally:
        model.IsUndoEnabled = undoable
        model.UndoManager.reset()
        model.enableAutomaticCalculation(automatic)
        model.removeActionLock()
        model.calculate()


def apply_edit(model: Any, sheet: Any, edit: dict[str, Any], way_back: ExitStack) -> None:
    if edit["insert"]:
        sheet.Rows.insertByIndex(*edit["insert"])
        way_back.callback(sheet.Rows.removeByIndex, *edit["insert"])
    shrink = None
    if edit["table"]:
        table = model.DatabaseRanges.getByName(edit["table"][0])
        old, new = table.DataArea, block(sheet, *edit["table"][1]).RangeAddress
        way_back.callback(table.setDataArea, old)
        if new.EndRow < old.EndRow:  # Last, as one formula left outside its table spoils its whole column.
            shrink = new
        else:
            table.setDataArea(new)
    if edit["growth"]:
        _grow(sheet, way_back, *edit["growth"])
    _write_cells(model, sheet, edit, way_back)
    if shrink:
        table.setDataArea(shrink)


def _write_cells(model: Any, sheet: Any, edit: dict[str, Any], way_back: ExitStack) -> None:
    def reformat(cells: Any, kind: int, unless: int) -> None:
        formats, old = model.NumberFormats, cells.NumberFormat
        if not formats.getByKey(old).Type & unless:
            cells.NumberFormat = formats.getStandardFormat(kind, Locale())
            way_back.callback(cells.setPropertyValue, "NumberFormat", old)

    for key, method in (("values", "setDataArray"), ("formulas", "setFormulaArray")):
        for area, rows in edit[key]:
            cells = block(sheet, *area)
            old = cells.getDataArray(), cells.getFormulaArray()
            if key == "formulas":
                reformat(cells, NUMBER, unless=~TEXT)
            getattr(cells, method)(rows)
            way_back.callback(_restore, sheet, area, *old)
    for kind, areas in ((DATE, edit["dates"]), (LOGICAL, edit["flags"])):
        for area in areas:
            reformat(block(sheet, *area), kind, unless=kind)


def _restore(sheet: Any, area: list[int], values: Any, formulas: Any) -> None:
    cells = block(sheet, *area)
    cells.setDataArray(values)
    for row, texts in enumerate(formulas):
        for column, text in enumerate(texts):
            if text.startswith("=") and text != values[row][column]:
                cells.getCellByPosition(column, row).setFormula(text)


def _grow(sheet: Any, way_back: ExitStack, area: list[int], pattern: int, fill: list[int]) -> None:
    """Copies the pattern row to the area's empty cells, and keeps just the formulas of the `fill` columns."""
    row = sheet.Rows.getByIndex(pattern)
    filtered = row.IsFiltered
    if filtered:  # A copy leaves out filtered rows.
        row.IsFiltered = False
    try:
        for top, left, bottom, right in map(corners, block(sheet, *area).queryEmptyCells().RangeAddresses):
            way_back.callback(_clear, sheet, [top, left, bottom, right], CONTENTS)
            _copy(sheet, [pattern, left, pattern, right], top)
            for column in range(left, right + 1):
                _clear(sheet, [top, column, top, column], ANNOTATION if column in fill else CONTENTS)
            done = top
            while done < bottom:
                count = min(done - top + 1, bottom - done)
                _copy(sheet, [top, left, top + count - 1, right], done + 1)
                done += count
    finally:
        if filtered:
            row.IsFiltered = True


def _clear(sheet: Any, area: list[int], what: int) -> None:
    block(sheet, *area).clearContents(what)


def _copy(sheet: Any, area: list[int], row: int) -> None:
    sheet.copyRange(sheet.getCellByPosition(area[1], row).CellAddress, block(sheet, *area).RangeAddress)
