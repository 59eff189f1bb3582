"""LibreOffice's ranges, by their corners in the order of `warledger.cells.Area`, but counted from 0."""

from __future__ import annotations

from typing import Any


def corners(address: Any) -> list[int]:
    return [address.StartRow, address.StartColumn, address.EndRow, address.EndColumn]


def block(sheet: Any, top: int, left: int, bottom: int, right: int) -> Any:
    return sheet.getCellRangeByPosition(left, top, right, bottom)
