"""A campaign between two months. One model serves every game; a game leaves what it does not use alone.

Records name each other by exact name, and a blank name is none. No record is ever removed: a unit that is
lost keeps its row, and so do the GM's notes beside it.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from warledger_rules.dates import Date
from warledger_rules.house import DICE, LEVELS, MAPS, PRINCES, RATINGS, Game
from warledger_rules.orders import Order
from warledger_rules.rulebook import Rulebook

ARMY, PATROL, RESERVE, LOST, DISBANDED = STATUSES = ("Army", "Patrol", "Reserve", "Lost", "Disbanded")
HOME, SUPPLIED, CUT, OUT_OF_REACH = SUPPLY_STATES = ("Home", "Supplied", "Cut", "Out of reach")
LEVY, OUTSIDE = "Levy", "Outside"
PAID, ARRIVED, REFUSED = RECRUITING_STATES = ("Paid", "Arrived", "Refused")


@dataclass(slots=True)
class Realm:
    name: str
    gold: float = 0
    subsistence: float = 0
    resource: float = 0
    ministry: int | None = None
    enemies: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    population: int = 0
    income: float = 0
    levies: int = 0
    veterans: int = 0
    engineers: int = 0
    sailors: int = 0
    liege: str = ""
    tribute: float = 0


@dataclass(slots=True)
class Unit:
    name: str
    realm: str = ""
    force: str = ""
    type: str = ""
    men: int = 1
    """Fit men. A regiment in Princes counts as one."""
    level: float = 0
    status: str = ARMY
    activity: str = ""
    order: Order | None = None
    skills: tuple[str, ...] = ()
    """Beyond those of its type."""
    studying: str = ""
    months_studied: int = 0
    contract: str = ""
    price: float | None = None
    sortie_price: float | None = None
    sorties: int = 0
    losses: int = 0
    wounded: int = 0
    hungry_months: int = 0
    demoralised: bool = False
    remounts_as: str = ""
    xp: int = 0
    xp_due: int = 0
    has_fought: bool = False
    upgrading_to: str = ""
    unpaid: bool = False
    kept_in_autumn: bool = False

    @property
    def closed(self) -> bool:
        """Whether the row is only a memory, whose names need no longer exist."""
        return self.status in (LOST, DISBANDED)

    @property
    def in_arms(self) -> bool:
        return self.status in (ARMY, PATROL) and self.men > 0


@dataclass(slots=True)
class Force:
    name: str
    realm: str = ""
    hex: str = ""
    standing_order: Order | None = None
    pursue: bool = False
    tactic: str = ""
    stakes: float = 0
    led_by: str = ""
    subsistence: float = 0
    resource: float = 0
    typed_train: tuple[str, ...] = ()
    supply: str = ""
    train: tuple[str, ...] = ()
    """From the last owned hex to the force's own."""
    route: tuple[str, ...] = ()
    """Last month's march, from its first hex to its last."""
    heading: str = ""
    banked: float = 0
    """The part of a step towards `heading` that is already made."""
    dug_in: int = 0
    mustering: int = 0


@dataclass(slots=True)
class Hex:
    name: str
    """Its id."""
    terrain: str = ""
    owner: str = ""
    families: int = 0
    label: str = ""
    farm_share: float | None = None
    food: float | None = None
    stronghold: float = 0
    parcels: int = 0
    town_tax: float = 0
    trade_tax: float = 0
    loot: float = 0
    breached: bool = False
    rival: str = ""
    months_held: int = 0
    plundered: int = 0
    commandeered: int = 0
    unsettled: int = 0
    battles: int = 0
    """Fought here last month."""


@dataclass(slots=True)
class Orders:
    name: str
    """The force's."""
    turn_1: Order | None = None
    turn_2: Order | None = None
    turn_3: Order | None = None
    turn_4: Order | None = None
    turn_5: Order | None = None

    @property
    def turns(self) -> tuple[Order | None, ...]:
        return (self.turn_1, self.turn_2, self.turn_3, self.turn_4, self.turn_5)

    @property
    def closed(self) -> bool:
        return not any(self.turns)


@dataclass(slots=True)
class Recruitment:
    unit: str
    realm: str = ""
    type: str = ""
    men: int = 1
    source: str = LEVY
    force: str = ""
    patrol: bool = False
    pay_with: str = "Gold"
    level: float | None = None
    skills: tuple[str, ...] = ()
    kit: float | None = None
    discount: float = 0
    price: float | None = None
    sortie_price: float | None = None
    arrives: Date | None = None
    state: str = ""
    result: str = ""

    @property
    def closed(self) -> bool:
        return self.state in (ARRIVED, REFUSED)


@dataclass(slots=True)
class Override:
    what: str
    target: str = ""
    value: float | None = None
    reason: str = ""
    turn: int | None = None
    month: Date | None = None
    result: str = ""

    @property
    def closed(self) -> bool:
        return bool(self.result)


@dataclass(frozen=True)
class Ruling:
    """A kind of override: what it names, the range of its value if it has one, and what it does."""

    target: str
    games: frozenset[Game]
    meaning: str
    within: tuple[float, float] | None = None
    whole: bool = False


_ALL, _ANY = frozenset(Game), (-1e9, 1e9)
RULINGS = {
    "Gold": Ruling("realm", _ALL, "Give the realm that much, or take it with a minus.", _ANY),
    "Subsistence": Ruling("realm", RATINGS, "The same for its Subsistence.", _ANY),
    "Resource": Ruling("realm", RATINGS, "The same for its Resource.", _ANY),
    "Men": Ruling("unit", LEVELS | RATINGS, "Add men to the unit, or kill them with a minus.", _ANY, True),
    "Destroy": Ruling("unit", _ALL, "The unit is lost."),
    "Level": Ruling("unit", LEVELS, "Add to the unit's level.", (-20, 20)),
    "XP": Ruling("unit", PRINCES, "Add to the regiment's experience.", _ANY, True),
    "Die": Ruling("force", DICE, "Its side's battle die shows this.", (1, 6), True),
    "Strength": Ruling("force", MAPS, "Add to its strength in battle.", _ANY),
    "Advantage": Ruling("force", RATINGS, "It fights at advantage, whatever else holds."),
    "Disadvantage": Ruling("force", RATINGS, "It fights at disadvantage, whatever else holds."),
    "Falls first": Ruling("unit", MAPS, "It takes its side's losses before any other."),
    "Tactic die": Ruling("force", PRINCES, "Its die for a tactic or an escape shows this.", (1, 6), True),
    "Tactic bonus": Ruling("force", PRINCES, "Add to its tactics roll.", (-20, 20), True),
    "Event die": Ruling("realm", PRINCES, "Its event die shows this.", (1, 6), True),
    "Event bonus": Ruling("realm", PRINCES, "Roll an event for it, adding this.", (-20, 20), True),
    "Plunder dice": Ruling("hex", RATINGS, "Plunder there drives off this % of families.", (0, 100), True),
    "Bandits": Ruling("hex", RATINGS, "Bandits raid it."),
    "No bandits": Ruling("realm", RATINGS, "No bandits come by chance."),
}


@dataclass
class Campaign:
    book: Rulebook
    date: Date
    realms: dict[str, Realm] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    forces: dict[str, Force] = field(default_factory=dict)
    hexes: dict[str, Hex] = field(default_factory=dict)
    orders: dict[str, Orders] = field(default_factory=dict)
    recruiting: list[Recruitment] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)

    def copy(self) -> "Campaign":
        """A copy with its named records in order of name, so that no rule can depend on the order of rows."""
        return Campaign(
            self.book,
            self.date,
            _by_name(self.realms),
            _by_name(self.units),
            _by_name(self.forces),
            _by_name(self.hexes),
            _by_name(self.orders),
            _copies(self.recruiting),
            _copies(self.overrides),
        )


def _by_name(records: dict[str, Any]) -> dict[str, Any]:
    return {record.name: record for record in _copies([records[name] for name in sorted(records)])}


def _copies(records: list[Any]) -> list[Any]:
    if not records:
        return []
    kind = type(records[0])
    values = attrgetter(*(each.name for each in fields(kind)))
    return [kind(*values(record)) for record in records]
