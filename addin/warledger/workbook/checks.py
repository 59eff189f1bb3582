"""What can be wrong between cells that are each fine alone."""

from collections.abc import Iterator
from typing import NamedTuple

from warledger.schema.kinds import HexId, Known, Named
from warledger.values import Number
from warledger_rules.campaign import ARMY, RESERVE, RULINGS, Campaign, Override, Recruitment, Unit
from warledger_rules.house import LEVELS, MAPS, RATINGS
from warledger_rules.levels import STUDY
from warledger_rules.names import unknown
from warledger_rules.orders import Verb
from warledger_rules.rounding import figure


class Fault(NamedTuple):
    record: object
    field: str
    cause: str
    warning: bool = False


def faults(campaign: Campaign, known: Known) -> Iterator[Fault]:
    yield from _relations(campaign)
    for unit in campaign.units.values():
        yield from _unit(unit, campaign)
    yield from _map(campaign)
    yield from _orders(campaign, known)
    for recruitment in campaign.recruiting:
        if not recruitment.closed:
            yield from _recruitment(recruitment, campaign)
    for override in campaign.overrides:
        if override.what and not override.closed:
            yield from _override(override, campaign, known)


def _relations(campaign: Campaign) -> Iterator[Fault]:
    for realm in campaign.realms.values():
        for field, named in ("enemies", realm.enemies), ("allies", realm.allies), ("liege", (realm.liege,)):
            if realm.name in named:
                yield Fault(realm, field, f"{realm.name} names itself here. Take it out.")
        for enemy in filter(None, map(campaign.realms.get, realm.enemies)):
            if enemy.name in (*realm.allies, realm.liege) or realm.name in (*enemy.allies, enemy.liege):
                cause = f"{realm.name} is both at war and in league with {enemy.name}. End one or the other."
                yield Fault(realm, "enemies", cause)


def _unit(unit: Unit, campaign: Campaign) -> Iterator[Fault]:
    game, troops = campaign.book.game, campaign.book.troops
    if unit.closed:
        if unit.men and game in LEVELS | RATINGS:
            yield Fault(
                unit, "status", f"{unit.name} is {unit.status} but has men. Clear this, or make Men 0."
            )
        return
    yield from _own_force(unit, campaign)
    if game in MAPS and unit.status == ARMY and unit.men and not unit.force:
        other = ", or make its Status Patrol or Reserve" if game in RATINGS else ""
        yield Fault(unit, "force", f"{unit.name} is in no force. Name one{other}.")
    if unit.status == RESERVE and (unit.contract or (unit.type in troops and troops[unit.type].proud)):
        yield Fault(unit, "status", f"{unit.name} will never stand down. Type Army or Patrol.")
    if unit.losses > unit.men:
        yield Fault(unit, "losses", f"{unit.name} has only {figure(unit.men)} men to lose. Type no more.")
    if unit.activity == STUDY and not unit.studying:
        yield Fault(unit, "studying", f"{unit.name} has nothing to study. Type a troop type or skill.", True)
    if not unit.contract and (unit.price is not None or unit.sortie_price is not None):
        yield Fault(unit, "contract", f"{unit.name} has a price but no contract, so no fee is paid.", True)


def _own_force(record: Unit | Recruitment, campaign: Campaign) -> Iterator[Fault]:
    force = campaign.forces.get(record.force)
    if force and force.realm and force.realm != record.realm:
        cause = f"{force.name} belongs to {force.realm}, not {record.realm}. Name a force of its own realm."
        yield Fault(record, "force", cause)


def _map(campaign: Campaign) -> Iterator[Fault]:
    book = campaign.book
    if book.game not in RATINGS:
        return
    for force in campaign.forces.values():
        hex = campaign.hexes.get(force.hex)
        if hex and hex.terrain and not book.terrains[hex.terrain].land:
            yield Fault(
                force, "hex", f"{hex.name} is {hex.terrain}, where no troops can stand. Move the force."
            )
    for hex in campaign.hexes.values():
        if hex.families > book.rules.most_families:
            yield Fault(
                hex, "families", f"only {book.rules.most_families} families in a hex find work.", True
            )


def _orders(campaign: Campaign, known: Known) -> Iterator[Fault]:
    given = [order for orders in campaign.orders.values() for order in orders.turns if order]
    coming = {order.target.casefold() for order in given if order.verb is Verb.SPLIT}
    for orders in campaign.orders.values():
        exists = orders.name in campaign.forces or orders.name.casefold() in coming
        if not (exists or orders.closed or "force" in known.unread):
            yield Fault(orders, "name", str(unknown("force", orders.name, campaign.forces)))


def _recruitment(recruitment: Recruitment, campaign: Campaign) -> Iterator[Fault]:
    yield from _own_force(recruitment, campaign)
    unit = campaign.units.get(recruitment.unit)
    if unit and unit.realm != recruitment.realm:
        yield Fault(recruitment, "unit", f"{unit.name} is a unit of {unit.realm}. Choose another name.")
    elif unit is None and not recruitment.type:
        hint = unknown("unit", recruitment.unit, campaign.units)
        yield Fault(recruitment, "unit", f"{hint} For a new unit, fill in Type.")


def _override(override: Override, campaign: Campaign, known: Known) -> Iterator[Fault]:
    """Also gives the target its exact name, which needs the row's What."""
    ruling = RULINGS[override.what]
    try:
        kind = HexId() if ruling.target == "hex" else Named(ruling.target)
        override.target = kind.read(override.target, known)
    except ValueError as error:
        yield Fault(override, "target", f"{override.what} needs a {ruling.target}: {error}")
    if ruling.within and override.value is None:
        yield Fault(override, "value", f"{override.what} needs a Value. {ruling.meaning}")
    elif ruling.within:
        try:
            Number(*ruling.within, ruling.whole).read(override.value, known)
        except ValueError as error:
            yield Fault(override, "value", str(error))
    if override.month and override.month < campaign.date:
        yield Fault(override, "month", f"{override.month} is past, so this will not be used.", True)
