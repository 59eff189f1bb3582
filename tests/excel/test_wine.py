"""A real Windows Python under Wine: xlwings' DLL, its COM server, its generator and its Windows engine."""

import os
import re
from datetime import datetime

import pytest
from pyopenvba import ExcelFile

from excel import wine
from excel.engine import Session
from excel.model import COM_ERRORS
from programs import require
from warledger.functions import FUNCTIONS
from warledger.hosts.excel import desk
from warledger.hosts.excel.addin import addin_modules
from warledger.hosts.excel.macros import literal, workbook_modules
from warledger.schema.start import DATE
from warledger.workbook.start import read_start
from warledger_rules.dates import Date

OMITTED, REF, SPILL = -2147352572, COM_ERRORS + 2023, COM_ERRORS + 2045
BAD, KEY = "#VALUE!", 1
NO_RULES = ("learn", (KEY, ""))


@pytest.fixture(scope="module")
def windows():
    require("wine")
    if not wine.is_ready():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run .ci/wine first")
    with wine.windows_python() as call:
        yield call


def as_cells(value):
    if isinstance(value, tuple):
        return tuple((as_cells(each),) for each in value)
    return float(value) if type(value) is int else value


def cases(function):
    """Each kind of call, with its arguments and what it must give."""
    example = list(map(as_cells, function.example))
    given, unused = function(*function.example), len(function.parameters) - len(example)
    first, *rest = [*example, *[None] * unused]
    yield "omitted", [*example, *[OMITTED] * unused], given
    yield "blank", [first, *rest], given
    yield "required is blank", [None] * len(function.parameters), BAD
    yield "error", [REF, *rest], BAD
    if function.parameters[0].many:
        columns = [(*arg, (None,), (None,)) if isinstance(arg, tuple) else arg for arg in [first, *rest]]
        yield "whole column", columns, given
    else:
        column = ((first,), (SPILL,), (first,), (None,), (None,))
        yield "whole column", [column, *rest], ((given,), (BAD,), (given,))
        yield "row", [((first, first),), *rest], ((given, given),)


def test_every_function_answers_through_the_com_server(windows):
    every = [(name, *case) for name, function in FUNCTIONS.items() for case in cases(function)]
    _, *answers = windows("answers", [NO_RULES, *((name, (KEY, *args)) for name, _, args, _ in every)])
    got = {case[:2]: answer for case, answer in zip(every, answers, strict=True)}
    assert got == {(name, kind): expected for name, kind, _, expected in every}


def test_bad_arguments_and_house_rules_through_the_com_server(windows, samples):
    session = Session(samples["windows"])
    row = next(at for at, line in enumerate(session.host().read("Troops"), 1) if "Archer" in line)
    session[f"Troops!D{row}"] = 7
    learn = session.excel.servers[0].calls[0]
    calls = [
        ("Archer", 10.0),
        ("Archr", 1.0),
        ("Archer", -1.0),
        ("Archer", "x"),
        ("Archer", datetime(2020, 1, 1)),
    ]
    answers = windows("answers", [learn, learn, *(("UPKEEP", (KEY, *args, None)) for args in calls)])
    assert answers == [True, False, 70, BAD, BAD, BAD, BAD]


def test_the_wrappers_agree_with_xlwings_own_generator(windows):
    def signatures(code):
        return {line for line in code.splitlines() if re.match(rf"Function ({'|'.join(FUNCTIONS)})\(", line)}

    theirs = signatures(windows("xlwings_wrappers"))
    assert len(theirs) == len(FUNCTIONS)
    assert signatures(addin_modules("windows")["WarledgerFunctions"]) == theirs
    assert signatures(workbook_modules("windows")["WarledgerCampaign"]) == theirs


def test_the_real_windows_engine_plays_the_month_with_the_same_calls_as_the_test_engine(windows, samples):
    session = Session(samples["windows"])
    desk.press(session.book, "advance", "March 1203")
    calls = session.calls.copy()
    assert read_start(session.host()).value(DATE) == Date(1203, 4)
    path = wine.windows_path(samples["windows"])
    assert windows("press_with_the_windows_engine", path, "advance", "March 1203") == (
        calls,
        session.alerts,
    )


def test_setup_doctor_and_remove(windows, tmp_path):
    report = windows("install_and_remove", wine.windows_path(tmp_path))
    assert [ok for ok, _ in report["before"]] == [True, False, True, False]
    assert [text for ok, text in report["after"] if not ok] == [
        "Excel was not found. Install it, or use LibreOffice."
    ]
    assert "Close Excel" in report["in use"]
    assert list((tmp_path / "Microsoft/Excel/XLSTART").iterdir()) == []
    (tmp_path / "built.xlam").write_bytes(report["addin"])
    with ExcelFile(tmp_path / "built.xlam") as built:
        assert literal("Zoë's R&D\\Scripts\\pythonw.exe")[1:-1] in built.get_module("WarledgerServer")
