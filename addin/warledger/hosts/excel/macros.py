"""The macros of a campaign .xlsm, and the pieces from which any VBA project of ours is written.

A formula that names the add-in is saved with the add-in's path, and breaks on another machine. So a
campaign has functions of its own, which only pass each call on.
"""

from importlib.resources import files
from itertools import groupby
from string import Template

from warledger.buttons import BUTTONS, Button
from warledger.functions import FUNCTIONS
from warledger.functions.declaration import Function

ADDIN = "warledger.xlam"
LONGEST_HELP = 255


def macro_name(button: Button) -> str:
    return f"Warledger{button.name.title()}"


def workbook_modules(target: str) -> dict[str, str]:
    """A campaign's standard modules, by name, for "windows" or for "mac", where the formulas are native."""
    parts = [source("Campaign.bas", addin=ADDIN)]
    parts += [f'Sub {macro_name(each)}()\n    Press "{each.name}"\nEnd Sub\n' for each in BUTTONS]
    if target == "windows":
        parts += [source("Forwarding.bas", addin=ADDIN), *map(wrapper, FUNCTIONS.values())]
    return {"WarledgerCampaign": "\n".join(parts).replace("\n", "\r\n")}


def wrapper(function: Function) -> str:
    """A worksheet function that hands its arguments to its module's `Answer`."""
    declared = ", ".join("Optional " * each.optional + each.name for each in function.parameters)
    passed = ", ".join(each.name for each in function.parameters)
    return (
        f"Function {function.name}({declared})\n"
        f"Attribute {function.name}.VB_Description = {help_text(function.help)}\n"
        f'    {function.name} = Answer("{function.name}", Array({passed}))\n'
        "End Function\n"
    )


def help_text(text: str) -> str:
    """In one pair of quotes, as an attribute cannot be an expression."""
    return literal(" ".join(text.split())[:LONGEST_HELP].encode("ascii", "replace").decode())


def literal(text: str) -> str:
    """A VBA expression for the text. A module is stored in a code page, so it is kept to ASCII."""
    parts = []
    for plain, run in groupby(text, lambda letter: " " <= letter <= "~"):
        if plain:
            parts.append('"' + "".join(run).replace('"', '""') + '"')
        else:
            parts += [f"ChrW({unit})" for unit in memoryview("".join(run).encode("utf-16-le")).cast("H")]
    return " & ".join(parts) or '""'


def source(name: str, **values: str) -> str:
    """A file of the vba folder, with each `$name` filled in."""
    return Template(files(__package__).joinpath("vba", name).read_text("ascii")).substitute(values)
