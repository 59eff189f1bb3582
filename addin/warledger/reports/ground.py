"""The part of the map that stays still: where each hex lies, its terrain, its owner and its name."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from textwrap import wrap

from warledger.reports import symbols
from warledger.reports.knowledge import grouped
from warledger.views.palette import UNCLAIMED, WATER, Banner, banners
from warledger_rules.campaign import Campaign, Hex
from warledger_rules.hexes import around, place

ACROSS, DOWN = 45, 52
"""From one column's centres to the next, and one row's."""
LETTERS_ACROSS = 12

Point = tuple[int, int]


@lru_cache(maxsize=1)
def heraldry(realms: tuple[str, ...]) -> dict[str, Banner]:
    """The workbook's colours, with a mark that no other realm has: its initials, or else its number."""
    uses = Counter(name[:length].upper() for name in realms for length in {1, min(2, len(name))})

    def mark(name: str, number: int) -> str:
        starts = (name[:1], name[:2])
        return next((each for each in starts if each.isalpha() and uses[each.upper()] == 1), str(number))

    return {
        name: banner._replace(mark=mark(name, number))
        for number, (name, banner) in enumerate(banners(realms).items(), 1)
    }


class Ground:
    def __init__(self, campaign: Campaign) -> None:
        self.hexes, self.book = campaign.hexes, campaign.book
        self.banners = heraldry(tuple(campaign.realms))
        looks = sorted({(hex.terrain, hex.owner) for hex in self.hexes.values()})
        self._tiles = {look: f"tile{number}" for number, look in enumerate(looks)}

    def centre(self, hex: str) -> Point:
        column, row = place(hex)
        is_high = (column % 2 == 0) == self.book.rules.even_columns_high
        return column * ACROSS, row * DOWN + (0 if is_high else DOWN // 2)

    def tiles(self) -> Iterator[str]:
        """Each look that a hex has is drawn once, and used for every hex that has it."""
        for (terrain, owner), name in self._tiles.items():
            yield f'<g id="{name}">{self.tile(terrain, owner)}</g>'

    def tile(self, terrain: str, owner: str, size: float = 0.85) -> str:
        kind = self.book.terrains.get(terrain)
        fill = WATER if kind and not kind.land else UNCLAIMED
        drawing = f'<path class="land" fill="{fill}" d="{symbols.OUTLINE}"/>'
        if banner := self.banners.get(owner):
            drawing += f'<path fill="{banner.fill}" opacity=".5" d="{symbols.OUTLINE}"/>'
            drawing += f'<text class="owner" x="19" y="3">{escape(banner.mark)}</text>'
        return f'{drawing}<g transform="scale({size})">{symbols.terrain_sign(terrain)}</g>'

    def swatch(self, owner: str) -> str:
        fill, line, mark = self.banners[owner]
        return (
            f'<path fill="{fill}" fill-opacity=".6" stroke="{line}" stroke-width="3" d="{symbols.OUTLINE}"/>'
            f'<text class="owner" font-size="26" y="9">{escape(mark)}</text>'
        )

    def land(self, hexes: list[Hex]) -> Iterator[str]:
        centres = [self.centre(hex.name) for hex in hexes]
        for hex, (x, y) in zip(hexes, centres, strict=True):
            yield f'<use href="#{self._tiles[hex.terrain, hex.owner]}" x="{x}" y="{y}"/>'
        for owner, lands in grouped((hex for hex in hexes if hex.owner), lambda hex: hex.owner).items():
            edges = "".join(edge for hex in lands for edge in self._frontier(hex))
            yield f'<path class="border" stroke="{self.banners[owner].line}" d="{edges}"/>'
        yield '<g class="ids">'
        for hex, (x, y) in zip(hexes, centres, strict=True):
            yield f'<text x="{x}" y="{y - 15}">{hex.name}</text>'
        yield "</g>"

    def _frontier(self, hex: Hex) -> Iterator[str]:
        """The hex's sides that face another's land, a little within it so that both realms' lines show."""
        x, y = self.centre(hex.name)
        for name in around(hex.name, self.book.rules.even_columns_high):
            if name in self.hexes and self.hexes[name].owner != hex.owner:
                beyond = self.centre(name)
                yield f"M{x} {y}{symbols.SIDES[beyond[0] - x, beyond[1] - y]}"

    def labels(self, hexes: list[Hex]) -> Iterator[str]:
        for hex in (hex for hex in hexes if hex.label):
            x, y = self.centre(hex.name)
            lines = wrap(hex.label, LETTERS_ACROSS, max_lines=2, placeholder="…")
            for height, line in zip((20,) if len(lines) == 1 else (15, 23), lines, strict=False):
                yield f'<text class="places" x="{x}" y="{y + height}">{escape(line)}</text>'
