"""The Map sheet. A hex is two cells, one above the other, and every other column starts one cell lower.

A host writes only values. The sheet's conditional formats find the colours from the marks in the text.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from warledger.cells import Cell, value_of
from warledger.hosts import Host, SheetEdit
from warledger.views.palette import BANNERS, SCENERY, banners
from warledger_rules.campaign import ARMY, CUT, OUT_OF_REACH, Campaign, Force, Hex
from warledger_rules.hexes import Place, place

MAP_SHEET = "Map"
MOST_ACROSS = 100
"""Columns, and rows, of hexes. Of a larger map the sheet shows the part around the forces."""
TOP, LEFT, LEGEND = 4, 3, 1
CAPTION, DRAWN_ROWS, DRAWN_COLUMNS = (1, LEFT), (1, 2), (2, 2)
"""The sheet remembers the size of its drawing, so that the next one can erase it unread."""
HEIGHT = 2 * MOST_ACROSS + 1
LETTERS = 16
"""What fits on a line of a hex."""

FORCE, BATTLE, NO_SUPPLY, STRONGHOLD, CONTESTED, SEA, NOBODY = "⚑", "⚔", "✂", "♜", "½", "≈", "·"
MARKS = {
    FORCE: "forces, with their realm and number",
    BATTLE: "battle last month",
    NO_SUPPLY: "supply cut or out of reach",
    STRONGHOLD: "stronghold",
    CONTESTED: "contested",
}

Cells = dict[tuple[int, int], Cell]


class Window(NamedTuple):
    columns: range
    rows: range


def map_edit(host: Host, campaign: Campaign) -> SheetEdit:
    """Draws the campaign over whatever map was drawn before."""
    head = host.read(MAP_SHEET, 1, DRAWN_COLUMNS[0])

    def noted(row: int, column: int, most: int) -> int:
        size = next(
            (value_of(cell) for cells in head[row - 1 : row] for cell in cells[column - 1 : column]), 0
        )
        return min(int(size), most) if isinstance(size, int | float) else 0

    columns = [LEGEND, *range(LEFT, LEFT + noted(*DRAWN_COLUMNS, MOST_ACROSS))]
    rows = range(TOP, TOP + noted(*DRAWN_ROWS, HEIGHT))
    erased: Cells = dict.fromkeys((row, column) for row in rows for column in columns)
    return SheetEdit(MAP_SHEET, cells=erased | map_cells(campaign))


def map_cells(campaign: Campaign) -> Cells:
    places = {name: place(name) for name in campaign.hexes}
    armies = _in_the_field(campaign)
    window = _window(places, [places[force.hex] for force, _ in armies])
    painter = _Painter(campaign, armies)
    legend = painter.legend()[:HEIGHT]
    cells: Cells = {(row, LEGEND): line for row, line in enumerate(legend, TOP)}
    high = 0 if campaign.book.rules.even_columns_high else 1
    drawn = 0
    for name, (column, row) in places.items():
        if column in window.columns and row in window.rows:
            top = TOP + 2 * (row - window.rows.start) + (column % 2 != high)
            left = LEFT + column - window.columns.start
            cells[top, left], cells[top + 1, left] = painter.halves(campaign.hexes[name])
            drawn += 1
    cells[CAPTION] = _caption(campaign, window, drawn)
    cells[DRAWN_ROWS] = max(2 * len(window.rows) + 1, len(legend))
    cells[DRAWN_COLUMNS] = len(window.columns)
    return cells


def _in_the_field(campaign: Campaign) -> list[tuple[Force, int]]:
    """Each force on the map that has fit men, and how many. Patrols and reserves are in no one hex."""
    men = Counter[str]()
    for unit in campaign.units.values():
        men[unit.force] += unit.men * (unit.status == ARMY)
    return [
        (force, men[name])
        for name, force in campaign.forces.items()
        if men[name] and force.hex in campaign.hexes
    ]


def _window(places: dict[str, Place], camps: list[Place]) -> Window:
    if not places:
        return Window(range(0), range(0))
    spots = sorted(camps or places.values())
    middle_column = [spot for spot in spots if spot.column == spots[len(spots) // 2].column]
    centre = middle_column[len(middle_column) // 2]
    columns, rows = zip(*places.values(), strict=True)
    return Window(_span(columns, centre.column), _span(rows, centre.row))


def _span(numbers: tuple[int, ...], centre: int) -> range:
    low, end = min(numbers), max(numbers) + 1
    first = max(low, min(centre - MOST_ACROSS // 2, end - MOST_ACROSS))
    return range(first, min(first + MOST_ACROSS, end))


def _caption(campaign: Campaign, window: Window, drawn: int) -> str:
    if not campaign.hexes:
        return "Fill in the Hexes sheet and press Check to draw the map."
    if drawn == len(campaign.hexes):
        return str(campaign.date)
    columns, rows = window
    return (
        f"{campaign.date}: columns {columns[0]} to {columns[-1]} and rows {rows[0]} to {rows[-1]}, "
        f"which hold {drawn:,} of the {len(campaign.hexes):,} hexes"
    )


class _Painter:
    def __init__(self, campaign: Campaign, armies: list[tuple[Force, int]]) -> None:
        self.terrains = campaign.book.terrains
        self.marks = {name: banner.mark for name, banner in banners(campaign.realms).items()}
        self.tags = _tags(list(self.marks))
        self.men: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.unsupplied: set[str] = set()
        for force, men in armies:
            self.men[force.hex][force.realm] += men
            if force.supply in (CUT, OUT_OF_REACH):
                self.unsupplied.add(force.hex)

    def legend(self) -> list[str]:
        realms = [f"{mark} {name} ({self.tags[name]})" for name, mark in self.marks.items()]
        return [*realms, f"{NOBODY} Unclaimed", f"{SEA} Water"]

    def halves(self, hex: Hex) -> tuple[str, str]:
        ground = " ".join(filter(None, (hex.name, SCENERY.get(hex.terrain), hex.terrain)))
        name = f"{STRONGHOLD} {hex.label}".strip() if hex.stronghold else hex.label
        news = {CONTESTED: hex.rival, BATTLE: hex.battles, NO_SUPPLY: hex.name in self.unsupplied}
        state = " ".join([self._owner(hex), *filter(news.get, news)])
        return _two_lines(ground, name), _two_lines(state, self._forces(hex))

    def _owner(self, hex: Hex) -> str:
        if hex.owner not in self.marks:
            return NOBODY if self.terrains[hex.terrain].land else SEA
        marks_repeat = len(self.marks) > len(BANNERS)
        return self.marks[hex.owner] + f" {self.tags[hex.owner]}" * marks_repeat

    def _forces(self, hex: Hex) -> str:
        if hex.name not in self.men:
            return ""
        present = self.men[hex.name]
        if len(present) > 1:
            return " ".join([FORCE, *sorted(self.tags[realm] for realm in present)])
        ((realm, men),) = present.items()
        return f"{FORCE}{self.marks[realm]} {self.tags[realm]} {men:,}"


def _tags(realms: list[str]) -> dict[str, str]:
    """Three letters for each realm, with a number where two would be alike."""
    tags, seen = {}, Counter[str]()
    for realm in realms:
        letters = "".join(filter(str.isalpha, realm.removeprefix("The ")))[:3].upper() or "R"
        seen[letters] += 1
        tags[realm] = letters + (str(seen[letters]) if seen[letters] > 1 else "")
    return tags


def _two_lines(first: str, second: str) -> str:
    return f"{_fitted(first)}\n{_fitted(second)}" if second else _fitted(first)


def _fitted(text: str, letters: int = LETTERS) -> str:
    return text if len(text) <= letters else text[: letters - 1].rstrip() + "…"
