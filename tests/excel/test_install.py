"""Setting up, removing and examining the add-in, in scratch folders."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import xlwings

from excel.engine import Session
from warledger.errors import HostError
from warledger.hosts.excel import install
from warledger.hosts.excel.trial import try_in_excel


@pytest.fixture(autouse=True)
def no_excel(monkeypatch):
    monkeypatch.setattr(install, "is_present", lambda: False)


@pytest.fixture
def mac(tmp_path):
    return install.mac(tmp_path)


def faults(machine):
    return "\n".join(finding.text for finding in install.doctor(machine) if not finding.ok)


def test_setup_installs_two_files_on_a_mac_and_can_be_run_again(mac, tmp_path):
    assert install.setup(mac) == install.setup(mac)
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {mac.addin, mac.script}
    assert "warledger setup" not in faults(mac)


def test_remove_takes_the_addin_and_leaves_the_gms_own(mac):
    install.setup(mac)
    (own := mac.addin.with_name("Personal.xlsb")).write_bytes(b"mine")
    assert install.remove(mac) == [f"Removed {mac.addin}"]
    assert list(own.parent.iterdir()) == [own]
    assert install.remove(mac) == ["The Excel add-in is not installed."]


def test_the_doctor_names_each_missing_piece_and_its_cure(mac):
    found = faults(mac)
    assert f"The add-in is not at {mac.addin}. {install.SETUP}" in found
    assert f"{mac.script} is missing or altered. {install.SETUP}" in found
    assert "Excel was not found" in found


def test_the_doctor_notices_an_addin_built_for_another_python(mac, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/old/python")
        install.setup(mac)
    assert "built for another Python" in faults(mac)


def test_the_doctor_notices_a_damaged_addin(mac):
    install.setup(mac)
    mac.addin.write_bytes(mac.addin.read_bytes()[:1000])
    assert "cannot be read" in faults(mac)


def test_setup_refuses_an_xlwings_without_its_dll(tmp_path, monkeypatch):
    monkeypatch.setattr(install, "dll", lambda bits: tmp_path / f"xlwings{bits}.dll")
    with pytest.raises(HostError, match=r"xlwings64\.dll is missing.*pip install"):
        install.setup(install.windows(tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_is_named(mac, tmp_path):
    (tmp_path / "Library").write_text("in the way")
    with pytest.raises(HostError, match=r"Cannot write .*warledger\.xlam"):
        install.setup(mac)


def trial(monkeypatch, tmp_path, python_starts=True):
    def open_book(path):
        session = Session(path)
        session.excel.python_starts = python_starts
        return session.book

    api = SimpleNamespace(Workbooks=SimpleNamespace(Open=lambda path: None))
    app = SimpleNamespace(api=api, books=SimpleNamespace(open=open_book))
    monkeypatch.setattr(xlwings, "App", lambda visible: nullcontext(app))
    return list(try_in_excel("windows", tmp_path / "warledger.xlam", tmp_path))


def test_the_doctor_tries_a_formula_and_a_month_and_leaves_no_file(monkeypatch, tmp_path):
    assert trial(monkeypatch, tmp_path) == [
        (True, 'Excel worked out =UPKEEP("Knight",10).'),
        (True, "Excel played a month of the sample."),
    ]
    assert list(tmp_path.iterdir()) == []


def test_the_doctor_says_what_a_failing_formula_gave(monkeypatch, tmp_path):
    ok, text = trial(monkeypatch, tmp_path, python_starts=False)[0]
    assert not ok
    assert "gave #N/A" in text
