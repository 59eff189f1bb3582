import pytest

from libreoffice.office import start_office
from warledger.errors import HostError
from warledger.hosts.libreoffice import install, oxt

OWN_MACRO = "Function Twice(n)\n    Twice = 2 * n\nEnd Function\n"
STANDARD = "office.create('script.ApplicationScriptLibraryContainer').getByName('Standard')"


def is_well():
    return all(fine for fine, _ in install.doctor())


def results(office):
    office.open("", True)
    office.enter("Sheet1", "A1", "=TWICE(4)")
    office.enter("Sheet1", "B1", "=RECRUIT_LEVEL(10)")
    return [getattr(cell.value, "code", cell.value) for cell in office.host.read("Sheet1")[0]]


def test_setup_twice_and_remove_leave_the_gms_own_macros_alone(profile, monkeypatch):
    assert not is_well()
    install.setup()
    install.setup()
    assert is_well()
    with start_office(window=False) as office:
        office.evaluate(f"{STANDARD}.insertByName('Mine', {OWN_MACRO!r})")
        assert results(office) == [8, -0.9]

    with monkeypatch.context() as moved:
        moved.setattr(oxt, "WORKER", ["/another/python"])
        assert "warledger setup" in install.doctor()[-1][1]

    install.remove()
    assert install.remove() == ["LibreOffice: the extension is not installed."]
    with start_office(window=False) as office:
        assert results(office) == [8, "#NAME?"]
        assert sorted(office.evaluate(f"{STANDARD}.ElementNames")) == ["Mine", "Module1"]
    assert not list(profile.rglob("warledger_calc"))
    assert not list(profile.rglob("uno.py"))


def test_without_libreoffice_setup_says_so(monkeypatch):
    monkeypatch.setattr(install, "_unopkg", lambda: None)
    assert not install.is_present()
    assert not is_well()
    with pytest.raises(HostError, match="LibreOffice was not found"):
        install.setup()
