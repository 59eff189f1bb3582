"""The defined names that hold the native formulas."""

from lxml import etree

from warledger import native
from warledger.errors import HostError
from warledger.functions import FUNCTIONS
from warledger.hosts.file import FileHost
from warledger.hosts.file.markup import MAIN, Element
from warledger.hosts.file.stored import StoredBook
from warledger.schema.start import SEED

_BEFORE_NAMES = ("sheets", "functionGroups", "externalReferences")


def set_native_formulas(book: StoredBook, content: bytes, wanted: bool) -> None:
    with book.package.editing(book.part) as workbook:
        if (names := workbook.find(f"{MAIN}definedNames")) is None:
            names = etree.Element(f"{MAIN}definedNames")
            [each for each in workbook if etree.QName(each).localname in _BEFORE_NAMES][-1].addnext(names)
        names[:] = [name for name in names if not _is_ours(name)]
        if wanted:
            _check_free(book, [name.get("name", "") for name in names])
            seed_is_named = "#REF!" not in book.names().get(("", SEED.name.lower()), "#REF!")
            formulas = native.definitions(FileHost(book.package.name, content), seed_is_named)
            names.extend(_element(*each) for each in formulas.items())
        if len(names) == 0:
            workbook.remove(names)


def _is_ours(name: Element) -> bool:
    label, formula = name.get("name", ""), name.text or ""
    return label.startswith(native.PREFIX) or (label.upper() in FUNCTIONS and native.PREFIX in formula)


def _check_free(book: StoredBook, names: list[str]) -> None:
    tables = [table.name for sheet in book.sheets() for table in book.tables(sheet)]
    for name in names + tables:
        if name.upper() in FUNCTIONS:
            raise HostError(
                f"{book.package.name} has a range or table called {name}, and the function {name.upper()} "
                "needs that name. Rename it under Formulas > Name Manager and try again."
            )


def _element(name: str, formula: str) -> Element:
    element = etree.Element(f"{MAIN}definedName", name=name)
    element.text = formula
    if name in FUNCTIONS:
        element.set("comment", FUNCTIONS[name].help)
    else:
        element.set("hidden", "1")
    return element
