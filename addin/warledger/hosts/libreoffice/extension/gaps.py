"""Arguments that a formula skips."""

from __future__ import annotations

import re

_PIECE = re.compile(r""""[^"]*"|'[^']*'|[\w.]*\(|\w+|.""", re.DOTALL)


def without_gaps(formula: str, functions: list[str]) -> str:
    """The formula, in LibreOffice's notation, with `""` for each argument that one of the functions skips."""
    pieces, within, last = [], [False], ""
    for piece in _PIECE.findall(formula):
        if within[-1] and ((piece == ";" and last.endswith("(")) or (piece in (";", ")") and last == ";")):
            pieces.append('""')
        if piece.endswith("("):
            within.append(piece[:-1].upper() in functions)
        elif piece == ")" and len(within) > 1:
            within.pop()
        pieces.append(piece)
        last = piece.strip() or last
    return "".join(pieces)
