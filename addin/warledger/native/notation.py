"""Writing formulas.

They are put together as a GM would type them: functions in capitals, a LAMBDA's own names in lower case.
Only `stored` adds the prefixes that a file needs.
"""

import re
from collections.abc import Container
from itertools import groupby

PREFIX = "_wl_"
"""Of every hidden name."""
BAD = "#VALUE!"

_NEWER_FUNCTIONS = {
    name: f"_xlfn.{name}"
    for name in (
        *("DROP", "HSTACK", "ISOMITTED", "LAMBDA", "LET", "MAKEARRAY", "MAP", "NUMBERVALUE", "REDUCE"),
        *("SEQUENCE", "TEXTAFTER", "TEXTBEFORE", "TEXTSPLIT", "UNICHAR", "UNICODE", "VSTACK", "XMATCH"),
    )
} | {"FILTER": "_xlfn._xlws.FILTER"}
_TOKEN = re.compile(
    r"""(?P<kept>"[^"]*"|'(?:[^']|'')*'!|[\w.]+\[(?:'.|[^\]])*\]|\#[A-Z]+!)"""
    r"|\[(?P<optional>\w+)\]|(?P<word>\w+)|\s+"
)


def call(function: str, *arguments: object) -> str:
    return f"{function}({', '.join(map(str, arguments))})"


def let(values: dict[str, str], result: str) -> str:
    return call("LET", *(f"{name}, {value}" for name, value in values.items()), result) if values else result


def literal(value: object) -> str:
    """A list or tuple becomes a column."""
    if isinstance(value, list | tuple):
        return "{" + ";".join(map(literal, value)) + "}"
    if isinstance(value, int | float):
        return repr(value).upper()
    if not isinstance(value, str):
        raise TypeError(f"a formula cannot hold {value!r}")
    pieces = []
    for plain, run in groupby(value, lambda letter: " " <= letter <= "~"):
        if plain:
            pieces.append('"' + "".join(run).replace('"', '""') + '"')
        else:
            pieces += [f"UNICHAR({ord(letter)})" for letter in run]
    return "(" + "&".join(pieces) + ")" if len(pieces) > 1 else "".join(pieces) or '""'


def replaced(text: str, pairs: dict[str, str]) -> str:
    """A formula for `text` after each replacement in turn. It also works on a column."""
    for old, new in pairs.items():
        text = call("SUBSTITUTE", text, literal(old), literal(new))
    return text


def stored(formula: str, tables: Container[str]) -> str:
    """`tables` are the workbook's, in lower case. Not every spreadsheet lets an argument have such a name."""

    def own(name: str) -> str:
        return f"{name}_" if name in tables else name

    def spelt(token: re.Match[str]) -> str:
        if token["optional"]:
            return f"_xlop.{own(token['optional'])}"
        if word := token["word"]:
            return f"_xlpm.{own(word)}" if word[0].islower() else _NEWER_FUNCTIONS.get(word, word)
        return token["kept"] or ""

    return _TOKEN.sub(spelt, formula)
