"""The map: its terrain, and who holds each hex."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import sqrt
from random import Random

from warledger_rules.campaign import Campaign, Hex
from warledger_rules.hexes import around, hex_id, place

SEA = "Sea"
FEATURE_SIZE = 4
"""Hexes across a typical wood or range of hills."""
SEA_LEVEL, HILL_LEVEL, MOUNTAIN_LEVEL = 0.2, 0.68, 0.8


def neighbours(hex: Hex, hexes: dict[str, Hex]) -> Iterator[Hex]:
    """The land hexes that touch this one."""
    for name in around(hex.name, False):
        if (other := hexes.get(name)) and other.terrain != SEA:
            yield other


def terrain(columns: int, rows: int, realms: int, chance: Random) -> dict[str, Hex]:
    """A map whose land is all in one piece, with room on it for every realm."""
    height, wetness = _noise(columns, rows, chance), _noise(columns, rows, chance)
    digits = 2 if max(columns, rows) < 100 else 3
    hexes = {}
    for column in range(1, columns + 1):
        for row in range(1, rows + 1):
            name = hex_id(column, row, digits)
            hexes[name] = Hex(name, _ground(height(column, row), wetness(column, row)))
    mainland = _mainland(hexes)
    has_room = len(mainland) >= max(realms, len(hexes) * 0.7)
    for hex in hexes.values():
        if has_room and hex.name not in mainland:
            hex.terrain = SEA
        elif hex.terrain == SEA:
            hex.terrain = "Plains"
    for hex in [hex for hex in hexes.values() if hex.terrain == SEA]:
        for shore in neighbours(hex, hexes):
            shore.terrain = "Coast"
    return hexes


def _noise(columns: int, rows: int, chance: Random) -> Callable[[int, int], float]:
    """A value from 0 to 1 that changes gently from hex to hex."""
    posts = [
        [chance.random() for _ in range(rows // FEATURE_SIZE + 2)] for _ in range(columns // FEATURE_SIZE + 2)
    ]

    def at(column: int, row: int) -> float:
        (x, across), (y, down) = divmod(column, FEATURE_SIZE), divmod(row, FEATURE_SIZE)
        left, right = (
            posts[side][y] * (FEATURE_SIZE - down) + posts[side][y + 1] * down for side in (x, x + 1)
        )
        return (left * (FEATURE_SIZE - across) + right * across) / FEATURE_SIZE**2

    return at


def _ground(height: float, wetness: float) -> str:
    if height < SEA_LEVEL:
        return SEA
    if height > HILL_LEVEL:
        return "Mountain" if height > MOUNTAIN_LEVEL else "Hills"
    if wetness > 0.62:
        return "Swamp" if height < 0.32 else "Forest"
    return "Desert" if wetness < 0.15 else "Plains"


def _mainland(hexes: dict[str, Hex]) -> set[str]:
    seen: set[str] = set()
    largest: list[Hex] = []
    for start in hexes.values():
        if start.terrain != SEA and start.name not in seen:
            seen.add(start.name)
            piece = [start]
            for hex in piece:
                for other in neighbours(hex, hexes):
                    if other.name not in seen:
                        seen.add(other.name)
                        piece.append(other)
            largest = max(largest, piece, key=len)
    return {hex.name for hex in largest}


def divide(campaign: Campaign, chance: Random) -> dict[str, list[Hex]]:
    """Grows every realm outwards until the land is shared. Each realm's list begins with its capital."""
    domains: dict[str, list[Hex]] = {name: [] for name in campaign.realms}
    capitals = _capitals([hex for hex in campaign.hexes.values() if hex.terrain != SEA], len(domains))
    edge = sorted((0.0, hex.name, realm) for hex, realm in zip(capitals, domains, strict=True))
    while edge:
        reach, name, realm = heappop(edge)
        hex = campaign.hexes[name]
        if not hex.owner:
            hex.owner = realm
            domains[realm].append(hex)
            for other in neighbours(hex, campaign.hexes):
                if not other.owner:
                    heappush(edge, (reach + 1 + chance.random(), other.name, realm))
    return domains


def _capitals(land: list[Hex], realms: int) -> list[Hex]:
    """The middles of plots of equal size, cut from upright strips of the map."""
    spots = [place(hex.name) for hex in land]
    shape = max(spot.column for spot in spots) / max(spot.row for spot in spots)
    strips = min(realms, max(1, round(sqrt(realms * shape))))
    capitals = []
    for strip in range(strips):
        first, last = realms * strip // strips, realms * (strip + 1) // strips
        by_row = sorted(land[len(land) * first // realms : len(land) * last // realms], key=_row)
        plots = last - first
        for plot in range(plots):
            capitals.append(_middle(by_row[len(by_row) * plot // plots : len(by_row) * (plot + 1) // plots]))
    return capitals


def _row(hex: Hex) -> int:
    return place(hex.name).row


def _middle(plot: list[Hex]) -> Hex:
    column = sum(place(hex.name).column for hex in plot) / len(plot)
    row = sum(map(_row, plot)) / len(plot)
    return min(plot, key=lambda hex: abs(place(hex.name).column - column) + abs(_row(hex) - row))
