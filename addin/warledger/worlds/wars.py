"""Who fights whom, where each force stands, and the orders that bring them to blows."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from warledger.worlds.land import neighbours
from warledger_rules.campaign import Campaign, Force, Hex, Orders
from warledger_rules.orders import Order, Verb

DEEPEST = 30
"""Hexes behind the front. Forces from the rear come up month after month."""
ALLIANCE_CHANCE = 0.5
UNITS_TO_A_FRONT = 25
DEFEND = Order(Verb.DEFEND)


class Front(NamedTuple):
    """Two hexes that face each other. Both sides have standing orders for the prize, which is one of them."""

    home: Hex
    enemy: Hex
    prize: Hex


def declare(campaign: Campaign, units: dict[str, int], chance: Random) -> dict[str, list[Front]]:
    """Sets every realm at war with a neighbour, and gives its fronts. Some that share an enemy are allies."""
    borders: dict[str, dict[str, list[tuple[Hex, Hex]]]] = defaultdict(lambda: defaultdict(list))
    for hex in campaign.hexes.values():
        for other in neighbours(hex, campaign.hexes) if hex.owner else ():
            if other.owner != hex.owner:
                borders[hex.owner][other.owner].append((hex, other))
    realms, fronts = campaign.realms, defaultdict(list)
    for realm in realms.values():
        if realm.enemies or not borders[realm.name]:
            continue
        enemy = realms[chance.choice(list(borders[realm.name]))]
        friend = realms[enemy.enemies[0]] if enemy.enemies else None
        if friend and not friend.allies and chance.random() < ALLIANCE_CHANCE:
            realm.allies, friend.allies = (friend.name,), (realm.name,)
        realm.enemies += (enemy.name,)
        enemy.enemies += (realm.name,)
        border = borders[realm.name][enemy.name]
        count = min(len(border), 1 + min(units[realm.name], units[enemy.name]) // UNITS_TO_A_FRONT)
        for ours, theirs in chance.sample(border, count):
            prize = min(chance.sample((ours, theirs), 2), key=lambda hex: hex.stronghold)
            fronts[realm.name].append(Front(ours, theirs, prize))
            fronts[enemy.name].append(Front(theirs, ours, prize))
    return fronts


def deploy(campaign: Campaign, forces: list[Force], fronts: list[Front], chance: Random) -> None:
    """A force to each front, and the rest on their way. With no war, they stay where they are and dig in."""
    rear = _hinterland(campaign, fronts)
    for number, force in enumerate(forces):
        if not fronts:
            force.standing_order = DEFEND
            continue
        if number < len(fronts):
            hex, front = fronts[number].home, fronts[number]
            campaign.orders[force.name] = Orders(force.name, *_opening(front, chance))
        else:
            hex, front = chance.choice(rear)
        force.hex, force.standing_order = hex.name, Order(Verb.MARCH, front.prize.name)


def _hinterland(campaign: Campaign, fronts: list[Front]) -> list[tuple[Hex, Front]]:
    """The realm's hexes within reach of a front, each with the nearest."""
    depths = {front.home.name: 0 for front in fronts}
    reached = [(front.home, front) for front in fronts]
    for hex, front in reached:
        for other in neighbours(hex, campaign.hexes):
            if other.owner == hex.owner and other.name not in depths and depths[hex.name] < DEEPEST:
                depths[other.name] = depths[hex.name] + 1
                reached.append((other, front))
    return reached


def _opening(front: Front, chance: Random) -> list[Order]:
    scout, march = Order(Verb.SCOUT, front.enemy.name), Order(Verb.MARCH, front.enemy.name)
    if front.prize is front.home:
        return [scout, DEFEND, DEFEND, DEFEND, DEFEND]
    spoils = DEFEND if front.enemy.stronghold else Order(chance.choice((Verb.CONQUER, Verb.PLUNDER)))
    return [scout, Order(Verb.ENGAGE, front.enemy.name), march, spoils, DEFEND]
