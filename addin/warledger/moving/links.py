"""Frees formulas that Excel has tied to the add-in's path on one machine, or marked as unknown."""

import re

from openpyxl.xml.constants import REL_NS

from warledger.functions import FUNCTIONS
from warledger.hosts.excel.macros import ADDIN
from warledger.hosts.file.markup import MAIN, Element
from warledger.hosts.file.stored import StoredBook
from warledger.moving.parts import listing_of

_ADDIN = re.escape(ADDIN)
_FORMULA = re.compile(rb"(<(?:\w+:)?(?:f|formula[12]?|definedName|\w+Formula)(?: [^<>]*)?>)([^<]+)")


def unbind_formulas(book: StoredBook) -> None:
    package = book.package
    references = package.tree(book.part).iter(f"{MAIN}externalReference")
    numbers = [number for number, each in enumerate(references, 1) if _is_add_in(book, each)]
    bound = _bound_call(numbers)

    def unbound(formula: re.Match[bytes]) -> bytes:
        return formula[1] + bound.sub(lambda found: found["text"] or b"", formula[2])

    tables = [link.part for sheet in book.parts.values() for link in package.links(sheet, "table")]
    in_use = set()
    for part in (book.part, *book.parts.values(), *tables):
        old = package.read(part)
        if (new := _FORMULA.sub(unbound, old)) != old:
            package.replaced[part] = new
        in_use |= {number for number in numbers if b"[%d]" % number in new}
    _drop_last_links(book, set(numbers) - in_use)


def _bound_call(numbers: list[int]) -> re.Pattern[bytes]:
    """Matches what stands before one of our functions, or else a text, which must stay as it is."""
    path = rf"(?:'|&apos;)(?:[^'\"]|'')*?{_ADDIN}(?:'|&apos;)!|{_ADDIN}!"
    prefixes = "|".join([path, r"_xludf\.", *(rf"\[{number}\]!" for number in numbers)])
    text = r'(?P<text>"[^"]*"|&quot;.*?&quot;)'
    return re.compile(rf"{text}|(?:{prefixes})+(?=(?:{'|'.join(FUNCTIONS)})\()".encode(), re.I | re.S)


def _is_add_in(book: StoredBook, reference: Element) -> bool:
    parts = {link.id: link.part for link in book.package.links(book.part)}
    paths = book.package.tree(listing_of(parts[reference.get(f"{{{REL_NS}}}id", "")]))
    return any(re.search(rf"(^|[/\\]){_ADDIN}$", path.get("Target", ""), re.I) for path in paths)


def _drop_last_links(book: StoredBook, unused: set[int]) -> None:
    """Formulas know a link by its place in the list, so one that has others after it must stay."""
    links = {link.id: link for link in book.package.links(book.part)}
    with book.package.editing(book.part) as workbook:
        for references in workbook.findall(f"{MAIN}externalReferences"):
            while len(references) in unused:
                book.package.drop(book.part, links[references[-1].get(f"{{{REL_NS}}}id", "")])
                del references[-1]
            if len(references) == 0:
                workbook.remove(references)
