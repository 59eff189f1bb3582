"""Leaving a lost battle: a step back in good order, or a rout."""

from collections import defaultdict

from warledger_rules.campaign import ARMY
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.movement import may_enter
from warledger_rules.month.field.restructuring import new_army, transfer
from warledger_rules.month.state import Month
from warledger_rules.orders import TURNS
from warledger_rules.rounding import round_down

Standing = dict[str, list[Army]]
"""Where everybody stood before anyone left, so that no flight depends on which came first."""


def fall_back(month: Month, army: Army, standing: Standing) -> bool:
    """One hex, to where it came from if it can. With no way out it stays, and must fight again."""
    ways = _ways_out(month, army, army.hex, standing)
    _turn_back(month, army)
    if ways:
        army.step(army.came_from if army.came_from in ways else ways[0])
    army.displaced = True
    return bool(ways)


def rout(month: Month, army: Army, standing: Standing) -> None:
    """Faster troops leave the slower behind."""
    by_speed = defaultdict(list)
    for unit in army.fighters:
        by_speed[month.playbook.speed(month, unit)].append(unit)
    field, parts = army.hex, [army]
    for speed in sorted(by_speed)[1:]:
        parts.append(new_army(month, army, f"{army.name} fugitives"))
        parts[-1].fled_from = army
        transfer(by_speed[speed], army, parts[-1])
    for part in parts:
        part.routed_at = field
        _turn_back(month, part)
        _run(month, part, standing, Topic.ROUT if part is army else Topic.UNITS)


def keep_running(month: Month) -> None:
    routing = [
        army for army in month.armies.values() if army.routed_at and army.present and not army.displaced
    ]
    standing = month.by_hex() if routing else {}
    for army in routing:
        _run(month, army, standing, Topic.UNITS)


def regroup(month: Month) -> None:
    """The parts of a routed force are one again if they stop running in the same hex."""
    for part in month.armies.values():
        if (army := part.fled_from) and army.hex == part.hex and army.present and part.present:
            running = (army.routed_at or part.routed_at) and month.turn != TURNS[-1]
            if not running:
                transfer([unit for unit in part.units if not unit.closed], part, army)
                month.tell(army.realm, Topic.UNITS, f"{part.name} rejoined {army.name}.", army.hex)


def surrender(month: Month, army: Army, item: str) -> None:
    for unit in army.units:
        if unit.status == ARMY:
            month.remove(unit, item)
    army.force.subsistence = army.force.resource = 0


def _turn_back(month: Month, army: Army) -> None:
    army.turned_back = True
    month.met.add((army.realm, army.hex))


def _run(month: Month, army: Army, standing: Standing, topic: Topic) -> None:
    """A rout is news once. The rest of the flight is told under another topic."""
    start, army.displaced = army.hex, True
    began_at_home = month.atlas.is_home(army.realm, start)
    for _ in range(max(1, round_down(month.speed(army) * month.rules.rout_speed))):
        ways = _ways_out(month, army, army.routed_at, standing)
        if not ways:
            break
        army.step(ways[0])
        if month.atlas.is_home(army.realm, army.hex) and not began_at_home:
            break
    if army.hex == start and (
        start == army.routed_at or month.enemies_among(army.realm, standing.get(start, ()))
    ):
        month.tell(army.realm, topic, f"{army.name} had no way out of {start}, and surrendered.", start)
        surrender(month, army, "Surrendered")
    elif month.atlas.is_home(army.realm, army.hex):
        month.tell(army.realm, topic, f"{army.name} fled to {army.hex}, and rallied at home.", army.hex)
        army.routed_at = ""
    elif army.hex != start:
        month.tell(army.realm, topic, f"{army.name} fled to {army.hex}, and is still running.", army.hex)


def _ways_out(month: Month, army: Army, field: str, standing: Standing) -> list[str]:
    """The free hexes that lead away from the field: not the enemy's way in, then the nearest to home."""
    atlas = month.atlas
    home = atlas.nearest_home(army.realm, army.hex) or army.hex
    enemy_roads = {enemy.came_from for enemy in month.enemies_among(army.realm, standing.get(field, ()))}
    free = [
        hex
        for hex in atlas.neighbours(army.hex)
        if atlas.distance(hex, field) > atlas.distance(army.hex, field)
        if may_enter(month, army, hex) and not month.enemies_among(army.realm, standing.get(hex, ()))
    ]
    return sorted(
        free, key=lambda h: (h in enemy_roads, not atlas.is_home(army.realm, h), atlas.distance(h, home))
    )
