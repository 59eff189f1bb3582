"""The hidden Undo sheet: one row for each of the last months, packed, so that undo travels with the file.

A row holds a serial number, the month's name, and the month's record as JSON, deflated, in Base64 and cut
into cells.
"""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from warledger.cells import Cell, CellError, Formula, Grid
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, SheetEdit
from warledger.schema.history import UNDO_SHEET
from warledger.workbook.sheet import required_sheet

UNDO_MONTHS = 24
CELL_LETTERS = 8000
"""Excel has failed on longer texts in a block of cells."""
MOST_UNPACKED = 100_000_000


@dataclass
class Journal:
    name: str
    grid: Grid

    def _serials(self) -> dict[int, float]:
        firsts = {row: line[0] for row, line in enumerate(self.grid, 1) if line}
        return {row: serial for row, serial in firsts.items() if isinstance(serial, int | float)}

    def __len__(self) -> int:
        return len(self._serials())

    def _replacing(self, row: int, cells: list[Cell]) -> SheetEdit:
        old = self.grid[row - 1] if row <= len(self.grid) else []
        padded = cells + [None] * (len(old) - len(cells))
        return SheetEdit(self.name, cells={(row, at): cell for at, cell in enumerate(padded, 1)})

    def push(self, month: str, record: dict[str, Any]) -> SheetEdit:
        """Store the record in a free row, or over the oldest."""
        serials = self._serials()
        row = min(range(1, UNDO_MONTHS + 1), key=lambda each: serials.get(each, 0))
        text = json.dumps(record, default=_encode, separators=(",", ":"))
        packed = b64encode(zlib.compress(text.encode(), 3)).decode()
        pieces = [packed[at : at + CELL_LETTERS] for at in range(0, len(packed), CELL_LETTERS)]
        return self._replacing(row, [int(max(serials.values(), default=0)) + 1, month, *pieces])

    def pop(self) -> tuple[dict[str, Any], SheetEdit]:
        """The newest record, and the edit that forgets it."""
        serials = self._serials()
        if not serials:
            cause = f"there is no month to take back. The last {UNDO_MONTHS} that were played are kept."
            raise WorkbookError([Problem(self.name, 0, 0, cause)])
        row = max(serials, key=serials.__getitem__)
        try:
            packed = b64decode("".join(cell for cell in self.grid[row - 1][2:] if isinstance(cell, str)))
            unpacker = zlib.decompressobj()
            record = json.loads(unpacker.decompress(packed, MOST_UNPACKED), object_hook=_decode)
            if not unpacker.eof:
                raise ValueError
        except (ValueError, zlib.error):
            cause = "the record of the last month is damaged, so it cannot be taken back. Use a backup."
            raise WorkbookError([Problem(self.name, row, 3, cause)]) from None
        return record, self._replacing(row, [])


def open_journal(host: Host) -> Journal:
    name = required_sheet(host, UNDO_SHEET)
    return Journal(name, host.read(name, 1, UNDO_MONTHS))


def _encode(cell: Formula | CellError | datetime) -> dict[str, Any]:
    if isinstance(cell, Formula):
        return {"=": cell.text, "is": cell.value}
    return {"#": cell.code} if isinstance(cell, CellError) else {"@": cell.isoformat()}


def _decode(stored: dict[str, Any]) -> Any:
    if "=" in stored:
        return Formula(stored["="], stored["is"])
    if "#" in stored:
        return CellError(stored["#"])
    return datetime.fromisoformat(stored["@"]) if "@" in stored else stored
