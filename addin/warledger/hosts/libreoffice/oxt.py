"""The extension's package, made from the declared functions and buttons."""

import json
import sys
import zlib
from importlib import metadata, resources
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

from warledger.buttons import BUTTONS
from warledger.functions import FUNCTIONS
from warledger.functions.declaration import Function
from warledger.schema.start import START_SHEET

IDENTIFIER = "org.warledger.calc"
EVENTS = ("OnStartApp", "OnLoadFinished", "OnCreate", "OnFocus", "OnUnload")
WORKER = [sys.executable, "-E", "-P", "-m", "warledger.hosts.libreoffice.worker"]
"""The flags keep LibreOffice's Python settings, and the current folder, out of the worker's imports."""


def version() -> str:
    """It changes with anything in the package, the path of this Python included."""
    return f"{metadata.version('warledger')}.{zlib.crc32(json.dumps(_parts('')).encode())}"


def write_extension(path: Path) -> None:
    with ZipFile(path, "w") as package:
        for name, text in _parts(version()).items():
            package.writestr(name, text)


def _parts(version: str) -> dict[str, str]:
    here = resources.files(__package__)
    code = sorted((each.name, each) for each in (here / "extension").iterdir() if each.name.endswith(".py"))
    parts = {f"pythonpath/warledger_calc/{name}": file.read_text("utf-8") for name, file in code}
    parts["loader.py"] = "from warledger_calc.component import g_ImplementationHelper\n"
    basic = (here / "parts" / "functions.bas").read_text("utf-8") + "".join(map(_basic, FUNCTIONS.values()))
    settings = {
        "service": IDENTIFIER,
        "worker": WORKER,
        "start": START_SHEET,
        "functions": list(FUNCTIONS),
        "basic": basic,
    }
    parts["pythonpath/warledger_calc/settings.json"] = json.dumps(settings)
    blanks = {
        "identifier": IDENTIFIER,
        "version": version,
        "buttons": "".join(_button(at, each.name, each.label) for at, each in enumerate(BUTTONS)),
        "events": "".join(map(_event, [*EVENTS, *(f"Warledger-{each.name}" for each in BUTTONS)])),
    }
    for name, source in {
        "META-INF/manifest.xml": "manifest.xml",
        "description.xml": "description.xml",
        "components.xml": "components.xml",
        "toolbar.xcu": "toolbar.xml",
        "window.xcu": "window.xml",
        "events.xcu": "events.xml",
    }.items():
        parts[name] = (here / "parts" / source).read_text("utf-8").format_map(blanks)
    return parts


def _basic(function: Function) -> str:
    """Basic ignores arguments beyond those declared, so one more is passed on, to be refused.

    Unless told not to, it also handles events as it runs. One that changed the calling cell would crash Calc.
    """
    names = [f"a{number}" for number in range(len(function.parameters) + 1)]
    return (
        f"\nFunction {function.name}({', '.join(f'Optional {name}' for name in names)})\n"
        "    EnableReschedule(False)\n"
        + "".join(f"    If IsMissing({name}) Then {name} = Empty\n" for name in names)
        + f'    {function.name} = WarledgerCall("{function.name}", Array({", ".join(names)}))\n'
        "End Function\n"
    )


def _button(position: int, name: str, label: str) -> str:
    properties = {
        "URL": f"vnd.sun.star.job:event=Warledger-{name}",
        "Title": label,
        "Target": "_self",
        "Context": "com.sun.star.sheet.SpreadsheetDocument",
    }
    values = (
        f'<prop oor:name="{key}"><value>{escape(text)}</value></prop>' for key, text in properties.items()
    )
    return f'<node oor:name="b{position:02}" oor:op="replace">{"".join(values)}</node>\n'


def _event(name: str) -> str:
    return (
        f'<node oor:name={quoteattr(name)} oor:op="fuse"><node oor:name="JobList">'
        f'<node oor:name="{IDENTIFIER}" oor:op="replace"/></node></node>\n'
    )
