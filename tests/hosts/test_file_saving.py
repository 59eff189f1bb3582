"""Saving is all or nothing, one writer at a time, and leaves a backup."""

import errno
import os
import random
import subprocess
import sys
import time

import pytest

from hosts.file_kit import parts, read, with_rows, write
from warledger.errors import HostError
from warledger.hosts import SheetEdit
from warledger.hosts.file import backup_folder, open_file
from warledger.limits import BACKUPS

KILLS = int(os.environ.get("WARLEDGER_KILLS", 6))
COUNTER = """
import sys
from warledger.errors import HostError
from warledger.hosts import SheetEdit
from warledger.hosts.file import open_file

print(flush=True)
done = 0
while done < int(sys.argv[2]):
    try:
        with open_file(sys.argv[1], write=True) as host:
            count = host.read("S")[0][0] + 1
            host.write([SheetEdit("S", cells={(1, 1): count})])
            host.write([SheetEdit("S", cells={(2, 1): count})])
        done += 1
    except HostError as error:
        assert "already changing" in str(error), error
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes and limits")


@pytest.fixture
def book(tmp_path):
    rows = '<row r="1"><c r="A1"><v>0</v></c></row><row r="2"><c r="A2"><v>0</v></c></row>'
    return with_rows(tmp_path / "war.xlsx", rows)


def put(value):
    return SheetEdit("S", cells={(1, 1): value})


def counter(book, times):
    process = subprocess.Popen([sys.executable, "-c", COUNTER, book, str(times)], stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def beside(book):
    return sorted(file.name for file in book.parent.iterdir() if file != book)


def test_several_writes_replace_the_file_once_at_the_end(book):
    before = book.read_bytes()
    with open_file(book, write=True) as host:
        for _ in range(3):
            host.write([put(host.read("S")[0][0] + 1)])
        assert book.read_bytes() == before
    assert read(book, "S")[0] == [3]
    assert [backup.read_bytes() for backup in backup_folder(book).iterdir()] == [before]
    assert beside(book) == ["war backups"]


def test_an_error_or_no_edit_leaves_no_trace(book):
    def fail_after_writing():
        with open_file(book, write=True) as host:
            host.write([put(1)])
            raise KeyError

    before = book.read_bytes()
    write(book)
    with pytest.raises(KeyError):
        fail_after_writing()
    assert (book.read_bytes(), beside(book)) == (before, [])


def test_only_the_newest_backups_are_kept_and_other_files_stay(book):
    backup_folder(book).mkdir()
    (backup_folder(book) / "war before the siege.xlsx").write_text("mine")
    for month in range(1, BACKUPS + 4):
        write(book, put(month))
    *backups, own = sorted(backup_folder(book).iterdir())
    assert [read(backup, "S")[0][0] for backup in backups] == list(range(3, BACKUPS + 3))
    assert own.read_text() == "mine"


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(book):
    book.chmod(0o600)
    (link := book.with_name("link.xlsx")).symlink_to(book)
    write(link, put(1))
    assert link.is_symlink()
    assert read(book, "S")[0] == [1]
    assert [file.stat().st_mode & 0o777 for file in (book, *backup_folder(book).iterdir())] == [0o600] * 2


def test_a_read_only_file_is_read_but_not_written(book):
    book.chmod(0o444)
    with pytest.raises(HostError, match="is read-only"):
        write(book, put(1))
    assert read(book, "S")[0] == [0]


@pytest.mark.parametrize(("owner", "program"), [("~$war.xlsx", "Excel"), (".~lock.war.xlsx#", "LibreOffice")])
def test_a_file_open_in_a_spreadsheet_is_read_but_not_written(book, owner, program):
    def open_it_meanwhile():
        with open_file(book, write=True) as host:
            host.write([put(1)])
            book.with_name(owner).touch()

    for attempt in (open_it_meanwhile, lambda: write(book)):
        with pytest.raises(HostError, match=f"is open in {program}"):
            attempt()
    assert read(book, "S")[0] == [0]


def test_a_file_that_changed_meanwhile_is_left_alone(book):
    def change_it_meanwhile():
        with open_file(book, write=True) as host:
            host.write([put(1)])
            book.write_bytes(b"the GM's newer work")

    with pytest.raises(HostError, match="Another program changed"):
        change_it_meanwhile()
    assert (book.read_bytes(), beside(book)) == (b"the GM's newer work", [])


def test_a_second_writer_is_turned_away(book):
    with open_file(book, write=True), pytest.raises(HostError, match="already changing"):
        write(book, put(1))
    write(book, put(2))
    assert read(book, "S")[0] == [2]


def test_writers_in_several_processes_lose_no_update(book):
    for process in [counter(book, 15) for _ in range(3)]:
        process.communicate(timeout=120)
        assert process.returncode == 0
    assert read(book, "S") == [[45], [45]]


def test_a_writer_killed_at_any_moment_leaves_a_whole_file_and_no_lock(book):
    moments, names = random.Random(1), list(parts(book))
    for _ in range(KILLS):
        with counter(book, 10**6) as process:
            time.sleep(0.1 + moments.random() / 5)
            process.kill()
        for file in (book, *backup_folder(book).glob("*")):
            first, second = read(file, "S")
            assert (first, list(parts(file))) == (second, names)
    write(book, put(-1))
    assert beside(book) == ["war backups"]


@posix_only
def test_a_disk_with_no_room_leaves_the_old_file(book):
    import resource

    before, limit = book.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limit[1]))
    try:
        with pytest.raises(HostError, match="the disk is full"):
            write(book, put(1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert (book.read_bytes(), beside(book)) == (before, [])


@pytest.mark.parametrize(
    ("call", "successes"), [("fsync", 0), ("fsync", 1), ("mkdir", 0), ("replace", 0), ("replace", 1)]
)
def test_a_disk_that_fills_at_any_step_leaves_the_old_file(book, monkeypatch, call, successes):
    before, real, calls = book.read_bytes(), getattr(os, call), []

    def filling(*arguments, **options):
        calls.append(arguments)
        if len(calls) > successes:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments, **options)

    monkeypatch.setattr(os, call, filling)
    with pytest.raises(HostError, match="the disk is full"):
        write(book, put(1))
    assert book.read_bytes() == before
    assert [file for file in book.parent.rglob("*") if file.is_file()] == [book]
