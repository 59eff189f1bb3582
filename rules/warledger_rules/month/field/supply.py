"""Supply trains, and what becomes of a force that has none."""

from itertools import pairwise

from warledger_rules.campaign import ARMY, CUT, HOME, OUT_OF_REACH, SUPPLIED, Unit
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.rout import Standing
from warledger_rules.month.field.turns import on_order, require_home, require_troops
from warledger_rules.month.state import Month
from warledger_rules.month.wording import counted
from warledger_rules.orders import Verb
from warledger_rules.prices import RESOURCE, SUBSISTENCE, supply_captured, upkeep
from warledger_rules.rounding import exact, figure, round_up


def campaign_upkeep(month: Month, units: list[Unit], resource: str) -> float:
    return exact(sum(upkeep(month.troop(unit), unit.men, resource) for unit in units))


def stow(army: Army, subsistence: float, resource: float) -> None:
    force = army.force
    force.subsistence, force.resource = (
        exact(force.subsistence + subsistence),
        exact(force.resource + resource),
    )


@on_order(Verb.PROVISION)
def provision(month: Month, army: Army) -> None:
    require_troops(army)
    require_home(month, army)
    loads = [
        min(max(0, -surplus), month.stock(army.realm, resource))
        for resource, surplus in _surplus(month, army)
    ]
    _load(month, army, "Provisions", *loads)


def supply(month: Month) -> None:
    standing, armies = month.by_hex(), month.in_the_field()
    for army in month.armies.values():
        force = army.force
        if force.supply == CUT:  # the realm was told where
            cut_at = (hex for hex in force.train if _unopposed(month, army.realm, standing.get(hex, [])))
            month.met.update((army.realm, hex) for hex in cut_at)
        force.supply, force.train = "", ()
    for army in armies:
        _judge_train(month, army, standing)
    for army in armies:
        if army.force.supply in (CUT, OUT_OF_REACH):
            _live_off_baggage(month, army)
        elif (army.force.subsistence or army.force.resource) and month.atlas.is_home(army.realm, army.hex):
            _load(month, army, "Baggage brought home", *(-max(0, each) for _, each in _surplus(month, army)))


def settle_morale(month: Month) -> None:
    """A month with pay and all its needs met restores a unit's heart, and one with food its wounded."""
    for unit in month.units():
        unit.demoralised = unit.name in month.shaken
        if unit.name not in month.starving:
            unit.hungry_months = 0
            if healed := min(unit.wounded, month.wounded_before.get(unit.name, 0)):
                unit.wounded -= healed
                month.add_men(unit, "Wounded returned", healed)


def _surplus(month: Month, army: Army) -> list[tuple[str, float]]:
    """What the baggage holds beyond one month's needs."""
    carried = ((SUBSISTENCE, army.force.subsistence), (RESOURCE, army.force.resource))
    return [
        (resource, amount - campaign_upkeep(month, army.fighters, resource)) for resource, amount in carried
    ]


def _load(month: Month, army: Army, item: str, subsistence: float, resource: float) -> None:
    month.post(army.realm, item, SUBSISTENCE, -subsistence)
    month.post(army.realm, item, RESOURCE, -resource)
    stow(army, subsistence, resource)


def _judge_train(month: Month, army: Army, standing: Standing) -> None:
    force, atlas = army.force, month.atlas
    if atlas.way_to_nearest(
        army.hex, lambda hex: atlas.is_home(army.realm, hex), bool, month.rules.home_zone
    ):
        force.supply = HOME
        return
    ministry = month.realms[army.realm].ministry
    reach = month.rules.default_ministry if ministry is None else ministry
    train = _typed_train(month, army, reach) if force.typed_train else _best_train(month, army, reach)
    if train is None:
        force.supply = OUT_OF_REACH
        why = "its Supply path does not lead there from home" if force.typed_train else "no train reaches it"
        text = f"{army.name} is out of supply in {army.hex}: {why} within {counted(reach, 'hex')}."
        month.tell(army.realm, Topic.SUPPLY, text, army.hex)
        return
    cutters = [cutter for hex in train for cutter in _unopposed(month, army.realm, standing.get(hex, []))]
    force.supply, force.train = CUT if cutters else SUPPLIED, tuple(train)
    if cutters:
        where = " and ".join(dict.fromkeys(cutter.hex for cutter in cutters))
        month.tell(army.realm, Topic.SUPPLY, f"The train of {army.name} is cut at {where}.", army.hex)
        company = [(month.troop(unit), unit.men) for unit in army.fighters]
        share = supply_captured(company, month.rules) / len(cutters)
        for cutter in cutters:
            stow(cutter, share, 0)
            text = f"{cutter.name} cut a train of {army.realm}, and took {figure(share)} Subsistence."
            month.tell(cutter.realm, Topic.SUPPLY, text, cutter.hex)


def _unopposed(month: Month, realm: str, armies: list[Army]) -> list[Army]:
    steady = [army for army in armies if not army.routed_at]
    if any(month.relations.are_friends(realm, army.realm) for army in armies):
        return []
    return month.enemies_among(realm, steady)


def _best_train(month: Month, army: Army, reach: int) -> list[str] | None:
    """If it can, it goes round the dangers that its realm knows of. A bend must not betray any other."""
    atlas, realm = month.atlas, army.realm

    def clear(hex: str) -> bool:
        return atlas.is_land(hex) and (realm, hex) not in month.met and (realm, hex) not in month.sightings

    for passable in (clear, atlas.is_land):
        if way := atlas.way_to_nearest(army.hex, lambda hex: atlas.is_home(realm, hex), passable, reach):
            return way[::-1]
    return None


def _typed_train(month: Month, army: Army, reach: int) -> list[str] | None:
    """The typed hexes as far as the army. Its own hex, and the home hex, may be left out."""
    atlas, typed = month.atlas, list(army.force.typed_train)
    train = [*(typed[: typed.index(army.hex)] if army.hex in typed else typed), army.hex]
    homes = [index for index, hex in enumerate(train) if atlas.is_home(army.realm, hex)]
    if homes:
        train = train[homes[-1] :]
    else:
        train[:0] = [hex for hex in atlas.neighbours(train[0]) if atlas.is_home(army.realm, hex)][:1]
    linked = all(atlas.distance(one, other) == 1 and atlas.is_land(other) for one, other in pairwise(train))
    return train if linked and atlas.is_home(army.realm, train[0]) and len(train) - 1 <= reach else None


def _live_off_baggage(month: Month, army: Army) -> None:
    """Food is shared evenly. Proud troops take their Resource first."""
    force, units = army.force, army.fighters
    proud = [unit for unit in units if month.troop(unit).proud]
    for group in (proud, [unit for unit in units if not month.troop(unit).proud]):
        need = campaign_upkeep(month, group, RESOURCE)
        if need > force.resource:
            month.shaken.update(unit.name for unit in group if month.troop(unit).resource)
            who = "proudest troops" if group is proud else "troops"
            text = f"The {who} of {army.name} lack {figure(need - force.resource)} Resource, and lose heart."
            month.tell(army.realm, Topic.HUNGER, text, army.hex)
        stow(army, 0, -min(need, force.resource))
    need = campaign_upkeep(month, units, SUBSISTENCE)
    if need > force.subsistence:
        _starve(month, army, need)
    stow(army, -min(need, force.subsistence), 0)


def _starve(month: Month, army: Army, need: float) -> None:
    unfed, gone = 1 - army.force.subsistence / need, 0
    month.starving.update(unit.name for unit in army.units if unit.status == ARMY and not unit.men)
    for unit in (unit for unit in army.fighters if month.troop(unit).subsistence):
        month.shaken.add(unit.name)
        month.starving.add(unit.name)
        unit.hungry_months += 1
        if unit.hungry_months >= month.rules.hungry_months:
            leaving = round_up(unit.men * unfed * month.rules.desertion_share)
            month.add_men(unit, "Deserted", -leaving)
            gone += leaving
    text = f"{army.name} goes hungry, {figure(need * unfed)} Subsistence short."
    month.tell(army.realm, Topic.HUNGER, text + f" It loses {counted(gone, 'man')}." * bool(gone), army.hex)
