"""What a report says, and in what order. The GM's page is made of the same sections as a player's."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from warledger.reports.document import Block, Cell, Document, Figures, Form, Map, Paragraph, Section, Table
from warledger.reports.knowledge import Knowledge
from warledger.reports.past import battles, ledger, news, scouting
from warledger.reports.tables import shown, soldiers, tabulate
from warledger.schema import declaration
from warledger.schema.campaign import FORCES, HEXES, ORDERS, OVERRIDES, REALMS, RECRUITING, ROSTER
from warledger_rules.campaign import ARMY, Campaign, Realm
from warledger_rules.house import MAPS

TOLD_IN_THE_NEWS = ("route", "state", "result")


def player_report(known: Knowledge, form: str) -> Document:
    campaign = known.campaign
    sections: dict[str, Sequence[Block]] = {
        **_sections(known, without=("realm", "owner")),
        "Order form": [
            Paragraph(f"Fill in your orders for {campaign.date} and send them to the GM."),
            Form(form),
        ],
    }
    figures = Figures(list(_figures(campaign, campaign.realms[known.realm])))
    return _document(known.realm, "Secret report", known, [figures], sections)


def gm_report(known: Knowledge, stems: Mapping[str, str]) -> Document:
    campaign, game = known.campaign, known.campaign.book.game
    totals = {label: _by_name(counts) for label, counts in _totals(campaign).items()}
    files = [(realm, f"{stem}.html, {stem}.md, {stem}-orders.txt") for realm, stem in stems.items()]
    sections = {
        "Realms": tabulate(REALMS, game, list(campaign.realms.values()), extra=totals),
        **_sections(known),
        "Orders": tabulate(ORDERS, game, [each for each in campaign.orders.values() if not each.closed]),
        "Overrides": tabulate(OVERRIDES, game, [each for each in campaign.overrides if not each.closed]),
        "Files to send": [Table(("Realm", "Files"), files)] if files else [],
    }
    return _document("The GM's report", "Not for the players", known, [], sections)


def _document(
    title: str, caution: str, known: Knowledge, summary: list[Block], sections: Mapping[str, Sequence[Block]]
) -> Document:
    filled = [Section(name, blocks) for name, blocks in sections.items() if blocks]
    return Document(title, f"{caution} · start of {known.campaign.date}", summary, filled)


def _sections(known: Knowledge, without: tuple[str, ...] = ()) -> dict[str, Sequence[Block]]:
    campaign, month = known.campaign, known.campaign.date.plus(-1)

    def table(
        declared: declaration.Table, records: Sequence[Any], **extra: Callable[[Any], Cell]
    ) -> list[Block]:
        return tabulate(declared, campaign.book.game, records, (*without, *TOLD_IN_THE_NEWS), extra)

    units = sorted(
        (each for each in campaign.units.values() if not each.closed), key=attrgetter("realm", "force")
    )
    recruiting = [each for each in campaign.recruiting if not each.closed]
    manned = {unit.force for unit in units} | {each.force for each in recruiting}
    forces = sorted(
        (each for each in campaign.forces.values() if each.name in manned), key=attrgetter("realm")
    )
    strengths: Counter[str] = Counter()
    for unit in units:
        strengths[unit.force] += unit.men if unit.status == ARMY else 0
    return {
        "Map": [Map(known)] if campaign.hexes and campaign.book.game in MAPS else [],
        f"News of {month}": news(known),
        "Scouting": scouting(known),
        "Battles": battles(known),
        "Forces": table(FORCES, forces, **{soldiers(campaign.book.game): _by_name(strengths)}),
        "Units": table(ROSTER, units),
        "Recruiting": table(RECRUITING, recruiting),
        "Ledger": ledger(known),
        "Hexes": table(HEXES, [each for each in campaign.hexes.values() if known.realm in ("", each.owner)]),
    }


def _by_name(counts: Counter[str]) -> Callable[[Any], Cell]:
    return lambda record: counts[record.name]


def _totals(campaign: Campaign) -> dict[str, Counter[str]]:
    men: Counter[str] = Counter()
    for unit in campaign.units.values():
        men[unit.realm] += 0 if unit.closed else unit.men
    hexes = Counter(hex.owner for hex in campaign.hexes.values())
    return {soldiers(campaign.book.game): men} | ({"Hexes": hexes} if campaign.book.game in MAPS else {})


def _figures(campaign: Campaign, realm: Realm) -> Iterator[tuple[str, Cell]]:
    table = declaration.for_game(REALMS, campaign.book.game)
    facts = [
        (column.header, shown(table, column, realm))
        for column in table.stored[1:]
        if column.field in ("gold", "subsistence", "resource") or getattr(realm, column.field)
    ]
    facts += [(label, counts[realm.name]) for label, counts in _totals(campaign).items()]
    yield from sorted(facts, key=lambda fact: isinstance(fact[1], str))
