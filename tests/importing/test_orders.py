import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from importing.desk import Desk, two_realms
from warledger.importing.form import order_form
from warledger.template import sample, workbook_bytes
from warledger_rules.campaign import Force, Orders, Recruitment, Unit
from warledger_rules.house import Game
from warledger_rules.orders import Order, Verb

FORM = order_form(two_realms(), "Ashby")


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def filled(form, block, **answers):
    """The form with the first lines of those labels after `block` filled in."""
    head, rest = form.split(f"\n{block}\n", 1)
    for label, answer in answers.items():
        label = label.replace("_", " ")
        lines = rest.split("\n")
        lines[next(n for n, line in enumerate(lines) if line.startswith(f"{label}:"))] = f"{label}: {answer}"
        rest = "\n".join(lines)
    return f"{head}\n{block}\n{rest}"


def test_the_form_names_the_realm_and_month_and_nothing_of_another_realm():
    assert "Realm: Ashby\nMonth: March 1203\n" in FORM
    assert FORM.count("\nTurn 5:") == 2
    assert not any(word in FORM for word in ("Corvale", "Black Host", "Axes", "0503"))


def test_the_form_has_only_what_the_game_has():
    malaan, skm, princes = (order_form(two_realms(game), "Ashby") for game in list(Game)[1:])
    assert ("Turn 1" in malaan, "Activity:" in malaan) == (False, True)
    assert ("Activity:" in skm, "Muster" in skm) == (False, True)
    assert ("Men:" in princes, "Tactic:" in princes) == (False, True)


def test_the_form_needs_no_pandas():
    code = "import sys, warledger.importing.form; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game", Game)
def test_a_form_sent_back_as_it_came_changes_nothing(tmp_path, game):
    desk = Desk(tmp_path, content=workbook_bytes(sample(game), "libreoffice"))
    before = desk.campaign
    for realm in before.realms:
        assert "They change nothing" in desk.take(order_form(before, realm))
    after = desk.campaign
    assert (after.units, after.forces, after.orders) == (before.units, before.forces, before.orders)


def test_a_filled_form_reaches_every_table(desk):
    form = filled(FORM, "Force: Vanguard", Turn_1="move 304", Turn_3="attack 04.04", Pursue="yes")
    form = filled(form, "Force: Home Guard", Standing_order="")
    form = filled(form, "Unit: Pikes", Activity="train", Order="Merge bows")
    form = filled(form, "Recruit:", Type="Archers", Men="1,200", Joins="home guard")
    said = desk.take(form.replace("\nRecruit:\n", "\nRecruit: New Bows\n", 1))
    campaign = desk.campaign
    assert said.startswith("Took the orders of Ashby for March 1203")
    assert desk.turns("Vanguard") == ["Move 0304", "-", "Engage 0404", "-", "-"]
    assert campaign.forces["Vanguard"].pursue
    assert campaign.forces["Home Guard"].standing_order is None
    assert (campaign.units["Pikes"].activity, str(campaign.units["Pikes"].order)) == ("Train", "Merge Bows")
    assert campaign.recruiting == [Recruitment("New Bows", "Ashby", "Archer", 1200, force="Home Guard")]


@pytest.mark.parametrize(
    "text",
    [
        "Vanguard: Move 0304, Engage 0404, Defend",
        "\ufeffvanguard : move 3, 4; attack 04.04; defend.\r\n",
        "Vanguard - Move 0304, Engage 0404, Defend",
        "Vanguard: Move to 0304 then Engage 0404, then Defend",
        "> - **Vanguard:** Move 0304 -> Engage 0404 -> Defend",
        "```text\nVanguard\n1. Move 0304\n2) Engage 0404\n```\n---\n```\nT3: Defend\n```",
        "Hello!\n\nVanguard:\u00a0Move 0304, Engage 0404\n(a remark)\nTurn 3: Defend\n\nSent from my phone",
        "Force,Turn 1,Turn 2,Turn 3\nVanguard,Move 0304,Engage 0404,Defend",
        "Spring plans\n\nArmy;Notes;T1;T2;T3\r\nvanguard;go!;Move 304;Engage 404;Defend\r\n",
        FORM + "Vanguard: Move 0304, Engage 0404, Defend",
    ],
)
def test_orders_are_the_same_however_they_are_written(desk, text):
    desk.take(text)
    assert desk.turns("Vanguard") == ["Move 0304", "Engage 0404", "Defend", "-", "-"]


def test_a_line_can_skip_and_repeat_turns(desk):
    desk.take("Vanguard: -, , Defend x3")
    assert desk.turns("Vanguard") == ["-", "-", "Defend", "Defend", "Defend"]


def test_a_split_may_hold_commas_and_give_its_new_force_orders(desk):
    desk.take("Wing: -, Move 0304\nVanguard: Split Pikes, Scout Company to Wing, Defend")
    assert desk.turns("Vanguard")[:2] == ["Split Pikes, Scout Company to Wing", "Defend"]
    assert desk.turns("Wing")[:2] == ["-", "Move 0304"]


def test_second_thoughts_replace_the_first_and_say_so(desk):
    desk.take("Vanguard: Split Pikes to Wing, Defend\nWing: -, Defend\nRecruit: Pikes\nMen: 10")
    said = desk.take("Vanguard: Hold\nRecruit: pikes\nMen: 20")
    assert "Vanguard: Hold (was Split Pikes to Wing, Defend)" in said
    assert desk.campaign.orders["Wing"].closed
    assert desk.campaign.recruiting == [Recruitment("Pikes", "Ashby", men=20)]


def test_a_recruits_force_may_be_called_force(desk):
    desk.take("Realm: Ashby\nRecruit: New Bows\nType: Archer\nMen: 5\nForce: Vanguard")
    assert desk.campaign.recruiting == [Recruitment("New Bows", "Ashby", "Archer", 5, force="Vanguard")]


def test_malaan_takes_recruits_but_no_forces_or_turns(tmp_path):
    desk = Desk(tmp_path, game=Game.MALAAN)
    assert desk.refuse("Pikes: Train\nForce: Vanguard\nTurn 1: 5").count("source.txt, line") == 2
    desk.take("Realm: Ashby\nRecruit: Pikes\nMen: 5")
    assert desk.campaign.recruiting == [Recruitment("Pikes", "Ashby", men=5)]


def test_a_unit_takes_an_activity_or_an_order_on_one_line(tmp_path):
    desk = Desk(tmp_path, game=Game.MALAAN)
    desk.take("Pikes: Train\nBows: disband")
    units = desk.campaign.units
    assert (units["Pikes"].activity, units["Bows"].order) == ("Train", Order(Verb.DISBAND))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Black Host: Retreat", '"Black Host" is not a force of Ashby'),
        ("Axes: Disband", '"Axes" is not a unit of Ashby'),
        ("Recruit: Axes\nMen: 5", '"Axes" is not a unit of Ashby'),
        ("Vanguard: Split Pikes to Black Host", '"Black Host" is not a force of Ashby'),
        ("Vanguard: Split Axes", 'unknown unit "Axes"'),
        ("Vanguard: Join Black Host", 'unknown force "Black Host"'),
        ("Pikes: Merge Axes", 'unknown unit "Axes"'),
        ("Pikes: training", 'Did you mean "Train"?'),
        ("Vangard: Defend", 'Did you mean "Vanguard"?'),
        ("Vanguard: Defend, Mvoe 0304", 'Did you mean "Move"?'),
        ("Vanguard: Move 0911", "off the map"),
        ("Vanguard: Defend x3, Hold x3", "a month has 5 turns"),
        ("Home Guard: Defend", "Turn 1 is given twice"),
        ("Turn 6: Defend", "a month has 5 turns"),
        ("Men: 500", "out of place"),
        ("Gold: 9000", "is not an order"),
        ("Dfend", "is not an order"),
        ("Recruit: New Bows\nMen: 5", 'needs a line "Type:"'),
        ("Recruit: Pikes", 'needs a line "Men:"'),
        ("Realm: Corvale", "this says Corvale, but the orders are Ashby's"),
        ("Month: February 1203", "the coming month is March 1203"),
    ],
)
def test_one_bad_line_is_named_and_stops_them_all(desk, line, cause):
    message = desk.refuse(f"Home Guard: Hold\n{line}", realm="Ashby")
    assert message.startswith("source.txt, line 2: ")
    assert cause in message


def test_a_player_cannot_set_what_is_the_gms_to_set(desk):
    assert "line 3" in desk.refuse("Recruit: Pikes\nMen: 5\nLevel: 9")
    assert "no player's orders may change" in desk.refuse("Unit,Men\nPikes,9000", realm="Ashby")
    assert "no player's orders may change" in desk.refuse("Unit,Men\nPikes,9000", "Ashby-orders.txt")


def test_a_refusal_never_suggests_another_realms_names(desk):
    assert "Black Host" not in desk.refuse("Blak Host: Defend", realm="Ashby")


def test_without_a_realm_the_first_force_tells_whose_the_orders_are(desk):
    assert "is not a force of Corvale" in desk.refuse("Black Host: Defend\nVanguard: Hold")
    assert 'no realm has "Blak Host"' in desk.refuse("Blak Host: Defend")
    assert desk.take("Black Host: Defend").startswith("Took the orders of Corvale")


def test_a_form_edited_to_speak_for_another_realm_is_caught(desk):
    forged = "Warledger orders\nRealm: Corvale\nMonth: March 1203\nBlack Host: Retreat"
    assert "the orders are Ashby's" in desk.refuse(forged, realm="ashby")
    assert "in a file named after Ashby" in desk.refuse(forged, "ashby-orders (1).txt")
    assert "Took the orders of Corvale" in desk.take(forged, "war on Ashby.txt", realm="Corvale")


def test_a_form_without_its_month_is_refused(desk):
    assert '"Month:"' in desk.refuse(FORM.replace("Month: March 1203", ""))


def test_an_order_that_cannot_work_is_taken_with_a_warning(desk):
    assert "warning" in desk.take("Vanguard: Move 0610")


@pytest.mark.parametrize("name", ["=1+1", "7", "A: B", "(Old) Guard (II)", "**Bold**", "Turn 1", "Ærø 軍"])
def test_any_name_survives_the_form(tmp_path, name):
    campaign = two_realms()
    campaign.forces[name] = Force(name, "Ashby", "0101")
    campaign.units[name] = Unit(name, "Ashby", name, "Archer")
    desk = Desk(tmp_path, content=workbook_bytes(campaign, "libreoffice"))
    desk.take(filled(order_form(campaign, "Ashby"), f"Force: {name}", Turn_2="Defend"))
    assert desk.turns(name) == ["-", "Defend", "-", "-", "-"]


ORDER = st.one_of(
    st.none(),
    st.builds(Order, st.sampled_from([Verb.DEFEND, Verb.PLUNDER, Verb.RETREAT, Verb.RALLY])),
    st.builds(Order, st.sampled_from([Verb.MOVE, Verb.SCOUT]), st.sampled_from(["0101", "0310", "0606"])),
    st.just(Order(Verb.JOIN, "Home Guard")),
    st.builds(
        Order,
        st.just(Verb.SPLIT),
        st.sampled_from(["", "Wing", "Home Guard"]),
        st.lists(st.sampled_from(["Pikes", "Bows", "Scout Company"]), min_size=1, unique=True).map(tuple),
    ),
)


@settings(max_examples=30)
@given(st.lists(ORDER, min_size=5, max_size=5).filter(any), st.booleans())
def test_any_orders_written_out_are_read_back(tmp_path_factory, turns, as_form):
    desk, campaign = Desk(tmp_path_factory.getbasetemp()), two_realms()
    campaign.orders["Vanguard"] = Orders("Vanguard", *turns)
    line = "Vanguard: " + ", ".join(str(order or "-") for order in turns)
    desk.take(order_form(campaign, "Ashby") if as_form else line)
    assert desk.campaign.orders == campaign.orders
