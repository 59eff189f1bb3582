"""What a force can be told to do in a turn, and a unit in a month."""

from dataclasses import dataclass
from enum import StrEnum

from warledger_rules.house import LEVELS, MAPS, PRINCES, RATINGS, Game

TURNS = range(1, 6)


class Verb(StrEnum):
    MOVE = "Move"
    MARCH = "March"
    ENGAGE = "Engage"
    DEFEND = "Defend"
    HOLD = "Hold"
    SCOUT = "Scout"
    RETREAT = "Retreat"
    SPLIT = "Split"
    JOIN = "Join"
    RALLY = "Rally"
    MUSTER = "Muster"
    PROVISION = "Provision"
    PLUNDER = "Plunder"
    COMMANDEER = "Commandeer"
    CONQUER = "Conquer"

    DISBAND = "Disband"
    STAND_DOWN = "Stand down"
    MERGE = "Merge"
    CONVERT = "Convert"
    EAT_HORSES = "Eat horses"
    REMOUNT = "Remount"
    UPGRADE = "Upgrade"
    PROMOTE = "Promote"


@dataclass(frozen=True, slots=True)
class Order:
    verb: Verb
    target: str = ""
    """A hex, force, unit, troop type, skill or upgrade, as the verb requires."""
    units: tuple[str, ...] = ()
    """Who leaves in a Split."""

    def __str__(self) -> str:
        if self.verb is Verb.SPLIT:
            return f"Split {', '.join(self.units)}" + (f" to {self.target}" if self.target else "")
        return f"{self.verb} {self.target}".strip()


HOLD = Order(Verb.HOLD)


@dataclass(frozen=True)
class Usage:
    """How an order is written. Square brackets mark what may be left out."""

    takes: str
    games: frozenset[Game]
    meaning: str


FORCE_ORDERS = {
    Verb.MOVE: Usage("hex", MAPS, "Go to a hex within one turn's reach. Slow troops need the order twice."),
    Verb.MARCH: Usage("hex", MAPS, "Go one turn's distance towards a hex, however far away."),
    Verb.ENGAGE: Usage("hex", MAPS, "Attack the next hex, or a stronghold in this one."),
    Verb.DEFEND: Usage("", MAPS, "Stand ready for an attack."),
    Verb.HOLD: Usage("", MAPS, "Do nothing, in spite of a standing order."),
    Verb.SCOUT: Usage("hex", MAPS, "Learn who is in the next hex."),
    Verb.RETREAT: Usage("[hex]", MAPS, "Move homeward, or to that hex, leaving an enemy that is no faster."),
    Verb.SPLIT: Usage("units [to force]", MAPS, "Send those units to another force, or a new one."),
    Verb.JOIN: Usage("force", MAPS, "Hand every unit to that force in the same hex."),
    Verb.RALLY: Usage("[force]", RATINGS, "Take in the realm's routing forces nearby, or that one."),
    Verb.MUSTER: Usage("", RATINGS, "Call up the force's reserves, in one of the realm's own hexes."),
    Verb.PROVISION: Usage("", RATINGS, "At home, fill the baggage for a month from the realm's stocks."),
    Verb.PLUNDER: Usage("", MAPS, "Loot this hex."),
    Verb.COMMANDEER: Usage("", RATINGS, "Take the force's monthly needs from this hex."),
    Verb.CONQUER: Usage("", MAPS, "Claim this hex for the realm."),
}

UNIT_ORDERS = {
    Verb.DISBAND: Usage("", frozenset(Game), "Send the unit home for good."),
    Verb.STAND_DOWN: Usage("", RATINGS, "At home, become an unpaid reserve."),
    Verb.MERGE: Usage("unit", LEVELS | RATINGS, "Put the men into that unit."),
    Verb.CONVERT: Usage("type or skill", LEVELS, "Take up a troop type or a skill at once, and lose levels."),
    Verb.EAT_HORSES: Usage("", RATINGS, "Turn the mounts into Subsistence, and go on foot."),
    Verb.REMOUNT: Usage("", RATINGS, "Spend Resource to replace eaten horses."),
    Verb.UPGRADE: Usage("upgrades", PRINCES, "Buy or train upgrades as the next season opens."),
    Verb.PROMOTE: Usage("", PRINCES, "Spend experience on a better base type as the next season opens."),
}
