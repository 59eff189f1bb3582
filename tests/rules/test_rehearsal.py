"""Check's warnings: orders that fail whatever the enemy does."""

from rules.position import opening_position
from rules.scenario import set_up
from warledger_rules.house import Game
from warledger_rules.month import rehearse


def position(*lines):
    campaign = opening_position(Game.SKM)
    for line in ("Red's Host at 0403: Spears (100 Light Infantry), Lances (5 Knight)", *lines):
        set_up(campaign, line)
    return campaign


def test_each_failure_points_at_its_own_cell():
    campaign = position(
        "Orders Host: Move 0404; Move 0406",
        "Roster Lances: Order Disband",
        "Recruiting Bows: Realm Red; Type Archer; Men 1000",
    )
    cells = {(id(failure.record), failure.field) for failure in rehearse(campaign)}
    assert cells == {
        (id(campaign.orders["Host"]), "turn_2"),
        (id(campaign.units["Lances"]), "order"),
        (id(campaign.recruiting[0]), "unit"),
    }


def test_what_the_enemy_might_do_is_no_fault_of_an_order():
    campaign = position(
        "Blue's Guard at 0404: Bills (5000 Light Infantry)",
        "Hexes 0405: Owner Blue; Stronghold 900",
        "Orders Host: Move 0404; Engage 0405; Plunder; Rally",
    )
    assert rehearse(campaign) == []
