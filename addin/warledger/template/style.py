"""The workbook's look, and the few ways of writing that every sheet shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from warledger.cells import Cell
from warledger.schema.declaration import KEPT, LIVE, OPTIONAL, REQUIRED
from warledger.views.palette import INK

Sheet: TypeAlias = Any
Format: TypeAlias = Any
"""XlsxWriter's worksheet and format, which have no type information."""

LAST_ROW = 1_048_575
"""XlsxWriter counts rows and columns from 0."""
NAVY, SLATE, TEAL, AMBER, PLUM = "#1F3550", "#66707A", "#1D6B66", "#B7791F", "#6B4C7A"
WHITE, RULE, FAINT, HIGHLIGHT = "#FFFFFF", "#D5D9DD", "#7F8891", "#FFD97A"
LINK = "#2463A6"
TEXT, GENERAL, WHOLE, STOCK = "@", "General", "#,##0", "#,##0.0"

TITLE = {"bold": True, "font_size": 18, "font_color": NAVY, "valign": "vcenter"}
NOTE = {"font_color": SLATE, "valign": "vcenter"}
HEADING = {"bold": True, "font_color": WHITE, "bg_color": NAVY, "valign": "vcenter"}
RULED = {"border": 1, "border_color": RULE}


class Look(NamedTuple):
    header: str
    fill: str
    ink: str


LOOKS = {
    REQUIRED: Look(NAVY, "#FFF9E5", INK),
    OPTIONAL: Look("#41658F", "#FFF9E5", INK),
    KEPT: Look(SLATE, "#F1F3F5", "#454F59"),
    LIVE: Look(TEAL, "#E2F2F0", TEAL),
}


class Book:
    """An XlsxWriter workbook that makes each format once."""

    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self._formats: dict[frozenset[tuple[str, object]], Format] = {}

    def format(self, base: Mapping[str, object] | None = None, **more: object) -> Format:
        properties = {**(base or {}), **more}
        key = frozenset(properties.items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(properties)
        return self._formats[key]

    def sheet(self, name: str, tab: str) -> Sheet:
        """A new sheet that prints one page wide."""
        sheet = self.workbook.add_worksheet(name)
        sheet.set_tab_color(tab)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(0.5, 0.5, 0.6, 0.7)
        sheet.set_footer("&L&A&RPage &P of &N")
        return sheet

    def highlight(
        self, sheet: Sheet, area: tuple[int, int, int, int], when: str, look: Mapping[str, object]
    ) -> None:
        """Adds a conditional format. LibreOffice applies only the first that holds, so each must be whole."""
        rule = {"type": "formula", "criteria": f"={when}", "format": self.format(look), "stop_if_true": True}
        sheet.conditional_format(*area, rule)


def put(sheet: Sheet, row: int, column: int, value: Cell, format: Format = None) -> None:
    """Writes a number or a text. Text never becomes a formula, a link or markup."""
    if isinstance(value, int | float):
        sheet.write_number(row, column, value, format)
    elif isinstance(value, str) and value.startswith("<r>"):
        # XlsxWriter would copy such a text into the file as XML. In pieces, it is escaped.
        sheet.write_rich_string(row, column, "<", "r", value[2:], *([format] if format else []))
    elif value is not None:
        sheet.write_string(row, column, value, format)
