"""File names, and what becomes of the files that are already in the folder."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.errors import HostError
from warledger.reports.folder import REGISTER, file_stems, replace_reports


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != REGISTER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("realm", "stem"),
    [
        ("High Avon", "High Avon"),
        ("Éire", "Éire"),
        ("北方", "北方"),
        ("../x", "x"),
        ("-rf", "rf"),
        ("C:\\St. Ives?", "C St Ives"),
        ("CON", "CON (realm 1)"),
        ("com¹", "com¹ (realm 1)"),
        ("GM", "GM (realm 1)"),
        ("..", "(realm 1)"),
        ("é" * 100, "é" * 50),
    ],
)
def test_a_file_is_named_as_nearly_after_its_realm_as_is_safe(realm, stem):
    assert file_stems([realm]) == {realm: stem}


def test_names_that_could_be_mistaken_are_all_numbered():
    assert file_stems(["Éire", "eire", "Eire", "Eire (realm 1)"]) == {
        "Eire": "Eire (realm 1)",
        "eire": "eire (realm 2)",
        "Éire": "Éire (realm 3)",
        "Eire (realm 1)": "Eire realm 1",
    }


@settings(derandomize=True, database=None)
@given(st.sets(st.text("aAáÁß. /\\(-1", max_size=3) | st.text(max_size=100), max_size=12))
def test_any_realms_get_safe_and_distinct_names(realms):
    stems = list(file_stems(realms).values())
    assert len({unicodedata.normalize("NFD", stem).casefold() for stem in stems}) == len(realms)
    for stem in stems:
        assert re.fullmatch(r'[^\x00-\x1f<>:"/\\|?*.]+', stem)
        assert len(unicodedata.normalize("NFD", f"{stem}-orders.txt").encode("utf-16-le")) <= 2 * 255


def test_new_reports_replace_the_old_and_leave_other_files_alone(tmp_path):
    (tmp_path / "notes.md").write_bytes(b"mine")
    replace_reports(tmp_path, {"Avon.html": b"May", "Old name.html": b"May", "Éire.md": b"May"})
    (tmp_path / "Avon in May.html").write_bytes(b"May")
    paths = replace_reports(tmp_path, {"Avon.html": b"June", "éire.md": b"June"})
    assert paths == [tmp_path / "Avon.html", tmp_path / "éire.md"]
    assert contents(tmp_path) == {
        "notes.md": b"mine",
        "Avon in May.html": b"May",
        "Avon.html": b"June",
        "éire.md": b"June",
    }


@pytest.mark.parametrize("name", ["Brill.md", "brill.MD"])
def test_a_file_of_the_gms_own_in_the_way_stops_everything(tmp_path, name):
    replace_reports(tmp_path, {"Avon.md": b"May"})
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(HostError, match=f"{name} is in the way"):
        replace_reports(tmp_path, {"Avon.md": b"June", "Brill.md": b"June"})
    assert contents(tmp_path) == {"Avon.md": b"May", name: b"mine"}


def test_a_form_that_was_filled_in_is_put_aside_each_time(tmp_path):
    for orders in (b"Defend", b"Hold"):
        replace_reports(tmp_path, {"Avon-orders.txt": b"blank"})
        (tmp_path / "Avon-orders.txt").write_bytes(orders)
    replace_reports(tmp_path, {"Avon-orders.txt": b"blank"})
    assert contents(tmp_path) == {
        "Avon-orders.txt": b"blank",
        "edited/Avon-orders 1.txt": b"Defend",
        "edited/Avon-orders 2.txt": b"Hold",
    }


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "diary").write_bytes(b"mine")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "gm.html").symlink_to(tmp_path / "diary")
    with pytest.raises(HostError, match="in the way"):
        replace_reports(tmp_path / "out", {"gm.html": b"June"})
    assert (tmp_path / "diary").read_bytes() == b"mine"


def test_the_same_reports_are_known_without_the_register(tmp_path):
    replace_reports(tmp_path, {"gm.html": b"June"})
    (tmp_path / REGISTER).unlink()
    replace_reports(tmp_path, {"gm.html": b"June"})
    assert contents(tmp_path) == {"gm.html": b"June"}


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(HostError, match="Choose another folder"):
        replace_reports(tmp_path / "out", {"gm.html": b"June"})
