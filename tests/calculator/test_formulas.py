"""What formulas give, worked out by hand and checked against LibreOffice."""

import random

import openpyxl
import pytest
import xlsxwriter

from hosts.file_kit import read, through_libreoffice, through_openpyxl
from warledger.cells import UNCALCULATED, CellError

VALUE, DIV0, NA = CellError("#VALUE!"), CellError("#DIV/0!"), CellError("#N/A")
EXAMPLES = {
    "400+50": 450,
    "2+3*4^2": 50,
    "-2^2": 4,
    "2^3^2": 64,
    "10-2-3": 5,
    "2^-1": 0.5,
    "( 1 + 2 ) * 50%": 1.5,
    "1.5E+2": 150,
    "0.1+0.2-0.3": 0,
    "0.1+0.2=0.3": True,
    '1+2&"x"&1/4': "3x0.25",
    '"say ""hi"""': 'say "hi"',
    '"12"+1': 13,
    '"a"="A"': True,
    '1="1"': False,
    '"a">99': True,
    "1/0": DIV0,
    "Data!A2+1": VALUE,
    "#N/A+1": NA,
    "Data!Z9": 0,
    'Data!Z9=""': True,
    "Data!Z9<1": True,
    "data!$B$2*2": 200,
    "'GM''s notes'!A1": 7,
    "Rate*Pikes": 50,
    "SUM(Data!B:B)": 165,
    "SUM(Data!2:2,1)": 101,
    "SUM(Army[Men])": 165,
    "SUM(Army[[Unit]:[Men]])": 165,
    "COUNTA(Army[[#Headers],[Men]],Army[Realm])": 4,
    "ROWS(Army[[#All],[Men]])": 5,
    "SUBTOTAL(109,Army[Men])": 165,
    "SUM({1,2;3,4})": 10,
    "MIN(Army[Men])&MAX(Army[Men],7)&COUNT(Army[])": "01004",
    "AVERAGE(Army[Men])": 41.25,
    "SUMPRODUCT(Army[Men],Army[Men])": 12225,
    'SUMIF(Army[Realm],"avar",Army[Men])': 125,
    'SUMIF(Army[Men],">=40")': 140,
    'SUMIFS(Army[Men],Army[Realm],"Avar",Army[Unit],"<>Pikes")': 25,
    'SUMIFS(Data!B:B,Data!C:C,"<>Avar")': 40,
    'COUNTIF(Army[Unit],"*s")': 3,
    'COUNTIF(Army[Unit],"?ows")': 1,
    'COUNTIF(Army[Realm],"")': 1,
    'COUNTIF(Data!C1:C100,"<>Avar")': 98,
    'COUNTIFS(Army[Men],"<50",Army[Realm],"<>")': 2,
    'COUNTIF(Army[Men],"40")': 1,
    'VLOOKUP("bows",Army[],2,FALSE)': 40,
    'INDEX(Army[Men],MATCH("Horse",Army[Unit],0))': 25,
    'MATCH("Foot",Army[Unit],0)': NA,
    "IF(1>2,1/0,5)": 5,
    "IF(0,1)": False,
    "IF(TRUE,,1)": 0,
    'IFERROR(1/0,"none")': "none",
    "AND(1,NOT(0),OR(FALSE,Data!B2))": True,
    "AND(ISBLANK(Data!Z9),ISNUMBER(1),ISTEXT(Data!A2),ISERROR(1/0))": True,
    "ROUND(2.5,0)&ROUND(-2.5,0)&ROUND(1250,-2)": "3-31300",
    "ROUND(1.005,2)": 1.01,
    "ROUNDUP(0.1*3,1)+ROUNDDOWN(-1.9,0)": -0.7,
    "INT(-1.5)*ABS(-2)": -4,
    'HYPERLINK("#Data!A1","Go")': "Go",
    "IF(TRUE,1,MEDIAN(1,2))": 1,
}
LEFT_TO_THE_SPREADSHEET = [
    "MEDIAN(1,2)",
    "IFERROR(MEDIAN(1,2),0)",
    "MIN(IFERROR(Data!Z9,1),5)",
    '_xlfn.IFNA(MATCH("Foot",Army[Unit],0),0)',
    "CHOOSE(1,2,1/0)",
    "COUNT(1/0)",
    "COUNTIF(Army[Men],1/0)",
    'SUM(1,"12")',
    'IF("12",1,2)',
    '"1,5"*2',
    '"a"<"b"',
    "'GM''s notes'!B1+1",
    "SUM(Army[Men]*2)",
    "Army[Men]",
    "VLOOKUP(1,Army[],2)",
    'SUMIF(Army[Realm],"Avar",Data!B2)',
    "SUM(Data!B2:B3 Data!B3:B4)",
    "SUM((Data!B2,Data!B3))",
    "SUM(Data:Sums!B2)",
    "[1]Data!B2",
    "Nobody",
    "Loop",
    "Army[Nothing]",
    "ABS(1,2)",
    "1+",
    "(1",
    "1)",
    '"open',
    "(" * 2000 + "1" + ")" * 2000,
]


def workbook(path, formulas):
    """With no stored results."""
    with xlsxwriter.Workbook(path) as book:
        data = [["Pikes", 100, "Avar"], ["Bows", 40, "Brisa"], ["Horse", 25, "Avar"], ["Ghosts", 0, None]]
        columns = [{"header": header} for header in ("Unit", "Men", "Realm")]
        book.add_worksheet("Data").add_table("A1:C5", {"name": "Army", "data": data, "columns": columns})
        notes = book.add_worksheet("GM's notes")
        notes.write("A1", 7)
        notes.write("B1", 44000, book.add_format({"num_format": 14}))
        book.define_name("Rate", "=0.5")
        book.define_name("Pikes", "=Data!$B$2")
        book.define_name("Loop", "=Loop")
        sums = book.add_worksheet("Sums")
        for row, formula in enumerate(formulas):
            sums.write_formula(row, 0, f"={formula}", None, "")
    return path


def results(path, formulas):
    return {formula: row[0].value for formula, row in zip(formulas, read(path, "Sums"), strict=True)}


@pytest.fixture(scope="module")
def calculated(tmp_path_factory):
    formulas = [*EXAMPLES, *LEFT_TO_THE_SPREADSHEET]
    return results(workbook(tmp_path_factory.mktemp("sums") / "a.xlsx", formulas), formulas)


@pytest.mark.parametrize(("formula", "expected"), EXAMPLES.items(), ids=EXAMPLES)
def test_a_formula_gives_what_a_spreadsheet_gives(calculated, formula, expected):
    assert (calculated[formula], type(calculated[formula])) == (expected, type(expected))


@pytest.mark.parametrize("formula", LEFT_TO_THE_SPREADSHEET, ids=lambda formula: formula[:40])
def test_a_doubtful_formula_gets_no_answer(calculated, formula):
    assert calculated[formula] == UNCALCULATED


def random_formula(dice, depth):
    if not depth:
        return dice.choice(
            ["0", "1", "7", "2.5", "0.1", "12%", "Data!B2", "Data!B3", "Data!Z9", "SUM(Army[Men])"]
        )
    forms = [
        "{}+{}",
        "{}-{}",
        "{}*{}",
        "{}/{}",
        "-{}",
        "({})",
        "({})^2",
        "ROUND({},1)",
        "MIN({},{})",
        "ABS({})",
    ]
    forms += [
        "IF({}>{},{},3)",
        "IF({}={},1,2)",
        "IFERROR({},{})",
        "INT({})",
        'SUMIF(Army[Men],">"&ROUND({},0))',
    ]
    return dice.choice(forms).format(*(random_formula(dice, dice.randrange(depth)) for _ in range(3)))


def test_libreoffice_agrees_on_the_examples_and_on_random_formulas(tmp_path):
    dice = random.Random(1)
    formulas = list(dict.fromkeys([*EXAMPLES, *(random_formula(dice, 5) for _ in range(600))]))
    path = through_openpyxl(workbook(tmp_path / "a.xlsx", formulas))
    ours = results(path, formulas)
    theirs = openpyxl.load_workbook(through_libreoffice(path), data_only=True)["Sums"]["A"]
    answered = 0
    for (formula, value), cell in zip(ours.items(), theirs, strict=True):
        if value != UNCALCULATED:
            answered += 1
            expected = value.code if isinstance(value, CellError) else value
            assert cell.value == (pytest.approx(value, rel=1e-12) if type(value) is float else expected), (
                formula
            )
    assert answered > 0.95 * len(formulas)
