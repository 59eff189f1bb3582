"""What each realm knows. A player's files are made from this alone, so every secret is kept here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeVar

from warledger_rules.campaign import Campaign, Hex, Realm
from warledger_rules.dates import Date
from warledger_rules.events import BattleLine, Entry, Events, LedgerLine, Topic
from warledger_rules.hexes import around
from warledger_rules.names import fold

LARGEST_WHOLE_MAP = 1000
"""Hexes. Of a larger map a player gets only the surroundings, or every page would grow with the world."""
SURROUNDINGS = 4

T = TypeVar("T")
K = TypeVar("K")


@dataclass(frozen=True)
class Knowledge:
    """The campaign and its last month, as one reader knows them. With no realm, the reader is the GM."""

    realm: str
    campaign: Campaign
    ledger: list[LedgerLine]
    news: list[Entry]
    scouting: list[Entry]
    """The latest of each hex, however old."""
    battles: list[list[BattleLine]]


def grouped(records: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return groups


def everything(campaign: Campaign, history: Events) -> Knowledge:
    """What the GM knows. Named records are in order of name, as the order of rows could tell a tale."""
    # The GM may have moved the date on by hand since the last month was played.
    months = {
        line.month for lines in (history.ledger, history.chronicle, history.standings) for line in lines
    }
    month = max((each for each in months if each < campaign.date), default=campaign.date.plus(-1))
    lines = sorted((each for each in history.battles if each.month == month), key=attrgetter("line"))
    battles = grouped(lines, attrgetter("turn", "hex"))
    return Knowledge(
        realm="",
        campaign=campaign.copy(),
        ledger=[line for line in history.ledger if line.month == month],
        news=[each for each in history.chronicle if each.month == month and each.topic != Topic.SCOUTED],
        scouting=_latest_scouting(history.chronicle, month),
        battles=sorted(battles.values(), key=lambda lines: (lines[0].turn or 0, lines[0].hex)),
    )


def _latest_scouting(chronicle: list[Entry], month: Date) -> list[Entry]:
    def when(entry: Entry) -> tuple[Date, int]:
        return entry.month, entry.turn or 0

    scouted = (each for each in chronicle if each.topic == Topic.SCOUTED and each.month <= month)
    latest = []
    for visits in grouped(scouted, lambda entry: (fold(entry.realm), entry.hex)).values():
        last = max(map(when, visits))
        latest += [entry for entry in visits if when(entry) == last]
    return sorted(latest, key=lambda entry: (-entry.month.year, -entry.month.month, entry.hex))


def shares(whole: Knowledge) -> Iterator[Knowledge]:
    """What each realm knows. The records are dealt out in one pass, however many realms there are."""
    campaign = whole.campaign
    units, forces = _by_realm(campaign.units.values()), _by_realm(campaign.forces.values())
    recruiting, land = _by_realm(campaign.recruiting), _by_realm(campaign.hexes.values(), "owner")
    ledger, news, scouting = _by_realm(whole.ledger), _by_realm(whole.news), _by_realm(whole.scouting)
    battles = defaultdict(list)
    for account in whole.battles:
        for side in {fold(line.realm) for line in account}:
            battles[side].append(account)

    strangers = {name: Realm(name) for name in campaign.realms}
    atlas = {name: Hex(name, hex.terrain, hex.owner, label=hex.label) for name, hex in campaign.hexes.items()}
    book = replace(campaign.book, seed=0)
    for name, realm in campaign.realms.items():
        own = fold(name)
        known = Campaign(
            book,
            campaign.date,
            realms=strangers | {name: realm},
            units={unit.name: unit for unit in units[own]},
            forces={force.name: force for force in forces[own]},
            hexes={hex.name: hex for hex in land[own]},
            orders={
                each.name: campaign.orders[each.name] for each in forces[own] if each.name in campaign.orders
            },
            recruiting=recruiting[own],
        )
        share = Knowledge(name, known, ledger[own], news[own], scouting[own], battles[own])
        shown = atlas if len(atlas) <= LARGEST_WHOLE_MAP else _surroundings(share, atlas)
        known.hexes = {hex: known.hexes.get(hex) or atlas[hex] for hex in sorted(shown)}
        yield share


def _by_realm(records: Iterable[T], field: str = "realm") -> defaultdict[str, list[T]]:
    return grouped(records, lambda record: fold(getattr(record, field)))


def _surroundings(share: Knowledge, atlas: dict[str, Hex]) -> set[str]:
    campaign = share.campaign
    concerns = {
        *campaign.hexes,
        *(hex for force in campaign.forces.values() for hex in (force.hex, *force.route, *force.train)),
        *(entry.hex for entry in (*share.news, *share.scouting)),
        *(account[0].hex for account in share.battles),
    }
    reached = edge = {hex for hex in concerns if hex in atlas}
    for _ in range(SURROUNDINGS):
        beside = (near for hex in edge for near in around(hex, campaign.book.rules.even_columns_high))
        edge = {hex for hex in beside if hex in atlas and hex not in reached}
        reached |= edge
    return reached
