"""A GM's evening, with mouse and keyboard, in a real LibreOffice window."""

import shutil

import pytest

from hosts.contract import values
from libreoffice.campaigns import add_sheet, beside, sample_file
from libreoffice.office import start_office, wait_for
from warledger import actions
from warledger.cells import value_of
from warledger.functions import BATTLE_ROLL
from warledger.hosts.file import open_file
from warledger.hosts.libreoffice import install
from warledger.schema.start import DATE
from warledger.workbook.rulebook import read_rulebook
from warledger.workbook.start import read_start

FORMULAS = (
    "=RECRUIT_LEVEL(20,180,1)",
    '=UPKEEP("Knight",10)',
    "=MERC_COST(100,1,1,1,3)",
    '=BATTLE_ROLL(9,7,"The ford")',
)


@pytest.fixture(scope="module")
def office(profile):
    install.setup()
    with start_office() as office:
        yield office


@pytest.fixture
def war(office, tmp_path):
    path = sample_file(tmp_path / "Campaign.xlsx")
    office.show(path)
    yield path
    office.close(str(path))


def date(host):
    return str(read_start(host).value(DATE))


def shown(host, sheets):
    """Every cell's value. A formula's empty text is as good as a blank, and a file keeps 15 digits."""
    return {
        (sheet, row, column): float(f"{value:.12g}") if isinstance(value, float) else value
        for sheet in sheets
        for row, line in enumerate(host.read(sheet), 1)
        for column, value in enumerate(map(value_of, line), 1)
        if value not in (None, "")
    }


def test_formulas_a_house_rule_a_month_and_its_undoing(office, war, tmp_path):
    host = office.host
    book, first_month = read_rulebook(host), date(host)
    add_sheet(office)
    for row, formula in enumerate(FORMULAS, 1):
        office.type("Mine", f"A{row}", formula)
        wait_for(lambda row=row: len(values(host, "Mine")) == row, "the formula")
    pay = 10 * book.troops["Knight"].pay
    # (180 x 1 - 20 x 0.9) / 200, and 100 men x (a month at 2 + the band's premium, and 3 sorties at 2).
    level, price = 0.81, 100 * (2 + book.rules.band_premium + 3 * 2)
    assert values(host, "Mine") == [[level], [pay], [price], [BATTLE_ROLL.call(book, 9, 7, "The ford")]]

    office.type("Rules", beside(host, "Rules", "Recruit level"), "0.5")
    wait_for(lambda: values(host, "Mine")[0] == [0.95], "the level to follow the house rule")

    office.save()
    sheets = [sheet for sheet in host.sheets() if sheet != "Undo"]
    before = shown(host, ["Realms", "Roster", "Forces", "Hexes", "Orders", "Ledger", "Battles", "Chronicle"])
    with open_file(shutil.copy(war, tmp_path / "Headless.xlsx")) as headless:
        actions.advance(headless)
        expected = shown(headless, sheets)

    office.click("Advance Month")
    assert f"Advance {first_month}?" in office.answer("alt+y")
    assert "Nothing was changed" not in office.answer()
    assert shown(host, sheets) == expected

    office.save()
    office.close(str(war))
    with open_file(war) as saved:
        assert [problem for problem in actions.validate(saved) if not problem.warning] == []
    office.show(war)
    assert shown(host, sheets) == expected

    office.click("Undo")
    assert "Take back" in office.answer("alt+y")
    assert f"Took back {first_month}" in office.answer()
    assert date(host) == first_month
    assert shown(host, {sheet for sheet, _, _ in before}) == before


def test_a_skipped_argument_typed_in_the_window_takes_its_default(office, war):
    add_sheet(office)
    office.type("Mine", "A1", '=UPKEEP("Knight",,"Gold")')
    pay = read_rulebook(office.host).troops["Knight"].pay
    wait_for(lambda: values(office.host, "Mine") == [[pay]], "one man's pay")


def test_a_double_click_plays_one_month_and_no_plays_none(office, war):
    with open_file(war) as headless:
        actions.advance(headless)
        second_month = date(headless)
    office.click("Advance Month", 2)
    office.answer("alt+y")
    office.answer()
    office.click("Advance Month")
    assert f"Advance {second_month}?" in office.answer("alt+n")
    office.click("Preview")
    assert second_month in office.answer()
    assert date(office.host) == second_month


def test_check_sees_a_half_typed_cell_and_its_link_leads_there(office, war):
    column = "ABCDEFGHIJ"[office.host.read("Roster")[0].index("Type")]
    office.select("Roster", f"{column}3")
    office.xdotool("type", "Knigt")
    office.click("Check")
    assert f'Roster!{column}3: unknown troop type "Knigt"' in office.answer()
    office.select("Problems", "B2")
    office.xdotool(
        "mousemove", *office.start_of("Problems", "A2"), "keydown", "ctrl", "click", 1, "keyup", "ctrl"
    )
    wait_for(lambda: office.selected() == f"$Roster.${column}$3", "the link to be followed")


def test_reports_go_to_the_chosen_folder_and_orders_are_imported(office, war, tmp_path):
    folder = tmp_path / "reports"
    folder.mkdir()
    office.click("Reports")
    office.pick("Where shall", folder)
    assert "Wrote" in office.answer()
    assert (folder / "gm.html").exists()

    force = values(office.host, "Forces")[1][0]
    orders = tmp_path / "orders.csv"
    orders.write_text(
        f"Force,Turn 1,Turn 2,Turn 3,Turn 4,Turn 5\n{force},Defend,Defend,Defend,Defend,Defend\n"
    )
    office.click("Import")
    office.pick("Orders, a roster", orders)
    assert "Nothing was changed" not in office.answer()
    assert any(force in row and row.count("Defend") == 5 for row in values(office.host, "Orders"))
