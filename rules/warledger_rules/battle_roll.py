"""Princes' battle roll, which the combined game shares: each side adds a d6 to its strength."""

from warledger_rules.house import Rules
from warledger_rules.odds import UNDECIDED, Ending, chance_in_the_end
from warledger_rules.rounding import exact, round_down, round_up

ATTACKER, DEFENDER, TIE = "Attacker", "Defender", "Tie"
WIN, LOSS = "Win", "Loss"


def battle_points(strength: float, enemy: float, rules: Rules) -> int:
    """Strength scaled so that a d6 matters between armies of any size."""
    if strength >= enemy:
        return rules.battle_points
    return max(1, round_down(rules.battle_points * strength / enemy + 0.5))


def winner(attack_total: float, defence_total: float) -> str:
    lead = exact(attack_total - defence_total)
    if lead == 0:
        return TIE
    return ATTACKER if lead > 0 else DEFENDER


def points_lost(side: str, victor: str, rules: Rules) -> float:
    if victor == TIE:
        return rules.tie_loss
    return rules.winner_loss if side == victor else rules.loser_loss


def winning_rolls(lead: float) -> int:
    """How many of the 36 rolls a side with that lead wins: a triangle cut from the square of two dice."""
    ahead = round_up(lead)
    side = max(0, 6 - ahead if ahead > 0 else 5 + ahead)
    triangle = side * (side + 1) // 2
    return 36 - triangle if ahead > 0 else triangle


def share_of(victor: str, wins: int, losses: int) -> float:
    """The chance of that victor, if the attacker wins and loses so many of the 36 rolls."""
    if victor == TIE:
        return (36 - wins - losses) / 36
    return (wins if victor == ATTACKER else losses) / 36


def chance(attack: float, defence: float, victor: str) -> float:
    return share_of(victor, winning_rolls(attack - defence), winning_rolls(defence - attack))


def fight_odds(attack: float, defence: float, rules: Rules) -> float:
    """The chance that the attacker alone is left when both fight on, losing strength point by point."""
    return chance_in_the_end(attack + defence, exact(attack - defence), attacker_prevails, next_round, rules)


def attacker_prevails(total: float, lead: float, rules: Rules) -> int:
    """1 or 0 once that is certain, when the two strengths add up to `total` and differ by `lead`."""
    if total - lead <= 1e-9 or total + lead <= 1e-9:
        return 1 if total + lead > 1e-9 else 0
    if abs(lead) > 5 and rules.loser_loss >= rules.winner_loss:
        return 1 if lead > 0 else 0  # no die can close the gap, and the gap can only grow
    return UNDECIDED


def next_round(lead: float, rules: Rules) -> list[Ending]:
    wins, losses = winning_rolls(lead), winning_rolls(-lead)
    return [
        round_ending(lead, victor, share_of(victor, wins, losses), rules)
        for victor in (ATTACKER, TIE, DEFENDER)
    ]


def round_ending(lead: float, victor: str, share: float, rules: Rules) -> Ending:
    own, theirs = points_lost(ATTACKER, victor, rules), points_lost(DEFENDER, victor, rules)
    return own + theirs, exact(lead - own + theirs), share
