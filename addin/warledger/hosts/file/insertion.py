"""Opens whole rows in a sheet, and moves everything that refers to the rows below."""

import re

from openpyxl.xml.constants import REL_NS

from warledger.calculator.references import LAST_ROW, pushed_cells, pushed_formula, pushed_row
from warledger.errors import HostError
from warledger.hosts.file.markup import MAIN, Element, markup_of, text_of
from warledger.hosts.file.patch import unshared
from warledger.hosts.file.sheet import FORMULA, Sheet
from warledger.hosts.file.stored import StoredBook

_ADDRESS = re.compile(r'(<row r="|<c r="[A-Z]+)([0-9]+)')
_FORMULA_CELLS = re.compile(r'(?<=\s)(ref|r1|r2)="([^"]*)"')
_RANGE_ATTRIBUTES = ("ref", "sqref")
_FORMULA_TAGS = (
    "{*}f",
    "{*}formula",
    "{*}formula1",
    "{*}formula2",
    "{*}calculatedColumnFormula",
    "{*}totalsRowFormula",
    "{*}definedName",
)
_FORMULA_ATTRIBUTES = ("location", "textlink", "fmlaLink", "fmlaRange")
_VML_ROW = re.compile(rb"(<\w+:Row>)\s*([0-9]+)")
_VML_ANCHOR = re.compile(rb"(<\w+:Anchor>)([^<]*)")
_VML_FORMULA = re.compile(rb"(<\w+:Fmla(?:Link|Range)>)([^<]*)")


def insert_rows(book: StoredBook, sheet: str, rows: range) -> None:
    _Insertion(book, sheet, rows).run()


class _Insertion:
    def __init__(self, book: StoredBook, sheet: str, rows: range) -> None:
        self.book, self.package, self.sheet, self.rows = book, book.package, sheet, rows

    def run(self) -> None:
        self._move_cells()
        for home in self.book.sheets():
            self._repoint_cells(home)
            with self.book.editing_frame(home) as frame:
                self._update(frame, home)
            for link in self.package.links(self.book.parts[home]):
                if link.kind == "vmlDrawing":
                    self._update_old_drawing(link.part, home)
                elif link.kind in ("table", "comments", "threadedComment", "drawing", "ctrlProp"):
                    with self.package.editing(link.part) as root:
                        self._update(root, home)
                elif link.kind == "pivotTable" and home == self.sheet:
                    with self.package.editing(link.part) as root:
                        self._move_ranges(root.findall(f"{MAIN}location")[0])
        for part in (self.book.part, *self.book.charts()):
            with self.package.editing(part) as root:
                self._update(root, "")
        for link in self.package.links(self.book.part, "pivotCacheDefinition"):
            with self.package.editing(link.part) as root:
                for source in root.iter(f"{MAIN}worksheetSource"):
                    if source.get("sheet") == self.sheet:
                        self._move_ranges(source)

    def _formula(self, text: str, home: str) -> str:
        return pushed_formula(text, home, self.sheet, self.rows)

    def _index(self, index: int) -> int:
        """For the places that count rows from 0."""
        return pushed_row(index + 1, self.rows) - 1

    def _move_cells(self) -> None:
        old = unshared(self.book.sheet(self.sheet))
        if any(area.top < self.rows.start <= area.bottom for area in old.arrays):
            raise HostError(
                f"{self.sheet} needs new rows at row {self.rows.start}, but an array formula runs across "
                "that row. Move the formula to another sheet."
            )
        start = old.offset(self.rows.start)
        below = old.xml[start : old.end].decode()
        # Formatted but empty rows may run to the foot of the sheet, and fall off it.
        below = below[: len(below) - len(old.markup(LAST_ROW - len(self.rows) + 1, LAST_ROW))]
        moved = _ADDRESS.sub(lambda found: f"{found[1]}{int(found[2]) + len(self.rows)}", below)
        new = Sheet(old.name, old.xml[:start] + moved.encode() + old.xml[old.end :], old.values)
        if old.last_row >= self.rows.start and old.last_row + len(self.rows) > LAST_ROW:
            raise HostError(f"{self.sheet} has no room for {len(self.rows):,} more rows.")
        new.check_size()
        self.book.replace(new)

    def _repoint_cells(self, home: str) -> None:
        def repoint(formula: re.Match[str]) -> str:
            attributes, text = formula[1], text_of(formula[2] or "")
            if home == self.sheet:
                attributes = _FORMULA_CELLS.sub(
                    lambda a: f'{a[1]}="{pushed_cells(a[2], self.rows)}"', attributes
                )
            new = self._formula(text, home)
            return (
                formula[0]
                if (attributes, new) == (formula[1], text)
                else f"<f{attributes}>{markup_of(new)}</f>"
            )

        old = self.book.sheet(home)
        if not old.has_formulas:
            return
        full = unshared(old)
        rows = full.xml[full.start : full.end].decode()
        if (repointed := FORMULA.sub(repoint, rows)) != rows:
            xml = full.xml[: full.start] + repointed.encode() + full.xml[full.end :]
            self.book.replace(Sheet(home, xml, old.values))

    def _update(self, root: Element, home: str) -> None:
        for formula in root.iter(*_FORMULA_TAGS):
            if formula.text:
                formula.text = self._formula(formula.text, home)
        for element in root.iter():
            for attribute in _FORMULA_ATTRIBUTES + (("val",) if element.tag == f"{MAIN}cfvo" else ()):
                # A link with a relationship leads to another file.
                if (text := element.get(attribute)) and element.get(f"{{{REL_NS}}}id") is None:
                    element.set(attribute, self._formula(text, home))
            if home == self.sheet:
                self._move_ranges(element)
        if home == self.sheet:
            self._move_marks(root)

    def _move_ranges(self, element: Element) -> None:
        for attribute in _RANGE_ATTRIBUTES:
            if (cells := element.get(attribute)) and element.tag != f"{MAIN}selection":
                element.set(attribute, pushed_cells(cells, self.rows))

    def _move_marks(self, root: Element) -> None:
        """Ranges stored as text, page breaks, and the anchors of pictures, charts and shapes."""
        for cells in root.iter("{*}sqref"):
            cells.text = pushed_cells(cells.text or "", self.rows)
        for page in root.iterfind(f"{MAIN}rowBreaks/{MAIN}brk"):
            page.set("id", str(self._index(int(page.get("id", 0)))))
        for top in root.iterfind(".//{*}from/{*}row"):
            anchor = list(top.iterancestors())[1]
            if anchor.get("editAs") == "absolute":
                continue
            shift = self._index(int(top.text or 0)) - int(top.text or 0)
            top.text = str(int(top.text or 0) + shift)
            for foot in anchor.iterfind("{*}to/{*}row"):
                index = int(foot.text or 0)
                foot.text = str(index + shift if anchor.get("editAs") == "oneCell" else self._index(index))

    def _update_old_drawing(self, part: str, home: str) -> None:
        """The boxes of comments, and buttons. This format is often not well-formed XML."""

        def anchor(found: re.Match[bytes]) -> bytes:
            numbers = [int(number) for number in found[2].split(b",")]
            shift = self._index(numbers[2]) - numbers[2]
            numbers[2] += shift
            numbers[6] += shift
            return found[1] + ", ".join(map(str, numbers)).encode() if shift else found[0]

        old = self.package.read(part)
        new = _VML_FORMULA.sub(lambda found: found[1] + self._formula(found[2].decode(), home).encode(), old)
        if home == self.sheet:
            new = _VML_ROW.sub(lambda found: b"%s%d" % (found[1], self._index(int(found[2]))), new)
            new = _VML_ANCHOR.sub(anchor, new)
        if new != old:
            self.package.replaced[part] = new
