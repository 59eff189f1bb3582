"""A month in play: the campaign as it stands, what has happened so far, and the ways to add to that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from warledger_rules.campaign import ARMY, CUT, LOST, OUT_OF_REACH, Campaign, Recruitment, Unit
from warledger_rules.events import Entry, Events, Topic
from warledger_rules.month.army import Army
from warledger_rules.month.atlas import Atlas
from warledger_rules.month.relations import Relations
from warledger_rules.month.rulings import Rulings
from warledger_rules.names import fold
from warledger_rules.orders import Verb
from warledger_rules.prices import MEN
from warledger_rules.rounding import exact, figure
from warledger_rules.troops import Troop

Phase = Callable[["Month"], None]


class Refusal(Exception):
    """An order cannot be carried out. It is raised before the order has changed anything."""


class Failure(NamedTuple):
    record: object
    field: str
    cause: str


@dataclass(frozen=True)
class Playbook:
    """What makes a game: its phases, and its answers to the questions that shared phases ask."""

    opening: tuple[Phase, ...]
    """The phases that carry out orders."""
    closing: tuple[Phase, ...]
    speed: Callable[["Month", Unit], float] = lambda month, unit: month.troop(unit).speed
    obstacle: Callable[["Month", list[Unit], str], str] = lambda month, units, hex: month.atlas.deep_water(
        hex
    )
    """Why those units cannot be in that hex, if they cannot."""
    price: Callable[["Month", Troop, Recruitment], float] = lambda month, troop, order: 0
    musters: bool = False
    """New units wait as reserves, and families limit the men in arms."""
    has_levels: bool = False

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.opening + self.closing


@dataclass
class Month:
    campaign: Campaign
    playbook: Playbook
    rehearsal: bool = False
    """Armies pass through each other, so that only orders that are wrong in themselves fail."""
    events: Events = field(default_factory=Events)
    failures: list[Failure] = field(default_factory=list)
    turn: int | None = None
    armies: dict[str, Army] = field(default_factory=dict)
    ordered: Mapping[Verb, list[Army]] = field(default_factory=dict)
    """Who does what in this turn."""
    sacked: dict[str, Verb] = field(default_factory=dict)
    claims: dict[str, str] = field(default_factory=dict)
    """The realm that has given a Conquer order in each hex."""
    unheld: set[str] = field(default_factory=set)
    """Contested hexes that nobody holds."""
    shaken: set[str] = field(default_factory=set)
    """Units that have had cause to lose heart this month."""
    called_up: Counter[str] = field(default_factory=Counter)
    """For each realm, the recruits who will be in arms when they arrive."""
    awaited: dict[str, Unit] = field(default_factory=dict)
    """The units that paid recruits will join or found, by their folded names."""
    starving: set[str] = field(default_factory=set)
    last_seen: dict[str, list[Army]] = field(default_factory=dict)
    """Where the armies stood before this turn's moves."""
    sightings: dict[tuple[str, str], int] = field(default_factory=dict)
    """For a realm and a hex, the last turn in which it noticed a large force there."""
    met: set[tuple[str, str]] = field(default_factory=set)
    """A realm, and a hex in which it has scouted an enemy or been turned back by one."""
    totals: dict[tuple[str, str, str], float] = field(default_factory=lambda: defaultdict(float))

    def __post_init__(self) -> None:
        campaign = self.campaign
        self.book, self.rules, self.date = campaign.book, campaign.book.rules, campaign.date
        self.realms, self.hexes, self._troops = campaign.realms, campaign.hexes, dict(campaign.book.troops)
        self.atlas: Atlas = Atlas(campaign)
        self.relations = Relations(campaign.realms)
        self.rulings = Rulings(campaign)
        self.wounded_before = {unit.name: unit.wounded for unit in campaign.units.values() if unit.wounded}
        self.force_names = {fold(name): name for name in (*campaign.orders, *campaign.forces)}
        """By their folded form. A force that is yet to be made is spelt as in its row of orders."""
        self.rosters = self.units_by_realm()
        """Each realm's units, those lost this month among them, for rules that ask again and again."""

    @cached_property
    def unit_names(self) -> dict[str, str]:
        """By their folded form."""
        return {fold(name): name for name in self.campaign.units}

    def enlist(self, unit: Unit) -> None:
        if self.campaign.units.get(unit.name) is not unit:
            self.rosters[unit.realm].append(unit)
        self.campaign.units[unit.name] = unit
        self.unit_names[fold(unit.name)] = unit.name

    def units(self) -> list[Unit]:
        return [unit for unit in self.campaign.units.values() if not unit.closed]

    def units_by_realm(self) -> dict[str, list[Unit]]:
        units: dict[str, list[Unit]] = {name: [] for name in self.realms}
        for unit in self.units():
            units[unit.realm].append(unit)
        return units

    @cached_property
    def families(self) -> Counter[str]:
        """Each realm's families as the month began."""
        families: Counter[str] = Counter()
        for hex in self.hexes.values():
            families[hex.owner] += hex.families
        return families

    def troop(self, unit: Unit) -> Troop:
        return self._troops[unit.type]

    def cut_off(self, unit: Unit) -> bool:
        """Whether nothing from home can reach the unit."""
        force = self.campaign.forces.get(unit.force)
        return force is not None and unit.status == ARMY and force.supply in (CUT, OUT_OF_REACH)

    def in_the_field(self) -> list[Army]:
        return [army for army in self.armies.values() if army.present]

    def by_hex(self) -> dict[str, list[Army]]:
        hexes: dict[str, list[Army]] = {}
        for army in self.in_the_field():
            hexes.setdefault(army.hex, []).append(army)
        return hexes

    def enemies_among(self, realm: str, armies: Iterable[Army]) -> list[Army]:
        enemies = self.relations.enemies[realm]
        return [] if self.rehearsal else [army for army in armies if army.realm in enemies]

    def speed(self, army: Army) -> float:
        return min([self.playbook.speed(self, unit) for unit in army.fighters])

    def dice_key(self, *parts: object) -> str:
        return " ".join(map(str, (self.date, self.turn or 0, *parts)))

    def tell(self, realm: str, topic: Topic, text: str, hex: str = "") -> None:
        self.events.chronicle.append(Entry(self.date, self.turn, realm, topic, hex, text))

    def fail(self, record: object, field: str, realm: str, what: str, why: object, hex: str = "") -> None:
        text = f"{what} cannot be done: {why}"
        self.failures.append(Failure(record, field, text))
        self.tell(realm, Topic.FAILED, text, hex)

    def stock(self, realm: str, resource: str) -> float:
        amount: float = getattr(self.realms[realm], resource.lower())
        return amount

    def post(self, realm: str, item: str, resource: str, amount: float) -> None:
        """Change a realm's stock and enter it in the ledger. Men are changed by `add_men`."""
        amount = exact(amount)
        self.totals[realm, resource, item] += amount
        setattr(self.realms[realm], resource.lower(), exact(self.stock(realm, resource) + amount))

    def require(self, realm: str, resource: str, amount: float) -> None:
        if amount > 0 and amount > (stock := self.stock(realm, resource)):
            raise Refusal(f"it costs {figure(amount)} {resource}, and {realm} has {figure(stock)}.")

    def pay(self, realm: str, item: str, resource: str, amount: float) -> None:
        self.require(realm, resource, amount)
        self.post(realm, item, resource, -amount)

    def add_men(self, unit: Unit, item: str, men: int) -> None:
        """A unit with nobody left, fit or wounded, is lost."""
        unit.men += men
        self.totals[unit.realm, MEN, item] += men
        if unit.men == unit.wounded == 0:
            unit.status, unit.order = LOST, None

    def remove(self, unit: Unit, item: str, status: str = LOST) -> None:
        unit.wounded = 0
        self.add_men(unit, item, -unit.men)
        unit.status = status
