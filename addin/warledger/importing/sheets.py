"""The rows below a heading, without the blank lines, totals and notes that a GM keeps among them."""

import re
from collections.abc import Iterator

from warledger.cells import CellError, Value, column_letters
from warledger.importing.headers import Heading, header_key
from warledger.importing.rows import Remarks, Row, Spot, Typed
from warledger.importing.source import LONGEST_TEXT, MOST_COLUMNS, Sheet
from warledger.schema.kinds import HexId
from warledger.values import is_blank, text_of
from warledger_rules.names import fold

_TOTAL = re.compile(r"(grand |sub-? ?)?totals?\b.*|.* (sub-?)?totals?:?|sum:?")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?")
_CLIPPED_HEX = re.compile(r"([1-9][0-9]{0,2})[.,]([1-9])")


def sheet_rows(sheet: Sheet, heading: Heading, remarks: Remarks) -> list[Row]:
    headers = sheet.rows[heading.index]
    matched = _matched(sheet, heading, remarks)
    if "name" not in matched.values():
        cause = 'no column gives the units their names. Add one headed "Unit".'
        remarks.doubt(Spot(sheet.name, heading.index + 1, 1), cause)
    remarks.stop_if_in_doubt()
    key = next(index for index, field in matched.items() if field == "name")
    hexes = {found[0] for column, found in heading.matches.items() if isinstance(column.kind, HexId)}
    body = list(_body(sheet, heading, key, remarks))
    unmatched = {index for _, cells in body for index in cells} - set(matched)
    own = _own_headers(sheet, heading, unmatched, remarks)
    rows = []
    for number, cells in body:
        typed = {
            field: Typed(cells.get(at), Spot(sheet.name, number, at + 1)) for at, field in matched.items()
        }
        kept = {own[at]: _kept(value, sheet.is_text) for at, value in cells.items() if at in own}
        rows.append(Row(heading.table, typed.pop("name"), typed, kept))
        for at, value in cells.items() if sheet.is_text else ():
            if cause := _lost_in_text(value, is_beyond=at >= len(headers), is_hex=at in hexes):
                remarks.doubt(Spot(sheet.name, number, at + 1), cause)
    return rows


def _lost_in_text(value: Value, is_beyond: bool, is_hex: bool) -> str:
    """What can be wrong with a cell of a CSV file, and not with that of a workbook."""
    if is_beyond:
        return "this row has more cells than the headers. Put quotation marks round any cell with a comma."
    if len(str(value)) > LONGEST_TEXT:
        return f"this is too long for a cell. The most is {LONGEST_TEXT:,} letters."
    if is_hex and (clipped := _CLIPPED_HEX.fullmatch(text_of(value))):
        column, row = clipped[1].zfill(2), clipped[2]
        return f'"{value}" could be hex {column}0{row} or {column}{row}0. Type one of them.'
    return ""


def _matched(sheet: Sheet, heading: Heading, remarks: Remarks) -> dict[int, str]:
    """The field that each recognised column of the source fills."""
    headers, matched, told = sheet.rows[heading.index], {}, []
    for column, (first, *others) in sorted(heading.matches.items(), key=lambda match: match[1]):
        typed = text_of(headers[first])
        for other in others:
            remarks.doubt(
                Spot(sheet.name, heading.index + 1, other + 1),
                f'"{typed}" and "{text_of(headers[other])}" could both be {column.header}. '
                f'Head just one of them "{column.header}".',
            )
        matched[first] = column.field
        told.append(column.header if fold(typed) == fold(column.header) else f'"{typed}" as {column.header}')
    remarks.lines.append(f"Read {sheet.name} into {heading.table.sheet}. Matched {', '.join(told)}.")
    return matched


def _body(
    sheet: Sheet, heading: Heading, key: int, remarks: Remarks
) -> Iterator[tuple[int, dict[int, Value]]]:
    """Each row that holds a record: its number, and its filled cells by their index."""
    headers, *filled = (
        {index: value for index, value in enumerate(row) if not is_blank(value)}
        for row in sheet.rows[heading.index :]
    )
    matched = {found[0] for found in heading.matches.values()}
    last_record = max(
        (place for place, cells in enumerate(filled) if len(cells.keys() & matched) > 1), default=-1
    )
    passed_over, in_footnotes = [], False
    for place, cells in enumerate(filled):
        number = heading.index + place + 2
        if not cells:
            in_footnotes = place > last_record
        elif in_footnotes or cells == headers or _is_aside(cells, key, matched, place >= last_record):
            passed_over.append(f"row {number} ({text_of(next(iter(cells.values())))[:30]})")
        else:
            yield number, cells
    remarks.say("Passed over as totals or notes", passed_over)


def _is_aside(cells: dict[int, Value], key: int, matched: set[int], is_last: bool) -> bool:
    """A total has figures and no other words, which a unit called Total Recall would have for its type."""
    texts = {index: fold(text_of(value)) for index, value in cells.items()}
    words = [text for index, text in texts.items() if index in matched and re.match(r"[^\W\d]", text)]
    first = next(iter(texts.values()))
    if not cells.keys() & matched or (first.startswith(("# ", "```")) and len(cells) == 1):
        return True
    if _TOTAL.fullmatch(texts.get(key, first)):
        return all(_TOTAL.fullmatch(text) for text in words)
    return key not in cells and is_last and not words


def _own_headers(sheet: Sheet, heading: Heading, indexes: set[int], remarks: Remarks) -> dict[int, str]:
    """A header for each of the GM's own columns, that no other column of the table has."""
    headers = sheet.rows[heading.index]
    taken = {header_key(column.header).replace(" ", "") for column in heading.table.columns}
    own: dict[int, str] = {}
    for index in sorted(indexes):
        if index >= MOST_COLUMNS:
            spot = Spot(sheet.name, heading.index + 1, index + 1)
            remarks.doubt(spot, f"the limit is {MOST_COLUMNS} columns. Delete some.")
            break
        typed = text_of(headers[index])[:200] if index < len(headers) else ""
        header = typed or f"Column {column_letters(index + 1)}"
        if header_key(header).replace(" ", "") in taken:
            header = f"My {header}"
        if fold(header) in map(fold, own.values()):
            header += f" ({column_letters(index + 1)})"
        own[index] = header
    return own


def _kept(value: Value, from_text: bool) -> Value:
    """A number in a text file becomes one, unless that would change how it reads, as with `007`."""
    if from_text and isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    return value.code if isinstance(value, CellError) else value
