"""Finding ways across the map. Between equally good ways, the lower hex id wins."""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush

from warledger_rules.campaign import Campaign
from warledger_rules.hexes import around, place, steps

Test = Callable[[str], bool]

FARTHEST_HOME = 40
"""Hexes. Troops farther than this from their own land have no home to make for."""


class Atlas:
    def __init__(self, campaign: Campaign) -> None:
        self.hexes, self.book = campaign.hexes, campaign.book
        self._land = {name for name, terrain in campaign.book.terrains.items() if terrain.land}
        self._landed = {hex.owner for hex in self.hexes.values()}
        self._homes: dict[tuple[str, str], str] = {}
        self._place = cache(place)
        self.neighbours = cache(self._neighbours)

    def is_land(self, hex: str) -> bool:
        return self.hexes[hex].terrain in self._land

    def deep_water(self, hex: str) -> str:
        """Why no troops can march there, if they cannot."""
        return "" if self.is_land(hex) else self.no_entry(hex)

    def no_entry(self, hex: str) -> str:
        return f"{hex} is {self.hexes[hex].terrain}, where it cannot go."

    def is_home(self, realm: str, hex: str) -> bool:
        return self.hexes[hex].owner == realm and not self.hexes[hex].rival

    def _neighbours(self, hex: str) -> list[str]:
        return [each for each in around(hex, self.book.rules.even_columns_high) if each in self.hexes]

    def distance(self, start: str, end: str) -> int:
        return steps(self._place(start), self._place(end), self.book.rules)

    def way(self, start: str, goal: str, passable: Test) -> list[str] | None:
        """The hexes after `start` on a shortest way to the goal."""
        before, cost = {start: ""}, {start: 0}
        queue = [(0, 0, start)]
        while queue:
            _, _, hex = heappop(queue)
            if hex == goal:
                return _traced(before, hex)[1:]
            for near in self.neighbours(hex):
                if (near not in cost or cost[hex] + 1 < cost[near]) and passable(near):
                    before[near], cost[near], left = hex, cost[hex] + 1, self.distance(near, goal)
                    heappush(queue, (cost[near] + left, left, near))
        return None

    def way_to_nearest(self, start: str, wanted: Test, passable: Test, reach: float) -> list[str] | None:
        """From `start` to the nearest wanted hex, both included, in at most `reach` steps."""
        before, ring = {start: ""}, [start]
        while ring and reach >= 0:
            if found := [hex for hex in ring if wanted(hex)]:
                return _traced(before, min(found))
            ring, inner, reach = [], ring, reach - 1
            for hex in inner:
                for near in self.neighbours(hex):
                    if near not in before and passable(near):
                        before[near] = hex
                        ring.append(near)
        return None

    def nearest_home(self, realm: str, hex: str) -> str:
        """As the crow flies. A realm without land has none."""
        if realm not in self._landed:
            return ""
        if (realm, hex) not in self._homes:
            way = self.way_to_nearest(hex, lambda each: self.is_home(realm, each), bool, reach=FARTHEST_HOME)
            self._homes[realm, hex] = way[-1] if way else ""
        return self._homes[realm, hex]


def _traced(before: dict[str, str], end: str) -> list[str]:
    way = [end]
    while before[way[-1]]:
        way.append(before[way[-1]])
    return way[::-1]
