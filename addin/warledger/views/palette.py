"""The realms' colours. Each comes with a mark of its own, so that colour is never the only cue.

The fills are from Paul Tol's "light" scheme, which is made for colour-blind readers and for black lettering.
"""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple


class Banner(NamedTuple):
    fill: str
    line: str
    """A darker shade of the fill, for lines and for lettering on white."""
    mark: str


BANNERS = (
    Banner("#77AADD", "#2463A6", "●"),
    Banner("#EE8866", "#B8431C", "■"),
    Banner("#EEDD88", "#8A7000", "▲"),
    Banner("#44BB99", "#0E7560", "◆"),
    Banner("#FFAABB", "#B5446B", "○"),
    Banner("#BBCC33", "#66750A", "□"),
    Banner("#99DDFF", "#177CA6", "△"),
    Banner("#AAAA00", "#4D4D00", "◇"),
)
UNCLAIMED, WATER = "#F4F0E4", "#DCEBF5"
INK, ALARM = "#1F2933", "#8C1C13"
SCENERY = {"Forest": "♣", "Hills": "∩", "Mountain": "Λ", "River": "~", "Swamp": "ψ"}
"""A sign for the terrains that have one. Colour is kept for owners, so terrain has none but WATER."""


def banners(realms: Iterable[str]) -> dict[str, Banner]:
    """Each realm's banner, in order of name. They repeat after the eighth, so show the name as well."""
    return dict(zip(sorted(set(realms)), cycle(BANNERS)))
