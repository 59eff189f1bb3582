"""Who must leave the hex after a battle, and the news of it."""

from collections import defaultdict

from warledger_rules.campaign import ARMY
from warledger_rules.events import Entry, Step, Topic
from warledger_rules.month.army import Army
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.field.rout import Standing, fall_back, rout, surrender
from warledger_rules.month.wording import counted, listed

OF_SEVERAL = {
    "is destroyed": "are destroyed",
    "routs": "rout",
    "routs and surrenders": "rout and surrender",
    "falls back": "fall back",
    "has nowhere to fall back to": "have nowhere to fall back to",
    "takes the field": "take the field",
    "holds its ground": "hold their ground",
}


def leave_the_field(battle: Battle, standing: Standing, counts_in: str) -> None:
    month, sides = battle.month, battle.sides
    before_the_routs = len(month.events.chronicle)
    losses = ", ".join(f"{side.name} {counted(side.came_with - side.men, counts_in)}" for side in sides)
    tied = [side for side in sides if side.tied and any(e.stands and not e.beaten for e in side.enemies)]
    fates = {side: _withdraw(battle, side, standing, side in tied) for side in sides}
    news = []
    for side in sides:
        result = f"{side.name} {_verdict(side, side in tied)}: {fates[side]}."
        battle.note(side.realm, Step.RESULT, side.name, None, result)
        others = "".join(f" {enemy.name}: {fates[enemy]}." for enemy in side.enemies)
        text = f"Battle in {battle.hex}. {result}{others} Losses: {losses}."
        news += [
            Entry(month.date, month.turn, realm, Topic.BATTLE, battle.hex, text)
            for realm in sorted(side.realms)
        ]
    month.events.chronicle[before_the_routs:before_the_routs] = news


def _verdict(side: Side, tied: bool) -> str:
    verb, to = ("lose", " to") if side.beaten else ("tie", " with") if tied else ("beat", "")
    return f"{verb}{'s' * (len(side.realms) == 1)}{to} {' and '.join(enemy.name for enemy in side.enemies)}"


def _withdraw(battle: Battle, side: Side, standing: Standing, tied: bool) -> str:
    names = defaultdict(list)
    for army in side.armies:
        names[_fate(battle, side, army, standing, tied)].append(army.name)
    fates = [f"{listed(each)} {fate if len(each) == 1 else OF_SEVERAL[fate]}" for fate, each in names.items()]
    if side.walls or not side.armies:
        fates.append(f"the defences of {battle.hex} {'fall' if side.beaten else 'hold'}")
    return "; ".join(fates)


def _fate(battle: Battle, side: Side, army: Army, standing: Standing, tied: bool) -> str:
    month = battle.month
    if not army.present:
        if any(unit.status == ARMY for unit in army.units):
            surrender(month, army, "Killed")  # nobody is left to carry the wounded off
        army.force.subsistence = army.force.resource = 0
        return "is destroyed"
    if side.beaten and (side.broken or army.routed_at):
        rout(month, army, standing)
        return "routs" if army.present else "routs and surrenders"
    newcomer = army.came_from and army in side.attackers
    if side.beaten or (tied and newcomer):
        return "falls back" if fall_back(month, army, standing) else "has nowhere to fall back to"
    return "takes the field" if newcomer else "holds its ground"
