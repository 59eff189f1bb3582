"""Opening the file to import, as lines of text or as sheets of cells."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from warledger.cells import Value, value_of
from warledger.errors import HostError
from warledger.limits import MAX_CELLS, MEGABYTE

MOST_BYTES = 20 * MEGABYTE
MOST_ROWS = 200_000
MOST_COLUMNS = 200
LONGEST_TEXT = 32_767
"""What a cell can hold."""
TITLE_ROWS = 30
"""The headers are looked for in this many rows."""
SEPARATORS = ",;\t|"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class Sheet:
    name: str
    """As a message should call it."""
    rows: list[list[Value]]
    is_text: bool = False


def read_source(path: Path) -> str | list[Sheet]:
    """A text file's text, or a workbook's sheets."""
    try:
        if not path.is_file():
            raise HostError(f"There is no file called {path}.")
        if path.stat().st_size > MOST_BYTES:
            raise _too_large(path.name, f"{MOST_BYTES // MEGABYTE} MB")
        content = path.read_bytes()
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from error
    if content.startswith(_WORKBOOK_MARKS):
        return _workbook_sheets(path.name, content)
    return _text(path.name, content)


def _too_large(name: str, limit: str) -> HostError:
    return HostError(f"{name} is over the limit of {limit}. Split it, and import each part.")


def _text(name: str, content: bytes) -> str:
    advice = 'Save it again as "CSV UTF-8", as UTF-8 text or as an Excel workbook.'
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise HostError(f"{name} is not UTF-8 text (line {line}). {advice}") from error
    if "\0" in text:
        raise HostError(f"{name} is not UTF-8 text. {advice}")
    if text.count("\n") > MOST_ROWS:
        raise _too_large(name, f"{MOST_ROWS:,} lines")
    if max(map(len, text.split("\n"))) > LONGEST_TEXT:
        raise _too_large(name, f"{LONGEST_TEXT:,} letters in a line")
    return text


def _workbook_sheets(name: str, content: bytes) -> list[Sheet]:
    # Not pandas.read_excel: it takes a formula with no stored result for a blank, and has no limits.
    from warledger.hosts.file import FileHost

    book, sheets = FileHost(name, content), []
    for title in book.sheets():
        rows = [[value_of(cell) for cell in row] for row in book.read(title)]
        if len(rows) > MOST_ROWS:
            raise _too_large(name, f"{MOST_ROWS:,} rows")
        sheets.append(Sheet(f"[{name}]{title}", rows))
    return sheets


def top_rows(text: str, separator: str) -> Iterator[list[Value]]:
    """Each of the first lines on its own, so that a stray quotation mark in a title hides nothing."""
    for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS]:
        yield [*next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def csv_sheet(name: str, text: str, separator: str, header_line: int) -> Sheet:
    """The text from its header line on, counted from 0. The header row is as long as it was typed."""
    import pandas

    lines = text.split("\n")[header_line:]
    width = max(line.count(separator) for line in lines) + 1
    if width * len(lines) > MAX_CELLS:
        raise _too_large(name, f"{MAX_CELLS:,} cells")
    try:
        frame = pandas.read_csv(
            io.StringIO("\n".join(lines)),
            sep=separator,
            names=list(range(width)),
            index_col=False,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pandas.errors.ParserError as error:
        raise HostError(
            f"{name} cannot be read as a table: a quotation mark is never closed, or is out of place. "
            "Open it in a spreadsheet, check it and save it again."
        ) from error
    rows: list[list[Value]] = frame.to_numpy().tolist()
    if len(rows[0]) > lines[0].count(separator):
        del rows[0][lines[0].count(separator) + 1 :]
    return Sheet(name, [*([] for _ in range(header_line)), *rows], is_text=True)
