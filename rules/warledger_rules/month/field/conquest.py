"""Claiming a hex with a garrison, and who holds a contested hex at the month's end."""

from warledger_rules.campaign import Hex, Unit
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.restructuring import detach_men, new_army, transfer
from warledger_rules.month.field.sacking import still_there
from warledger_rules.month.field.turns import attempt
from warledger_rules.month.state import Month, Refusal
from warledger_rules.orders import Order, Verb
from warledger_rules.ratings import holds_hex, security_need
from warledger_rules.rounding import exact, figure, round_up


def defence_of(month: Month, units: list[Unit]) -> float:
    """Unmodified DR."""
    return exact(sum(unit.men * month.troop(unit).dr for unit in units))


def conquer(month: Month) -> None:
    for name, armies in still_there(month, Verb.CONQUER).items():
        strength = {army: defence_of(month, army.fighters) for army in armies}
        for army in sorted(armies, key=lambda army: -strength[army]):
            rivals = [strength[other] for other in armies if other.realm != army.realm]
            with attempt(month, army):
                if rivals and strength[army] <= max(rivals):
                    raise Refusal("another realm claims the hex with no less strength.")
                if month.claims.get(name) != army.realm:
                    _claim(month, army, month.hexes[name], strength[army])


def settle_control(month: Month) -> None:
    contested = [hex for hex in month.hexes.values() if hex.rival]
    standing = month.by_hex() if contested else {}
    for hex in contested:
        if hex.owner and not month.relations.at_war(hex.owner, hex.rival):
            hex.rival, hex.months_held = "", 0
            continue
        owner, rival = (_security(month, realm, hex, standing) for realm in (hex.owner, hex.rival))
        if holds_hex(hex.families, rival, owner, month.rules):
            _tell_both(month, hex, taken(hex, hex.rival))
            hex.owner, hex.rival, hex.months_held, hex.breached = hex.rival, hex.owner, 1, False
        elif holds_hex(hex.families, owner, rival, month.rules):
            hex.months_held += 1
        else:
            _tell_both(month, hex, f"Nobody has the DR to hold {hex.name}, so it yields nothing.")
            month.unheld.add(hex.name)
            hex.months_held = 0
        if hex.months_held >= month.rules.contest_months or not (hex.rival and hex.owner):
            hex.rival, hex.months_held = "", 0


def taken(hex: Hex, by: str) -> str:
    return f"{by} has taken {hex.name}{f' from {hex.owner}' * bool(hex.owner)}."


def _security(month: Month, realm: str, hex: Hex, standing: dict[str, list[Army]]) -> float:
    armies = [army for army in standing.get(hex.name, ()) if army.realm == realm and not army.routed_at]
    walls = hex.stronghold if realm and realm == hex.owner and not hex.breached else 0
    return walls + sum(defence_of(month, army.fighters) for army in armies)


def _claim(month: Month, army: Army, hex: Hex, strength: float) -> None:
    need = security_need(hex.families, month.rules)
    if strength < need:
        raise Refusal(f"holding {hex.name} takes DR {need}, and it has {figure(strength)}.")
    month.claims[hex.name] = army.realm
    hex.rival, hex.months_held = army.realm, 0
    garrison = _leave_garrison(month, army, need)
    holds = "must stay" if garrison is army else f"leaves {garrison.name}"
    month.tell(
        army.realm, Topic.CONQUEST, f"{army.name} claims {hex.name}, and {holds} to hold it.", hex.name
    )


def _leave_garrison(month: Month, army: Army, need: float) -> Army:
    """The least valued troops that meet the need. A band does not split, and a small army stays whole."""
    picked: list[tuple[Unit, int]] = []
    for unit in sorted(army.fighters, key=lambda unit: (bool(unit.contract), month.troop(unit).loss_order)):
        if need > 0 or not picked:
            men = unit.men if unit.contract else min(unit.men, max(1, round_up(need / month.troop(unit).dr)))
            picked.append((unit, men))
            need = exact(need - men * month.troop(unit).dr)
    if sum(men for _, men in picked) == sum(unit.men for unit in army.fighters):
        return army
    garrison = new_army(month, army, f"{army.realm} garrison {army.hex}")
    garrison.force.standing_order, garrison.force.pursue = Order(Verb.DEFEND), False
    units = [
        unit if men == unit.men else detach_men(month, army, unit, men, f"{unit.name} at {army.hex}")
        for unit, men in picked
    ]
    transfer(units, army, garrison)
    return garrison


def _tell_both(month: Month, hex: Hex, text: str) -> None:
    for realm in filter(None, (hex.rival, hex.owner)):
        month.tell(realm, Topic.CONQUEST, text, hex.name)
