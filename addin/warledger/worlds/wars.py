"""Who fights whom, where each force stands, and the orders that bring them to blows."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from warledger.worlds.land import neighbours
from warledger_rules.campaign import Campaign, Force, Hex, Orders, Realm
from warledger_rules.orders import Order, Verb

DEEPEST = 30
"""Hexes behind the front. Forces from the rear come up month after month, and keep the war alive."""
ALLIANCE_CHANCE = 0.5
DEFEND = Order(Verb.DEFEND)


class Post(NamedTuple):
    """A place for a force, with the border hex and the enemy hex that lie nearest."""

    hex: Hex
    border: Hex
    enemy: Hex
    depth: int


def declare(campaign: Campaign, chance: Random) -> None:
    """Sets every realm at war with a neighbour. Some that share an enemy become allies."""
    borders: dict[str, set[str]] = defaultdict(set)
    for hex in campaign.hexes.values():
        if hex.owner:
            borders[hex.owner].update(other.owner for other in neighbours(hex, campaign.hexes))
    realms = campaign.realms
    for realm in realms.values():
        others = sorted(borders[realm.name] - {realm.name})
        if others and not realm.enemies:
            enemy = realms[chance.choice(others)]
            if enemy.enemies and not (friend := realms[enemy.enemies[0]]).allies:
                if chance.random() < ALLIANCE_CHANCE:
                    realm.allies, friend.allies = (friend.name,), (realm.name,)
            realm.enemies += (enemy.name,)
            enemy.enemies += (realm.name,)


def deploy(campaign: Campaign, realm: Realm, domain: list[Hex], forces: list[Force], chance: Random) -> None:
    posts = _posts(campaign, realm, domain)
    front = [post for post in posts if post.depth == 0]
    for number, force in enumerate(forces):
        if not posts:
            force.hex, force.standing_order = chance.choice(domain).name, DEFEND
            continue
        tasks = (_invade, _hold_border, _reinforce, _raid, _reinforce)
        task = tasks[number % len(tasks)]
        post = front[number // len(tasks) % len(front)] if task is not _reinforce else chance.choice(posts)
        force.hex = post.hex.name
        force.standing_order, turns = task(post)
        if turns:
            campaign.orders[force.name] = Orders(force.name, *turns)


def _posts(campaign: Campaign, realm: Realm, domain: list[Hex]) -> list[Post]:
    posts = []
    for hex in sorted(domain, key=lambda hex: hex.name):
        facing = [other for other in neighbours(hex, campaign.hexes) if other.owner in realm.enemies]
        if facing:
            posts.append(Post(hex, hex, min(facing, key=lambda other: other.stronghold), 0))
    seen = {post.hex.name for post in posts}
    for post in posts:
        for other in neighbours(post.hex, campaign.hexes):
            if other.owner == realm.name and other.name not in seen and post.depth < DEEPEST:
                seen.add(other.name)
                posts.append(post._replace(hex=other, depth=post.depth + 1))
    return posts


Plan = tuple[Order, list[Order]]
"""A standing order, and the first month's turns."""


def _invade(post: Post) -> Plan:
    target = post.enemy.name
    opening = [Order(Verb.SCOUT, target), Order(Verb.ENGAGE, target), Order(Verb.MARCH, target)]
    return Order(Verb.MARCH, target), [*opening, Order(Verb.CONQUER), DEFEND]


def _hold_border(post: Post) -> Plan:
    return Order(Verb.MARCH, post.border.name), [DEFEND] * 5


def _raid(post: Post) -> Plan:
    there, back = Order(Verb.MARCH, post.enemy.name), Order(Verb.MARCH, post.border.name)
    return there, [there, there, Order(Verb.PLUNDER), back, back]


def _reinforce(post: Post) -> Plan:
    return Order(Verb.MARCH, post.enemy.name), []
