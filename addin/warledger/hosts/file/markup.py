"""XML as a workbook uses it: safe parsing, and text to and from markup."""

import re
from typing import TypeAlias

from lxml import etree
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHEET_MAIN_NS

from warledger.errors import HostError
from warledger.limits import MAX_TREE_BYTES, MEGABYTE

Element: TypeAlias = etree._Element
MAIN = f"{{{SHEET_MAIN_NS}}}"

_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ENTITY = re.compile(r"&(#?\w*);")
_UNSAFE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN_START = re.compile(rb'(?:\xef\xbb\xbf)?(?:<\?xml[^>]*(?i:utf-8)[^>]*>)?\s*<\w+ [^>]*?xmlns="([^"]*)"')
_ASIDE = re.compile(rb"<[!?]")


def parse(xml: bytes) -> Element:
    if len(xml) > MAX_TREE_BYTES:
        raise HostError(
            f"The workbook's layout or styles are over the limit of {MAX_TREE_BYTES // MEGABYTE} MB. "
            "Clear unused formats in Excel or LibreOffice and save it again."
        )
    root = etree.fromstring(xml, _PARSER)
    if root.getroottree().docinfo.internalDTD is not None:
        raise ValueError("it declares XML entities, which no spreadsheet does")
    return root


def serialise(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def is_plain(xml: bytes) -> bool:
    """Whether a part is spelt as spreadsheets spell it: UTF-8, with no tag prefixes, comments or CDATA."""
    start = _PLAIN_START.match(xml)
    return bool(start and start[1] == SHEET_MAIN_NS.encode() and not _ASIDE.search(xml, start.end()))


def plain_tree(xml: bytes) -> Element:
    """A part's tree, which `serialise` will spell plainly."""
    old = parse(xml)
    prefixes = {prefix: name for prefix, name in old.nsmap.items() if name != SHEET_MAIN_NS}
    root = etree.Element(old.tag, nsmap={**prefixes, None: SHEET_MAIN_NS})  # type: ignore[dict-item]
    root.attrib.update(old.attrib)
    root.extend(old)
    return root


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#"):
        return chr(int(name[2:], 16) if name.startswith("#x") else int(name[1:]))
    return _ENTITIES[name]


def text_of(markup: str) -> str:
    if "\r" in markup:
        markup = markup.replace("\r\n", "\n").replace("\r", "\n")
    if "&" not in markup and "_x" not in markup:
        return markup
    text = unescape(_ENTITY.sub(_character, markup))
    # An escape holds one UTF-16 unit, so two of them may make one character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escaped(text: str) -> str:
    """With `_x0007_` for each character that XML cannot carry."""
    return _UNSAFE.sub(lambda unsafe: f"_x{ord(unsafe[0]):04X}_", text)


def markup_of(text: str) -> str:
    return escaped(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
