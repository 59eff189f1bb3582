"""The course of a battle in any game: escapes, rounds and pursuit."""

from abc import ABC, abstractmethod

from warledger_rules.events import Step, Topic
from warledger_rules.month.army import Army
from warledger_rules.month.battle.aftermath import leave_the_field
from warledger_rules.month.battle.sides import Battle, Side, battle_in
from warledger_rules.month.field.rout import Standing, fall_back
from warledger_rules.month.state import Month, Phase


class Combat(ABC):
    """One game's way of fighting a battle. All sides are rated, then all strike, then all take losses."""

    counts_in = "man"
    blunders = True
    refights_meetings = False

    def __init__(self, battle: Battle) -> None:
        self.battle, self.month, self.rules = battle, battle.month, battle.month.rules

    def slips_away(self, army: Army, side: Side) -> bool:
        return False

    @abstractmethod
    def rate(self, side: Side) -> None: ...

    @abstractmethod
    def clash(self, one: Side, other: Side) -> Side | None:
        """The winner, or None for a tie."""

    @abstractmethod
    def take_losses(self, side: Side) -> None: ...

    @abstractmethod
    def reward(self, side: Side, won: bool) -> None:
        """What the survivors have learnt."""


def battles(combat: type[Combat]) -> Phase:
    def fight_all(month: Month) -> None:
        if month.rehearsal:
            return
        standing = month.by_hex()
        found = [battle_in(month, hex, armies, combat.blunders) for hex, armies in sorted(standing.items())]
        fought = [battle for battle in found if battle and _fight(combat(battle), standing)]
        survivors = month.by_hex() if fought else {}
        for battle in fought:
            leave_the_field(battle, survivors, combat.counts_in)

    return fight_all


def _fight(combat: Combat, standing: Standing) -> bool:
    battle, month = combat.battle, combat.month
    if not _line_up(combat, standing):
        return False
    month.hexes[battle.hex].battles += 1
    for side in battle.sides:
        side.came_with = side.men
    _round(combat)
    while (
        combat.refights_meetings and _may_go_on(battle) and all(s.tied and s.attacking for s in battle.sides)
    ):
        battle.round += 1
        again = f"No side has won the meeting, so all attack again, in round {battle.round}."
        battle.note(battle.sides[0].realm, Step.MODIFIER, "All sides", None, again)
        _round(combat)
    held_walls = next((side for side in battle.sides if side.walls), None)
    for side in battle.sides:
        side.beaten = not side.stands or (side.beaten and any(enemy.stands for enemy in side.enemies))
    if held_walls and held_walls.beaten:
        month.hexes[battle.hex].breached = True
    _pursue(combat)
    for side in battle.sides:
        combat.reward(side, won=not side.beaten and any(enemy.beaten for enemy in side.enemies))
    return True


def _line_up(combat: Combat, standing: Standing) -> bool:
    """Let those go who can slip away, and say whether a battle is left."""
    battle, month = combat.battle, combat.month
    for side in battle.sides:
        for army in [army for army in side.armies if combat.slips_away(army, side)]:
            if fall_back(month, army, standing):
                side.armies.remove(army)
                _tell_of_escape(battle, side, army)
    for side in battle.sides:
        keeper = month.hexes[battle.hex].owner if side.walls else ""
        side.realms &= {keeper, *(army.realm for army in side.armies)}
        side.enemies = [enemy for enemy in side.enemies if enemy.stands and side.stands]
    battle.sides = [side for side in battle.sides if side.enemies]
    return bool(battle.sides)


def _tell_of_escape(battle: Battle, side: Side, army: Army) -> None:
    month, hex = battle.month, battle.hex
    month.tell(army.realm, Topic.BATTLE, f"{army.name} slipped away from the enemy in {hex}.", hex)
    for realm in sorted({enemy.realm for enemy in side.enemy_armies}):
        month.tell(realm, Topic.BATTLE, f"Rangers of {army.realm} slipped away from {hex}.", hex)


def _round(combat: Combat) -> list[Side]:
    """Fight one round, and give its winners. A pursuit does not change who holds the field."""
    battle = combat.battle
    for side in battle.sides:
        combat.rate(side)
    results = [(one, other, combat.clash(one, other)) for one, other in battle.pairs()]
    for side in battle.sides:
        combat.take_losses(side)
        if not battle.pursuit:
            own = [winner for one, other, winner in results if side in (one, other)]
            side.beaten, side.tied = any(winner not in (side, None) for winner in own), None in own
    return [winner for _, _, winner in results if winner]


def _may_go_on(battle: Battle) -> bool:
    return battle.round < battle.month.rules.battle_rounds and all(side.fighters for side in battle.sides)


def _pursue(combat: Combat) -> None:
    """A winner whose forces all say so attacks the loser again, for as long as it keeps winning."""
    battle = combat.battle
    if len(battle.sides) != 2 or sum(side.beaten for side in battle.sides) != 1:
        return
    hunter, quarry = sorted(battle.sides, key=lambda side: side.beaten)
    if not all(army.force.pursue and not army.routed_at for army in hunter.armies if army.present):
        return
    hunter.attackers, quarry.attackers, hunter.walls, quarry.walls = list(hunter.armies), [], 0, 0
    battle.sides, battle.pursuit = [hunter, quarry], True
    while _may_go_on(battle):
        battle.round += 1
        battle.note(
            hunter.realm, Step.MODIFIER, hunter.name, None, f"The winner pursues, in round {battle.round}."
        )
        if _round(combat) != [hunter]:
            break
