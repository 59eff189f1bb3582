"""Finding a sheet's header row, and which of the workbook's tables and columns it speaks of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from warledger.cells import Value
from warledger.importing.form import FORCE_PART
from warledger.importing.source import MOST_COLUMNS, TITLE_ROWS
from warledger.schema import used_in
from warledger.schema.campaign import FORCES, HEXES, ORDERS, REALMS, ROSTER
from warledger.schema.declaration import Column, Table, for_game
from warledger.schema.history import MONTH
from warledger.schema.kinds import Known, Listed, RegimentType
from warledger.values import is_blank, read, text_of
from warledger_rules.house import MAPS, Game
from warledger_rules.names import stem

SAMPLE_ROWS = 20


@dataclass
class Heading:
    table: Table
    index: int
    """Of the header row, from 0."""
    matches: dict[Column, list[int]]
    """For each column that was found, the best candidates among the source's. More than one is a doubt."""
    score: tuple[float, int]


def header_key(value: Value) -> str:
    """What `Unit_Name`, `unitName` and `Unit name (in full):` have in common."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[0-9])", " ", text_of(value)[:100])
    return stem(re.sub(r"\(.*\)|[\W_]", " ", text))


@cache
def importable(game: Game) -> list[Table]:
    """The tables that a source can fill, each with the columns that may come along with its own."""
    tables = {table.sheet: table for table in used_in(game, (ORDERS, ROSTER, HEXES, FORCES, REALMS))}
    if game in MAPS:
        forces = for_game(FORCES, game)
        key, *turns = tables[ORDERS.sheet].columns
        force_names = tables[ROSTER.sheet].column("force").aliases
        numbered = [replace(turn, aliases=(f"T{n}", str(n), f"Order {n}")) for n, turn in enumerate(turns, 1)]
        along = (*FORCE_PART.columns(game).values(), forces.column("realm"), MONTH)
        tables[ORDERS.sheet] = replace(ORDERS, columns=(replace(key, aliases=force_names), *numbered, *along))
        roster = tables[ROSTER.sheet]
        tables[ROSTER.sheet] = replace(roster, columns=(*roster.columns, forces.column("hex")))
    return list(tables.values())


def find_heading(rows: list[list[Value]], known: Known) -> Heading | None:
    return max(_candidates(rows, known), key=lambda heading: heading.score, default=None)


def _candidates(rows: list[list[Value]], known: Known) -> Iterator[Heading]:
    for index, row in enumerate(rows[:TITLE_ROWS]):
        keys = [header_key(value) for value in row[:MOST_COLUMNS]]
        for table in importable(known.book.game):
            matches = {column: found for column in table.stored if (found := _places(column, keys))}
            # A roster without names is still a roster, and is not to be taken for a list of forces.
            is_nameless_roster = {"type", "men"} <= {column.field for column in matches}
            if len(matches) < 2 or not (table.columns[0] in matches or is_nameless_roster):
                continue
            has_turns = any(column.field.startswith("turn_") for column in matches)
            if table.sheet == ORDERS.sheet and not has_turns:
                continue
            below = rows[index + 1 : index + 1 + SAMPLE_ROWS]
            fit = sum(_fit(column, found[0], below, known) for column, found in matches.items())
            exact = sum(keys[found[0]] == header_key(column.header) for column, found in matches.items())
            yield Heading(table, index, matches, (fit + MOST_COLUMNS * has_turns, exact))


@cache
def _keys(column: Column) -> tuple[set[str], set[str]]:
    return {header_key(column.header)}, set(map(header_key, column.aliases))


def _places(column: Column, keys: list[str]) -> list[int]:
    """A column's own header beats its other names: beside Men, Strength is something else."""
    for names in _keys(column):
        if found := [index for index, key in enumerate(keys) if key in names]:
            return found
    return []


def _fit(column: Column, index: int, rows: list[list[Value]], known: Known) -> float:
    """Hex, Name, Type and Owner can head a roster or a hex key. What stands under Type tells which."""
    if not isinstance(column.kind, Listed | RegimentType):
        return 1
    for row in rows:
        if index < len(row) and not is_blank(row[index]):
            try:
                read(column.kind, row[index], known)
            except ValueError:
                continue
            return 3
    return 1
