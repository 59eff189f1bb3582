"""A workbook as its file stores it: the results of formulas are whatever was last saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from openpyxl.descriptors.serialisable import Serialisable
from openpyxl.packaging.workbook import ChildSheet
from openpyxl.utils import absolute_coordinate
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.properties import WorkbookProperties

from warledger.calculator.references import area_text
from warledger.cells import Area, Grid
from warledger.errors import HostError
from warledger.hosts import TableArea
from warledger.hosts.file.extents import table_area
from warledger.hosts.file.markup import MAIN, Element
from warledger.hosts.file.package import SAVE_AS, Package, reporting_damage
from warledger.hosts.file.sheet import Sheet, serialise_sheet
from warledger.hosts.file.values import Values

T = TypeVar("T", bound=Serialisable)

_CHARTS = ("chart", "chartEx")


def _all(kind: type[T], root: Element, tag: str) -> list[T]:
    """Only the elements that we need: openpyxl rejects a whole part for one setting that it does not know."""
    return [cast(T, kind.from_tree(element)) for element in root.iter(f"{MAIN}{tag}")]  # type: ignore[arg-type]


class StoredBook:
    def __init__(self, package: Package) -> None:
        self.package = package
        documents = package.links("", "officeDocument")
        root = package.tree(documents[0].part) if documents and documents[0].part.endswith(".xml") else None
        if root is None or root.tag != f"{MAIN}workbook":
            raise HostError(f"{package.name} is not an .xlsx or .xlsm workbook. {SAVE_AS}")
        self.part = documents[0].part
        worksheets = {link.id: link.part for link in package.links(self.part, "worksheet")}
        tabs = _all(ChildSheet, root, "sheet")
        self._tabs = [tab.name for tab in tabs]
        self.parts = {tab.name: worksheets[tab.id] for tab in tabs if tab.id in worksheets}
        from_1904 = any(settings.date1904 for settings in _all(WorkbookProperties, root, "workbookPr"))
        self.epoch = CALENDAR_MAC_1904 if from_1904 else CALENDAR_WINDOWS_1900
        self._forget()

    def _forget(self) -> None:
        """Drops all that was read from the parts."""
        self._values = Values(self.package, self.part, self.epoch)
        self._sheets: dict[str, Sheet] = {}

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        before = self.package.replaced.copy()
        try:
            yield
        except BaseException:
            self.package.replaced = before
            self._forget()
            raise

    def sheets(self) -> list[str]:
        return list(self.parts)

    def names(self) -> dict[tuple[str, str], str]:
        """Each defined name's formula, by its sheet ("" for the whole workbook) and name, in lower case."""
        names = {}
        for name in _all(DefinedName, self.package.tree(self.part), "definedName"):
            scope = "" if name.localSheetId is None else self._tabs[name.localSheetId]
            names[scope.lower(), name.name.lower()] = f"={name.value or ''}"
        return names

    def set_filter_name(self, sheet: str, area: Area) -> None:
        """LibreOffice takes the extent of a sheet's filter from this hidden name."""
        wanted = f"[@name='_xlnm._FilterDatabase'][@localSheetId='{self._tabs.index(sheet)}']"
        with self.package.editing(self.part) as root:
            for name in root.iterfind(f".//{MAIN}definedName{wanted}"):
                cells = absolute_coordinate(area_text(area))
                name.text = f"{(name.text or '').rpartition('!')[0]}!{cells}"

    def part_of(self, sheet: str) -> str:
        if sheet not in self.parts:
            raise HostError(f'{self.package.name} has no sheet called "{sheet}".')
        return self.parts[sheet]

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            with reporting_damage(self.package.name):
                self._sheets[name] = Sheet.load(name, self.package.read(self.part_of(name)), self._values)
        return self._sheets[name]

    def replace(self, sheet: Sheet) -> None:
        self._sheets[sheet.name] = sheet
        self.package.replaced[self.parts[sheet.name]] = sheet.xml

    @contextmanager
    def editing_frame(self, name: str) -> Iterator[Element]:
        """The tree of all but the sheet's cells."""
        old = self.sheet(name)
        frame = old.frame()
        before = serialise_sheet(frame)
        yield frame
        if (after := serialise_sheet(frame)) != before:
            head, end, tail = after.partition(b"</sheetData>")
            rows = memoryview(old.xml)[old.start : old.end]
            new = Sheet(name, b"".join((head, rows, end, tail)), old.values)
            new.grid = old.grid
            self.replace(new)

    def table_parts(self, sheet: str) -> dict[str, TableArea]:
        links = self.package.links(self.part_of(sheet), "table")
        return {link.part: table_area(self.package.tree(link.part)) for link in links}

    def charts(self) -> list[str]:
        """The parts of the charts on worksheets and on sheets of their own."""
        links = self.package.links
        drawings = [drawing for tab in links(self.part) for drawing in links(tab.part, "drawing")]
        return [link.part for drawing in drawings for link in links(drawing.part) if link.kind in _CHARTS]

    def tables(self, sheet: str) -> list[TableArea]:
        with reporting_damage(self.package.name):
            return list(self.table_parts(sheet).values())

    def last_row(self, sheet: str) -> int:
        return self.sheet(sheet).last_row

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        with reporting_damage(self.package.name):
            return self.sheet(sheet).read(first, last)
