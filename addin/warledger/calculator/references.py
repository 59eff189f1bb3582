"""A1 references in formula text: reading them, and moving them when rows are inserted."""

import re

from warledger.cells import Area, column_letters

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

_COLUMN = r"\$?[A-Za-z]{1,3}"
_ROW = r"\$?[0-9]{1,7}"
A1 = re.compile(rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}")
ROW_NUMBER = re.compile(r"(\$?)([0-9]+)")
_LETTERS = re.compile("[A-Za-z]+")
_QUOTED = r"'(?:[^']|'')*'"
_BRACKETS = r"\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]"
# Text, brackets and names are matched as well, so that nothing inside them is taken for a reference.
_PIECE = re.compile(
    rf'"[^"]*"|(?P<sheet>(?:{_QUOTED}|(?:\[[0-9]+\])?[\w.]+(?::[\w.]+)?)!)?(?P<cells>{A1.pattern})(?![\w.(\[!])'
    rf"|{_QUOTED}|{_BRACKETS}|[\w.]+"
)


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def area_of(cells: str) -> Area:
    """The area of `B2`, `$B$2:C9`, `B:C` or `2:9`."""
    if not A1.fullmatch(cells):
        raise ValueError(f"{cells[:40]!r} is not a range of cells")
    rows = [int(number) for _, number in ROW_NUMBER.findall(cells)] or [1, LAST_ROW]
    columns = [column_number(word) for word in _LETTERS.findall(cells)] or [1, LAST_COLUMN]
    return Area(min(rows), min(columns), max(rows), max(columns))


def area_text(area: Area) -> str:
    first, last = f"{column_letters(area.left)}{area.top}", f"{column_letters(area.right)}{area.bottom}"
    return first if first == last else f"{first}:{last}"


def sheet_name(prefix: str) -> str:
    """`'GM''s notes'!` as the sheet's name, in lower case because references ignore case."""
    name = prefix.removesuffix("!")
    return (name[1:-1].replace("''", "'") if name.startswith("'") else name).lower()


def pushed_row(row: int, inserted: range) -> int:
    return min(row + len(inserted), LAST_ROW) if row >= inserted.start else row


def pushed_cells(cells: str, inserted: range) -> str:
    """One range, or several with spaces between, after rows are inserted in their sheet."""
    return ROW_NUMBER.sub(lambda row: f"{row[1]}{pushed_row(int(row[2]), inserted)}", cells)


def pushed_formula(formula: str, home: str, sheet: str, inserted: range) -> str:
    """A formula on the sheet `home`, after rows are inserted in `sheet`."""

    def push(piece: re.Match[str]) -> str:
        prefix = piece["sheet"] or ""
        if piece["cells"] and (sheet_name(prefix) or home.lower()) == sheet.lower():
            return prefix + pushed_cells(piece["cells"], inserted)
        return piece[0]

    return _PIECE.sub(push, formula)


def shape(formula: str, row: int) -> str:
    """The same text for every copy of a formula that was filled down a column."""

    def offset(number: re.Match[str]) -> str:
        return number[0] if number[1] else f"\0{int(number[2]) - row}\0"

    def relative(piece: re.Match[str]) -> str:
        return (piece["sheet"] or "") + ROW_NUMBER.sub(offset, piece["cells"]) if piece["cells"] else piece[0]

    return _PIECE.sub(relative, formula)


def copied_formula(formula: str, down: int, across: int = 0) -> str:
    """A formula as it reads when copied to another cell. Everything but its references stays as typed."""

    def row(number: re.Match[str]) -> str:
        return number[0] if number[1] else str((int(number[2]) + down - 1) % LAST_ROW + 1)

    def column(letters: re.Match[str]) -> str:
        if letters[0].startswith("$"):
            return letters[0]
        return column_letters((column_number(letters[0]) + across - 1) % LAST_COLUMN + 1)

    def copy(piece: re.Match[str]) -> str:
        if not piece["cells"]:
            return piece[0]
        cells = re.sub(_COLUMN, column, piece["cells"]) if across else piece["cells"]
        return (piece["sheet"] or "") + ROW_NUMBER.sub(row, cells)

    return _PIECE.sub(copy, formula)


def has_relative_reference(formula: str) -> bool:
    """In a defined name, such a reference counts from whichever cell uses the name."""
    return copied_formula(formula, 1, 1) != formula
