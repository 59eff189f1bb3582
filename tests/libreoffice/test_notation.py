import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.hosts.libreoffice.extension.gaps import without_gaps
from warledger.hosts.libreoffice.notation import from_calc, to_calc

SAME = [
    ("=SUM(A1,$B$2:C3,1.5)", "=SUM(A1;$B$2:C3;1.5)"),
    ("='GM''s notes'!A1+Realms!$C$8", "=$'GM''s notes'.A1+$Realms.$C$8"),
    ('=IF(A1,"a,b;c","x.A1!")', '=IF(A1;"a,b;c";"x.A1!")'),
    ('={1,2;"a;b",4}', '={1;2|"a;b";4}'),
    ("=Roster[[#This Row],[Men, fit]]", "=Roster[[#This Row];[Men, fit]]"),
    ("=STDEV.S(Hexes!A:A)", "=STDEV.S($Hexes.A:A)"),
]


@pytest.mark.parametrize(("stored", "in_calc"), SAME)
def test_a_formula_is_translated_both_ways(stored, in_calc):
    assert (to_calc(stored), from_calc(in_calc)) == (in_calc, stored)


@settings(derandomize=True)
@given(st.text(st.sampled_from("\"',;!|{}[].$A1 ")))
def test_text_in_a_formula_is_never_translated(text):
    formula = '=LEN("' + text.replace('"', '""') + '")'
    assert to_calc(formula) == from_calc(formula) == without_gaps(formula, ["LEN"]) == formula


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        ("=UPKEEP(A1;;B1)", '=UPKEEP(A1;"";B1)'),
        ("=UPKEEP(;2; )", '=UPKEEP("";2; "")'),
        ("=IF(A1;;UPKEEP(IF(B1;;2);))", '=IF(A1;;UPKEEP(IF(B1;;2);""))'),
        ("=UPKEEP()", "=UPKEEP()"),
    ],
)
def test_only_the_gaps_in_our_own_functions_are_filled(typed, filled):
    assert without_gaps(typed, ["UPKEEP"]) == filled
