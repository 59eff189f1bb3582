"""Adding up the chances of every course that a contest of many rounds can take."""

from collections import defaultdict
from collections.abc import Callable

from warledger_rules.house import Rules

UNDECIDED = -1
NEGLIGIBLE = 1e-17
MOST_POSITIONS = 500_000

Ending = tuple[float, float, float]
"""How a round can end: what it takes off the total, the new lead, and its chance."""


def chance_in_the_end(
    total: float,
    lead: float,
    outcome: Callable[[float, float, Rules], int],
    next_round: Callable[[float, Rules], list[Ending]],
    rules: Rules,
) -> float:
    """The chance that rounds played from this total and lead come to the outcome 1."""
    endings: dict[float, list[Ending]] = {}
    # Every round lowers the total, so all the ways to a total are counted by the time it is the largest.
    pending: defaultdict[float, defaultdict[float, float]] = defaultdict(lambda: defaultdict(float))
    pending[total][lead] = 1.0
    odds, positions = 0.0, 0
    while pending:
        total = max(pending)
        leads = pending.pop(total)
        if (positions := positions + len(leads)) > MOST_POSITIONS:
            raise ValueError("by these house rules the fight is too long to work out. Use fewer points.")
        for lead, reached in leads.items():
            if (result := outcome(total, lead, rules)) != UNDECIDED:
                odds += reached * result
            elif reached > NEGLIGIBLE:
                if lead not in endings:
                    endings[lead] = [ending for ending in next_round(lead, rules) if ending[2]]
                for lost, new_lead, share in endings[lead]:
                    pending[total - lost][new_lead] += reached * share
    return odds
