"""The battle roll of Princes and the combined game, its odds, and plain dice."""

from typing import Annotated

from warledger.functions.arguments import AMOUNT, Key
from warledger.functions.declaration import Arg, worksheet
from warledger.values import Choice, Number
from warledger_rules import battle_roll, dice
from warledger_rules.battle_roll import ATTACKER, DEFENDER, LOSS, TIE, WIN
from warledger_rules.house import ALL, COMBINED, DICE, Rules
from warledger_rules.rounding import exact, figure
from warledger_rules.rulebook import Rulebook

SENTENCE, WINNER, ATTACK, DEFENCE, ATTACKER_LOSS, DEFENDER_LOSS = SHOWN = (
    *("Sentence", "Winner", "Attack", "Defence", "Attacker loss", "Defender loss"),
)
POINTS = Number(high=10_000)
DIE = Number(1, 6, whole=True)

Attack = Annotated[float, Arg(POINTS, "The attacker's strength, in points.")]
Defence = Annotated[float, Arg(POINTS, "The defender's strength, in points.")]
Show = Annotated[
    str,
    Arg(Choice("show", SHOWN), "Winner, Attack, Defence, Attacker loss or Defender loss, if not a sentence."),
]


def battle_answer(attack: float, defence: float, show: str, rules: Rules) -> str | float:
    """What a cell shows of a battle with these totals."""
    victor = battle_roll.winner(attack, defence)
    attacker_loss = battle_roll.points_lost(ATTACKER, victor, rules)
    defender_loss = battle_roll.points_lost(DEFENDER, victor, rules)
    if show == WINNER:
        return victor
    if show in (ATTACK, DEFENCE):
        return exact(attack if show == ATTACK else defence)
    if show in (ATTACKER_LOSS, DEFENDER_LOSS):
        return attacker_loss if show == ATTACKER_LOSS else defender_loss
    verdict = "A tie" if victor == TIE else f"{victor} wins"
    score = f"{figure(max(attack, defence))} to {figure(min(attack, defence))}"
    return f"{verdict}, {score}. Attacker loses {figure(attacker_loss)}, defender {figure(defender_loss)}."


@worksheet(COMBINED, 400, 600)
def BATTLE_POINTS(
    book: Rulebook,
    strength: Annotated[float, Arg(AMOUNT, "The force's strength.")],
    enemy: Annotated[float, Arg(AMOUNT, "Its enemy's strength.")],
) -> int:
    """A force's points in the combined game, which the battle functions take."""
    return battle_roll.battle_points(strength, enemy, book.rules)


@worksheet(DICE, 9, 7, "The ford")
def BATTLE_ROLL(
    book: Rulebook, attack: Attack, defence: Defence, key: Key, show: Show = SENTENCE
) -> str | float:
    """A battle, with dice fixed by the key and the campaign's dice seed."""
    attack_die, defence_die = dice.roll(book.seed, key, 1), dice.roll(book.seed, key, 2)
    return battle_answer(attack + attack_die, defence + defence_die, show, book.rules)


@worksheet(DICE, 9, 9, 3, 4)
def BATTLE_RESULT(
    book: Rulebook,
    attack: Attack,
    defence: Defence,
    attack_die: Annotated[int, Arg(DIE, "The attacker's d6.")],
    defence_die: Annotated[int, Arg(DIE, "The defender's d6.")],
    show: Show = SENTENCE,
) -> str | float:
    """A battle, with dice rolled at the table."""
    return battle_answer(attack + attack_die, defence + defence_die, show, book.rules)


@worksheet(DICE, 9, 7)
def BATTLE_ODDS(
    book: Rulebook,
    attack: Attack,
    defence: Defence,
    show: Annotated[str, Arg(Choice("show", (WIN, TIE, LOSS)), "Win (default), Tie or Loss.")] = WIN,
) -> float:
    """The attacker's exact chance in one battle roll."""
    if show == TIE:
        return battle_roll.chance(attack, defence, TIE)
    return battle_roll.chance(attack, defence, ATTACKER if show == WIN else DEFENDER)


@worksheet(DICE, 9, 8)
def FIGHT_ODDS(book: Rulebook, attack: Attack, defence: Defence) -> float:
    """The exact chance that only the attacker is left when both sides fight to the end."""
    return battle_roll.fight_odds(attack, defence, book.rules)


@worksheet(ALL, "Storm at sea", 2, 10)
def DICE_ROLL(
    book: Rulebook,
    key: Key,
    count: Annotated[int, Arg(Number(1, 100, whole=True), "How many dice. 1 unless given.")] = 1,
    sides: Annotated[int, Arg(Number(2, 1000, whole=True), "Sides of each die. 6 unless given.")] = 6,
) -> int:
    """The total of some dice, fixed by the key and the campaign's dice seed."""
    return dice.roll_total(book.seed, key, count, sides)
