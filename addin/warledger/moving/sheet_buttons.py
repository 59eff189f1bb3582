"""The buttons on the Start sheet, or the line that stands in their place."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from lxml import etree
from openpyxl.xml.constants import REL_NS

from warledger.buttons import BUTTONS
from warledger.calculator.references import A1, area_of
from warledger.cells import Area
from warledger.hosts import SheetEdit
from warledger.hosts.excel.macros import macro_name
from warledger.hosts.file.editing import apply_edit
from warledger.hosts.file.markup import MAIN, Element
from warledger.hosts.file.stored import StoredBook
from warledger.moving.parts import Parts
from warledger.moving.targets import LIBREOFFICE, WEB, WITH_MACROS
from warledger.schema.start import START_SHEET

PLACE = "Warledger_Buttons"
INSTEAD = {
    WEB: "To play a month, close this file and run:  warledger advance FILE",
    LIBREOFFICE: "Press Advance Month on the Warledger toolbar. If there is none, run:  warledger setup",
}
GAP, WIDEST = 6, 150
"""In pixels."""

_ID = f"{{{REL_NS}}}id"
_VML_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_OUR_MACRO = re.compile(rf"\b(?:{'|'.join(map(macro_name, BUTTONS))})\b", re.I)
# Excel's VML is not always well-formed XML, so it is edited as text.
_SHAPE = re.compile(r"<(\w+:shape)\s.*?</\1>", re.S)
_SHAPE_NUMBER = re.compile(r"_x0000_s([0-9]+)")
_AFTER_LEGACY_DRAWING = (
    *("legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls", "AlternateContent"),
    *("webPublishItems", "tableParts", "extLst"),
)
_NAMESPACES = {"v": "vml", "o": "office:office", "x": "office:excel"}
_EMPTY_DRAWING = (
    '<xml><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{block}"/></o:shapelayout></xml>'
)
_BUTTON_TYPE = """<v:shapetype id="_x0000_t201" coordsize="21600,21600" o:spt="201"
 path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/>
<v:path shadowok="f" o:extrusionok="f" strokeok="f" fillok="f" o:connecttype="rect"/>
<o:lock v:ext="edit" shapetype="t"/></v:shapetype>"""
_BUTTON = """<v:shape id="_x0000_s{number}" type="#_x0000_t201" alt={help} o:button="t" o:insetmode="auto"
 style="position:absolute;z-index:1" fillcolor="buttonFace [67]" strokecolor="windowText [64]">
<v:fill color2="buttonFace [67]" o:detectmouseclick="t"/><o:lock v:ext="edit" rotation="t"/>
<v:textbox o:singleclick="f"><div style="text-align:center">\
<font face="Calibri" size="220" color="#000000">{label}</font></div></v:textbox>
<x:ClientData ObjectType="Button"><x:Anchor>{anchor}</x:Anchor><x:PrintObject>False</x:PrintObject>
<x:AutoFill>False</x:AutoFill><x:FmlaMacro>[0]!{macro}</x:FmlaMacro>
<x:TextHAlign>Center</x:TextHAlign><x:TextVAlign>Center</x:TextVAlign></x:ClientData></v:shape>"""


def set_buttons(book: StoredBook, parts: Parts, target: str) -> None:
    """A workbook that has lost the name of their place gets neither. The ribbon still has every button."""
    for sheet in book.sheets():
        if parts.links(book.part_of(sheet), "vmlDrawing"):
            with book.editing_frame(sheet) as frame:
                _remove_buttons(parts, book.part_of(sheet), frame)
    sheet, _, cells = book.names().get(("", PLACE.lower()), "").rpartition("!")
    if sheet.strip("='") != START_SHEET or not A1.fullmatch(cells):
        return
    place = area_of(cells)
    shown = [cell for row in book.read(START_SHEET, place.top, place.top) for cell in row[place.left - 1 :]]
    if not shown or shown[0] in (None, *INSTEAD.values()):
        apply_edit(book, SheetEdit(START_SHEET, cells={(place.top, place.left): INSTEAD.get(target)}))
    if target in WITH_MACROS:
        with book.editing_frame(START_SHEET) as frame:
            _add_buttons(parts, book.part_of(START_SHEET), frame, place, len(book.sheets()) + 1)


def _remove_buttons(parts: Parts, sheet: str, frame: Element) -> None:
    """Excel saves a button three times over: as a VML shape, as a control and as a shape of the drawing."""
    links = {link.id: link for link in parts.links(sheet)}
    for control in list(frame.iter(f"{MAIN}control")):
        if any(_OUR_MACRO.search(each.get("macro", "")) for each in control):
            parts.drop(sheet, links[control.get(_ID, "")])
            for drawing in parts.links(sheet, "drawing"):
                with parts.editing(drawing.part) as shapes:
                    own = f".//{{*}}cNvPr[@id='{int(control.get('shapeId', 0))}']"
                    shapes[:] = [shape for shape in shapes if shape.find(own) is None]
            _remove_with_wrappers(control)
    for legacy in frame.findall(f"{MAIN}legacyDrawing"):
        link = links[legacy.get(_ID, "")]
        old = parts.read(link.part).decode("latin-1")
        new = _SHAPE.sub(_unless_ours, old)
        parts.replaced[link.part] = new.encode("latin-1")
        if new != old and not _SHAPE.search(new):
            parts.drop(sheet, link)
            frame.remove(legacy)


def _unless_ours(shape: re.Match[str]) -> str:
    macros = re.findall("FmlaMacro>([^<]+)", shape[0])
    return "" if any(map(_OUR_MACRO.search, macros)) else shape[0]


def _remove_with_wrappers(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
        if len(parent) == 0:
            _remove_with_wrappers(parent)


def _add_buttons(parts: Parts, sheet: str, frame: Element, place: Area, block: int) -> None:
    """`block` says which 1,024 shape numbers a new drawing takes."""
    if frame.find(f"{MAIN}legacyDrawing") is None:
        empty = _EMPTY_DRAWING.format(block=block).encode()
        new = parts.add(sheet, "vmlDrawing", "xl/drawings/vmlDrawing{}.vml", _VML_TYPE, empty)
        later = [at for at, each in enumerate(frame) if etree.QName(each).localname in _AFTER_LEGACY_DRAWING]
        frame.insert(min(later, default=len(frame)), etree.Element(f"{MAIN}legacyDrawing", {_ID: new.id}))
    id = frame.findall(f"{MAIN}legacyDrawing")[0].get(_ID)
    part = next(link.part for link in parts.links(sheet) if link.id == id)
    head, end, _ = parts.read(part).decode("latin-1").rpartition("</xml>")
    for prefix, name in _NAMESPACES.items():
        if f"xmlns:{prefix}=" not in head:
            head = re.sub(r"<xml\b", f'<xml xmlns:{prefix}="urn:schemas-microsoft-com:{name}"', head, count=1)
    first = max(map(int, _SHAPE_NUMBER.findall(head)), default=block * 1024) + 1
    shapes = [] if 'id="_x0000_t201"' in head else [_BUTTON_TYPE]
    for number, (button, anchor) in enumerate(zip(BUTTONS, _anchors(frame, place), strict=True), first):
        text = {"label": escape(button.label), "help": quoteattr(button.help), "macro": macro_name(button)}
        shapes.append(_BUTTON.format(number=number, anchor=anchor, **text))
    parts.replaced[part] = "".join((head, *shapes, end)).encode("latin-1", "xmlcharrefreplace")


def _anchors(frame: Element, place: Area) -> Iterator[str]:
    """Each button's two corners, as a column and a row from 0, each with the pixels into it."""
    columns = range(place.left, place.right + 1)
    pixels = [f"{column - 1}, {x}" for column in columns for x in range(_width(frame, column))]
    step = min(WIDEST, len(pixels) // len(BUTTONS))
    for left in range(0, step * len(BUTTONS), step):
        yield f"{pixels[left]}, {place.top - 1}, 0, {pixels[left + max(0, step - GAP)]}, {place.bottom}, 0"


def _width(frame: Element, column: int) -> int:
    """In pixels, at 7 to a digit of the usual font."""
    for span in frame.iterfind(f"{MAIN}cols/{MAIN}col[@width]"):
        if int(span.get("min", 0)) <= column <= int(span.get("max", 0)):
            return max(len(BUTTONS), round(float(span.get("width", 0)) * 7))
    return 64
