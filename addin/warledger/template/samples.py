"""Each game's sample campaign, read from one CSV file for each of its tables."""

import csv
from importlib.resources import files

from warledger.schema import used_in
from warledger.schema.campaign import TABLES
from warledger.schema.declaration import Table
from warledger.schema.kinds import Known
from warledger_rules.campaign import Campaign
from warledger_rules.dates import FIRST_MONTH
from warledger_rules.house import Game
from warledger_rules.rulebook import default_rulebook


def empty(game: Game, seed: int = 1) -> Campaign:
    """A campaign with the game's default rules and nothing in it."""
    return Campaign(default_rulebook(Game(game), seed), FIRST_MONTH)


def sample(game: Game, seed: int = 1) -> Campaign:
    """A campaign that shows the game's rules, with the first month's orders written."""
    campaign = empty(game, seed)
    texts = {table: _rows(game, table) for table in used_in(campaign.book.game, TABLES)}
    known = Known(campaign.book)
    for table, rows in texts.items():
        known.learn(table.names, (row[table.columns[0].header] for row in rows))
    for table, rows in texts.items():
        columns = {column.header: column for column in table.stored}
        records = [
            table.record(
                **{columns[h].field: columns[h].kind.read(text, known) for h, text in row.items() if text}
            )
            for row in rows
        ]
        setattr(campaign, table.holder, {each.name: each for each in records} if table.names else records)
    return campaign


def _rows(game: Game, table: Table) -> list[dict[str, str]]:
    source = files("warledger_templates") / game.lower() / f"{table.sheet.lower()}.csv"
    return list(csv.DictReader(source.read_text(encoding="utf-8").splitlines()))
