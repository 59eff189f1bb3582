"""The map's signs, each drawn about the centre of a hex that is 60 wide and 52 high."""

from html import escape

OUTLINE = "M30 0L15 26H-15L-30 0L-15-26H15z"
SIDES = {
    (0, -52): "m-15-24.5h30",
    (45, -26): "m13.7-25.2l15 26",
    (45, 26): "m13.7 25.2l15-26",
    (0, 52): "m-15 24.5h30",
    (-45, 26): "m-13.7 25.2l-15-26",
    (-45, -26): "m-13.7-25.2l-15 26",
}
"""By the way to the centre of the hex beyond."""

_TERRAIN = {
    "Plains": "M-9 5l-2-4M-7 5v-6M-5 5l2-4M5 1l-2-4M7 1v-6M9 1l2-4",
    "Forest": "M-6 9v-4M-12 5h12l-6-13zM6 7v-4M1 3h10l-5-10z",
    "Hills": "M-14 6q7-16 15 0M-1 0q7-13 15 6",
    "Mountain": "M-14 8l10-17l10 17M2 1l4-7l8 14M-7-3l3 3l3-3",
    "Swamp": "M-12 4h24M-7 8h14M0 4v-10M-3 4l-4-8M3 4l4-8",
    "Desert": "M-13 2q6-8 13-2M-2 7q7-8 15-2M6-5h.5M-8 7h.5M11-2h.5",
    "Waste": "M-12 3l6-3l4 4l6-5l8 3M-2 4l-1 5M4-1l-1-6",
    "Coast": "M-12-2q8-8 24-2M-12 5q3-4 6 0t6 0t6 0t6 0",
    "River": "M-13 5c10 2 10-13 25-11M-12 9c12 2 11-13 25-11",
    "Sea": "M-12-2q3-4 6 0t6 0t6 0t6 0M-12 5q3-4 6 0t6 0t6 0t6 0",
}

ARROW = (
    '<marker id="arrow" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="4.5" markerHeight="4.5" '
    'orient="auto"><path d="M0 0L10 5L0 10z"/></marker>'
)
BATTLE = (
    '<circle class="battle" r="8.5"/>'
    '<path class="swords" d="M-5 5L5-5M5 5L-5-5M-5 1.5l3.5 3.5M5 1.5l-3.5 3.5"/>'
)
SCOUTED = '<path class="sign" d="M-9 0q9-11 18 0q-9 11-18 0z"/><circle r="2.8"/>'
SCOUTED_EARLIER = '<path class="sign old" d="M-9 0q9-11 18 0q-9 11-18 0z"/><circle class="sign" r="2"/>'
NOTICED = '<path class="sign" d="M0-12l12 12l-12 12l-12-12z"/><text class="query" y="4.5">?</text>'
STRONGHOLD = '<path class="sign" d="M-6 6v-12h3v3h1.5v-3h3v3h1.5v-3h3v12z"/>'
CUT = '<path class="halo" d="M-6-6l12 12M6-6l-12 12"/><path class="cut" d="M-6-6l12 12M6-6l-12 12"/>'


def terrain_sign(name: str) -> str:
    """A terrain of the GM's own is shown by its first letters."""
    if name in _TERRAIN:
        return f'<path class="terrain" d="{_TERRAIN[name]}"/>'
    return f'<text class="letters" y="5">{escape(name[:3])}</text>'


def shield(colour: str, mark: str, forces: int = 1) -> str:
    """The forces that one realm has in a hex."""
    tally = f'<circle class="sign" cx="-11" cy="-10" r="5.5"/><text x="-11" y="-7">{forces}</text>'
    return (
        f'<path class="shield" fill="{colour}" d="M-11-11h22v11q0 10-11 14q-11-4-11-14z"/>'
        f'<text class="arms" y="4">{escape(mark)}</text>{tally if forces > 1 else ""}'
    )
