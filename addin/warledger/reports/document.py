"""A report before it is a page or Markdown. Every string is plain text, which each renderer escapes."""

from collections.abc import Sequence
from dataclasses import dataclass

from warledger.reports.knowledge import Knowledge
from warledger_rules.rounding import figure

Cell = str | float


def written(cell: Cell) -> str:
    return cell if isinstance(cell, str) else figure(cell).replace("-", "\u2212")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Figures:
    """Headline facts, each a label and its value."""

    items: Sequence[tuple[str, Cell]]


@dataclass(frozen=True)
class Item:
    lead: str
    text: str
    aside: str = ""
    """When and where, or how much."""
    stressed: bool = False


@dataclass(frozen=True)
class Items:
    items: Sequence[Item]
    caption: str = ""


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. A blank cell is an empty string."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    totalled: bool = False
    """Whether the last row sums up the others."""


@dataclass(frozen=True)
class Map:
    knowledge: Knowledge


@dataclass(frozen=True)
class Form:
    """Lines to be copied exactly."""

    text: str


Block = Heading | Paragraph | Figures | Items | Table | Map | Form


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    summary: Sequence[Block]
    sections: Sequence[Section]
