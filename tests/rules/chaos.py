"""Small crowded worlds whose players, and whose GM, type whatever Check lets through."""

import os
from dataclasses import replace
from random import Random

from warledger.worlds import generate
from warledger_rules.campaign import LEVY, OUTSIDE, RULINGS, Force, Orders, Override, Recruitment, Unit
from warledger_rules.hexes import around
from warledger_rules.house import DICE, LEVELS, MALAAN, MAPS, PRINCES, RATINGS, SETTINGS
from warledger_rules.levels import ACTIVITIES
from warledger_rules.orders import FORCE_ORDERS, UNIT_ORDERS, Order, Verb
from warledger_rules.prices import CONTRACTS, GOLD, RESOURCE
from warledger_rules.regiments import TACTICS, read_regiment

CAMPAIGNS = int(os.environ.get("WARLEDGER_CAMPAIGNS", 3))
NEW_NAMES = ("Wolves", "Ravens", "Boars", "Stags", "Hares", "Owls")


def random_world(game, seed):
    """Every third has odd house rules, out to the ends of what the Rules sheet takes."""
    chance = Random(seed)
    campaign = generate(game, chance.randint(3, 6), chance.randint(3, 5), chance.randint(2, 4), 16, seed)
    if seed % 3 == 2:
        names = chance.sample([name for name, setting in SETTINGS.items() if game in setting.games], 8)
        odd = {name: _odd_value(SETTINGS[name], chance) for name in names}
        campaign.book = replace(campaign.book, rules=replace(campaign.book.rules, **odd))
    return campaign


def _odd_value(setting, chance):
    modest = min(setting.high, 3 * abs(setting.default) + 1)
    return type(setting.default)(chance.choice([max(setting.low, -3), modest]))


class Chaos:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.pick = self.chance.choice

    def now_and_then(self, records, share):
        return [record for record in records if self.chance.random() < share]

    def fill_in(self, campaign):
        """Type a month's orders, recruiting and overrides into the campaign."""
        self.campaign, self.book, self.game = campaign, campaign.book, campaign.book.game
        for unit in self.now_and_then([unit for unit in campaign.units.values() if not unit.closed], 0.15):
            self._instruct_unit(unit)
        for force in campaign.forces.values():
            self._instruct_force(force)
        for realm in self.now_and_then(campaign.realms.values(), 0.3) if campaign.forces else ():
            self._bring_up(realm)
        for _ in range(self.chance.randint(0, 4)):
            self._recruit(self.pick(list(campaign.realms)))
        for _ in range(self.chance.randint(0, 3)):
            self._overrule()
        if self.game in MAPS and self.chance.random() < 0.2:
            self._change_relations(*self.chance.sample(list(campaign.realms.values()), 2))

    def _bring_up(self, realm):
        """A fresh force, put down anywhere by the GM, so that the wars never die out."""
        campaign, pick = self.campaign, self.pick
        name = f"{realm.name} {campaign.date}"
        land = [hex.name for hex in campaign.hexes.values() if self.book.terrains[hex.terrain].land]
        force = campaign.forces[name] = Force(name, realm.name, pick(land))
        for unit in (Unit(f"{name} {n}", realm.name, name) for n in range(pick([1, 2, 3]))):
            if self.game in PRINCES:
                unit.type = self._regiment()
            else:
                unit.type, unit.men = pick(list(self.book.troops)), pick([1, 7, 40, 100, 300])
            campaign.units[unit.name] = unit
        self._instruct_force(force)

    def _verbs(self, usages):
        return [verb for verb, usage in usages.items() if self.game in usage.games]

    def _instruct_unit(self, unit):
        verb, goals = self.pick(self._verbs(UNIT_ORDERS)), [*self.book.troops, *self.book.skills]
        targets = {Verb.MERGE: self.campaign.units, Verb.CONVERT: goals, Verb.UPGRADE: self.book.upgrades}
        if verb is not Verb.DISBAND or self.chance.random() < 0.3:
            unit.order = Order(verb, self.pick(list(targets.get(verb, [""]))))
        if self.game in LEVELS:
            unit.activity, unit.studying = self.pick([*ACTIVITIES, "Study", "Study"]), self.pick(goals)
        if self.game in MALAAN:
            unit.sorties, unit.losses = self.pick([0, 1, 3]), self.pick([0, unit.men // 3, unit.men])

    def _instruct_force(self, force):
        turns = [self._order(force) if self.chance.random() < 0.7 else None for _ in range(5)]
        self.campaign.orders[force.name] = Orders(force.name, *turns)
        for order in turns:
            if order and order.verb is Verb.SPLIT and order.target not in ("", *self.campaign.forces):
                self.campaign.orders[order.target] = Orders(order.target, *[self._order(force)] * 5)
        if self.chance.random() < 0.2:
            force.standing_order = self.pick([None, self._order(force)])
            force.pursue = self.game in DICE and self.pick([True, False])
        if self.game in PRINCES and self.chance.random() < 0.2:
            force.tactic, force.stakes = self.pick(TACTICS), self.pick([0, 1, 50])
            force.led_by = self.pick(list(self.campaign.realms))
        if self.game in RATINGS and self.chance.random() < 0.1:
            force.typed_train = tuple(dict.fromkeys(self._near(force.hex) for _ in range(self.pick([0, 2]))))

    def _near(self, hex):
        hexes = self.campaign.hexes
        near = [each for each in (hex, *around(hex, False)) if each in hexes]
        return self.pick(near if self.chance.random() < 0.85 else list(hexes))

    def _order(self, force):
        campaign = self.campaign
        verb = self.pick(
            [*self._verbs(FORCE_ORDERS), *[Verb.MOVE, Verb.MARCH, Verb.ENGAGE, Verb.CONQUER] * 2]
        )
        takes = FORCE_ORDERS[verb].takes
        if not takes or (takes.startswith("[") and self.chance.random() < 0.5):
            return Order(verb)
        if "hex" in takes:
            quarry = self.pick(list(campaign.forces.values()))
            return Order(verb, quarry.hex if verb is Verb.MARCH else self._near(force.hex))
        other = self.pick(list(campaign.forces))
        if verb is not Verb.SPLIT:
            return Order(verb, other)
        own = [unit.name for unit in campaign.units.values() if unit.force == force.name]
        leaving = self.pick(own or list(campaign.units))
        return Order(verb, self.pick(["", other, f"{self.pick(NEW_NAMES)} Wing"]), (leaving,))

    def _recruit(self, realm):
        campaign, pick = self.campaign, self.pick
        own = [unit.name for unit in campaign.units.values() if unit.realm == realm]
        name = pick([*own, *(f"{name} {campaign.date.year}" for name in NEW_NAMES)])
        if name in campaign.units and name not in own:
            return
        forces = [force.name for force in campaign.forces.values() if force.realm == realm]
        request = Recruitment(name, realm, force=pick(["", *forces, *forces]))
        request.arrives = pick([None, None, None, campaign.date, campaign.date.plus(pick([-1, 2]))])
        if self.game in PRINCES:
            request.type = self._regiment()
        else:
            request.type = pick([*self.book.troops, *[""] * 7 * (name in own)])
            request.men = pick([1, 10, 60, 200, 10**6])
        if self.game in LEVELS:
            request.source, request.level = pick([LEVY, LEVY, OUTSIDE, *CONTRACTS]), pick([None, -1.0, 1.5])
            request.price = pick([None, None, 40.0])
        if self.game in RATINGS:
            request.patrol, request.pay_with = pick([False, False, True]), pick([GOLD, GOLD, RESOURCE])
        campaign.recruiting.append(request)

    def _regiment(self):
        base = self.pick([*self.book.bases, "Levy", "Levy", "Professional"])
        try:
            return read_regiment(f"{base} {self.pick(list(self.book.upgrades))}", self.book).name
        except ValueError:
            return base

    def _overrule(self):
        campaign = self.campaign
        what = self.pick([what for what, ruling in RULINGS.items() if self.game in ruling.games] + ["Gold"])
        ruling = RULINGS[what]
        named = {"realm": campaign.realms, "unit": campaign.units, "force": campaign.forces}
        target = self.pick(list(named.get(ruling.target, campaign.hexes)))
        value = None
        if ruling.within:
            low, high = (-2, 2) if what == "Level" else ruling.within
            value = float(self.chance.randint(int(max(low, -300)), int(min(high, 900))))
        turn = self.pick([None, None, 1, 5]) if self.game in MAPS else None
        campaign.overrides.append(Override(what, target, value, "on a whim", turn))

    def _change_relations(self, one, other):
        for realm, name in (one, other.name), (other, one.name):
            realm.enemies = tuple(each for each in realm.enemies if each != name)
            realm.allies = tuple(each for each in realm.allies if each != name)
            realm.liege = "" if realm.liege == name else realm.liege
        match self.pick(["war", "war", "war", "alliance", "peace", "vassalage"]):
            case "war":
                one.enemies += (other.name,)
            case "alliance":
                one.allies += (other.name,)
            case "vassalage" if self.game in PRINCES:
                one.liege, one.tribute = other.name, 0.3
