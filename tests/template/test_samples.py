from collections import Counter
from itertools import accumulate

import pytest

from warledger import actions
from warledger.hosts.file import FileHost
from warledger.template import empty, sample, workbook_bytes
from warledger_rules.events import Events, Topic
from warledger_rules.house import Game
from warledger_rules.month import advance

SEEDS = range(1, 9)
FIRST_MONTH_BRINGS = {
    Game.COMBINED: {Topic.MARCH, Topic.BATTLE, Topic.RECRUITS, Topic.SACK, Topic.CONQUEST, Topic.SUPPLY},
    Game.MALAAN: {Topic.BATTLE, Topic.RECRUITS, Topic.UNITS, Topic.REALM},
    Game.SKM: {Topic.BATTLE, Topic.ROUT, Topic.SCOUTED, Topic.SACK, Topic.CONQUEST, Topic.SUPPLY},
    Game.PRINCES: {Topic.BATTLE, Topic.EVENT, Topic.RECRUITS, Topic.UNITS, Topic.SACK},
}


def played(game, seed, months):
    states = accumulate(
        range(months), lambda last, _: advance(last[0]), initial=(sample(game, seed), Events())
    )
    return [events for _, events in states][1:]


def topics(events):
    return {entry.topic for entry in events.chronicle}


@pytest.mark.parametrize("game", Game)
def test_a_sample_has_no_problem_and_no_warning(game):
    assert actions.validate(FileHost("sample.xlsx", workbook_bytes(sample(game), "web"))) == []


@pytest.mark.parametrize("game", Game)
def test_an_empty_campaign_has_no_problem(game):
    problems = actions.validate(FileHost("empty.xlsx", workbook_bytes(empty(game), "web")))
    assert [problem for problem in problems if not problem.warning] == []


@pytest.mark.parametrize("game", Game)
def test_the_first_month_shows_the_games_rules_and_no_order_fails_whatever_the_dice(game):
    for seed in SEEDS:
        (events,) = played(game, seed, 1)
        assert topics(events) >= FIRST_MONTH_BRINGS[game]
        assert Topic.FAILED not in topics(events)


@pytest.mark.parametrize("game", Game)
def test_a_sample_left_alone_pays_its_way_for_two_years(game):
    for seed in SEEDS:
        months = played(game, seed, 24)
        assert not any(Topic.UNPAID in topics(events) for events in months)
        assert min(standing.gold for events in months for standing in events.standings) > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_combined_sample_has_battles_in_every_half_year(seed):
    half_years = Counter(
        at // 6 for at, events in enumerate(played(Game.COMBINED, seed, 24)) if events.battles
    )
    assert sorted(half_years) == [0, 1, 2, 3]


def test_changing_a_sample_does_not_change_the_next():
    sample(Game.SKM).units.clear()
    assert sample(Game.SKM).units
