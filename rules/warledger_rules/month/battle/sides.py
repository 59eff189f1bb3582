"""Who fights whom in a hex, and who is attacking."""

from dataclasses import dataclass, field

from warledger_rules.campaign import Unit
from warledger_rules.dice import roll
from warledger_rules.events import BattleLine, Step
from warledger_rules.month.army import Army
from warledger_rules.month.field.movement import hostile_stronghold
from warledger_rules.month.state import Month
from warledger_rules.orders import Verb
from warledger_rules.rounding import figure


@dataclass(eq=False)
class Side:
    realms: frozenset[str]
    armies: list[Army]
    attackers: list[Army] = field(default_factory=list)
    walls: float = 0
    enemies: list["Side"] = field(default_factory=list)
    came_with: int = 0
    """Its fit men, or regiments, before the first round."""
    beaten: bool = False
    tied: bool = False
    broken: bool = False
    """It has lost so much that it routs if beaten."""

    @property
    def name(self) -> str:
        return " and ".join(sorted(self.realms))

    @property
    def realm(self) -> str:
        """For a line of the account that is about the whole side."""
        return min(self.realms)

    @property
    def fighters(self) -> list[Unit]:
        return [unit for army in self.armies for unit in army.fighters]

    @property
    def men(self) -> int:
        return sum(unit.men for unit in self.fighters)

    @property
    def attacking(self) -> bool:
        return not self.walls and all(army in self.attackers for army in self.armies)

    @property
    def stands(self) -> bool:
        return bool(self.walls or self.fighters)

    @property
    def enemy_armies(self) -> list[Army]:
        return [army for side in self.enemies for army in side.armies]


@dataclass
class Battle:
    month: Month
    hex: str
    sides: list[Side]
    stumbled: bool
    """Nobody meant to attack."""
    round: int = 1
    pursuit: bool = False

    def pairs(self) -> list[tuple[Side, Side]]:
        """Each two sides that are enemies, an attacker first."""
        return [
            (one, other)
            for at, one in enumerate(self.sides)
            for other in self.sides[at + 1 :]
            if other in one.enemies
        ]

    def note(self, realm: str, step: Step, subject: str, amount: float | None, detail: str) -> None:
        month, shown = self.month, None if amount is None else round(amount, 2) + 0.0
        line = BattleLine(month.date, month.turn or 0, self.hex, realm, step, subject, shown, detail)
        month.events.battles.append(line)

    def note_total(self, side: Side, strength: float, ratings: str = "") -> None:
        role = "attacks" if side.attacking else "defends"
        shared = f", shared equally among {len(side.enemies)} enemies" * (len(side.enemies) > 1)
        detail = f"The side {role} with {ratings or f'strength {figure(strength)}'}{shared}."
        self.note(side.realm, Step.TOTAL, side.name, strength, detail)


def battle_in(month: Month, hex: str, armies: list[Army], blunders: bool) -> Battle | None:
    """With `blunders`, a force that stands idle is as surprised as the one that walks into it."""
    place, present = month.hexes[hex], {army.realm for army in armies}
    walled = _walls_count(month, hex, armies)
    if len(present) < 2 and not walled:
        return None
    sides = [
        Side(realms, _drawn_up(month, hex, realms, armies))
        for realms in month.relations.sides(present | {place.owner} if walled else present)
    ]
    if not sides:
        return None
    for side in sides:
        side.walls = place.stronghold if walled and place.owner in side.realms else 0
        hostile = set().union(*(month.relations.enemies[realm] for realm in side.realms))
        side.enemies = [other for other in sides if other.realms & hostile]
    fighting = [army for side in sides for army in side.armies]
    stumbled = blunders and any(a.charging for a in fighting) and not any(a.engaging for a in fighting)
    _cast_roles(sides, stumbled)
    # The order of the sides decides whose die is whose, so names come into it last.
    sides.sort(
        key=lambda side: (not side.attacking, sorted(army.came_from for army in side.armies), side.name)
    )
    return Battle(month, hex, sides, stumbled)


def _drawn_up(month: Month, hex: str, realms: frozenset[str], armies: list[Army]) -> list[Army]:
    """Between equals, the first in line bears the loss. So allies draw lots for their places."""
    line = [army for army in armies if army.realm in realms]
    if len(realms) > 1:
        lots = {realm: roll(month.book.seed, month.dice_key(hex, realm), sides=10**6) for realm in realms}
        line.sort(key=lambda army: lots[army.realm])
    return line


def _walls_count(month: Month, hex: str, armies: list[Army]) -> bool:
    """A stronghold fights if it is attacked or shelters troops. Otherwise an enemy can march past it."""
    besiegers = [army for army in armies if hostile_stronghold(month, army.realm, hex)]
    if not besiegers:
        return False
    friends = [army for army in armies if month.relations.are_friends(month.hexes[hex].owner, army.realm)]
    coming = any(army.charging for army in besiegers)
    return any(army.engaging for army in besiegers) or any(coming or not army.charging for army in friends)


def _cast_roles(sides: list[Side], stumbled: bool) -> None:
    """Whoever comes attacks, unless it comes to help defenders. In a blunder only the prepared defend."""
    anyone_came = any(army.charging for side in sides for army in side.armies)
    for side in sides:
        if anyone_came and not stumbled:
            defending = any(not army.charging for army in side.armies)
        else:
            defending = any(army.order.verb is Verb.DEFEND or army.routed_at for army in side.armies)
        side.attackers = [army for army in side.armies if army.engaging or not (defending or side.walls)]
    if not any(side.attackers for side in sides):
        for side in sides:
            side.attackers = [] if side.walls else list(side.armies)
