"""Princes' battle roll, which the combined game shares: each side adds a d6 to its strength."""

from collections import defaultdict

from warledger_rules.house import Rules
from warledger_rules.rounding import exact, round_down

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


def chance(attack: float, defence: float, victor: str) -> float:
    """The chance of that victor. Of 36 rolls, 6 - |gap| have the attacker's die ahead by `gap`."""
    return sum(6 - abs(gap) for gap in range(-5, 6) if winner(attack + gap, defence) == victor) / 36


def fight_odds(attack: float, defence: float, rules: Rules) -> float:
    """The chance that the attacker alone is left when both fight on, losing strength point by point."""
    outcomes: dict[float, list[tuple[float, float, float]]] = {}
    # Every round lowers the two strengths' sum, so a sum's positions are complete when it is the largest.
    by_sum: defaultdict[float, defaultdict[float, float]] = defaultdict(lambda: defaultdict(float))
    by_sum[attack + defence][exact(attack - defence)] = 1.0
    odds = 0.0
    while by_sum:
        total = max(by_sum)
        for lead, reached in by_sum.pop(total).items():
            attackers_left, defenders_left = total + lead > 1e-9, total - lead > 1e-9
            if not (attackers_left and defenders_left):
                odds += reached * attackers_left
            elif abs(lead) > 5 and rules.loser_loss >= rules.winner_loss:
                odds += reached * (lead > 0)  # no die can close the gap, and the gap can only grow
            else:
                if lead not in outcomes:
                    outcomes[lead] = _next_round(lead, rules)
                for lost, new_lead, share in outcomes[lead]:
                    by_sum[total - lost][new_lead] += reached * share
    return odds


def _next_round(lead: float, rules: Rules) -> list[tuple[float, float, float]]:
    """For each way that a round can end: the points lost in all, the attacker's new lead, and the chance."""
    endings = []
    for victor in (ATTACKER, TIE, DEFENDER):
        if share := chance(lead, 0, victor):
            own, theirs = points_lost(ATTACKER, victor, rules), points_lost(DEFENDER, victor, rules)
            endings.append((own + theirs, exact(lead - own + theirs), share))
    return endings
