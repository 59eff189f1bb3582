import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.formula.translate import Translator

from warledger.calculator.references import copied_formula, pushed_formula, shape

PIECES = [
    "B5",
    "$B$5",
    "B$5:$C9",
    "C:D",
    "5:7",
    "Other!B5",
    "'A1 x'!B5",
    '"B5"',
    "T[B5]",
    "LOG10(B5)",
    "Tax_B5",
]
FORMULAS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(
    lambda pieces: "=" + "+".join(pieces)
)
quick = settings(derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("home", "before", "after"),
    [
        ("Roster", "=B4+B5+$B$6", "=B4+B7+$B$8"),
        ("Roster", "=SUM(B2:B4,B2:B5,4:5,B:B)", "=SUM(B2:B4,B2:B7,4:7,B:B)"),
        ("Roster", "=Other!B5+'Roster B5'!B5+[1]Roster!B5", "=Other!B5+'Roster B5'!B5+[1]Roster!B5"),
        ("Roster", '=LOG10(B5)&"B5"&T[[#This Row],[B5]]&1E5', '=LOG10(B7)&"B5"&T[[#This Row],[B5]]&1E5'),
        ("Roster", "=SUM(B5:B1048576)", "=SUM(B7:B1048576)"),
        ("Other", "=B5 + roster!B5 + 'Roster'!B5:C6", "=B5 + roster!B7 + 'Roster'!B7:C8"),
    ],
)
def test_only_references_to_moved_cells_follow_two_new_rows(home, before, after):
    assert pushed_formula(before, home, "Roster", range(5, 7)) == after


@quick
@given(FORMULAS, st.integers(-4, 50), st.integers(-1, 50))
def test_a_copied_formula_reads_as_openpyxl_would_have_it(formula, down, across):
    expected = Translator(formula, "E5").translate_formula(row_delta=down, col_delta=across)
    assert copied_formula(formula, down, across) == expected


@quick
@given(FORMULAS, FORMULAS, st.integers(1, 50))
def test_formulas_have_one_shape_only_if_one_is_a_copy_of_the_other(formula, other, down):
    copy = copied_formula(formula, down)
    assert shape(copy, 5 + down) == shape(formula, 5)
    assert (shape(other, 5 + down) == shape(formula, 5)) == (other == copy)
