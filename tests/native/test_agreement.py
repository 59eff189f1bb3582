"""Every native formula against its Python function, on seeded random calls."""

from functools import cache
from random import Random

import pytest

from native.calls import arguments
from native.engine import ERROR, OMITTED, Engine, edited, shipped
from warledger.cells import CellError
from warledger.functions import FUNCTIONS
from warledger.hosts.file import FileHost
from warledger.workbook.rulebook import read_rulebook
from warledger_rules.house import MAPS, PRINCES, RATINGS, SETTINGS, Game, label

CALLS, FEWER_CALLS = 500, 25
NEW_ROWS = {
    "Troops": (
        RATINGS,
        {
            "Knight": {"Pay": 27.5, "AR": "12", "Hire resource": None, "Speed": None},
            "War Elephant": {"AR": 30, "DR": 25, "Pay": "40 gp", "Hire gold": 400, "Speed": 0.25},
            "Crossbowmen*": {"AR": 1, "DR": 3.5, "Pay": 3, "Hire gold": 20, "Hire resource": 2},
        },
    ),
    "Terrain": (MAPS, {"Salt Flats": {"Also called": "Pans; dry lake"}}),
    "Regiments": (
        PRINCES,
        {
            "Levy": {"Strength": 1.5, "Steady": "Yes"},
            "Heavy Wagon": {"Kind": "engine", "Strength": 3, "Cost": 5, "Also called": "Laager, Pike"},
        },
    ),
    "Upgrades": (
        PRINCES,
        {
            "Heavy": {"Cost": 3, "Fits": "Troops; ships"},
            "Camels": {"Mounted": True, "In rough": -1, "Tactics": 0.5, "Also called": "Ships of the Desert"},
        },
    ),
}


def changed_value(setting, random):
    if isinstance(setting.default, bool):
        return "No" if setting.default else "Yes"
    if isinstance(setting.default, int):
        return min(setting.high, setting.default + random.randint(1, 3))
    return min(setting.high, max(setting.low, round(setting.default * 1.25 + 0.05, 2)))


@cache
def workbook(game, house_rules):
    """The shipped file, or that file once a GM has changed every rule and added to every list."""
    content = shipped(game)
    if house_rules:
        random = Random(1)
        settings = {label(name): each for name, each in SETTINGS.items() if game in each.games}
        rules = {name: {"Value": changed_value(each, random)} for name, each in settings.items()}
        lists = {sheet: rows for sheet, (games, rows) in NEW_ROWS.items() if game in games}
        content = edited(content, Rules=rules, **lists)
    return Engine(content), read_rulebook(FileHost("campaign.xlsx", content))


def in_python(function, book, given):
    try:
        result = function.call(book, *[None if each is OMITTED else each for each in given])
    except ValueError:
        return ERROR
    if isinstance(result, list):
        return [[ERROR if isinstance(each, CellError) else each for each in row] for row in result]
    return result


def agree(native, python):
    if isinstance(native, list) and isinstance(python, list):
        return len(native) == len(python) and all(map(agree, native, python))
    if type(native) in (int, float) and type(python) in (int, float):
        return native == pytest.approx(python, rel=1e-13, abs=2e-9)
    return type(native) is type(python) and native == python


def compare(function, engine, book, count):
    """Returns how many of the calls were refused."""
    engine.clear()
    random = Random(f"{function.name} {book.game}")
    calls = [arguments(function, book, random) for _ in range(count)]
    rows = [engine.enter_call(function.name, given) for given in calls]
    engine.model.evaluate()
    trials = [
        (c, engine.result(row), in_python(function, book, c)) for c, row in zip(calls, rows, strict=True)
    ]
    assert [trial for trial in trials if not agree(*trial[1:])][:5] == []
    return sum(python == ERROR for _, _, python in trials)


def home_of(function):
    return next(game for game in Game if game in function.games)


@pytest.mark.parametrize("house_rules", [False, True], ids=["as shipped", "house rules"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_native_formula_agrees_with_python(name, house_rules):
    function = FUNCTIONS[name]
    refused = compare(function, *workbook(home_of(function), house_rules), CALLS)
    assert 0 < refused < CALLS * 0.7


@pytest.mark.parametrize("game", Game)
def test_a_function_agrees_in_the_other_games_whether_or_not_they_have_its_rules(game):
    engine, book = workbook(game, True)
    for function in FUNCTIONS.values():
        if game is not home_of(function):
            assert compare(function, engine, book, FEWER_CALLS) < FEWER_CALLS
