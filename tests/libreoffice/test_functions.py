from zipfile import ZipFile

import pytest

from hosts.contract import values
from libreoffice.campaigns import add_sheet, beside, sample_file
from libreoffice.office import wait_for
from warledger.cells import CellError, Formula
from warledger.functions import BATTLE_ROLL, FUNCTIONS
from warledger.hosts import SheetEdit
from warledger_rules.house import Game
from warledger_rules.rulebook import default_rulebook

BAD = CellError("#VALUE!")
RAW_RECRUIT = "=RECRUIT_LEVEL(10)"


@pytest.fixture
def open_book(calc):
    opened = []

    def open_book(path=""):
        calc.open(str(path), True)
        opened.append(str(path))
        add_sheet(calc)
        return str(path)

    yield open_book
    for path in opened:
        calc.close(path)


def result(calc, formula):
    calc.host.write([SheetEdit("Mine", cells={(1, 8): Formula(formula)})])
    return calc.host.read("Mine")[0][7].value


def literal(argument):
    if isinstance(argument, tuple):
        return "{" + ";".join(map(literal, argument)) + "}"
    return f'"{argument}"' if isinstance(argument, str) else str(argument).upper()


def test_every_function_gives_what_python_gives(calc, open_book):
    open_book()
    for name, function in FUNCTIONS.items():
        formula = f"={name}({','.join(map(literal, function.example))})"
        assert result(calc, formula) == pytest.approx(function(*function.example)), formula


def test_a_bad_argument_gives_a_real_error(calc, open_book):
    open_book()
    for formula in (
        'UPKEEP("Knigt")',
        'UPKEEP("Knight",-1)',
        "UPKEEP()",
        'UPKEEP("Knight",1,"Gold",1)',
        "UPKEEP(A1)",
    ):
        assert result(calc, f"={formula}") == BAD, formula
    assert result(calc, '=ISERROR(UPKEEP("Knigt"))') is True
    assert result(calc, '=UPKEEP("Knight",1/0)') == CellError("#DIV/0!")


def test_a_skipped_or_blank_argument_takes_its_default_and_a_zero_does_not(calc, open_book):
    open_book()
    month = result(calc, "=MERC_COST(100,1,0,1,0)")
    assert month > 0
    assert result(calc, "=MERC_COST(100,1,A1,A2,A3)") == month
    assert result(calc, "=MERC_COST(100,1,,,0)") == month
    assert result(calc, "=MERC_COST(100,1,0,0,0)") == 0
    assert result(calc, "=MERC_COST(100,,1)") == BAD


def test_a_column_gives_a_column_with_an_error_in_the_place_of_a_bad_row(calc, open_book):
    open_book()
    calc.host.write([SheetEdit("Mine", cells={(1, 1): 0, (2, 1): "many", (3, 1): 2})])
    calc.enter("Mine", "B1:B3", "=CONVERT_LEVEL(5;A1:A3)")
    convert = FUNCTIONS["CONVERT_LEVEL"]
    assert values(calc.host, "Mine") == [[0, 5], ["many", BAD], [2, convert(5, 2)]]


def test_whole_columns_are_taken(calc, open_book):
    open_book()
    cells = {(1, 1): "Type", (1, 2): "Men", (2, 1): "Knight", (2, 2): 3, (9, 1): "Knight", (9, 2): 4}
    calc.host.write([SheetEdit("Mine", cells=cells)])
    assert result(calc, '=FORCE_RATING(A:A,B:B,"AR")') == FUNCTIONS["FORCE_RATING"]("Knight", 7, "AR")


def test_two_campaigns_and_a_plain_document_each_keep_their_own_rules(calc, open_book, tmp_path):
    levels = {open_book(sample_file(tmp_path / f"{level}.xlsx")): level for level in (-0.5, 0.25)}
    for path, level in levels.items():
        calc.choose(path)
        calc.enter("Rules", beside(calc.host, "Rules", "Recruit level"), str(level))
    levels[open_book()] = -0.9

    def results():
        found = {}
        for path in levels:
            calc.choose(path)
            found[path] = values(calc.host, "Mine")[0][0]
        return found

    for path in levels:
        calc.choose(path)
        calc.enter("Mine", "A1", RAW_RECRUIT)
    assert results() == levels
    for path in levels:
        calc.choose(path)
        calc.recalculate()
    wait_for(lambda: results() == levels, "a script's recalculation of a document in the background")


def test_the_dice_follow_the_seed_at_once(calc, open_book, tmp_path):
    open_book(sample_file(tmp_path / "war.xlsx"))
    calc.enter("Mine", "A1", '=BATTLE_ROLL(9;7;"The ford")')
    for seed in (11, 12, 13):
        calc.enter("Start", beside(calc.host, "Start", "Dice seed"), str(seed))
        expected = BATTLE_ROLL.call(default_rulebook(Game.COMBINED, seed), 9, 7, "The ford")
        assert values(calc.host, "Mine") == [[expected]]


def test_a_function_works_on_a_sheet_that_holds_rules(calc, open_book, tmp_path):
    open_book(sample_file(tmp_path / "war.xlsx"))
    calc.enter("Start", "H1", RAW_RECRUIT)
    assert calc.host.read("Start")[0][7].value == -0.9
    calc.enter("Rules", beside(calc.host, "Rules", "Recruit level"), "=CONVERT_LEVEL(0.5;0)")
    assert calc.host.read("Start")[0][7].value == 0.5


def test_a_bad_house_rule_gives_errors_until_it_is_mended(calc, open_book, tmp_path):
    open_book(sample_file(tmp_path / "war.xlsx"))
    calc.enter("Mine", "A1", RAW_RECRUIT)
    for typed, shown in (("green", BAD), ("-0.25", -0.25)):
        calc.enter("Rules", beside(calc.host, "Rules", "Recruit level"), typed)
        assert values(calc.host, "Mine") == [[shown]]


def test_a_saved_file_has_bare_names_and_keeps_its_rules_when_reopened(calc, open_book, tmp_path):
    path = open_book(sample_file(tmp_path / "war.xlsx"))
    calc.enter("Rules", beside(calc.host, "Rules", "Recruit level"), "0.5")
    calc.enter("Mine", "A1", RAW_RECRUIT)
    calc.save()
    calc.close(path)
    with ZipFile(path) as file:
        assert any(b">RECRUIT_LEVEL(10)</f>" in file.read(name) for name in file.namelist())
    open_book()
    calc.open(path, True)
    assert not calc.evaluate("book.isModified()")
    calc.recalculate()
    assert calc.host.read("Mine") == [[Formula(RAW_RECRUIT, 0.5)]]
