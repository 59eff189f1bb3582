"""A campaign that is set up cell by cell, with each cell read as a workbook's would be."""

from collections import Counter
from dataclasses import replace

from warledger.schema import campaign as campaign_schema
from warledger.schema import rulebook as rulebook_schema
from warledger.schema import used_in
from warledger.schema.kinds import Known
from warledger.workbook.checks import faults
from warledger_rules.campaign import Campaign, Hex, Realm
from warledger_rules.dates import Date
from warledger_rules.hexes import hex_id
from warledger_rules.house import MAPS
from warledger_rules.names import catalogue
from warledger_rules.rulebook import default_rulebook

SIDE = range(1, 8)
TABLES = (*campaign_schema.TABLES, *rulebook_schema.CATALOGUES)


def opening_position(game):
    realms = [Realm("Red", enemies=("Blue",) * (game in MAPS)), Realm("Blue"), Realm("Green")]
    campaign = Campaign(default_rulebook(game), Date(1203, 3))
    campaign.realms = {realm.name: replace(realm, gold=10_000) for realm in realms}
    for column in SIDE if game in MAPS else ():
        for name in (hex_id(column, row) for row in SIDE):
            campaign.hexes[name] = Hex(name, "Plains", {1: "Red", 7: "Blue"}.get(column, ""))
    return campaign


def known_in(campaign):
    known = Known(campaign.book)
    for table in campaign_schema.TABLES[:4]:
        known.learn(table.names, getattr(campaign, table.holder))
    return known


def problems(campaign):
    return [fault.cause for fault in faults(campaign, known_in(campaign)) if not fault.warning]


def table_named(sheet, game):
    (table,) = [table for table in used_in(game, TABLES) if table.sheet == sheet]
    return table


def split_cell(text, headers):
    """`Hire gold 12` gives the header and the value."""
    fitting = [header for header in headers if f"{text} ".startswith(f"{header} ")]
    assert fitting, f'"{text}" starts with none of: {", ".join(headers)}'
    header = max(fitting, key=len)
    return header, text[len(header) :].strip()


def read_cells(campaign, table, cells):
    """By field, the values of cells such as `Men 100; Level 1`."""
    columns, known, values = {column.header: column for column in table.stored}, known_in(campaign), {}
    for cell in cells.split("; "):
        header, text = split_cell(cell, columns)
        column = columns[header]
        values[column.field] = column.kind.read(text, known) if text else table.defaults[column.field]
    return values


def set_cells(campaign, table, name, values):
    if table.holder in ("recruiting", "overrides"):
        getattr(campaign, table.holder).append(table.record(name, **values))
    elif hasattr(campaign, table.holder):
        records = getattr(campaign, table.holder)
        records[name] = replace(records.get(name) or table.record(name), **values)
    else:
        entries = dict(getattr(campaign.book, table.holder))
        entries[name] = replace(entries.get(name) or table.record(name), **values)
        campaign.book = replace(campaign.book, **{table.holder: catalogue(table.names, entries.values())})


def row_named(campaign, table, name):
    """The last row whose first cell holds the name."""
    records = getattr(campaign, table.holder)
    if isinstance(records, dict):
        assert name in records, f"{table.sheet} has only {', '.join(records)}"
        return records[name]
    return [record for record in records if getattr(record, table.stored[0].field) == name][-1]


def rows(campaign, table):
    records = getattr(campaign, table.holder)
    return list(records.values()) if isinstance(records, dict) else records


def rebuilt(campaign, new_rows):
    """A campaign with the rows that the function gives for each table."""
    copy = Campaign(campaign.book, campaign.date)
    for table in used_in(campaign.book.game, campaign_schema.TABLES):
        records = new_rows(table)
        setattr(copy, table.holder, {record.name: record for record in records} if table.names else records)
    return copy


def in_any_order(campaign):
    tables = used_in(campaign.book.game, campaign_schema.TABLES)
    cells = (
        (table.sheet, *(getattr(record, column.field) for column in table.stored))
        for table in tables
        for record in rows(campaign, table)
    )
    return Counter(cells)
