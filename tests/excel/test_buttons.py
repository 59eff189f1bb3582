"""From a click in the model of Excel, through the VBA and xlwings, to the cells."""

import re
import shlex
import shutil
import sys
from types import SimpleNamespace

import pytest
import xlwings
from pyopenvba.interpreter._objects import VBAObject, member

from excel.engine import Session
from hosts.contract import trimmed
from warledger import actions
from warledger.buttons import BUTTONS
from warledger.cells import Formula
from warledger.hosts.excel import desk
from warledger.hosts.excel.addin import applescript
from warledger.hosts.excel.macros import macro_name
from warledger.hosts.file import open_file
from warledger.schema.history import UNDO_SHEET

CANCEL = 2
MACROS = {button.name: macro_name(button) for button in BUTTONS}


@pytest.fixture
def session(samples):
    return Session(samples["windows"])


def date_cell(session):
    return session.workbook.vba_get("Names", ["Warledger_Date"]).vba_get("RefersToRange")


def cells(host):
    """Every sheet's tables and cells, with formulas by their text."""

    def typed(cell):
        return ("formula", cell.text) if isinstance(cell, Formula) else cell

    return {
        sheet: (host.tables(sheet), trimmed([map(typed, row) for row in host.read(sheet)]))
        for sheet in host.sheets()
        if sheet not in ("Functions", UNDO_SHEET)
    }


def test_the_buttons_leave_the_same_cells_as_the_headless_commands(session, samples, tmp_path):
    with open_file(shutil.copy(samples["windows"], tmp_path)) as closed:
        for button in ("advance", "advance", "undo", "check"):
            session.calls.clear()
            session.excel.run(MACROS[button])
            assert len(session.calls) <= 150
            getattr(actions, button)(closed)
            assert cells(session.host()) == cells(closed)
    assert session.excel.dialogs() == [
        "Advance March 1203?",
        "Advance April 1203?",
        "Take back the month before May 1203?",
    ]
    assert len(session.alerts) == 4


def test_cancelling_the_question_does_nothing(session):
    session.excel.addin.interpreter.answers.append(CANCEL)
    session.excel.run(MACROS["advance"])
    assert (session.calls, date_cell(session).vba_get("Value")) == ([], "March 1203")


def test_preview_writes_nothing(session):
    before = cells(session.host())
    session.excel.run(MACROS["preview"])
    assert "March 1203" in session.alerts[0]
    assert cells(session.host()) == before


def test_a_date_that_excel_made_is_understood(session):
    date_cell(session).vba_set("NumberFormat", "General")
    date_cell(session).vba_set("Value", "March 1950")
    session.excel.run(MACROS["advance"])
    assert date_cell(session).vba_get("Value") == "April 1950"


def test_an_unsaved_mistake_stops_the_month_and_is_listed_with_a_link(session):
    header = session.host().tables("Roster")[0].area.top
    column = chr(ord("A") + session.host().read("Roster")[header - 1].index("Type"))
    session[f"Roster!{column}{header + 1}"] = "Knigt"
    session.excel.run(MACROS["advance"])
    assert f'Roster!{column}{header + 1}: unknown troop type "Knigt"' in session.alerts[0]
    links = [
        cell.text for row in session.host().read("Problems") for cell in row if isinstance(cell, Formula)
    ]
    assert any(f'"#Roster!{column}{header + 1}"' in link for link in links)
    assert date_cell(session).vba_get("Value") == "March 1203"


def test_a_press_mends_links_to_another_machines_addin(session):
    session.excel.links = ["C:\\Users\\Other\\XLSTART\\Warledger.xlam", "C:\\mywarledger.xlam"]
    session.excel.run(MACROS["check"])
    assert session.excel.links == [session.excel.addin.book.vba_get("FullName"), "C:\\mywarledger.xlam"]


def test_the_ribbon_acts_on_the_active_workbook(session):
    class Control(VBAObject):
        vba_type_name = "IRibbonControl"

        @member
        def Tag(self):
            return "preview"

    session.excel.run("warledger.xlam!WarledgerRibbon", [Control()])
    assert "March 1203" in session.alerts[0]


def test_without_the_addin_a_button_says_how_to_get_it(samples):
    session = Session(samples["windows"], target=None)
    session.excel.run(MACROS["advance"])
    assert "warledger setup" in session.excel.dialogs()[0]


def test_a_python_that_will_not_start_sends_the_gm_to_the_doctor(session):
    session.excel.python_starts = False
    session.excel.run(MACROS["check"])
    assert re.search(r"warledger doctor.*Python process exited", session.excel.dialogs()[0], re.DOTALL)


def test_on_a_mac_a_double_click_gives_one_month(samples, monkeypatch):
    session = Session(samples["mac"], "mac")
    session.excel.stop_calculating(session.workbook)
    app = SimpleNamespace(books={samples["mac"].name: session.book})
    monkeypatch.setattr(xlwings, "apps", SimpleNamespace(active=app))
    monkeypatch.setitem(sys.modules, "xlwings._xlmac", SimpleNamespace(cleanup=lambda: None))
    session.excel.run(MACROS["advance"])
    session.excel.run(MACROS["advance"])
    for script, handler, text in session.excel.scripts:
        expected = re.search(rf"on {handler}.*?set {{(.*?)}}", applescript().read_text(), re.DOTALL)[1]
        given = dict(zip(expected.split(", "), text.split("|"), strict=True))
        assert script == applescript().name
        assert shlex.split(given["PythonInterpreter"]) == [sys.executable, "-P"]
        assert "war)" not in text
        exec(given["PythonCommand"])
    assert date_cell(session).vba_get("Value") == "April 1203"
    assert session.alerts[1] == "That is done already: the date is now April 1203."
    assert app.status_bar is False


def test_the_desk_passes_on_the_gms_answer(session):
    answers = []
    for session.reply in ("yes", "no"):
        answers.append(desk.ExcelDesk(session.book.app).ask("Discard?"))
    assert answers == [True, False]
