"""What forces learn of the hexes around them."""

from collections import Counter

from warledger_rules.events import Entry, Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.turns import on_order, require_troops
from warledger_rules.month.state import Month, Refusal
from warledger_rules.orders import Verb
from warledger_rules.rounding import exact, figure


@on_order(Verb.SCOUT)
def scout(month: Month, army: Army) -> None:
    require_troops(army)
    hex = army.order.target
    if hex not in month.atlas.neighbours(army.hex):
        raise Refusal(f"{hex} is not next to {army.hex}.")
    seen = [_described(other) for other in month.last_seen.get(hex, ())]
    if month.enemies_among(army.realm, month.last_seen.get(hex, ())):
        month.met.add((army.realm, hex))
    if stronghold := month.hexes[hex].stronghold:
        seen.append(f"defences of {figure(stronghold)}")
    month.tell(
        army.realm, Topic.SCOUTED, f"{army.name} scouted {hex}: {'; '.join(seen) or 'no troops'}.", hex
    )


def notice(month: Month) -> None:
    """Large bodies of troops cannot hide from the next hex."""
    if month.rehearsal or not month.turn:
        return
    standing, rules = month.by_hex(), month.rules
    weights = {
        name: 1 / (rules.noticed_riders if troop.mounted else rules.noticed_foot)
        for name, troop in month.book.troops.items()
    }
    for hex, armies in standing.items():
        watchers = {army.realm for near in month.atlas.neighbours(hex) for army in standing.get(near, ())}
        for realm in watchers:
            strangers = (unit for army in armies if army.realm != realm for unit in army.fighters)
            if exact(sum(unit.men * weights[unit.type] for unit in strangers)) >= 1:
                month.sightings[realm, hex] = month.turn


def report_sightings(month: Month) -> None:
    for (realm, hex), turn in sorted(month.sightings.items()):
        text = f"A large force was noticed in {hex}."
        month.events.chronicle.append(Entry(month.date, turn, realm, Topic.NOTICED, hex, text))


def _described(army: Army) -> str:
    troops: Counter[str] = Counter()
    for unit in army.fighters:
        troops[unit.type] += unit.men
    counts = ", ".join(f"{figure(men)} {kind}" for kind, men in sorted(troops.items()))
    return f"{army.name} of {army.realm} ({counts})"
