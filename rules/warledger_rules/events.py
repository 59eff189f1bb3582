"""What happened in a month. The history sheets, the summary and the players' reports are views of these."""

from dataclasses import dataclass, field
from enum import StrEnum

from warledger_rules.dates import Date


class Topic(StrEnum):
    RECRUITS = "Recruits"
    UNITS = "Units"
    MARCH = "March"
    FAILED = "Failed order"
    SCOUTED = "Scouted"
    NOTICED = "Noticed"
    BATTLE = "Battle"
    ROUT = "Rout"
    SACK = "Sack"
    CONQUEST = "Conquest"
    BANDITS = "Bandits"
    SUPPLY = "Supply"
    HUNGER = "Hunger"
    UNPAID = "Unpaid"
    REALM = "Realm"
    EVENT = "Event"
    OVERRIDE = "Override"
    WORKBOOK = "Workbook"


class Step(StrEnum):
    UNIT = "Unit"
    MODIFIER = "Modifier"
    TOTAL = "Total"
    DIE = "Die"
    RESULT = "Result"
    LOSS = "Loss"


@dataclass(slots=True)
class LedgerLine:
    """A change in the realm's own stock, or in the fit men on its roster."""

    month: Date
    realm: str
    item: str
    resource: str
    amount: float


@dataclass(slots=True)
class Entry:
    """A line of the chronicle. It tells only what `realm` may know; with no realm it is for the GM alone."""

    month: Date
    turn: int | None
    realm: str
    topic: Topic
    hex: str
    text: str


@dataclass(slots=True)
class BattleLine:
    """A line of the account of the battle in that month, turn and hex. All who fought may read all of it."""

    month: Date
    turn: int
    hex: str
    realm: str
    step: Step
    subject: str
    amount: float | None
    detail: str
    line: int = 0
    """Its place in the account, from 1."""


@dataclass(slots=True)
class Standing:
    """A realm at the end of a month."""

    month: Date
    realm: str
    gold: float
    men: int
    hexes: int


@dataclass(slots=True)
class Prospect:
    """One side's exact chances against another, as they stood before the dice of the first round."""

    turn: int
    hex: str
    side: str
    enemy: str
    win: float
    tie: float
    loss: float


@dataclass
class Events:
    ledger: list[LedgerLine] = field(default_factory=list)
    chronicle: list[Entry] = field(default_factory=list)
    battles: list[BattleLine] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)
