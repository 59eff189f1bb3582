"""The tables that a month only adds to, and those that Warledger writes for itself."""

from dataclasses import dataclass

from warledger.schema.declaration import KEPT, Column, Table
from warledger.values import LARGEST, Choice, Month, Number, Text
from warledger_rules import events
from warledger_rules.house import MAPS

MONTH = Column("Month", "month", Month(), "When.", KEPT)
TURN = Column("Turn", "turn", Number(whole=True), "In which of the month's turns.", KEPT, MAPS)
HEX = Column("Hex", "hex", Text(), "Where.", KEPT, MAPS)
AMOUNT = Number(-LARGEST * 1000, LARGEST * 1000)

# fmt: off
LEDGER = Table("Ledger", events.LedgerLine, "ledger", "Every change in each realm's stocks and men.", (
    MONTH,
    Column("Realm", "realm", Text(), "Whose.", KEPT),
    Column("Item", "item", Text(), "What for.", KEPT),
    Column("Resource", "resource", Text(), "Gold, Subsistence, Resource or Men.", KEPT),
    Column("Amount", "amount", AMOUNT, "A gain, or a loss with a minus.", KEPT),
))

BATTLES = Table("Battles", events.BattleLine, "battles", "Each battle, step by step.", games=MAPS, columns=(
    MONTH,
    TURN,
    HEX,
    Column("Line", "line", Number(whole=True), "Its place in that battle's account.", KEPT),
    Column("Realm", "realm", Text(), "Whose.", KEPT),
    Column("Step", "step", Choice("step", list(events.Step)), "What the line tells.", KEPT),
    Column("Subject", "subject", Text(), "The unit, force or side.", KEPT),
    Column("Amount", "amount", AMOUNT, "Its strength, die or loss.", KEPT),
    Column("Detail", "detail", Text(), "How that came about.", KEPT),
))

CHRONICLE = Table("Chronicle", events.Entry, "chronicle", "What happened.", (
    MONTH,
    TURN,
    Column("Realm", "realm", Text(), "Whose report shows the line. Blank is for the GM alone.", KEPT),
    Column("Topic", "topic", Choice("topic", list(events.Topic)), "What kind of thing.", KEPT),
    HEX,
    Column("Event", "text", Text(), "The news.", KEPT),
))

STANDINGS = Table("Standings", events.Standing, "standings", "Each realm at the end of each month.", (
    MONTH,
    Column("Realm", "realm", Text(), "Which.", KEPT),
    Column("Gold", "gold", AMOUNT, "Its treasury.", KEPT),
    Column("Men", "men", AMOUNT, "Its fit men, or its regiments in Princes.", KEPT),
    Column("Hexes", "hexes", AMOUNT, "The hexes that it owns.", KEPT, MAPS),
))
# fmt: on

HISTORIES = (LEDGER, BATTLES, CHRONICLE, STANDINGS)


@dataclass
class Finding:
    cell: str
    kind: str
    cause: str


# fmt: off
PROBLEMS = Table("Problems", Finding, "", "What Check found.", (
    Column("Cell", "cell", Text(), "Click to go there.", KEPT),
    Column("Kind", "kind", Text(), "A problem stops the month. A warning does not.", KEPT),
    Column("Cause", "cause", Text(), "What is wrong, and what to type.", KEPT),
))
# fmt: on

UNDO_SHEET = "Undo"
