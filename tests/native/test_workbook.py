"""Native formulas in a workbook that a GM is using."""

import pytest

from native.engine import ERROR, Engine, edited, saved, shipped
from warledger.cells import Formula
from warledger.functions import BATTLE_ROLL, FUNCTIONS
from warledger.functions.arguments import Men
from warledger.functions.declaration import Function
from warledger.hosts import SheetEdit
from warledger.hosts.file import FileHost
from warledger.hosts.file.package import Package
from warledger.moving import for_host
from warledger.moving.parts import Parts
from warledger.native import untranslated
from warledger.schema.start import SEED
from warledger.workbook.start import find_start
from warledger_rules.house import ALL, Game
from warledger_rules.rulebook import Rulebook


def host_of(game):
    return FileHost("campaign.xlsx", shipped(game))


def place_of(host, sheet, name, header):
    grid = host.read(sheet)
    row = next(number for number, line in enumerate(grid, 1) if line[:1] == [name])
    return row, next(line for line in grid if header in line).index(header) + 1


@pytest.mark.parametrize("game", Game)
def test_the_workbooks_own_formulas_calculate_to_the_values_that_it_shows(game):
    host, engine = host_of(game), Engine(shipped(game))
    engine.model.evaluate()
    formulas = {
        (row, column, sheet): cell
        for sheet in host.sheets()
        for row, line in enumerate(host.read(sheet), 1)
        for column, cell in enumerate(line, 1)
        if isinstance(cell, Formula) and any(f"{name}(" in cell.text for name in FUNCTIONS)
    }
    assert len(formulas) > 8
    for place, formula in formulas.items():
        assert engine.shown(*place) == pytest.approx(formula.value), formula.text


def test_a_changed_rule_troop_or_seed_counts_at_once():
    host, engine = host_of(Game.COMBINED), Engine(shipped(Game.COMBINED))
    formulas = "=RECRUIT_LEVEL(10)", '=UPKEEP("Knight",10)', '=BATTLE_ROLL(9,7,"The ford")'
    assert [engine.calculate(each) for each in formulas[:2]] == [-0.9, 200]
    engine.type(*place_of(host, "Rules", "Recruit level", "Value"), -0.5, "Rules")
    engine.type(*place_of(host, "Troops", "Knight", "Pay"), 25, "Troops")
    engine.type(*find_start(host).places[SEED], 1, "Start")
    assert [engine.calculate(each) for each in formulas] == [-0.5, 250, BATTLE_ROLL(9, 7, "The ford")]


@pytest.mark.parametrize(
    ("rule", "level"),
    [
        ({"Value": None}, 2),
        ({"Rule": None, "Value": 5}, 2),
        ({"Rule": " duty  CAPS", "Value": 3}, 3),
        ({"Value": "2,5"}, 2.5),
        ({"Value": "high"}, ERROR),
        ({"Value": 100}, ERROR),
    ],
)
def test_a_rule_is_read_as_typed_and_is_its_games_default_if_blank_or_gone(rule, level):
    engine = Engine(edited(shipped(Game.COMBINED), Rules={"Duty cap": rule}))
    assert engine.calculate('=TRAIN_LEVEL(0,"Guard",60)') == level


def test_a_troop_with_no_pay_typed_is_an_error_and_not_free():
    engine = Engine(edited(shipped(Game.SKM), Troops={"Knight": {"Pay": None}}))
    assert engine.calculate('=UPKEEP("Knight")') == ERROR


def test_a_whole_column_ends_at_its_last_value_and_a_force_skips_its_heading():
    engine = Engine(shipped(Game.SKM))
    for row, line in enumerate([("Type", "Men"), ("Knight", 2), (None, None), ("Archer", 10)], 1):
        for column, value in enumerate(line, 8):
            engine.type(row, column, value)
    assert engine.calculate("=UPKEEP(H2:H5000,I2:I5000)") == [[40], [ERROR], [30]]
    assert engine.calculate('=FORCE_RATING(H:H,I:I,"DR")') == 2 * 10 + 10 * 4


def test_arguments_may_be_arrays_and_the_results_of_other_functions():
    engine = Engine(shipped(Game.SKM))
    assert engine.calculate('=UPKEEP({"Knight";"Archer"},{1,10})') == [[20, 200], [3, 30]]
    assert engine.calculate("=SUM(UPKEEP(FILTER(Troops[Type],Troops[Pay]>7),2))") == 2 * (8 + 20)
    assert engine.calculate("=FORCE_SPEED(FILTER(Troops[Type],Troops[Pay]>99))") == ERROR


def test_a_half_in_a_sentence_rounds_up_in_both():
    sentence = "Attacker wins, 1,001.13 to 2.01. Attacker loses 1, defender 2."
    assert Engine(shipped(Game.PRINCES)).calculate("=BATTLE_RESULT(1000.125,1.005,1,1)") == sentence
    assert FUNCTIONS["BATTLE_RESULT"](1000.125, 1.005, 1, 1) == sentence


def test_a_fight_that_is_too_long_to_work_out_is_refused():
    rules = {"Winner loss": {"Value": 0.7}, "Loser loss": {"Value": 0.5}, "Tie loss": {"Value": 0.61}}
    engine = Engine(edited(shipped(Game.PRINCES), Rules=rules))
    assert engine.calculate("=ERROR.TYPE(FIGHT_ODDS(5000,5000))") == 6


def test_lists_that_are_plain_ranges_are_read_with_room_to_grow():
    host = host_of(Game.SKM)
    row, column = place_of(host, "Troops", "Knight", "Pay")
    host.write([SheetEdit("Troops", cells={(row + 3, 1): "Ogre", (row + 3, column): 70})])
    parts = Parts("campaign.xlsx", saved(host))
    sheet = FileHost("campaign.xlsx", parts.content()).sheets().index("Troops") + 1
    part = f"xl/worksheets/sheet{sheet}.xml"
    parts.drop(part, *parts.links(part, "table"))
    with parts.editing(part) as tree:
        tree.remove(tree.find("{*}tableParts"))
    content = for_host(parts.content(), "web")
    assert b"Troops[Pay]" not in Package("campaign.xlsx", content).read("xl/workbook.xml")
    assert Engine(content).calculate('=UPKEEP({"Knight";"Ogre"})') == [[20], [70]]


def HALVINGS(book: Rulebook, men: Men) -> int:
    while men % 2 == 0:
        men //= 2
    return men


def test_a_function_that_does_not_translate_is_named_and_left_out(monkeypatch):
    content = shipped(Game.MALAAN)
    monkeypatch.setitem(FUNCTIONS, "HALVINGS", Function(HALVINGS, ALL, (8,)))
    assert untranslated() == {"HALVINGS"}
    assert b"HALVINGS" not in Package("campaign.xlsx", for_host(content, "web")).read("xl/workbook.xml")
