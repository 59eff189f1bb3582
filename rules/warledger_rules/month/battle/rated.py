"""What SKM and the combined game share: troops rated in AR and DR, and losses paid in men."""

from abc import abstractmethod
from collections import defaultdict

from warledger_rules.campaign import Unit
from warledger_rules.events import Step
from warledger_rules.month.army import Army
from warledger_rules.month.battle.casualties import casualties
from warledger_rules.month.battle.fight import Combat
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.battle.stances import causes, net_stance, overruled
from warledger_rules.month.field.conquest import defence_of
from warledger_rules.month.rulings import amount, ruled
from warledger_rules.month.wording import factor
from warledger_rules.ratings import (
    AR,
    DISADVANTAGE,
    DR,
    NORMAL,
    UNGUARDED,
    modified,
    stance_factor,
    troop_rating,
)
from warledger_rules.rounding import exact, figure


class RatedCombat(Combat):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.damage: defaultdict[Side, float] = defaultdict(float)
        """Taken in this round."""
        self.suffered: defaultdict[Side, float] = defaultdict(float)
        self.at_first = {side: self.bulk(side) for side in battle.sides}

    def bulk(self, side: Side) -> float:
        """Unmodified DR."""
        return defence_of(self.month, side.fighters) + side.walls

    def worth(self, unit: Unit) -> float:
        """What the unit's ratings are multiplied by."""
        return 1

    @abstractmethod
    def describe(self, unit: Unit, rating: str) -> str:
        """What each of its men counts as."""

    def ratings(self, side: Side, army: Army) -> dict[str, float]:
        """The army's AR and DR. Advantage and disadvantage touch an attacker's AR and a defender's DR."""
        battle, month = self.battle, self.month
        role = AR if army in side.attackers else DR
        ruling = overruled(battle, army)
        found = ruling or list(causes(battle, side, army))
        stances = {cause.stance for cause in found}
        by_stance: dict[str, dict[str, float]] = defaultdict(lambda: {AR: 0.0, DR: 0.0})
        for unit in army.fighters:
            shaken = unit.demoralised and not ruling
            troop, worth = month.troop(unit), self.worth(unit)
            own = {rating: troop_rating(troop, unit.men, rating) * worth for rating in (AR, DR)}
            detail = f"{unit.men:,} {unit.type} of {army.name}, at {self.describe(unit, role)}."
            detail += " Disadvantage: they are demoralised." * shaken
            battle.note(army.realm, Step.UNIT, unit.name, own[role], detail)
            totals = by_stance[net_stance(stances | {DISADVANTAGE} if shaken else stances)]
            totals[AR], totals[DR] = totals[AR] + own[AR], totals[DR] + own[DR]
        for cause in found:
            battle.note(army.realm, Step.MODIFIER, army.name, None, f"{cause.stance}: {cause.reason}.")
        result = {AR: 0.0, DR: 0.0}
        for stance, totals in sorted(by_stance.items()):
            for rating in (AR, DR):
                counts = stance if rating == role or stance == UNGUARDED else NORMAL
                result[rating] += modified(totals[rating], rating, counts, self.rules)
            if stance != NORMAL or found:
                self._note_stance(army, role, stance, totals[role])
        for bonus in month.rulings.on("Strength", army.name, month.turn):
            result[role] = max(0, result[role] + amount(bonus))
            battle.note(army.realm, Step.MODIFIER, army.name, amount(bonus), f"By {ruled(bonus)}.")
        return result

    def _note_stance(self, army: Army, role: str, stance: str, total: float) -> None:
        result = modified(total, role, stance, self.rules)
        if stance == NORMAL:
            detail = f"Advantage and disadvantage cancel out, so {role} {figure(total)} stands."
        else:
            times = factor(stance_factor(role, stance, self.rules))
            how = "Unguarded, and rounded down" if stance == UNGUARDED else f"At {stance.lower()}"
            detail = f"{how}, {role} {figure(total)} x {times} comes to {figure(result)}."
        self.battle.note(army.realm, Step.MODIFIER, army.name, result - total, detail)

    def note_walls(self, side: Side) -> None:
        if side.walls:
            owner = self.month.hexes[self.battle.hex].owner
            self.battle.note(owner, Step.UNIT, "Stronghold", side.walls, "Its DR is never modified.")

    def take_losses(self, side: Side) -> None:
        month, damage = self.month, self.damage.pop(side, 0)
        self.suffered[side] += damage
        side.broken = exact(self.suffered[side] - self.at_first[side] * self.rules.rout_share) >= 0
        if damage:
            share = min(1, self.suffered[side] / self.at_first[side])
            detail = f"It takes {figure(damage)} damage, and has lost {share:.0%} of its DR."
            self.battle.note(side.realm, Step.LOSS, side.name, damage, detail)
        units = side.fighters
        rulings = {unit.name: month.rulings.on("Falls first", unit.name, month.turn) for unit in units}
        first = [unit for unit in units if rulings[unit.name]]
        for group in (first, [unit for unit in units if not rulings[unit.name]]):
            borne = min(damage, defence_of(month, group))
            if not borne:
                continue
            damage = exact(damage - borne)
            for unit, dead, wounded in casualties([(u, month.troop(u)) for u in group], borne, self.rules):
                unit.wounded += wounded
                month.add_men(unit, "Wounded", -wounded)
                month.add_men(unit, "Killed", -dead)
                detail = f"{dead:,} dead and {wounded:,} wounded leave {unit.men:,} fit."
                detail += "".join(f" They fall first, by {ruled(ruling)}." for ruling in rulings[unit.name])
                self.battle.note(unit.realm, Step.LOSS, unit.name, dead + wounded, detail)
