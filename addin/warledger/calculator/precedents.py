"""The cells on which a formula depends, whether or not it can be calculated."""

import re
from dataclasses import dataclass, field

from warledger.calculator.layout import Layout, Target
from warledger.calculator.operands import ShownError, UnsupportedError
from warledger.calculator.references import has_relative_reference
from warledger.calculator.syntax import Call, Node, Reference, parse

_REACH_ANYWHERE = {"ANCHORARRAY", "CELL", "GETPIVOTDATA", "INDIRECT", "OFFSET"}
_NOT_OURS = re.compile(r"_xl(pm|op)\.|'?\[[0-9]+\]", re.IGNORECASE)
"""A variable of LET or LAMBDA, or cells of another workbook."""


@dataclass
class Precedents:
    targets: list[Target] = field(default_factory=list)
    functions: set[str] = field(default_factory=set)
    complete: bool = True
    """False if the formula may depend on any cell at all."""


def precedents_of(layout: Layout, sheet: str, formula: str, row: int, column: int) -> Precedents:
    found = Precedents()
    followed: set[str] = set()
    waiting: list[Node] = []

    def follow(name: str) -> bool:
        definition = layout.definition(name, sheet)
        if definition and definition not in followed:
            followed.add(definition)
            found.complete &= not has_relative_reference(definition)
            waiting.append(parse(definition))
        return bool(definition)

    try:
        waiting.append(parse(formula))
        while waiting:
            match waiting.pop():
                case Call(name, arguments):
                    found.functions.add(name)
                    waiting += arguments
                    follow(name)
                case Reference(text) if not _NOT_OURS.match(text) and not follow(text):
                    found.targets.append(layout.target(text, sheet, row, column))
    except (UnsupportedError, ShownError):
        found.complete = False
    found.complete &= found.functions.isdisjoint(_REACH_ANYWHERE)
    return found
