"""Puts Warledger's VBA modules into a workbook, or takes them out, and never loses a macro of the GM's."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl.xml.constants import ARC_CONTENT_TYPES, XLSM, XLSX
from pyopenvba import ExcelFile, PyOpenVBAError
from pyopenvba.cfb import CFB
from pyopenvba.vba import parse_vba_project

from warledger.errors import HostError
from warledger.hosts.excel.macros import workbook_modules
from warledger.hosts.file.markup import MAIN
from warledger.hosts.file.stored import StoredBook
from warledger.moving.parts import Parts
from warledger.moving.targets import WITH_MACROS

_PROCEDURE = re.compile(r"^ *(?:Public |Private )?(?:Sub|Function) (\w+)", re.I | re.M)
_NOT_CODE = re.compile(r"^\s*(?:Option|(?:Rem )?Attribute) .*", re.I | re.M)


def with_macros(book: StoredBook, parts: Parts, target: str) -> bytes:
    if not _own_modules(book):
        _remove_project(book, parts)
    parts.set_type(book.part, XLSM)
    with TemporaryDirectory() as folder:
        draft, result = Path(folder, "draft.xlsm"), Path(folder, "result.xlsm")
        draft.write_bytes(parts.content())
        try:
            with ExcelFile(draft) as file:
                project = file.vba_project() if file.has_vba_project() else file.add_vba_project()
                for name in _our_modules().keys() & project.module_names():
                    project.delete_module(name)
                for name, source in workbook_modules(target).items():
                    project.add_module(name, source)
                file.save(result, allow_invalidate_signature=True)
        except PyOpenVBAError as error:
            raise HostError(
                f"{parts.name} has macros that cannot be added to. If they have a password, take it off in "
                f"Excel and try again. ({error})"
            ) from error
        return result.read_bytes()


def without_macros(book: StoredBook, parts: Parts) -> bytes:
    macro_sheets = ["a macro sheet" for link in parts.links(book.part) if link.kind.endswith("Macrosheet")]
    if own := _own_modules(book) + macro_sheets:
        raise HostError(
            f"{parts.name} has macros of your own ({', '.join(own)}), which an .xlsx file cannot hold. "
            "Copy it for windows or mac, or delete them from a copy first."
        )
    _remove_project(book, parts)
    parts.set_type(book.part, XLSX)
    return parts.content()


def _our_modules() -> dict[str, set[str]]:
    """The procedures that each of our modules has on any host."""
    modules: dict[str, set[str]] = {}
    for target in WITH_MACROS:
        for name, source in workbook_modules(target).items():
            modules.setdefault(name, set()).update(_PROCEDURE.findall(source.lower()))
    return modules


def _own_modules(book: StoredBook) -> list[str]:
    """The modules and forms that the GM has made."""
    own = []
    for link in book.package.links(book.part, "vbaProject"):
        try:
            storage = CFB.from_bytes(book.package.read(link.part))
            code = {module.name: module.body for module in parse_vba_project(storage).modules}
        except PyOpenVBAError as error:
            raise ValueError(f"its macros are unreadable: {error}") from error
        ours, forms = _our_modules(), storage.list_storages_at()
        for name, body in code.items():
            if name not in ours:
                own += [name] if name in forms or _NOT_CODE.sub("", body).strip() else []
            elif added := [each for each in _PROCEDURE.findall(body) if each.lower() not in ours[name]]:
                raise HostError(
                    f"{book.package.name} has your macro {added[0]} in the module {name}, which a copy "
                    "replaces. Move it to a module of its own and try again."
                )
    return own


def _remove_project(book: StoredBook, parts: Parts) -> None:
    for link in parts.links(book.part, "vbaProject"):
        parts.drop(book.part, link)
    with parts.editing(ARC_CONTENT_TYPES) as types:
        types[:] = [entry for entry in types if not entry.get("ContentType", "").endswith("vbaProject")]
    with parts.editing(book.part) as workbook:
        for properties in workbook.iterfind(f"{MAIN}workbookPr[@codeName]"):
            del properties.attrib["codeName"]
    for sheet in book.sheets():
        with book.editing_frame(sheet) as frame:
            for properties in frame.iterfind(f"{MAIN}sheetPr[@codeName]"):
                del properties.attrib["codeName"]
