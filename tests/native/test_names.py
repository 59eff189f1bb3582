"""What Excel demands of a defined name. ironcalc is more lenient, so these are checked on the text."""

import re
from functools import cache
from itertools import accumulate, pairwise

import pytest

from native.engine import shipped
from warledger.functions import FUNCTIONS
from warledger.hosts.file.markup import MAIN
from warledger.hosts.file.package import Package
from warledger.native import untranslated
from warledger_rules.house import Game

TEXT = re.compile(r'"(?:[^"]|"")*"')
CELL = re.compile(r"[a-z]{1,3}[0-9]+|r[0-9]*(c[0-9]*)?|c[0-9]*|true|false", re.IGNORECASE)
EXCEL_2007 = """ABS AND COLUMNS FIXED IF IFERROR INDEX INT ISERROR ISNUMBER ISREF ISTEXT LEFT LEN LOG LOWER
    MAX MID MIN MOD NOT OR REPT RIGHT ROUND ROWS SIGN SUBSTITUTE SUM TRIM TYPE VALUE"""
LATER = """DROP HSTACK ISOMITTED LAMBDA LET MAKEARRAY MAP NUMBERVALUE REDUCE SEQUENCE TEXTAFTER TEXTBEFORE
    TEXTSPLIT UNICHAR UNICODE VSTACK XMATCH _xlws.FILTER"""

every_game = pytest.mark.parametrize("game", Game)


@cache
def names_in(game):
    names = Package("campaign.xlsx", shipped(game)).tree("xl/workbook.xml").iter(f"{MAIN}definedName")
    return {name.get("name"): name for name in names if name.text.startswith("_xlfn.LAMBDA(")}


def calls_in(formula):
    """Each function called, with its arguments' text and the calls that it stands within."""
    code, open_calls = re.sub(r"\{[^}]*\}", "0", TEXT.sub("0", formula)), []
    for token in re.finditer(r"([\w.]*)\(|[,)]", code):
        if token[1] is not None:
            open_calls.append((token[1], [token.end()]))
            continue
        open_calls[-1][1].append(token.end())
        if token[0] == ")":
            function, marks = open_calls.pop()
            arguments = [code[start : end - 1] for start, end in pairwise(marks)]
            yield function, [] if arguments == [""] else arguments
    assert not open_calls


def declared_by(function, arguments):
    return {"_xlfn.LAMBDA": arguments[:-1], "_xlfn.LET": arguments[:-1:2]}.get(function, [])


@every_game
def test_every_function_is_there_with_its_arguments_and_its_help(game):
    assert untranslated() == set()
    for function in FUNCTIONS.values():
        name = names_in(game)[function.name]
        *_, (_, arguments) = calls_in(name.text)
        expected = [("_xlop." if each.optional else "_xlpm.") + each.name for each in function.parameters]
        assert [argument.rstrip("_") for argument in arguments[:-1]] == expected
        assert 0 < len(name.get("comment")) <= 255
    shown = {label for label, name in names_in(game).items() if not name.get("hidden")}
    assert shown == FUNCTIONS.keys()


@every_game
def test_each_definition_is_within_excels_limits(game):
    for label, name in names_in(game).items():
        assert len(label) <= 255
        assert not CELL.fullmatch(label)
        assert len(name.text) <= 8192, label
        assert all(len(text) <= 255 for text in TEXT.findall(name.text)), label
        brackets = re.findall("[()]", TEXT.sub("", name.text))
        assert max(accumulate(1 if each == "(" else -1 for each in brackets)) <= 64, label


@every_game
def test_each_function_that_is_called_exists_and_has_the_prefix_that_excel_stores(game):
    names = names_in(game)
    known = {"", *EXCEL_2007.split(), *(f"_xlfn.{each}" for each in LATER.split()), *names}
    wanted = {label: len(list(calls_in(name.text))[-1][1]) - 1 for label, name in names.items()}
    for label, name in names.items():
        for function, arguments in calls_in(name.text):
            assert function in known or function.startswith("_xlpm."), label
            assert len(arguments) == wanted.get(function, len(arguments)), label
        assert set(re.findall(r"\b_wl_\w+", name.text)) <= names.keys()


@every_game
def test_a_formulas_own_names_are_declared_once_and_look_like_no_cell(game):
    for label, name in names_in(game).items():
        declared = set()
        for call in calls_in(name.text):
            own = [re.fullmatch(r"_xl(?:pm|op)\.(\w+)", each)[1] for each in declared_by(*call)]
            assert len(set(own)) == len(own) <= 126, label
            declared.update(own)
        assert not any(map(CELL.fullmatch, declared)), label
        assert set(re.findall(r"_xlpm\.(\w+)", name.text)) <= declared, label


@every_game
def test_a_constant_array_holds_only_plain_values(game):
    for label, name in names_in(game).items():
        for array in re.findall(r"\{([^}]*)\}", TEXT.sub("0", name.text)):
            assert re.fullmatch(r"(-?[0-9.]+[,;]?)+", array), label
