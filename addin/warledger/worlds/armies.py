"""Each realm's units and forces, and what it is recruiting."""

from random import Random

from warledger.worlds.names import ordinal
from warledger_rules.campaign import PAID, PATROL, Campaign, Force, Hex, Realm, Recruitment, Unit
from warledger_rules.house import LEVELS, Game
from warledger_rules.levels import CIVILIAN_WORK, DUTIES, TRAIN
from warledger_rules.prices import BAND
from warledger_rules.rulebook import Rulebook

UNITS_TO_A_FORCE = 5
UNITS_TO_A_RECRUITMENT = 10
FEWEST_REINFORCEMENTS = 8
MONTHS_OF_REINFORCEMENTS = 24
WAGE_SHARE = 0.5
"""Of a realm's tax."""
MOST_WAGES = 600
"""A month, for one unit."""

# Each kind of force is a list to draw from. Riders keep together, as a force goes at its slowest pace.
_FOOT = ("Light Infantry", "Light Infantry", "Light Infantry", "Archer", "Archer", "Cavalry")
_SKM_FORCES = {
    "Host": _FOOT,
    "Array": (*_FOOT, "Peasant"),
    "Guard": (*_FOOT, "Heavy Infantry", "Heavy Infantry", "Knight"),
    "Riders": ("Cavalry", "Cavalry", "Horse Archer", "Knight"),
}
_PRINCES_FORCES = {
    "Host": ("Levy", "Levy Archer", "Professional", "Professional Polearm", "Noble Heavy"),
    "Company": ("Professional", "Professional Archer", "Professional Heavy", "Catapult"),
    "Riders": ("Noble Cavalry", "Professional Cavalry", "Levy Cavalry"),
}
_CALLED = {
    **dict.fromkeys(("Light Infantry", "Medium Infantry", "Heavy Infantry", "Professional"), "Foot"),
    **dict.fromkeys(("Light Cavalry", "Medium Cavalry", "Heavy Cavalry", "Cavalry"), "Horse"),
    "Archer": "Archers",
    "Horse Archer": "Outriders",
    "Knight": "Lances",
    "Peasant": "Militia",
}


def shares(domains: dict[str, list[Hex]], units: int) -> dict[str, int]:
    """One unit each while they last, and the rest in proportion to the realms' people or parcels."""
    wealth = [sum(hex.families + hex.parcels for hex in domain) for domain in domains.values()]
    rest, total, so_far = max(0, units - len(domains)), sum(wealth), 0
    counts = {}
    for number, (name, own) in enumerate(zip(domains, wealth, strict=True)):
        counts[name] = (number < units) + rest * (so_far + own) // total - rest * so_far // total
        so_far += own
    return counts


def raise_army(
    campaign: Campaign, realm: Realm, domain: list[Hex], count: int, chance: Random
) -> tuple[list[Unit], list[Force]]:
    book = campaign.book
    kinds = _PRINCES_FORCES if book.game is Game.PRINCES else _SKM_FORCES
    tax = sum(hex.families for hex in domain) * book.rules.tax_per_family
    wages = min(MOST_WAGES, tax * WAGE_SHARE / max(1, count))
    size = max(round(count / UNITS_TO_A_FORCE), min(count, 1))
    units: list[Unit] = []
    forces = []
    for number in range(1, size + 1):
        kind = chance.choice(list(kinds))
        forces.append(Force(f"{realm.name} {kind} {number}", realm.name, domain[0].name))
        while len(units) < count * number // size:
            unit = _unit(realm, len(units) + 1, chance.choice(kinds[kind]), book, chance)
            unit.force = forces[-1].name
            if book.game is not Game.PRINCES:
                unit.men = _round_number(
                    wages * chance.uniform(0.6, 1.2) / max(2, book.troops[unit.type].pay)
                )
            units.append(unit)
    if book.game is Game.PRINCES and units:
        units[0].type = "Household Heavy Cavalry"
    elif len(units) > UNITS_TO_A_FORCE:
        units[-1].status, units[-1].force = PATROL, ""
    campaign.forces.update((force.name, force) for force in forces)
    _enrol(campaign, units)
    _send_for_reinforcements(campaign, forces, count, wages, chance)
    return units, forces


def raise_garrisons(campaign: Campaign, count: int, chance: Random) -> None:
    """Malaan's armies, which train and work but stand on no map."""
    book, realms = campaign.book, len(campaign.realms)
    for place, realm in enumerate(campaign.realms.values()):
        units = []
        for number in range(1, (count + realms - 1 - place) // realms + 1):
            unit = _unit(realm, number, chance.choice(list(book.troops)), book, chance)
            unit.men = 10 * chance.randint(5, 45)
            unit.activity = chance.choice((TRAIN, TRAIN, TRAIN, *DUTIES, *CIVILIAN_WORK))
            if number % UNITS_TO_A_RECRUITMENT == 0:
                unit.contract, unit.men, unit.activity = BAND, 100, "Guard"
            units.append(unit)
        realm.population = 1000 + 100 * round(sum(unit.men for unit in units) * chance.uniform(0.09, 0.2))
        realm.income, realm.gold = realm.population // 5, realm.population
        _enrol(campaign, units)


def _unit(realm: Realm, number: int, type: str, book: Rulebook, chance: Random) -> Unit:
    called = _CALLED.get(type, "Regiment")
    unit = Unit(f"{ordinal(number)} {realm.name} {called}", realm.name, type=type)
    if book.game in LEVELS:
        unit.level, unit.activity = chance.randint(-3, 15) / 10, TRAIN
    return unit


def _round_number(men: float) -> int:
    return 10 * int(men / 10) if men >= 50 else max(1, int(men))


def _enrol(campaign: Campaign, units: list[Unit]) -> None:
    campaign.units.update((unit.name, unit) for unit in units)
    for number, unit in enumerate(units[::UNITS_TO_A_RECRUITMENT], 1):
        if campaign.book.game is not Game.PRINCES:
            campaign.recruiting.append(Recruitment(unit.name, unit.realm, men=max(1, unit.men // 5)))
        elif number == 1:
            campaign.recruiting.append(
                Recruitment(f"{unit.realm} Levy", unit.realm, "Levy", force=unit.force)
            )


def _send_for_reinforcements(
    campaign: Campaign, forces: list[Force], units: int, wages: float, chance: Random
) -> None:
    """Troops that are paid for and need no muster, to revive beaten forces while nobody writes orders."""
    if campaign.book.game is Game.PRINCES:
        type, men = "Professional", 1
    else:
        type, men = "Knight", _round_number(wages / 2 / campaign.book.troops["Knight"].pay)
    for number in range(1, min(units, max(len(forces), FEWEST_REINFORCEMENTS)) + 1):
        force = forces[number % len(forces)]
        name = f"{ordinal(units + number)} {force.realm} {_CALLED[type]}"
        arrives = campaign.date.plus(chance.randrange(MONTHS_OF_REINFORCEMENTS))
        row = Recruitment(name, force.realm, type, men, force=force.name, arrives=arrives, state=PAID)
        campaign.recruiting.append(row)
