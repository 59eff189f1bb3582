import pandas as pd
import pytest

from rules.worked_examples import EXAMPLES
from warledger.cells import CellError
from warledger.functions import (
    FORCE_RATING,
    FORCE_SPEED,
    FUNCTIONS,
    HEX_DISTANCE,
    REGIMENT_STRENGTH,
    SUPPLY_CAPTURED,
    TRAIN_LEVEL,
    UPKEEP,
)
from warledger_rules.regiments import cargo, read_regiment
from warledger_rules.rulebook import STANDARD


@pytest.mark.parametrize("example", EXAMPLES, ids=str)
def test_worked_example(example):
    assert example.result(STANDARD) == pytest.approx(example.expected, abs=1e-8)


def test_a_ship_with_two_extra_sizes_carries_three():
    assert cargo(read_regiment("Ship Oared Extra Size Extra Size", STANDARD)) == 3


@pytest.mark.parametrize(
    "typed", ["light infantry", " LIGHT  Infantry ", "Light\u00a0Infantry", "light foot"]
)
def test_case_and_spaces_do_not_matter(typed):
    assert UPKEEP(typed, 10, " subsistence ") == 10


def test_plurals_and_other_names_are_understood():
    assert UPKEEP(["Knights", "horse archers", "Peasants"]) == [20, 6, 0.5]
    assert REGIMENT_STRENGTH("levies with crossbows", "defend", "woods") == 2


@pytest.mark.parametrize("blank", [None, "", "  "])
def test_a_blank_argument_takes_its_default(blank):
    assert UPKEEP("Knight", blank, blank) == 20
    assert TRAIN_LEVEL(0, "Train", blank, 1) == 0.3


def test_numbers_may_be_typed_as_text():
    assert UPKEEP("Knight", "1,200") == 24_000
    assert HEX_DISTANCE(303, "03.07") == 4


def test_a_column_in_gives_a_column_out():
    assert UPKEEP(["Knight", "Archer"], 10) == [200, 30]
    assert UPKEEP(pd.Series(["Knight", "Archer"]), pd.Series([2, None])) == [40, 3]
    assert UPKEEP(["Knight"]) == [20]


def test_a_bad_cell_in_a_column_spoils_only_its_own_result():
    troops = [["Knight"], ["Knigt"], ["Archer"], [None]]
    assert UPKEEP.call(STANDARD, troops) == [[20], [CellError("#VALUE!")], [3]]


def test_a_force_may_be_given_with_its_heading_and_blank_rows():
    assert SUPPLY_CAPTURED(["Type", "Knight", None, "Archer"], ["Men", 10, None, 20]) == 50
    assert FORCE_SPEED(["Cavalry", "", "Archer"]) == 1


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("UPKEEP", ["Knigt"], 'unknown troop type "Knigt". Did you mean "Knight"'),
        ("UPKEEP", [None], "troop is blank"),
        ("UPKEEP", ["Knight", -1], "men: this is too little"),
        ("UPKEEP", ["Knight", 2.5], "men: 2.5 is not a whole number"),
        ("UPKEEP", ["Knight", "ten"], 'men: "ten" is not a number'),
        ("UPKEEP", ["Knight", True], "men: this is TRUE, not a number"),
        ("UPKEEP", ["Knight", CellError("#REF!")], "men: the cell shows the error #REF!"),
        ("UPKEEP", ["Knight", 1, "Silver"], 'unknown resource "Silver"'),
        ("UPKEEP", [["Knight", "Archer"], [1, 2, 3]], "must be of one size"),
        ("HIRE_COST", ["Archer", 1, "Resource"], "Archer cannot be hired with Resource"),
        ("TRAIN_LEVEL", [0, "Nap"], 'unknown activity "Nap"'),
        ("INCOME_PENALTY", [10, 0], "population: this is too little"),
        ("BATTLE_RESULT", [9, 9, 7, 1], "attack_die: this is too much. The most is 6"),
        ("HEX_DISTANCE", ["north", "0101"], 'from_hex: "north" is not a hex'),
        ("REGIMENT_COST", ["Heavy Cavalry"], "must name exactly one of"),
        ("REGIMENT_COST", ["Ship Ranger"], "Ship cannot take the upgrade Ranger"),
        ("SUPPLY_CAPTURED", [["Knight", "Archer"], [1]], "must be of one length"),
    ],
)
def test_a_bad_argument_names_its_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        FUNCTIONS[name](*arguments)


def test_a_type_without_its_men_is_not_counted_as_none():
    with pytest.raises(ValueError, match="men is blank"):
        FORCE_RATING(["Knight", "Archer"], [1, None], "AR")
