"""Princes' battle: regiments' strengths, tactics, the roll, and losses in whole regiments."""

from collections import defaultdict

from warledger_rules import regiments
from warledger_rules.campaign import Unit
from warledger_rules.dice import roll
from warledger_rules.events import Step
from warledger_rules.month.army import Army
from warledger_rules.month.battle.dice import roll_off
from warledger_rules.month.battle.fight import Combat
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.princes.fleets import regiment_of, stranded
from warledger_rules.month.princes.losses import least_loss
from warledger_rules.month.rulings import amount, ruled
from warledger_rules.orders import Verb
from warledger_rules.regiment_types import ENGINE, SHIP, TROOPS
from warledger_rules.regiments import ATTACK, DEFEND, EVENT_RESULTS, Foe, Regiment
from warledger_rules.rounding import exact, figure


class RegimentCombat(Combat):
    counts_in = "regiment"
    blunders = False
    refights_meetings = True

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.terrain = self.month.book.terrains[self.month.hexes[battle.hex].terrain]
        self.strengths: dict[str, float] = {}
        self.facing: dict[Side, float] = {}
        self.owed: defaultdict[Side, float] = defaultdict(float)

    def regiment(self, unit: Unit) -> Regiment:
        return regiment_of(self.month, unit)

    def engaged(self, units: list[Unit]) -> list[Unit]:
        """At sea only the ships fight."""
        return [unit for unit in units if self.terrain.land or self.regiment(unit).base.kind == SHIP]

    def slips_away(self, army: Army, side: Side) -> bool:
        """Rangers avoid a battle that they have not asked for."""
        rangers = all(any(each.escapes for each in self.regiment(unit).upgrades) for unit in army.fighters)
        if not rangers or army.engaging or army.order.verb is Verb.DEFEND:
            return False
        die, shows = self._die(army, "escape")
        if die < self.rules.escape_roll:
            self.battle.note(army.realm, Step.DIE, army.name, die, f"{shows}: its rangers fail to slip away.")
        return die >= self.rules.escape_roll

    def rate(self, side: Side) -> None:
        enemies = [self.regiment(unit) for enemy in side.enemies for unit in self.engaged(enemy.fighters)]
        riders = sum(any(upgrade.mounted for upgrade in each.upgrades) for each in enemies)
        troops = any(each.base.kind == TROOPS for each in enemies)
        total = side.walls
        for army in (army for army in side.armies if army.present):
            role = ATTACK if army in side.attackers else DEFEND
            walls = any(enemy.walls for enemy in side.enemies) if role == ATTACK else side.walls > 0
            for unit in self.engaged(army.fighters):
                braced = riders > 0 and any(each.against_riders for each in self.regiment(unit).upgrades)
                riders -= braced  # one regiment of polearms to each of cavalry
                total += self._strength(unit, role, Foe(troops, braced, walls))
            total += self._tactic(army)
            for bonus in self.month.rulings.on("Strength", army.name, self.month.turn):
                total += amount(bonus)
                self.battle.note(army.realm, Step.MODIFIER, army.name, amount(bonus), f"By {ruled(bonus)}.")
        if side.walls:
            owner = self.month.hexes[self.battle.hex].owner
            self.battle.note(owner, Step.UNIT, "Walls", side.walls, "They add their strength to the defence.")
        self.facing[side] = exact(max(0, total) / len(side.enemies))
        self.battle.note_total(side, max(0, total))

    def clash(self, one: Side, other: Side) -> Side | None:
        outcome = roll_off(self.battle, {one: self.facing[one], other: self.facing[other]})
        for side, lost in outcome.points_lost.items():
            self.owed[side] += lost
        return outcome.winner

    def take_losses(self, side: Side) -> None:
        month, owed = self.month, self.owed.pop(side)
        units = self.engaged(side.fighters)
        for unit in list(units):
            if owed > 0 and (rulings := month.rulings.on("Falls first", unit.name, month.turn)):
                self._lose(unit, f"It is lost first, by {ruled(rulings[0])}.")
                owed -= self.strengths[unit.name]
                units.remove(unit)
        offered = [(self.regiment(unit), self.strengths[unit.name]) for unit in units]
        for unit in map(units.__getitem__, least_loss(offered, owed)):
            self._lose(unit, f"It is lost, as the side must give up {figure(owed)} strength.")
        for army in side.armies:
            for unit in stranded(month, army.fighters, self.battle.hex):
                self._lose(unit, "It is lost with the ships that carried it.")
        if not side.walls and all(self.regiment(unit).base.kind == ENGINE for unit in side.fighters):
            for unit in side.fighters:
                self._lose(unit, "It is abandoned: engines alone cannot hold a field.")

    def reward(self, side: Side, won: bool) -> None:
        earned = self.rules.battle_xp + self.rules.victory_xp * won
        for unit in self.engaged(side.fighters):
            unit.xp_due, unit.has_fought = min(self.rules.most_quarter_xp, unit.xp_due + earned), True

    def _strength(self, unit: Unit, role: str, foe: Foe) -> float:
        regiment = self.regiment(unit)
        strength = self.strengths[unit.name] = regiments.strength(regiment, role, self.terrain, foe)
        parts = [f"{regiment.base.name} {figure(regiments.base_strength(regiment.base, role, foe))}"]
        for upgrade in regiment.upgrades:
            parts.append(f"{upgrade.name} {regiments.upgrade_bonus(upgrade, role, self.terrain, foe):+g}")
        situation = f"It {role.lower()}s in {self.terrain.name}" + ", at walls" * foe.walls
        detail = f"{situation}{', against riders' * foe.riders}: {', '.join(parts)}."
        self.battle.note(unit.realm, Step.UNIT, unit.name, strength, detail)
        return strength

    def _tactic(self, army: Army) -> float:
        """The strength won or lost by the force's tactic, which is tried in the first round."""
        force, month = army.force, self.month
        if not force.tactic or self.battle.round > 1:
            return 0
        taking_part = [self.regiment(unit) for unit in self.engaged(army.fighters)]
        knacks = [
            regiments.tactic_knack(u, force.tactic, self.terrain) for r in taking_part for u in r.upgrades
        ]
        bonuses = month.rulings.on("Tactic bonus", army.name, month.turn)
        modifiers = [
            (regiments.tactic_modifier(taking_part, self.rules), "for command"),
            (max(knacks, default=0), "for troops that suit it"),
            *((amount(bonus), f"by {ruled(bonus)}") for bonus in bonuses),
        ]
        die, shows = self._die(army, "tactic")
        result = regiments.modified_roll(die, sum(value for value, _ in modifiers))
        change = force.stakes if result >= self.rules.tactic_roll else -force.stakes
        rolled = shows + "".join(f", {value:+g} {why}" for value, why in modifiers if value)
        detail = f"{force.tactic} tactic. {rolled}: {EVENT_RESULTS[int(result) - 1].lower()}."
        self.battle.note(army.realm, Step.MODIFIER, army.name, change, detail)
        return change

    def _die(self, army: Army, purpose: str) -> tuple[int, str]:
        """Its number, and how the account gives it."""
        month = self.month
        if ruling := month.rulings.die("Tactic die", [army.name], month.turn):
            return int(amount(ruling)), f"The die shows {amount(ruling):g}, by {ruled(ruling)}"
        armies = [each for side in self.battle.sides for each in side.armies]
        die = roll(month.book.seed, month.dice_key(self.battle.hex, purpose), armies.index(army) + 1)
        return die, f"The die shows {die}"

    def _lose(self, unit: Unit, why: str) -> None:
        self.battle.note(unit.realm, Step.LOSS, unit.name, self.strengths.get(unit.name, 0), why)
        self.month.remove(unit, "Lost in battle")
