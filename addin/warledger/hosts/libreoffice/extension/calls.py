"""The cells that call Warledger's functions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA

from .gaps import without_gaps


def has_calls(model: Any, functions: list[str]) -> bool:
    return any(cells.findFirst(search) for cells, search in _searches(model, functions, ""))


def fill_gaps(model: Any, functions: list[str]) -> None:
    """Basic is given 0 for the gap in `UPKEEP("Knight",,"Gold")`. With `""` there, it gets the default."""
    found = [cells.findAll(search) for cells, search in _searches(model, functions, r"(.*[,;])?\s*[,;)]")]
    model.UndoManager.lock()
    try:
        for cell in [cell for cells in found if cells for cell in cells.Cells]:
            old = cell.Formula
            new = without_gaps(old, functions)
            if new != old and old.startswith("{"):
                array = cell.Spreadsheet.createCursorByRange(cell)
                array.collapseToCurrentArray()
                array.setArrayFormula(new[1:-1])
            elif new != old:
                cell.Formula = new
    finally:
        model.UndoManager.unlock()


def _searches(model: Any, functions: list[str], ending: str) -> Iterator[tuple[Any, Any]]:
    for sheet in model.Sheets:
        cells = sheet.queryContentCells(FORMULA)
        if cells.Count:
            search = cells.createSearchDescriptor()
            search.SearchRegularExpression = True
            search.SearchString = rf"\b({'|'.join(functions)})\({ending}"
            yield cells, search
