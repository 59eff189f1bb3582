"""The markup of rows, taken apart just far enough to change their cells."""

import re
from io import BytesIO

from warledger.cells import column_letters
from warledger.hosts.file.sheet import COLUMNS, Sheet
from warledger.memo import Memo

_OPEN_ROWS = 100
_LETTERS = Memo(column_letters)
_ROW = re.compile(r'<row r="[0-9]+"([^<>/]*)(?:/>|>(.*)</row>)', re.DOTALL)
_REST = re.compile(r"([^<>/]*)(?:/>|>(.*)</c>)", re.DOTALL)
_SPANS = re.compile(r'\sspans="[^"]*"')


class Row:
    def __init__(self, number: int, markup: str) -> None:
        """With no markup, a new row."""
        found = _ROW.match(markup or '<row r="0"/>')
        if not found:
            raise ValueError(f"row {number} is unfinished")
        self.number, self.attributes = number, found[1]
        self._ending = f'{number}"'
        lead, *cells = (found[2] or "").split('<c r="')
        self._lead: str = lead
        pieces = [cell.partition(self._ending) for cell in cells]
        self.cells = {COLUMNS[letters]: rest for letters, _, rest in pieces if rest and letters.isalpha()}
        """By column, the markup that follows each cell's address."""
        self._count = len(cells)
        if len(self.cells) != self._count:
            raise ValueError(f"row {number} holds a cell twice, or one of another row")

    def markup(self) -> str:
        attributes = self.attributes if len(self.cells) == self._count else _SPANS.sub("", self.attributes)
        cells = [f'<c r="{_LETTERS[at]}{self._ending}{rest}' for at, rest in sorted(self.cells.items())]
        return f'<row r="{self._ending}{attributes}>{self._lead}{"".join(cells)}</row>'


class Rows(dict[int, Row]):
    """Rows `first` to `last` of a sheet. Few are taken apart at once, so finish with one before the next."""

    def __init__(self, sheet: Sheet, first: int, last: int) -> None:
        self._sheet = sheet
        self._start, self._end = sheet.offset(first), sheet.offset(last + 1)
        self.packed: dict[int, bytes] = {}
        for markup in sheet.xml[self._start : self._end].split(b'<row r="')[1:]:
            number = int(markup[: markup.index(b'"')])
            if not first <= number <= last or number in self.packed:
                raise ValueError(f"the rows of {sheet.name} are out of order")
            self.packed[number] = b'<row r="' + markup

    def __missing__(self, number: int) -> Row:
        if len(self) >= _OPEN_ROWS:
            self._pack()
        row = self[number] = Row(number, self.packed.get(number, b"").decode())
        return row

    def _pack(self) -> None:
        self.packed.update({number: row.markup().encode() for number, row in self.items()})
        self.clear()

    def sheet(self) -> Sheet:
        """The whole sheet, with these rows as they now are."""
        self._pack()
        old, around = self._sheet, memoryview(self._sheet.xml)
        xml = BytesIO()  # row by row, so that a long sheet is not held twice
        xml.write(around[: self._start])
        xml.writelines(self.packed.pop(number) for number in sorted(self.packed))
        xml.write(around[self._end :])
        return Sheet(old.name, xml.getvalue(), old.values)


def join_cell(attributes: str, content: str) -> str:
    return f"{attributes}>{content}</c>" if content else f"{attributes}/>"


def split_cell(rest: str) -> tuple[str, str]:
    """A cell's attributes and content."""
    found = _REST.match(rest)
    if not found:
        raise ValueError("a cell is unfinished")
    return found[1], found[2] or ""
