"""Every sheet, table and column of a campaign workbook, each declared once."""

from collections.abc import Iterable

from warledger.schema.declaration import Table, for_game
from warledger_rules.house import Game


def used_in(game: Game, tables: Iterable[Table]) -> list[Table]:
    """Those of the tables that the game has, with its columns."""
    return [for_game(table, game) for table in tables if game in table.games]
