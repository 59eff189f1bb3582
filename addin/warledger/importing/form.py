"""The order form: plain text that survives a phone, an e-mail or a chat window."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

from warledger.schema.campaign import FORCES, ORDERS, RECRUITING, ROSTER
from warledger.schema.declaration import Column, Table, for_game
from warledger.values import Choice, text_of
from warledger_rules.campaign import Campaign, Orders, Unit
from warledger_rules.house import MAPS, Game
from warledger_rules.orders import FORCE_ORDERS, TURNS, UNIT_ORDERS, Usage, Verb

TITLE = "Warledger orders"
BLANK_RECRUITS = 2
NOTE_WIDTH = 66
"""Mail programs break longer lines, and the second half of a note would be read as an order."""


@dataclass(frozen=True)
class Part:
    """The columns of a table that are a player's to decide. The rest, such as prices, are the GM's."""

    table: Table
    fields: tuple[str, ...]

    def columns(self, game: Game) -> dict[str, Column]:
        """By the label that the form gives each. `Force:` begins a force, so a recruit `Joins` one."""
        columns = for_game(self.table, game).columns if game in self.table.games else ()
        return {
            "Joins" if column.field == "force" else column.header: column
            for column in columns
            if column.field in self.fields
        }


TURN_PART = Part(ORDERS, tuple(f"turn_{turn}" for turn in TURNS))
FORCE_PART = Part(FORCES, ("standing_order", "pursue", "tactic", "typed_train"))
UNIT_PART = Part(ROSTER, ("activity", "studying", "order"))
RECRUIT_PART = Part(RECRUITING, ("type", "men", "source", "force", "patrol", "pay_with", "skills"))


def order_form(campaign: Campaign, realm_name: str) -> str:
    """The coming month's form for one realm, showing whatever it has ordered already."""
    game = campaign.book.game
    lines = [TITLE, f"Realm: {realm_name}", f"Month: {campaign.date}", ""]
    lines += _note("Write after the colons and send it all back. A line in brackets is not read.")
    units = [
        unit for _, unit in sorted(campaign.units.items()) if unit.realm == realm_name and not unit.closed
    ]
    for name, force in sorted(campaign.forces.items()):
        if force.realm == realm_name:
            lines += ["", f"Force: {name}", *_note(f"in {force.hex}")]
            lines += _fields(TURN_PART, campaign.orders.get(name, Orders(name)), game)
            lines += _fields(FORCE_PART, force, game)
    for unit in units:
        lines += ["", f"Unit: {unit.name}", *_note(_description(unit, game)), *_fields(UNIT_PART, unit, game)]
    for _ in range(BLANK_RECRUITS):
        lines += ["", "Recruit:", *(f"{label}:" for label in RECRUIT_PART.columns(game))]
    lines += ["", *(line for text in _key(campaign) for line in _note(text))]
    return "\n".join(lines) + "\n"


def _fields(part: Part, record: Any, game: Game) -> Iterator[str]:
    for label, column in part.columns(game).items():
        yield f"{label}: {text_of(part.table.cell(column, getattr(record, column.field)))}".rstrip()


def _description(unit: Unit, game: Game) -> str:
    troops = unit.type if game is Game.PRINCES else f"{unit.men:,} {unit.type}"
    return f"{troops}, with {unit.force}" if unit.force else troops


def _note(text: str) -> list[str]:
    return [f"({line})" for line in wrap(text, NOTE_WIDTH)]


def _key(campaign: Campaign) -> Iterator[str]:
    book, game = campaign.book, campaign.book.game
    if game in MAPS:
        yield "ORDERS FOR A TURN. A blank turn follows the standing order."
        yield from _usages(FORCE_ORDERS, game)
    yield "ORDERS FOR A UNIT"
    yield from _usages(UNIT_ORDERS, game)
    yield "OTHER LINES"
    if game is Game.PRINCES:
        yield "Recruit: a name for the new regiment. Copy the lines to raise more."
        yield f"Type: one of {', '.join(book.bases)}, then any of {', '.join(book.upgrades)}."
    else:
        yield "Recruit: a unit to reinforce, or a name for a new one. Copy the lines to raise more."
        yield f"Type: {', '.join(book.troops)}."
    for part in (FORCE_PART, UNIT_PART, RECRUIT_PART):
        for label, column in part.columns(game).items():
            if isinstance(column.kind, Choice):
                yield f"{label}: {', '.join(column.kind.options)}."
            elif column.field not in ("type", "men", "order"):
                yield f"{label}: {column.help}"


def _usages(usages: dict[Verb, Usage], game: Game) -> Iterator[str]:
    for verb, usage in usages.items():
        if game in usage.games:
            yield f"{verb} {usage.takes}".rstrip() + f": {usage.meaning}"
