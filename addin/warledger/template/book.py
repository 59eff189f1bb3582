"""The sheets of a campaign's workbook, in order."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from warledger.hosts.file import FileHost
from warledger.schema import used_in
from warledger.schema.campaign import FORCES, HEXES, ORDERS, OVERRIDES, REALMS, RECRUITING, ROSTER, TABLES
from warledger.schema.declaration import Table
from warledger.schema.history import BATTLES, CHRONICLE, LEDGER, PROBLEMS, STANDINGS, UNDO_SHEET
from warledger.schema.rulebook import CATALOGUES, RULES, HouseRule, house_rules
from warledger.template.functions import FUNCTIONS_SHEET, add_functions
from warledger.template.pictures import add_charts, add_map
from warledger.template.start import add_start
from warledger.template.style import AMBER, PLUM, SLATE, TEAL, Book
from warledger.template.tables import add_table
from warledger.views.charts import CHARTS_SHEET
from warledger.views.map import MAP_SHEET
from warledger.views.palette import ALARM
from warledger_rules.campaign import Campaign
from warledger_rules.house import MAPS, SETTINGS, label

PLAYED_ON = (ORDERS, RECRUITING, ROSTER, FORCES, REALMS, HEXES, OVERRIDES)
RECORDS = (CHRONICLE, BATTLES, LEDGER, STANDINGS)
CREATED = datetime(2000, 1, 1)
"""Fixed, so that one campaign always gives the same file."""


def neutral_workbook(campaign: Campaign, missing: Collection[str] = ()) -> bytes:
    """A plain .xlsx with every formula's result. The `missing` functions get no live example."""
    built = BytesIO()
    with Workbook(built, {"in_memory": True}) as workbook:
        workbook.set_properties({"title": f"Warledger: {campaign.book.game}", "created": CREATED})
        workbook.set_size(1920, 1200)
        workbook.set_tab_ratio(85)
        _add_sheets(Book(workbook), campaign, missing)
    host, calculated = FileHost("The new workbook", built.getvalue()), BytesIO()
    host.recalculate()
    host.save(calculated)
    return calculated.getvalue()


def _add_sheets(book: Book, campaign: Campaign, missing: Collection[str]) -> None:
    game = campaign.book.game
    played_on, records, rules = (
        used_in(game, tables) for tables in (PLAYED_ON, RECORDS, (RULES, *CATALOGUES))
    )

    def add(tables: Iterable[Table], tab: str) -> None:
        for table in tables:
            add_table(book, table, _records(table, campaign), game, tab)

    contents = (
        {MAP_SHEET: "Who holds what, where the forces stand and where they fought."} if game in MAPS else {}
    )
    contents |= {table.sheet: table.about for table in (*played_on, PROBLEMS, *records)}
    contents[CHARTS_SHEET] = "Each realm's treasury and army over time."
    contents |= {table.sheet: table.about for table in rules}
    contents[FUNCTIONS_SHEET] = "The formulas that you can use in any cell, each with a working example."
    add_start(book, campaign, contents)
    if game in MAPS:
        add_map(book, campaign, TEAL)
    add(played_on, AMBER)
    add([PROBLEMS], ALARM)
    add(records, SLATE)
    add_charts(book, game, TEAL)
    add(rules, PLUM)
    add_functions(book, game, PLUM, missing)
    book.workbook.add_worksheet(UNDO_SHEET).hide()


def _records(table: Table, campaign: Campaign) -> Iterable[Any]:
    if table.sheet == RULES.sheet:
        return _house_rules(campaign)
    owner = campaign if table.sheet in {each.sheet for each in TABLES} else campaign.book
    records = getattr(owner, table.holder, ())
    return records.values() if isinstance(records, Mapping) else records


def _house_rules(campaign: Campaign) -> list[HouseRule]:
    values = {label(name): getattr(campaign.book.rules, name) for name in SETTINGS}
    shown = RULES.column("value")
    return [
        replace(rule, value=RULES.cell(shown, values[rule.name])) for rule in house_rules(campaign.book.game)
    ]
