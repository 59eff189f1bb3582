"""The hexagon map in SVG, with all that moves on it. A large map is cut into sheets that can each be read."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby, pairwise
from math import ceil, dist
from typing import NamedTuple, TypeVar

from warledger.reports import symbols
from warledger.reports.ground import DOWN, Ground, Point
from warledger.reports.knowledge import Knowledge, grouped
from warledger_rules.campaign import ARMY, CUT, Hex
from warledger_rules.events import BattleLine, Entry, Topic
from warledger_rules.hexes import Place, place

SHEET = Place(column=24, row=24)
MARGIN = 40
ARROW_GAP = 15
"""A march stops this short of the hex's centre, where the force's shield stands."""
TRAIN_ASIDE = 13
"""A train often follows a march, and would hide it."""

Placed = TypeVar("Placed", Entry, BattleLine)


class Sign(NamedTuple):
    """Something drawn over those hexes, with the meaning and the sample that the legend gives for it."""

    hexes: tuple[str, ...]
    drawing: str
    meaning: str
    sample: str


def draw_map(known: Knowledge) -> Iterator[str]:
    ground = Ground(known.campaign)
    sheet_of = _sheets(list(ground.hexes))
    sheets = grouped(ground.hexes.values(), lambda hex: sheet_of(hex.name))
    signs = defaultdict(list)
    for sign in (*_marches(known, ground), *_trains(known, ground), *_markers(known, ground)):
        for sheet in {sheet_of(hex) for hex in sign.hexes}:
            signs[sheet].append(sign)
    yield from (
        '<svg class="symbols" aria-hidden="true"><defs>',
        symbols.ARROW,
        *ground.tiles(),
        "</defs></svg>",
    )
    for sheet in sorted(sheets):
        yield from _sheet(ground, sheets[sheet], signs[sheet], captioned=len(sheets) > 1)


def _sheets(hexes: list[str]) -> Callable[[str], tuple[int, ...]]:
    """Which sheet a hex is on, when the map is cut into the fewest sheets of equal size."""
    cuts = []
    for numbers, most in zip(zip(*map(place, hexes), strict=True), SHEET, strict=True):
        span = max(numbers) - min(numbers) + 1
        cuts.append((min(numbers), ceil(span / ceil(span / most))))
    (left, width), (top, height) = cuts
    return lambda hex: ((place(hex).row - top) // height, (place(hex).column - left) // width)


def _sheet(ground: Ground, hexes: list[Hex], signs: list[Sign], captioned: bool) -> Iterator[str]:
    xs, ys = zip(*(ground.centre(hex.name) for hex in hexes), strict=True)
    width, height = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + DOWN + 8
    title = f"Hexes {hexes[0].name} to {hexes[-1].name}"
    yield f"<figure><figcaption>{title}</figcaption>" if captioned else "<figure>"
    yield (
        f'<svg role="img" aria-label="{title}" style="--width:{width}px" '
        f'viewBox="{min(xs) - MARGIN} {min(ys) - DOWN // 2 - 4} {width} {height}">'
    )
    yield from ground.land(hexes)
    yield from (sign.drawing for sign in signs)
    yield from ground.labels(hexes)
    yield '</svg></figure><ul class="legend">'
    legend = [
        *((owner, ground.swatch(owner)) for owner in sorted({hex.owner for hex in hexes} - {""})),
        *(
            (terrain, ground.tile(terrain, "", size=1.7))
            for terrain in sorted({hex.terrain for hex in hexes})
        ),
        *{sign.meaning: f'<g transform="scale(1.6)">{sign.sample}</g>' for sign in signs}.items(),
    ]
    for meaning, sample in legend:
        yield f'<li><svg viewBox="-31 -27 62 54" aria-hidden="true">{sample}</svg>{escape(meaning)}</li>'
    yield "</ul>"


def _line(kind: str, points: list[Point]) -> str:
    path = "L".join(f"{x} {y}" for x, y in points)
    return f'<path class="{kind}" d="M{path}"/>'


def _at(point: Point, drawing: str, right: int = 0, down: int = 0, title: str = "") -> str:
    tip = f"<title>{escape(title)}</title>" if title else ""
    return f'<g transform="translate({point[0] + right} {point[1] + down})">{tip}{drawing}</g>'


def _trains(known: Knowledge, ground: Ground) -> Iterator[Sign]:
    for force in known.campaign.forces.values():
        if len(force.train) > 1:
            points = [(x - TRAIN_ASIDE, y) for x, y in map(ground.centre, force.train)]
            across = [(-16, 0), (16, 0)]
            if force.supply == CUT:
                middles = (((a + c) // 2, (b + d) // 2) for (a, b), (c, d) in pairwise(points))
                crosses = "".join(_at(middle, symbols.CUT) for middle in middles)
                drawing, sample = _line("train broken", points) + crosses, _line("train broken", across)
                yield Sign(force.train, drawing, "Supply train, cut", sample + symbols.CUT)
            else:
                yield Sign(force.train, _line("train", points), "Supply train", _line("train", across))


def _marches(known: Knowledge, ground: Ground) -> Iterator[Sign]:
    for force in known.campaign.forces.values():
        points = [ground.centre(hex) for hex, _ in groupby(force.route)]
        if len(points) > 1:
            (x, y), (last_x, last_y) = points[-2:]
            share = 1 - ARROW_GAP / dist(*points[-2:])
            points[-1] = (round(x + (last_x - x) * share), round(y + (last_y - y) * share))
            yield Sign(
                force.route,
                _line("halo", points) + _line("march", points),
                "March",
                _line("march", [(-14, 0), (12, 0)]),
            )


def _markers(known: Knowledge, ground: Ground) -> Iterator[Sign]:
    def marker(hex: str, drawing: str, meaning: str, right: int = 0, down: int = 0, title: str = "") -> Sign:
        return Sign((hex,), _at(ground.centre(hex), drawing, right, down, title), meaning, drawing)

    for hex in ground.hexes.values():
        if hex.stronghold:
            yield marker(hex.name, symbols.STRONGHOLD, "Stronghold", -19, 1)
    armies = _armies(known)
    if known.realm:
        for entry in _on_map(known.scouting, ground):
            if entry.month == known.campaign.date.plus(-1):
                yield marker(entry.hex, symbols.SCOUTED, "Scouted last month", -16, 11)
            else:
                yield marker(entry.hex, symbols.SCOUTED_EARLIER, "Scouted earlier", -16, 11)
        for entry in _on_map(known.news, ground):
            if entry.topic == Topic.NOTICED:
                beside = 14 if entry.hex in armies else 0
                yield marker(entry.hex, symbols.NOTICED, "Large force noticed", beside, beside)
    for name, realms in armies.items():
        for number, (realm, forces) in enumerate(sorted(realms.items())):
            banner, right = ground.banners[realm], 9 * (2 * number + 1 - len(realms))
            shield = symbols.shield(banner.fill, banner.mark, len(forces))
            sign = marker(name, shield, "Force", right, title=f"{realm}: {', '.join(forces)}")
            yield sign._replace(sample=symbols.shield(banner.fill, banner.mark))
    for line in _on_map([account[0] for account in known.battles], ground):
        yield marker(line.hex, symbols.BATTLE, "Battle", 19, -8)


def _on_map(records: list[Placed], ground: Ground) -> Iterator[Placed]:
    return (record for record in records if record.hex in ground.hexes)


def _armies(known: Knowledge) -> dict[str, dict[str, list[str]]]:
    """The names of the forces that have men in the field, by hex and realm."""
    afoot = {unit.force for unit in known.campaign.units.values() if unit.status == ARMY and unit.men}
    armies: dict[str, dict[str, list[str]]] = {}
    for force in known.campaign.forces.values():
        if force.name in afoot:
            armies.setdefault(force.hex, {}).setdefault(force.realm, []).append(force.name)
    return armies
