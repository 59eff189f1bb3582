"""Plundering and commandeering. Each is done once a month in a hex, and those who do it together share."""

from collections import defaultdict

from warledger_rules.campaign import Hex
from warledger_rules.dice import roll_total
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.supply import campaign_upkeep, stow
from warledger_rules.month.field.turns import attempt, refuse, require_troops
from warledger_rules.month.realm.economy import Yield, hex_yield
from warledger_rules.month.rulings import amount
from warledger_rules.month.state import Month, Refusal
from warledger_rules.month.wording import counted
from warledger_rules.orders import Verb
from warledger_rules.prices import GOLD, RESOURCE, SUBSISTENCE
from warledger_rules.rounding import figure, round_down


def require_open_prey(month: Month, army: Army) -> None:
    """Only an enemy's hex or nobody's can be sacked or conquered, and only once its defences are beaten."""
    require_troops(army)
    hex = month.hexes[army.hex]
    if hex.owner == army.realm:
        raise Refusal(f"{hex.name} is its own realm's.")
    if hex.owner and not month.relations.at_war(army.realm, hex.owner):
        raise Refusal(f"{hex.name} belongs to {hex.owner}, with which {army.realm} is not at war.")
    if hex.owner and hex.stronghold and not hex.breached:
        raise Refusal(f"the defences of {hex.name} are in the way. Engage {hex.name} first.")


def still_there(month: Month, verb: Verb) -> dict[str, list[Army]]:
    """By hex, the armies with that order that the turn's battles have left free to carry it out."""
    armies = [army for army in month.ordered[verb] if army.order.verb is verb and army.present]
    standing, free = month.by_hex() if armies else {}, defaultdict(list)
    for army in armies:
        with attempt(month, army):
            if army.displaced or month.enemies_among(army.realm, standing[army.hex]):
                raise Refusal("the enemy has prevented it.")
            require_open_prey(month, army)
            free[army.hex].append(army)
    return free


def spread_out(month: Month) -> None:
    """Sackers scatter before they know who is coming."""
    for army in month.ordered[Verb.PLUNDER] + month.ordered[Verb.COMMANDEER]:
        with attempt(month, army):
            require_open_prey(month, army)
            army.sacking = True


def sack(month: Month) -> None:
    for verb, take in (Verb.PLUNDER, _plunder), (Verb.COMMANDEER, _commandeer):
        for name, armies in still_there(month, verb).items():
            if name not in month.sacked:
                month.sacked[name] = verb
                take(month, month.hexes[name], armies)
            else:
                for army in (army for army in armies if name not in army.sacked):
                    refuse(month, army, f"{name} has been sacked already this month.")
            for army in armies:
                army.sacked.add(name)


def ravage(month: Month, hex: Hex, by: str) -> Yield:
    """Plunder the hex, and give what that yields."""
    rules, loot = month.rules, hex_yield(month, hex).times(month.rules.plunder_multiple)
    if ruling := month.rulings.die("Plunder dice", [hex.name], month.turn):
        percent = int(amount(ruling))
    else:
        percent = roll_total(month.book.seed, f"{month.date} plunder {hex.name}", 2, rules.plunder_die)
    hex.plundered += 1
    lost = (
        hex.families
        if hex.plundered >= rules.plunder_months
        else round_down(hex.families * percent / 100 + 0.5)
    )
    hex.families -= lost
    month.sacked[hex.name] = Verb.PLUNDER
    left = f"has {figure(hex.families)} left" if hex.families else "lies empty"
    text = f"{by} plundered {hex.name}, which loses {counted(lost, 'family')} and {left}."
    month.tell(hex.owner, Topic.SACK, text, hex.name)
    return loot


def _plunder(month: Month, hex: Hex, armies: list[Army]) -> None:
    share = ravage(month, hex, _realms(armies)).times(1 / len(armies))
    for army in armies:
        month.post(army.realm, "Plunder", GOLD, share.gold)
        stow(army, share.subsistence, share.resource)
        goods = f"{figure(share.gold)} Gold, {_goods(share.subsistence, share.resource)}"
        month.tell(army.realm, Topic.SACK, f"{army.name} plundered {hex.name} of {goods}.", hex.name)


def _commandeer(month: Month, hex: Hex, armies: list[Army]) -> None:
    offered = hex_yield(month, hex)

    def shares(resource: str, there_is: float) -> list[float]:
        needs = [campaign_upkeep(month, army.fighters, resource) for army in armies]
        return [need * min(1, there_is / sum(needs)) if need else 0 for need in needs]

    takings = zip(
        armies, shares(SUBSISTENCE, offered.subsistence), shares(RESOURCE, offered.resource), strict=True
    )
    for army, food, resource in takings:
        stow(army, food, resource)
        text = f"{army.name} commandeered {_goods(food, resource)} in {hex.name}."
        month.tell(army.realm, Topic.SACK, text, hex.name)
    hex.commandeered += 1
    unsettles = hex.commandeered >= month.rules.commandeer_months
    if unsettles:
        hex.unsettled = month.rules.unsettled_months
    text = f"{_realms(armies)} commandeered supplies in {hex.name}{', which is now unsettled' * unsettles}."
    month.tell(hex.owner, Topic.SACK, text, hex.name)


def _realms(armies: list[Army]) -> str:
    return "Troops of " + " and ".join(sorted({army.realm for army in armies}))


def _goods(subsistence: float, resource: float) -> str:
    return f"{figure(subsistence)} Subsistence and {figure(resource)} Resource"
