"""How a table is declared. The template, dropdowns, reader, writer and reference page come from this."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, replace
from enum import Enum
from functools import cache, cached_property
from sys import intern
from typing import Any

from warledger.cells import Value
from warledger.values import Kind, Text
from warledger_rules.house import ALL, Game


class Role(Enum):
    REQUIRED = "The GM must fill it in."
    OPTIONAL = "The GM may fill it in."
    KEPT = "The month keeps it up to date."
    LIVE = "A formula, for the GM's eyes only."


REQUIRED, OPTIONAL, KEPT, LIVE = Role


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    field: str
    """The record's attribute. A live column has none."""
    kind: Kind
    help: str
    role: Role = OPTIONAL
    games: frozenset[Game] = ALL
    formula: str = ""
    """Of a live column. `[@Men]` is this row's cell of that column."""
    aliases: tuple[str, ...] = ()
    """What GMs' own sheets call it."""
    monthly: bool = False
    """It holds an order for the coming month, which playing that month clears."""


def live(header: str, formula: str, help: str, games: frozenset[Game] = ALL) -> Column:
    return Column(header, "", Text(), help, LIVE, games, formula)


@dataclass(frozen=True, eq=False)
class Table:
    """A sheet with one spreadsheet table of the same name, whose rows are records of one type."""

    sheet: str
    record: type[Any]
    holder: str
    """The attribute of the campaign, rulebook or events that holds the records."""
    about: str
    columns: tuple[Column, ...]
    games: frozenset[Game] = ALL
    names: str = ""
    """What the first column names, if it gives each row a name of its own: `realm`, `unit`."""
    name_is_enough: bool = False
    """A name alone, right below another, is a record and not a note."""

    @cached_property
    def stored(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is not LIVE)

    @cached_property
    def monthly(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.monthly)

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        """For each field, what a blank cell means, or a column that the game lacks."""
        empty = {each.name: "" if each.type is str else None for each in fields(self.record)}
        return empty | {
            each.name: each.default for each in fields(self.record) if each.default is not MISSING
        }

    def column(self, field: str) -> Column:
        return next(column for column in self.columns if column.field == field)

    def cell(self, column: Column, value: Any) -> Value:
        """How the sheet shows a record's value. What the month keeps is left blank while it says nothing."""
        is_default = value == self.defaults[column.field]
        if value in (None, "", ()) or (is_default and (column.role is KEPT or value is False)):
            return None
        if isinstance(value, int | float):
            return ("Yes" if value else "No") if isinstance(value, bool) else value
        return ", ".join(value) if type(value) is tuple else intern(str(value))


@cache
def for_game(table: Table, game: Game) -> Table:
    """The table with just the columns that the game uses."""
    return replace(table, columns=tuple(column for column in table.columns if game in column.games))
