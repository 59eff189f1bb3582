"""Formulas in cells, through the VBA wrappers, in the model of Excel."""

import pytest
import xlsxwriter
from pyopenvba.apps.excel import ExcelApplication

from excel.engine import Session
from excel.model import COM_ERRORS, to_com
from warledger.functions import FUNCTIONS
from warledger.hosts.excel.macros import literal

DIV0, VALUE, NAME, NA = (COM_ERRORS + number for number in (2007, 2015, 2029, 2042))


@pytest.fixture
def plain(tmp_path):
    """A workbook that is no campaign. An archer's pay is 3, and a peasant's is 0.5."""
    with xlsxwriter.Workbook(tmp_path / "plain.xlsx") as book:
        book.add_worksheet("Army").write_column("A1", ["Type", "Archer", "Peasant"])
        book.add_worksheet("Men").write_column("A1", ["Men", 10, 4, None, None, None])
        book.add_worksheet("Work")
    return Session(tmp_path / "plain.xlsx")


@pytest.fixture
def campaign(samples):
    session = Session(samples["windows"])
    session.workbook.vba_get("Worksheets").vba_get("Add").vba_set("Name", "Work")
    return session


def result(session, formula, cells="A1"):
    session["Work!A1"] = formula
    return session[f"Work!{cells}"]


def beside(session, sheet, name, header):
    """The address of a table's cell, by its row's name and its column's header."""
    grid = session.host().read(sheet)
    row = next(at for at, line in enumerate(grid, 1) if name in line)
    column = next(line.index(header) for line in grid if header in line)
    return f"{sheet}!{chr(ord('A') + column)}{row}"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('=UPKEEP("Archer")', 3),
        ("=UPKEEP(Army!A2,Men!A2)", 30),
        ('=UPKEEP("Archer",,"gold")', 3),
        ('=UPKEEP("Archer",Men!B9)', 3),
        ('=UPKEEP("Archr")', VALUE),
        ("=UPKEEP(Men!B9)", VALUE),
        ('=UPKEEP("Archer",NA())', NA),
        ("=UPKEEP((Army!A2,Army!A3))", VALUE),
        ('=SUM(UPKEEP({"Archer","Peasant"},10))', 35),
        ('=SUM(UPKEEP({"Archer","Dragon"},10))', VALUE),
    ],
)
def test_any_workbook_gets_the_default_rules_and_real_errors(plain, formula, expected):
    assert result(plain, formula) == expected


def test_an_error_in_an_argument_cell_is_passed_on(plain):
    plain["Men!A2"] = "=1/0"
    assert result(plain, '=UPKEEP("Archer",Men!A2)') == DIV0


def test_whole_columns_give_a_column_in_one_call_and_are_cut_to_the_rows_in_use(plain):
    plain["Men!C7"] = "a note"
    assert result(plain, "=UPKEEP(Army!A:A,Men!A:A)", "A1:A4") == ((VALUE,), (30,), (2,), (None,))
    [(_, troops, men, _)] = [args for name, args in plain.excel.servers[0].calls if name == "UPKEEP"]
    assert len(troops) == len(men) == 8


def test_the_rules_are_not_sent_again_for_each_cell(plain):
    plain["Work!A1:A20"] = '=UPKEEP("Archer")'
    assert plain["Work!A1:A20"] == ((3,),) * 20
    assert [name for name, _ in plain.excel.servers[0].calls].count("learn") <= 2


def test_editing_a_troop_changes_the_result_at_once(campaign):
    assert result(campaign, '=UPKEEP("Archer",10)') == 30
    campaign[beside(campaign, "Troops", "Archer", "Pay")] = 7
    assert campaign["Work!A1"] == 70


def test_a_bad_house_rule_gives_errors_until_it_is_mended(campaign):
    rule = beside(campaign, "Rules", "Recruit level", "Value")
    assert result(campaign, "=RECRUIT_LEVEL(10)") == -0.9
    campaign[rule] = "plenty"
    assert campaign["Work!A1"] == VALUE
    campaign[rule] = -0.5
    assert campaign["Work!A1"] == -0.5


def test_a_rule_that_is_a_formula_is_followed_from_the_first_calculation_on(campaign):
    campaign.excel.application.vba_set("EnableEvents", False)
    campaign["Work!B1"] = 7
    campaign[beside(campaign, "Troops", "Archer", "Pay")] = "=Work!B1"
    campaign["Work!A1"] = '=UPKEEP("Archer",10)'
    campaign["Start!Z1"] = "=Work!A1+1"
    campaign.excel.application.vba_set("EnableEvents", True)
    campaign.calculate()
    assert (campaign["Work!A1"], campaign["Start!Z1"]) == (70, 71)
    campaign["Work!B1"] = 8
    campaign.calculate()
    assert campaign["Work!A1"] == 80
    assert not campaign.workbook.calculator.circular


def test_a_calculation_that_changes_no_rule_calls_no_function_again(campaign):
    campaign[beside(campaign, "Troops", "Archer", "Pay")] = "=1+2"
    calls = campaign.excel.servers[0].calls
    calls.clear()
    campaign.calculate()
    assert {name for name, _ in calls} == {"learn"}


def test_another_seed_gives_other_dice(campaign):
    first = result(campaign, '=DICE_ROLL("storm",100,1000)')
    campaign.workbook.vba_get("Names", ["Warledger_Seed"]).vba_get("RefersToRange").vba_set("Value", 77)
    assert campaign["Work!A1"] != first


def test_each_open_workbook_keeps_its_own_rules(campaign, plain, tmp_path):
    campaign[beside(campaign, "Troops", "Archer", "Pay")] = 7
    other = campaign.excel.open(tmp_path / "plain.xlsx").sheet_named("Work").vba_get("Range", ["A1"])
    other.vba_set("Formula", '=UPKEEP("Archer")')
    assert (result(campaign, '=UPKEEP("Archer")'), to_com(other.vba_get("Value"))) == (7, 3)


def test_an_edit_elsewhere_does_not_start_python(plain):
    plain.workbook.sheet_named("Work").vba_set("Name", "Rules")
    plain["Rules!A1"] = 1
    assert plain.excel.servers == []


def test_a_python_that_dies_is_started_again(plain):
    assert result(plain, '=UPKEEP("Archer")') == 3
    plain.excel.servers[0].alive = False
    assert result(plain, '=UPKEEP("Archer",2)') in (NA, 6)
    assert result(plain, '=UPKEEP("Archer",3)') == 9


def test_a_python_that_will_not_start_is_tried_once(plain):
    plain.excel.python_starts = False
    plain["Work!A1:A5"] = '=UPKEEP("Archer")'
    assert (plain["Work!A1:A5"], len(plain.excel.servers)) == (((NA,),) * 5, 1)


def test_without_the_addin_a_campaign_shows_name_errors(samples):
    session = Session(samples["windows"], target=None)
    session["Start!Z1"] = '=UPKEEP("Archer")'
    assert session["Start!Z1"] == NAME


def test_every_function_and_argument_has_help_text(plain):
    plain.excel.addin.interpreter.run("ThisWorkbook.watched_WorkbookActivate", [plain.workbook])
    for name, function in FUNCTIONS.items():
        description, arguments = plain.excel.help[f"warledger.xlam!{name}"]
        assert description.split() == function.help.split()
        assert list(arguments) == [each.help for each in function.parameters]


@pytest.mark.parametrize("text", ["", 'say "no"', "C:\\Users\\Zoë\\城\\python.exe", "two\nlines"])
def test_any_text_can_be_written_into_vba(text):
    assert ExcelApplication().evaluate(literal(text)) == text
