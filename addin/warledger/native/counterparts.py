"""Formulas for the few Python functions that no translation reaches. None of them holds a rule of a game."""

from collections.abc import Callable
from typing import Any

from warledger.native.notation import BAD, call, literal, replaced
from warledger.native.shapes import first_entry
from warledger_rules.names import stem
from warledger_rules.odds import NEGLIGIBLE, UNDECIDED, chance_in_the_end
from warledger_rules.regiment_types import Base, Upgrade
from warledger_rules.regiments import FILLER, LONGEST_NAME, read_parts
from warledger_rules.rounding import exact, figure

COUNTERPARTS: tuple[Callable[..., Any], ...] = (stem, exact, figure, read_parts, chance_in_the_end)
"""Each has a definition of its own name, here or in `kinds`."""

MOST_POSITIONS, MOST_PENDING = 6_400, 500
"""Past either, a fight is refused: Python can go much further in the same time."""
_TURNS = f"SEQUENCE({round(MOST_POSITIONS**0.5)})"
_APART = " \u241f "
"""Between the names of one entry. Nobody types it."""

DEFINITIONS = {
    "exact": "LAMBDA(amount, ROUND(amount, 9))",
    "figure": """LAMBDA(amount, LET(shown, ROUND(amount+SIGN(amount)*1E-9, 2),
        FIXED(shown, IF(shown=INT(shown), 0, IF(shown=ROUND(shown, 1), 1, 2)))))""",
    "keys": f"LAMBDA(names, {literal(_APART)}&_wl_stem(_wl_tidy(names))&{literal(_APART)})",
    "aliases": call("LAMBDA", "lists", replaced('lists&""', dict.fromkeys(",;\n", _APART))),
    "key_row": f"""LAMBDA(word, keys, IF(word="", {BAD}, XMATCH(TRUE,
        LEN(SUBSTITUTE(keys, {literal(_APART)}&word&{literal(_APART)}, ""))<LEN(keys), 0, -1)))""",
    # The last key that fits counts, so a base type comes before an upgrade and a name before an alias.
    "read_parts": f"""LAMBDA(description, LET(
        words, TRIM({replaced("description", dict.fromkeys(",+", " "))}),
        upgrades, _wl_upgrades_name()&"",
        bases, _wl_bases_name()&"",
        keys, _wl_keys(VSTACK(
            _wl_aliases(_wl_upgrades_aliases()), upgrades, _wl_aliases(_wl_bases_aliases()), bases)),
        _wl_more_parts(0, IF(words="", "", _wl_stem(words)&" "), keys, ROWS(upgrades), ROWS(bases))))""",
    # `found` is a thousand times a key's row, plus the number of words that it takes.
    "more_parts": f"""LAMBDA(parts, rest, keys, upgrades, bases, IF(rest="", parts, LET(
        longest, MIN({LONGEST_NAME}, LEN(rest)-LEN(SUBSTITUTE(rest, " ", ""))),
        found, REDUCE(0, SEQUENCE(longest, 1, longest, -1), LAMBDA(so_far, words, IF(so_far>0, so_far,
            IFERROR(1000*_wl_key_row(TEXTBEFORE(rest, " ", words), keys)+words, 0)))),
        key, INT(found/1000)-1,
        part, IF(key<2*upgrades, {first_entry(Upgrade) + 1}+MOD(key, upgrades),
            {first_entry(Base) + 1}+MOD(key-2*upgrades, bases)),
        IF(OR(found>0, TEXTBEFORE(rest, " ")={literal(FILLER)}),
            _wl_more_parts(IF(found>0, VSTACK(parts, part), parts),
                TEXTAFTER(rest, " ", MAX(1, MOD(found, 1000))), keys, upgrades, bases),
            {BAD}))))""",
    # Each row of `pending` is a total, a lead and their chance, below a row that holds the odds so far.
    # The loop is within a loop so that a short fight skips its idle turns many at a time.
    "chance_in_the_end": f"""LAMBDA(total, lead, outcome, next_round, LET(
        left_over, REDUCE(VSTACK(HSTACK(-1E+9, 0, 0), HSTACK(total, lead, 1)), {_TURNS}, LAMBDA(before, batch,
            IF(OR(ROWS(before)=1, ROWS(before)>{MOST_PENDING}), before,
                REDUCE(before, {_TURNS}, LAMBDA(pending, turn,
                    IF(ROWS(pending)=1, pending, _wl_next_position(pending, outcome, next_round))))))),
        IF(ROWS(left_over)=1, INDEX(left_over, 1, 3), #NUM!)))""",
    "next_position": f"""LAMBDA(pending, outcome, next_round, LET(
        totals, INDEX(pending, 0, 1),
        total, MAX(totals),
        lead, INDEX(pending, XMATCH(total, totals), 2),
        same, (totals>total-1E-10)*(INDEX(pending, 0, 2)=lead),
        reached, SUM(same*INDEX(pending, 0, 3)),
        others, FILTER(pending, same=0),
        result, outcome(total, lead),
        IF(result<>{UNDECIDED}, others+(SEQUENCE(ROWS(others))=1)*{{0,0,1}}*reached*result,
            IF(reached<={literal(NEGLIGIBLE)}, others, LET(
                endings, DROP(next_round(lead), 1),
                shares, INDEX(endings, 0, 3),
                later, HSTACK(total-INDEX(endings, 0, 1), INDEX(endings, 0, 2), reached*shares),
                VSTACK(others, FILTER(later, shares>0)))))))""",
}
