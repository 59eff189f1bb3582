"""Simultaneous movement. Steps are spread over the turn, so riders take their first before foot take any."""

from collections import defaultdict
from dataclasses import dataclass

from warledger_rules.dice import roll
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.turns import MOVING, attempt, refuse, require_troops
from warledger_rules.month.state import Month, Refusal
from warledger_rules.orders import Verb
from warledger_rules.rounding import exact, round_down, round_up


@dataclass(slots=True, eq=False)
class Journey:
    army: Army
    speed: float
    way: list[str]
    """The hexes still ahead."""
    moments: list[float]
    """When in the turn it takes each step that it has time for."""
    spare: float
    """The part of a further step that it then has made."""
    stopped: bool = False


def move(month: Month) -> None:
    journeys = []
    for army in (army for verb in MOVING for army in month.ordered[verb] if army.order.verb is verb):
        with attempt(month, army):
            journeys += _plan(month, army)
    standing = month.by_hex()
    for moment in sorted({moment for journey in journeys for moment in journey.moments}):
        due = [journey for journey in journeys if journey.moments[:1] == [moment]]
        _step_together(month, due, standing)
    for journey in journeys:
        _arrive(month, journey, standing[journey.army.hex])


def may_enter(month: Month, army: Army, hex: str) -> bool:
    return not month.playbook.obstacle(month, army.fighters, hex)


def hostile_stronghold(month: Month, realm: str, hex: str) -> bool:
    place = month.hexes[hex]
    return place.stronghold > 0 and not place.breached and month.relations.at_war(realm, place.owner)


def _plan(month: Month, army: Army) -> list[Journey]:
    force, order = army.force, army.order
    require_troops(army)
    speed, goal = month.speed(army), order.target or month.atlas.nearest_home(army.realm, army.hex)
    if order.verb is Verb.ENGAGE and goal == army.hex:
        enemies = month.enemies_among(army.realm, month.last_seen.get(goal, ()))
        if not (enemies or hostile_stronghold(month, army.realm, goal) or month.rehearsal):
            raise Refusal("it is in that hex already, and no enemy is.")
        return [Journey(army, speed, [], [], 0)]
    if order.verb is Verb.RETREAT and goal in ("", army.hex):
        raise Refusal("it is at home or has none, so the order must name a hex to retreat to.")
    if goal == army.hex:
        return []
    way = _way(month, army, goal, speed)
    made = speed + (force.banked if force.heading == way[0] else 0)
    steps = round_down(made)
    moments = [exact(step / steps) for step in range(1, min(steps, len(way)) + 1)]
    return [Journey(army, speed, way, moments, exact(made - steps))]


def _way(month: Month, army: Army, goal: str, speed: float) -> list[str]:
    verb, units = army.order.verb, army.fighters
    far = verb is Verb.MARCH or not army.order.target
    reach = 1 if verb is Verb.ENGAGE else round_up(speed)
    if not far and (distance := month.atlas.distance(army.hex, goal)) > reach:
        advice = (
            "it can engage only a hex next to it"
            if verb is Verb.ENGAGE
            else f"it moves no more than {reach} in a turn. March goes any distance, a turn at a time"
        )
        raise Refusal(f"{goal} is {distance} hexes from {army.hex}, and {advice}.")

    by_terrain: dict[str, bool] = {}

    def passable(hex: str) -> bool:
        if (terrain := month.hexes[hex].terrain) not in by_terrain:
            by_terrain[terrain] = not month.playbook.obstacle(month, units, hex)
        return by_terrain[terrain]

    if army.order.target and not passable(goal):
        raise Refusal(month.playbook.obstacle(month, units, goal))
    known_goal, known_way = army.march
    if known_goal == goal and army.hex in known_way:
        ahead = known_way[known_way.index(army.hex) + 1 :]
        if far and all(map(passable, ahead[:reach])) and ahead:
            return ahead
    way = month.atlas.way(army.hex, goal, passable)
    if way is None or (len(way) > reach and not far):
        raise Refusal(
            f"no way that it can take leads from {army.hex} to {goal}{'' if far else ' in one turn'}."
        )
    army.march = (goal, [army.hex, *way])
    return way


def _step_together(month: Month, due: list[Journey], standing: dict[str, list[Army]]) -> None:
    entering = defaultdict(list)
    free = [journey for journey in due if not _pinned(month, journey, standing[journey.army.hex])]
    for journey in free:
        entering[journey.way[0]].append(journey)
    going = [journey for journey in free if not _caught(month, journey, entering)]
    for journey in set(due) - set(going):
        journey.moments.clear()
        journey.stopped = True
    for journey in going:
        army = journey.army
        standing[army.hex].remove(army)
        army.step(journey.way.pop(0))
        standing.setdefault(army.hex, []).append(army)
        del journey.moments[0]
        army.charging = True
        army.marched |= army.order.verb is not Verb.ENGAGE


def _pinned(month: Month, journey: Journey, here: list[Army]) -> bool:
    """Contact stops a move. Only a Retreat breaks it, and only from an enemy that is no faster."""
    army = journey.army
    enemies = month.enemies_among(army.realm, here)
    if army.order.verb is Verb.RETREAT and not army.charging:
        return any(month.speed(enemy) > journey.speed for enemy in enemies)
    return bool(enemies)


def _caught(month: Month, journey: Journey, entering: dict[str, list[Journey]]) -> bool:
    """Enemies who would swap hexes meet in the slower side's. A side is as quick as its quickest force."""
    army, ahead = journey.army, journey.way[0]
    enemies = [other for other in entering.get(army.hex, ()) if _at_war(month, journey, other)]
    if army.order.verb is Verb.RETREAT and any(other.speed > journey.speed for other in enemies):
        return True
    oncoming = [other for other in enemies if other.army.hex == ahead]
    if not oncoming:
        return False
    alongside = [other for other in entering[ahead] if other.army.hex == army.hex]
    ours = max(each.speed for each in alongside if any(_at_war(month, each, other) for other in oncoming))
    if ours != (theirs := max(other.speed for other in oncoming)):
        return ours < theirs
    pair = sorted((army.hex, ahead))
    return pair[roll(month.book.seed, month.dice_key("meeting", *pair), sides=2) - 1] == army.hex


def _at_war(month: Month, one: Journey, other: Journey) -> bool:
    return bool(month.enemies_among(one.army.realm, [other.army]))


def _arrive(month: Month, journey: Journey, here: list[Army]) -> None:
    army, force = journey.army, journey.army.force
    enemies = month.enemies_among(army.realm, here)
    if journey.stopped and not army.charging:
        army.charging = any(enemy.came_from == journey.way[0] for enemy in enemies)
        if not army.charging:
            refuse(month, army, f"an enemy holds it in {army.hex}." if enemies else "an enemy bars the way.")
    elif journey.way and journey.spare and not (enemies or journey.stopped):
        force.heading, force.banked = journey.way[0], journey.spare
    if army.order.verb is Verb.ENGAGE and (army.charging or not journey.way):
        _engage(month, army, enemies)


def _engage(month: Month, army: Army, enemies: list[Army]) -> None:
    army.engaging = army.charging = True
    walls = hostile_stronghold(month, army.realm, army.hex)
    if walls or any(not enemy.routed_at for enemy in enemies):
        army.engagements += 1
    if month.rehearsal:
        month.hexes[army.hex].breached = True
    elif not (walls or enemies):
        army.struck_air = True
        month.tell(army.realm, Topic.BATTLE, f"{army.name} attacked {army.hex} and found no enemy.", army.hex)
