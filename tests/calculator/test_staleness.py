"""A stale result is never used, and a true one is never thrown away."""

from io import BytesIO

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.calculator import evaluation, explain_errors
from warledger.calculator.results import Calculator
from warledger.cells import UNCALCULATED, CellError, Formula, value_of
from warledger.hosts import SheetEdit
from warledger.hosts.file import FileHost


def host_with(rows, **names):
    with xlsxwriter.Workbook(content := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, Formula):
                    sheet.write_formula(row, column, cell.text, None, cell.value)
                else:
                    sheet.write(row, column, cell)
        for name, formula in names.items():
            book.define_name(name, formula)
    return FileHost("a.xlsx", content.getvalue())


def reopened(host):
    host.save(content := BytesIO())
    return FileHost("a.xlsx", content.getvalue())


def results(host):
    return [[value_of(cell) for cell in row] for row in host.read("S")]


@pytest.mark.parametrize("stored", [0, 999, "#NAME?", ""])
def test_a_result_that_arrives_stale_or_missing_is_calculated(stored):
    names = [
        "HEX_DISTANCE",
        "[1]!hex_distance",
        "_xludf.HEX_DISTANCE",
        "'C:\\Add-ins\\warledger.xlam'!HEX_DISTANCE",
    ]
    formulas = ["=400+50", *(f'={name}("0101","0105")' for name in names)]
    assert results(host_with([[Formula(text, stored) for text in formulas]])) == [[450, 4, 4, 4, 4]]


def test_a_bad_argument_gives_an_error_and_its_cause():
    host = host_with(
        [[Formula('=UPKEEP("Knigt")', 1), Formula("=UPKEEP(1/0)", 1), Formula("=IFERROR(A1,7)", 1)]]
    )
    assert results(host) == [[CellError("#VALUE!"), CellError("#DIV/0!"), 7]]
    (problem,) = explain_errors(host)
    assert (problem.cell, problem.warning) == ("S!A1", True)
    assert problem.cause.startswith("UPKEEP: ")
    assert "Knigt" in problem.cause
    assert explain_errors(host, skip={"S"}) == []


def test_a_function_given_a_column_fills_its_array():
    with xlsxwriter.Workbook(content := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", ["0101", "0104"])
        sheet.write_dynamic_array_formula("B1:B2", '=HEX_DISTANCE(A1:A2,"0102")')
        sheet.write_formula("C1", "=B2*10")
    host = FileHost("a.xlsx", content.getvalue())
    assert host.recalculate() == []
    assert results(reopened(host)) == [["0101", 1, 20], ["0104", 2]]


@pytest.mark.parametrize(
    ("formula", "stale"),
    [
        ("=MEDIAN(A1)", True),
        ("=MEDIAN(B1)", False),
        ("=MEDIAN(C1)", True),
        ("=MEDIAN(D1)", False),
        ("=MEDIAN(A:A)", True),
        ("=MEDIAN(First)", True),
        ("=MEDIAN(Second)", False),
        ("=Twice", True),
        ('=INDIRECT("A1")', True),
        ("=SUM(B1:INDEX(B1:B2,1))", True),
        ("=_xlfn.LET(_xlpm.x,B1,_xlpm.x)", False),
        ("=[1]Other!A1", False),
        ("=TODAY()", False),
    ],
)
def test_a_result_that_cannot_be_calculated_lasts_until_a_precedent_changes(formula, stale):
    rows = [[1, 2, Formula("=A1+1", 2), Formula("=MIN(A1,1)", 1), Formula(formula, 42)]]
    host = host_with(rows, First="=S!$A$1", Second="=S!$B$1", Twice="=First*2")
    assert results(host)[0][4] == 42
    host.write([SheetEdit("S", cells={(1, 1): 5})])
    assert results(host)[0][4] == results(reopened(host))[0][4] == (UNCALCULATED if stale else 42)


def test_a_result_that_rests_on_one_that_arrived_stale_is_stale_too():
    assert results(host_with([[Formula("=1+1", 3), Formula("=MEDIAN(A1)", 3)]])) == [[2, UNCALCULATED]]


def test_an_edit_is_remembered_when_later_rows_push_it_down():
    host = host_with([[Formula("=MEDIAN(A3)", 1), Formula("=MEDIAN(A4)", 2)], [], [1], [2]])
    host.write([SheetEdit("S", cells={(3, 1): 9})])
    host.write([SheetEdit("S", insert=range(2, 3))])
    assert host.read("S")[0] == [Formula("=MEDIAN(A4)", UNCALCULATED), Formula("=MEDIAN(A5)", 2)]


def test_a_circle_of_formulas_keeps_its_results_until_an_edit():
    host = host_with([[Formula("=B1+C1", 5), Formula("=IFERROR(A1,0)", 6), 1]])
    assert results(host) == [[5, 6, 1]]
    host.write([SheetEdit("S", cells={(1, 3): 2})])
    assert results(host) == [[UNCALCULATED, UNCALCULATED, 2]]


def test_a_subtotal_is_not_calculated_over_hidden_rows():
    with xlsxwriter.Workbook(content := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", [1, 2])
        sheet.set_row(0, options={"hidden": True})
        sheet.write_formula("A3", "=SUBTOTAL(109,A1:A2)", None, 2)
    assert results(FileHost("a.xlsx", content.getvalue()))[2] == [2]


def test_a_long_chain_is_calculated_and_compiled_once(monkeypatch):
    parsed, parse = [], evaluation.parse
    monkeypatch.setattr(evaluation, "parse", lambda formula: parsed.append(formula) or parse(formula))
    host = host_with([*([Formula(f"=A{row + 1}+1", 0)] for row in range(1, 5001)), [0]])
    assert results(host)[0] == [5000]
    assert len(parsed) == 1


def test_a_column_of_conditional_sums_stays_within_the_limit():
    rows = [[row, 1, Formula(f'=SUMIFS(B:B,A:A,A{row},B:B,"<>0")', 0)] for row in range(1, 3001)]
    assert {row[2] for row in results(host_with(rows))} == {1}


def test_formulas_past_the_limit_are_left_to_the_spreadsheet(monkeypatch):
    monkeypatch.setattr("warledger.calculator.operands.MAX_CALCULATED_CELLS", 100)
    totals = results(host_with([[1, Formula(f"=SUM(A$1:A{row})", "")] for row in range(1, 51)]))
    assert (totals[3][1], totals[49][1]) == (4, UNCALCULATED)


def test_the_calculator_works_over_any_host():
    class Lists:
        def sheets(self):
            return ["S"]

        def read(self, sheet, first=1, last=None):
            return [[2, Formula("=A1*A2")], [Formula("=A1+1")]][first - 1 : last]

    assert Calculator(Lists()).read("S", 1, 1) == [[2, Formula("=A1*A2", 6)]]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.data())
def test_whatever_is_read_after_edits_is_true_or_uncalculated(data):
    """Each cell adds two earlier ones, by a formula that we can calculate or by one that we cannot."""
    forms = st.sampled_from(["=A{}+A{}", "=SUM(A{},A{})", "=2*MEDIAN(A{},A{})"])
    sources = {row: data.draw(st.tuples(forms, *[st.integers(1, row - 1)] * 2)) for row in range(4, 10)}
    inputs = {1: 1, 2: 2, 3: 3}

    def true(row):
        return inputs[row] if row in inputs else sum(map(true, sources[row][1:]))

    def rests_on(row):
        return {row} if row in inputs else set().union(*map(rests_on, sources[row][1:]))

    formulas = [[Formula(form.format(*rows), true(row))] for row, (form, *rows) in sources.items()]
    host, edited = host_with([[1], [2], [3], *formulas]), set()
    for row, value, save in data.draw(
        st.lists(st.tuples(st.integers(1, 3), st.integers(4, 9), st.booleans()), max_size=3)
    ):
        inputs[row] = value
        edited.add(row)
        host.write([SheetEdit("S", cells={(row, 1): value})])
        host = reopened(host) if save else host
        for place, (result,) in enumerate(results(host), 1):
            assert result == true(place) or (result == UNCALCULATED and rests_on(place) & edited)


@pytest.mark.parametrize(("witness", "expected"), [(4, 9), (3, UNCALCULATED)])
def test_a_call_that_cannot_be_checked_is_stale_when_another_shows_that_the_rules_changed(witness, expected):
    row = [Formula("=RECRUIT_LEVEL(MEDIAN(1,2))", 9), Formula('=HEX_DISTANCE("0101","0105")', witness)]
    assert results(host_with([row])) == [[expected, 4]]


def test_a_result_stored_to_fifteen_digits_is_not_stale():
    row = [Formula("=0.3/0.1", 3), Formula("=MEDIAN(A1)", 3)]
    assert results(host_with([row])) == [[3, 3]]
