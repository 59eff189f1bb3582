"""An open Calc document, read and written in blocks of plain data. Rows and columns count from 0."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.sheet.FormulaResult import ERROR
from com.sun.star.util.NumberFormat import DATE, LOGICAL

from .areas import block, corners
from .editing import all_or_nothing, apply_edit
from .link import LinkError


class Document:
    def __init__(self, model: Any, editing: Callable[[], Any] = nullcontext) -> None:
        self._model, self._editing = model, editing

    def sheets(self) -> list[str]:
        return list(self._model.Sheets.ElementNames)

    def day_zero(self) -> tuple[int, int, int]:
        day = self._model.NullDate
        return day.Year, day.Month, day.Day

    def tables(self, name: str) -> list[tuple[str, list[int], bool]]:
        """Each database range's name, corners and whether it has a totals row."""
        index, ranges = self._sheet(name).RangeAddress.Sheet, self._model.DatabaseRanges
        tables = [ranges.getByName(each) for each in ranges.ElementNames]
        areas = [(table, table.DataArea) for table in tables]
        return [(table.Name, corners(area), table.TotalsRow) for table, area in areas if area.Sheet == index]

    def last_cell(self, name: str) -> list[int]:
        cursor = self._sheet(name).createCursor()
        cursor.gotoEndOfUsedArea(False)
        return corners(cursor.RangeAddress)[2:]

    def read(self, name: str, top: int, bottom: int | None) -> dict[str, Any]:
        """Numbers and text from column A on, and the blocks among them that are something more."""
        sheet, (last, right) = self._sheet(name), self.last_cell(name)
        bottom = last if bottom is None else min(bottom, last)
        if top > bottom:
            return {"values": [], "formulas": [], "errors": [], "dates": [], "flags": []}
        cells = sheet.getCellRangeByPosition(0, top, right, bottom)
        values = cells.getDataArray()
        formulas = [
            (area, block(sheet, *area).getFormulaArray())
            for area in map(corners, cells.queryContentCells(FORMULA).RangeAddresses)
        ]
        errors = [
            (row, column, sheet.getCellByPosition(column, row).getError())
            for area in map(corners, cells.queryFormulaCells(ERROR).RangeAddresses)
            for row in range(area[0], area[2] + 1)
            for column in range(area[1], area[3] + 1)
        ]
        return {"values": values, "formulas": formulas, "errors": errors, **self._special_numbers(cells)}

    def write(self, edits: list[dict[str, Any]]) -> None:
        sheets = [self._sheet(edit["sheet"]) for edit in edits]
        if self._model.isReadonly():
            raise LinkError("The workbook is read-only. Choose Edit > Edit Mode, or save a copy.")
        for sheet in sheets:
            if sheet.isProtected():
                raise LinkError(f"The sheet {sheet.Name} is protected. Turn off Tools > Protect Sheet.")
        with self._editing(), all_or_nothing(self._model) as way_back:
            for edit in edits:
                apply_edit(self._model, self._sheet(edit["sheet"]), edit, way_back)

    def _sheet(self, name: str) -> Any:
        if not self._model.Sheets.hasByName(name):
            raise LinkError(f"There is no sheet called {name}.")
        return self._model.Sheets.getByName(name)

    def _special_numbers(self, cells: Any) -> dict[str, list[list[int]]]:
        """Only its format tells a date, or TRUE, from a number."""
        found: dict[str, list[list[int]]] = {"dates": [], "flags": []}
        for alike in cells.getUniqueCellFormatRanges():
            kind = self._model.NumberFormats.getByKey(alike.NumberFormat).Type
            if kind & (DATE | LOGICAL):
                found["dates" if kind & DATE else "flags"] += map(corners, alike.RangeAddresses)
        return found
