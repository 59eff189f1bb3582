"""Whatever a GM can change in the rules makes some scenario or worked example come out otherwise."""

from dataclasses import replace
from functools import partial

import pytest

from rules.scenario import SCENARIOS, play
from rules.worked_examples import EXAMPLES
from warledger.functions import FUNCTIONS
from warledger.schema import used_in
from warledger.schema.declaration import KEPT
from warledger.schema.rulebook import CATALOGUES, setting_kind
from warledger.values import Number, YesNo
from warledger_rules.house import SETTINGS, Game
from warledger_rules.names import catalogue
from warledger_rules.regiment_types import ENGINE, KINDS, TROOPS
from warledger_rules.rulebook import default_rulebook

HOUSE_RULES = [(game, name) for name, setting in SETTINGS.items() for game in sorted(setting.games)]
PLAYED = {game: [scenario for scenario in SCENARIOS if scenario.game is game] for game in Game}
COLUMNS = [
    pytest.param(game, table, column, id=f"{game}-{table.sheet}-{column.header}")
    for game in Game
    for table in used_in(game, CATALOGUES)
    for column in table.stored[1:]
    if column.role is not KEPT and column.field != "aliases"
]


def changes_an_outcome(game, amend):
    """A crash is not a change of outcome, and fails the test."""
    book, changed = default_rulebook(game), amend(default_rulebook(game))
    examples = [example for example in EXAMPLES if game in FUNCTIONS[example.function].games]
    if any(example.result(changed) != example.result(book) for example in examples):
        return True
    scenarios = PLAYED[game]
    for scenario in scenarios:
        try:
            play(scenario, amend)
        except AssertionError:
            at = scenarios.index(scenario)
            scenarios[:] = scenarios[at:] + scenarios[:at]  # the next rule's scenario is likely to be near
            return True
    return False


def other_values(kind, value):
    """Two others that the cell could hold: more, and the least."""
    match kind:
        case YesNo():
            return not value, not value
        case Number(low=low, high=high):
            return type(value)(min(high, 2 * value + 1)), type(value)(max(low, 0) if value else low)
    if value in KINDS:
        return value.replace(ENGINE, TROOPS), value
    return (KINDS if set(value) & set(KINDS) else type(value)()), value


@pytest.mark.parametrize("game", Game)
def test_nothing_changes_without_a_change(game):
    assert not changes_an_outcome(game, lambda book: replace(book, rules=replace(book.rules)))


@pytest.mark.parametrize(("game", "name"), HOUSE_RULES)
def test_a_house_rule_matters(game, name):
    def with_value(value):
        return lambda book: replace(book, rules=replace(book.rules, **{name: value}))

    values = other_values(setting_kind(SETTINGS[name]), SETTINGS[name].default_in(game))
    assert any(changes_an_outcome(game, with_value(value)) for value in values)


@pytest.mark.parametrize(("game", "table", "column"), COLUMNS)
def test_a_column_of_the_rulebook_matters(game, table, column):
    def changed(entry, which):
        return replace(
            entry, **{column.field: other_values(column.kind, getattr(entry, column.field))[which]}
        )

    def amend(which, book):
        entries = [changed(entry, which) for entry in getattr(book, table.holder).values()]
        return replace(book, **{table.holder: catalogue(table.names, entries)})

    assert any(changes_an_outcome(game, partial(amend, which)) for which in (0, 1))


@pytest.mark.parametrize(("table", "typed"), [("terrains", "woods"), ("bases", "rams"), ("upgrades", "pike")])
def test_also_called_decides_what_may_be_typed(table, typed):
    entries = getattr(default_rulebook(Game.PRINCES), table)
    entry = entries.find(typed)
    with pytest.raises(ValueError, match="unknown"):
        catalogue(table, [replace(entry, aliases=())]).find(typed)
