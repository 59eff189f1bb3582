"""Paying for damage in men, up SKM's ladder of troop types."""

from collections import defaultdict

from warledger_rules.campaign import Unit
from warledger_rules.house import Rules
from warledger_rules.rounding import exact, round_down
from warledger_rules.troops import Company, Troop

SPECK = 1e-7


def ladder(company: Company, damage: float, rules: Rules) -> list[tuple[int, int]]:
    """For each type, lowest first: the men hit, and 1 if a further man is only grazed."""
    room = [troop.dr * men for troop, men in company]
    left = min(damage, sum(room))
    borne = [0.0] * len(company)
    while left > SPECK:
        rungs = [rung for rung in range(len(company)) if room[rung] - borne[rung] > SPECK / 10]
        for rung in rungs:
            share = rules.lowest_type_share if rung == rungs[0] else rules.other_type_share
            taken = min(left, damage * share, room[rung] - borne[rung])
            borne[rung], left = borne[rung] + taken, left - taken
        if not rungs:
            break
    hit = [round_down(round(paid / troop.dr, 6)) for paid, (troop, _) in zip(borne, company, strict=True)]
    # Damage too small for a whole man of its type goes back to the lowest that have men left.
    spare = exact(
        sum(paid - men * troop.dr for paid, men, (troop, _) in zip(borne, hit, company, strict=True))
    )
    grazed = [0] * len(company)
    for rung, (troop, men) in enumerate(company):
        more = min(men - hit[rung], max(0, round_down(round(spare / troop.dr, 6))))
        hit[rung], spare = hit[rung] + more, spare - more * troop.dr
        if hit[rung] < men:
            grazed[rung] = int(spare > SPECK * 10)
            break
    return list(zip(hit, grazed, strict=True))


def apportion(total: int, sizes: list[int]) -> list[int]:
    """Whole shares in proportion to the sizes, the largest remainders rounded up."""
    if len(sizes) == 1:
        return [total]
    whole = sum(sizes) or 1
    shares = [total * size // whole for size in sizes]
    by_remainder = sorted(range(len(sizes)), key=lambda at: (-(total * sizes[at] % whole), -sizes[at]))
    for at in by_remainder[: total - sum(shares)]:
        shares[at] += 1
    return shares


def casualties(units: list[tuple[Unit, Troop]], damage: float, rules: Rules) -> list[tuple[Unit, int, int]]:
    """Each unit's dead and wounded. Of an odd number hit, the odd man is wounded."""
    by_type, troops = defaultdict(list), {troop.name: troop for _, troop in units}
    for unit, troop in units:
        by_type[troop.name].append(unit)
    types = sorted(troops.values(), key=lambda troop: (troop.loss_order, troop.dr, troop.name))
    company = [(troop, sum(unit.men for unit in by_type[troop.name])) for troop in types]
    losses = []
    for troop, (hit, grazed) in zip(types, ladder(company, damage, rules), strict=True):
        alike = by_type[troop.name]
        out = apportion(hit + grazed, [unit.men for unit in alike])
        dead = apportion(round_down(hit * rules.dead_share), out)
        losses += [(unit, d, o - d) for unit, o, d in zip(alike, out, dead, strict=True) if o]
    return losses
