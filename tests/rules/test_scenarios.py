import pytest

from rules.scenario import SCENARIOS, Scenario, play
from warledger_rules.campaign import RULINGS
from warledger_rules.house import Game
from warledger_rules.orders import FORCE_ORDERS, UNIT_ORDERS


@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_scenario(scenario):
    assert scenario.lines[-1].startswith("-> ")
    play(scenario)


@pytest.mark.parametrize("game", Game)
def test_each_game_has_a_scenario_for_each_of_its_orders_and_overrides(game):
    given = [line for each in SCENARIOS if each.game is game for line in each.lines if line[:2] != "->"]
    orders = " ".join(line.split(": ", 1)[1] for line in given if "Order" in line)
    verbs = [verb for verb, usage in (FORCE_ORDERS | UNIT_ORDERS).items() if game in usage.games]
    assert [verb for verb in verbs if verb not in orders] == []
    rulings = [what for what, ruling in RULINGS.items() if game in ruling.games]
    assert [what for what in rulings if not any(f"Overrides {what}:" in line for line in given)] == []


@pytest.mark.parametrize(
    "ending",
    [
        ["Advance", "-> Roster Spears: Men 99"],
        ["Advance", "-> Not Roster Spears: Men 100"],
        ["Advance", "-> Ledger Red: Wages -199 Gold"],
        ["Advance", "-> Total Red: 100"],
        ["Advance", "-> Account: attacks"],
        ["Orders Host: Move 0203", "Advance", "-> Blue hears: went"],
        ["Orders Host: Move 0606", "Advance"],
        ["Advance", "-> Refused: hexes"],
        ["Try Orders Host: Move 0203; Move 0606", "Advance", "-> Refused: hexes"],
    ],
    ids=" ".join,
)
def test_a_false_outcome_fails_its_scenario(ending):
    with pytest.raises(AssertionError):
        play(Scenario("", "", Game.SKM, ["Red's Host at 0202: Spears (100 Light Infantry)", *ending]))
