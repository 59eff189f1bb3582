"""Kinds of cell that name other rows of the workbook."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from warledger.cells import Value
from warledger.values import HexPlace, Kind, text_of
from warledger_rules.hexes import hex_id
from warledger_rules.names import fold, unknown
from warledger_rules.regiments import read_regiment
from warledger_rules.rulebook import Rulebook

LONGEST_NAME = 100


@dataclass
class Known:
    """What the cells of one workbook may name."""

    book: Rulebook
    digits: int = 2
    """In each half of a hex id."""
    names: dict[str, dict[str, str]] = field(default_factory=dict)
    """For `realm`, `unit`, `force` and `hex`: the exact names, by their folded form."""
    unread: set[str] = field(default_factory=set)
    """Those of the four whose sheet could not be read. Their names pass, or one fault would show as many."""

    def learn(self, what: str, names: Iterable[str]) -> None:
        self.names.setdefault(what, {}).update((fold(name), name) for name in names)

    def get(self, what: str, text: str) -> str | None:
        return self.names.get(what, {}).get(fold(text))


@dataclass(frozen=True)
class Name:
    """The name of this row, or of something that need not exist yet."""

    what: str

    def read(self, value: Value, known: Known) -> str:
        name = text_of(value)
        if len(name) > LONGEST_NAME:
            raise ValueError(f"this name is too long. The most is {LONGEST_NAME} letters.")
        return known.get(self.what, name) or name


@dataclass(frozen=True)
class Named:
    """A realm, unit or force that has a row."""

    what: str

    def read(self, value: Value, known: Known) -> str:
        name = known.get(self.what, text_of(value))
        if name is None and self.what not in known.unread:
            raise unknown(self.what, text_of(value), known.names.get(self.what, {}).values())
        return name or text_of(value)


@dataclass(frozen=True)
class HexId:
    on_map: bool = True

    def read(self, value: Value, known: Known) -> str:
        spot = HexPlace().read(value, known)
        if known.digits > 2 and isinstance(value, int | float) and value % 1 == 0 and value < 10_000:
            raise ValueError(
                f"on this map {value:.0f} could be {value:06.0f} or {hex_id(*spot, 3)}. "
                "Format the cell as Text and type all six digits."
            )
        hex = hex_id(*spot, known.digits)
        missing = self.on_map and hex not in known.names.get("hex", ()) and "hex" not in known.unread
        if missing or len(hex) != 2 * known.digits:
            shown = hex if missing else text_of(value)
            raise ValueError(f"hex {shown} is off the map. Check it, or add it to the Hexes sheet.")
        return hex


@dataclass(frozen=True)
class Listed:
    """The name of an entry in one of the rulebook's lists, such as `troops`, or in either of two."""

    catalogue: str
    otherwise: str = ""

    def read(self, value: Value, known: Known) -> str:
        try:
            name: str = getattr(known.book, self.catalogue).find(text_of(value)).name
        except ValueError:
            if not self.otherwise:
                raise
            first, second = getattr(known.book, self.catalogue), getattr(known.book, self.otherwise)
            try:
                name = second.find(text_of(value)).name
            except ValueError:
                raise unknown(f"{first.what} or {second.what}", text_of(value), [*first, *second]) from None
        return name


@dataclass(frozen=True)
class RegimentType:
    def read(self, value: Value, known: Known) -> str:
        return read_regiment(text_of(value), known.book).name


@dataclass(frozen=True)
class Several:
    """A list with commas. A name may itself hold commas."""

    each: Kind
    repeats: bool = False

    def read(self, value: Value, known: Known) -> tuple[str, ...]:
        if not isinstance(value, str):
            return (self.each.read(value, known),)
        apart = r"[\s,;>]+" if isinstance(self.each, HexId) else r"[,;\n]"
        pieces = [piece.strip() for piece in re.split(apart, value) if piece.strip()]
        items: list[str] = []
        while pieces:
            items.append(self._take(pieces, known))
        return tuple(items if self.repeats else dict.fromkeys(items))

    def _take(self, pieces: list[str], known: Known) -> str:
        if isinstance(self.each, Named):
            for length in range(min(len(pieces), 4), 1, -1):
                if name := known.get(self.each.what, ", ".join(pieces[:length])):
                    del pieces[:length]
                    return name
        item: str = self.each.read(pieces.pop(0), known)
        return item
