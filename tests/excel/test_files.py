"""The add-in and a campaign's macros as files: what Excel would check on opening them."""

import re
import zipfile
from importlib.resources import files

import pytest
from lxml import etree
from oletools.olevba import VBA_Parser
from openxml_audit import OpenXmlValidator
from pyopenvba import ExcelFile
from pyvbaanalysis import analyze_office_file

from warledger.buttons import BUTTONS
from warledger.functions import FUNCTIONS
from warledger.hosts.excel.addin import RIBBON_PART, addin_modules, build_addin, dll, server_command
from warledger.hosts.excel.macros import literal

TARGETS = ("windows", "mac")
EVERY_FILE = [(kind, target) for kind in ("xlam", "xlsm") for target in TARGETS]


@pytest.fixture(scope="module")
def built(tmp_path_factory, samples):
    paths = {("xlsm", target): path for target, path in samples.items()}
    for target in TARGETS:
        paths["xlam", target] = tmp_path_factory.mktemp(target) / "warledger.xlam"
        build_addin(paths["xlam", target], target)
    return paths


def code_of(path):
    """As olevba reads it, which shares nothing with the library that wrote it."""
    parser = VBA_Parser(str(path))
    try:
        return "\n".join(code for *_, code in parser.extract_macros()).replace("\r\n", "\n")
    finally:
        parser.close()


def procedures(path):
    return set(re.findall(r"^(?:Public )?(?:Sub|Function) (\w+)", code_of(path), re.MULTILINE))


def without_comments(code):
    return re.sub(r"^\s*'.*$", "", code, flags=re.MULTILINE)


@pytest.mark.parametrize("file", EVERY_FILE, ids="-".join)
def test_the_vba_analyser_finds_nothing(built, file):
    findings = analyze_office_file(built[file])
    assert any(name.startswith("Warledger") for name in findings)
    assert [(name, each.message) for name, found in findings.items() for each in found] == []


@pytest.mark.parametrize("file", EVERY_FILE, ids="-".join)
def test_the_package_and_its_project_are_sound(built, file):
    assert [str(error) for error in OpenXmlValidator().validate(built[file]).errors] == []
    with ExcelFile(built[file]) as package:
        assert package.validate() == []


@pytest.mark.parametrize("file", EVERY_FILE, ids="-".join)
def test_the_code_is_within_vbas_limits(built, file):
    code = code_of(built[file])
    assert code.isascii()
    assert max(map(len, code.splitlines())) < 1024
    assert max(run.count("\n") for run in re.findall(r"(?:.* _\n)+", code)) < 25


@pytest.mark.parametrize("target", TARGETS)
def test_the_ribbon_has_every_button_and_names_a_macro_that_exists(built, target):
    with zipfile.ZipFile(built["xlam", target]) as package:
        assert RIBBON_PART in [each.get("Target") for each in etree.XML(package.read("_rels/.rels"))]
        buttons = etree.XML(package.read(RIBBON_PART)).findall(".//{*}button")
    assert [(each.get("tag"), each.get("label")) for each in buttons] == [(b.name, b.label) for b in BUTTONS]
    assert {each.get("onAction") for each in buttons} <= procedures(built["xlam", target])


@pytest.mark.parametrize("target", TARGETS)
def test_each_sheet_button_names_a_macro_that_exists(built, target):
    with zipfile.ZipFile(built["xlsm", target]) as package:
        drawings = "".join(package.read(name).decode() for name in package.namelist() if "drawings/" in name)
    named = set(re.findall(r'(?:FmlaMacro>|macro=")(?:\[0\]!)?(\w+)', drawings))
    assert len(named) == len(BUTTONS)
    assert named <= procedures(built["xlsm", target])


def test_only_windows_has_worksheet_functions_in_vba(built):
    for kind, target in EVERY_FILE:
        assert procedures(built[kind, target]) & set(FUNCTIONS) == set(
            FUNCTIONS if target == "windows" else ()
        )


@pytest.mark.parametrize("target", TARGETS)
def test_the_addin_takes_no_setting_code_or_path_from_a_workbook(built, target):
    code = without_comments(code_of(built["xlam", target]))
    assert not re.search(r"RunPython|\.conf|\.Exec\b|\.Eval\b|\bShell\b|CurDir|Application\.Run", code)
    assert set(re.findall(r"(\w+)\.(?:Path|FullName)\b", code)) <= {"ThisWorkbook", "Application"}
    ribbon = re.search(r"Sub WarledgerRibbon.*?End Sub", code, re.DOTALL)[0]
    assert "ActiveWorkbook" not in code.replace(ribbon, "")


def test_python_is_started_by_a_fixed_command_that_ignores_the_current_folder():
    assert (
        f"XLPyDLLActivateAuto(result, {literal(server_command())}, 1)"
        in addin_modules("windows")["WarledgerServer"]
    )
    assert '" -P -c "' in server_command()


@pytest.mark.parametrize("bits", [32, 64])
def test_the_dll_is_declared_as_xlwings_declares_it(bits):
    declaration = rf'Declare PtrSafe Function XLPyDLLActivateAuto Lib "{dll(bits).name}".*'
    theirs = re.search(declaration, files("xlwings").joinpath("xlwings.bas").read_text())[0]
    assert theirs in addin_modules("windows")["WarledgerServer"]


def test_the_same_addin_is_built_every_time(built, tmp_path):
    build_addin(tmp_path / "again.xlam", "windows")
    assert (tmp_path / "again.xlam").read_bytes() == built["xlam", "windows"].read_bytes()
