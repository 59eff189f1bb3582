"""Formulas as a file stores them, and as LibreOffice's interface gives and takes them."""

import re
from functools import lru_cache

_TEXT = r'"[^"]*"'
_SHEET = r"'(?:[^']|'')+'|\w+"
_CELL = r"\$?[A-Z]{1,3}(?:\$?[0-9]+)?|\$?[0-9]+"
_BRACKETS = r"\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]"
_COMMON = rf"(?P<array>\{{(?:{_TEXT}|[^\"}}])*\}})|(?P<table>{_BRACKETS})|{_TEXT}"
_IN_CALC = re.compile(
    rf"{_COMMON}|[0-9]+\.[0-9]+(?!:)|(?P<prefix>COM\.MICROSOFT\.)"
    rf"|\$?(?P<sheet>{_SHEET})\.(?P<cells>(?:{_CELL})(?::(?:{_CELL}))?)(?![\w.(])|[\w.]+|[;~!]"
)
_IN_FILE = re.compile(rf"{_COMMON}|(?P<prefix>_xlfn\.(?:_xlws\.)?)|(?P<sheet>{_SHEET})!|[\w.]+|,")
_ARRAY_PIECE = re.compile(rf"{_TEXT}|[,;|]")


@lru_cache(maxsize=1024)
def from_calc(formula: str) -> str:
    def translate(piece: re.Match[str]) -> str:
        if piece["sheet"]:
            return f"{piece['sheet']}!{piece['cells']}"
        if piece["array"]:
            return _swapped(piece[0], {";": ",", "|": ";"})
        if piece["table"]:
            return piece[0].replace("];[", "],[")
        return "_xlfn." if piece["prefix"] else {";": ",", "~": ",", "!": " "}.get(piece[0], piece[0])

    return _IN_CALC.sub(translate, formula[1:-1] if formula.startswith("{") else formula)


def to_calc(formula: str) -> str:
    def translate(piece: re.Match[str]) -> str:
        if piece["sheet"]:
            return f"${piece['sheet']}."
        if piece["array"]:
            return _swapped(piece[0], {",": ";", ";": "|"})
        if piece["table"]:
            return piece[0].replace("],[", "];[")
        return "" if piece["prefix"] else {",": ";"}.get(piece[0], piece[0])

    return _IN_FILE.sub(translate, formula)


def _swapped(text: str, swaps: dict[str, str]) -> str:
    return _ARRAY_PIECE.sub(lambda piece: swaps.get(piece[0], piece[0]), text)
