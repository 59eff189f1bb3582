"""Builds warledger.xlam, which names this machine's Python and xlwings and nothing else outside itself."""

import shlex
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import quoteattr

from pyopenvba import ExcelFile

from warledger.buttons import BUTTONS
from warledger.functions import FUNCTIONS
from warledger.functions.declaration import BAD_ARGUMENT, Function
from warledger.hosts.excel.macros import ADDIN, help_text, literal, source, wrapper
from warledger.schema.rulebook import CATALOGUES, RULES
from warledger.schema.start import DATE, START_SHEET

UDF_MODULE = "warledger.hosts.excel.udfs"
RIBBON_PART = "customUI/customUI14.xml"
_RIBBON_RELATIONSHIP = (
    f'<Relationship Id="ribbon" Target="{RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/>'
)
_ICONS = {
    "advance": "MacroPlay",
    "preview": "FilePrintPreview",
    "undo": "Undo",
    "check": "ErrorChecking",
    "report": "FileSendAsAttachment",
    "import": "FileOpen",
}


def build_addin(path: Path, target: str) -> None:
    """For "windows" or "mac"."""
    with TemporaryDirectory() as folder:
        draft = Path(folder, ADDIN)
        with ExcelFile.create_new(draft) as book:
            book.vba_project().delete_module("Module1")
            for name, code in addin_modules(target).items():
                if name not in book.module_names():
                    book.vba_project().add_module(name, "")
                book.set_module(name, code.replace("\n", "\r\n"))
            book.save()
        with zipfile.ZipFile(draft) as package:
            parts = {name: package.read(name) for name in package.namelist()}
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, _RIBBON_RELATIONSHIP.encode() + end)
    parts[RIBBON_PART] = _ribbon().encode()
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def addin_modules(target: str) -> dict[str, str]:
    asking = [each for each in BUTTONS if each.question]
    questions = "\n".join(
        f'        Case "{each.name}": Question = {literal(each.question)}' for each in asking
    )
    shared = {
        "WarledgerButtons": source("Buttons.bas", date_name=DATE.name, questions=questions),
        "WarledgerSheets": source("Sheets.bas"),
    }
    return shared | (_windows_modules() if target == "windows" else _mac_modules())


def server_command() -> str:
    """Without -P, Python would import from Excel's current folder, where players' files may lie."""
    windowless = Path(sys.executable).with_name("pythonw.exe")
    python = windowless if windowless.exists() else sys.executable
    return f'"{python}" -P -c "import xlwings; xlwings.serve(\'$(CLSID)\')"'


def dll(bits: int) -> Path:
    """Wherever the installer put it: `pip --user` and the Store's Python do not put it beside Python."""
    name = f"xlwings{bits}-{metadata.version('xlwings')}.dll"
    recorded = [Path(each.locate()) for each in metadata.files("xlwings") or () if each.name == name]
    return next((path.resolve() for path in recorded if path.exists()), Path(sys.prefix, name))


def applescript() -> Path:
    xlwings = metadata.distribution("xlwings")
    return Path(str(xlwings.locate_file(f"xlwings/xlwings-{xlwings.version}.applescript")))


def _windows_modules() -> dict[str, str]:
    dlls = {bits: dll(bits) for bits in (32, 64)}
    names = {f"name{bits}": path.name for bits, path in dlls.items()}
    paths = {f"path{bits}": literal(str(path)) for bits, path in dlls.items()}
    rule_sheets = "/".join([START_SHEET, *(table.sheet for table in (RULES, *CATALOGUES))])
    descriptions = "\n".join(map(_description, FUNCTIONS.values()))
    return {
        "ThisWorkbook": source("ThisWorkbook.cls", addin=ADDIN, descriptions=descriptions),
        "WarledgerServer": source("Server.bas", command=literal(server_command()), **names, **paths),
        "WarledgerRules": source("Rules.bas", module=UDF_MODULE, rule_sheets=rule_sheets),
        "WarledgerWindows": source("Windows.bas", addin=ADDIN, bad_argument=BAD_ARGUMENT.code),
        "WarledgerFunctions": "\n".join([source("Functions.bas"), *map(wrapper, FUNCTIONS.values())]),
    }


def _mac_modules() -> dict[str, str]:
    """No worksheet functions, as they would clash with a workbook's native ones."""
    python = literal(shlex.join([sys.executable, "-P"]))
    module, script = "warledger.hosts.excel.desk", applescript().name
    return {"WarledgerMac": source("Mac.bas", addin=ADDIN, module=module, python=python, script=script)}


def _description(function: Function) -> str:
    arguments = ", _\n        ".join(help_text(each.help) for each in function.parameters)
    return f'    Describe "{function.name}", {help_text(function.help)}, Array( _\n        {arguments})'


def _ribbon() -> str:
    buttons = "\n".join(
        f'<button id="{each.name}Button" tag="{each.name}" label={quoteattr(each.label)} size="large" '
        f'imageMso="{_ICONS.get(each.name, "MacroPlay")}" supertip={quoteattr(each.help)} '
        'onAction="WarledgerRibbon"/>'
        for each in BUTTONS
    )
    return source("ribbon.xml", buttons=buttons)
