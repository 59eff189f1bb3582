"""The workbook on disk: locking it, backing it up and replacing it in one step."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from warledger.errors import HostError
from warledger.limits import BACKUPS, MAX_FILE_BYTES, MEGABYTE


def read_file(path: Path) -> bytes:
    _check_file(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise HostError(f"{path.name} cannot be read: {error.strerror}.") from error


def _check_file(path: Path) -> None:
    try:
        status = path.stat()
    except FileNotFoundError as error:
        raise HostError(f"There is no file called {path}.") from error
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from error
    if not stat.S_ISREG(status.st_mode):
        raise HostError(f"{path} is a folder or a device, not a workbook.")
    _check_size(path, status.st_size)


def _check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise HostError(
            f"{path.name} is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Move old history or large pictures to another workbook."
        )


def _check_writable(path: Path) -> None:
    _check_file(path)
    owners = {f"~${path.name}": "Excel", f".~lock.{path.name}#": "LibreOffice"}
    for owner, program in owners.items():
        if os.path.lexists(path.with_name(owner)):
            raise HostError(
                f"{path.name} is open in {program}. Close it there and try again. "
                f'If it is not open, delete the hidden file "{owner}" beside it.'
            )
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise HostError(f"{path.name} is read-only. Allow changes to it, or work on a copy.")


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause = "the disk is full. Free some space and try again"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause = "its folder is read-only, or another program has it open"
        else:
            cause = error.strerror or str(error)
        raise HostError(f"{path.name} cannot be saved, and is unchanged: {cause}.") from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The operating system holds the lock, so it ends with the process, however that ends."""
    from filelock import FileLock, Timeout

    _check_writable(path)
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    with _reporting_failure(path):
        try:
            lock.acquire()
        except Timeout as error:
            raise HostError(f"Warledger is already changing {path.name}. Wait for it to finish.") from error
    try:
        yield
    finally:
        # Removed while still held: filelock lets nobody win the lock of a file that has gone.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem} backups")


def _backups(path: Path) -> dict[int, Path]:
    """Numbered, not dated, so that a wrong clock cannot make the newest look oldest."""
    name = re.compile(rf"{re.escape(path.stem)} ([0-9]{{4,}}){re.escape(path.suffix)}")
    return {
        int(found[1]): file for file in backup_folder(path).iterdir() if (found := name.fullmatch(file.name))
    }


@contextmanager
def _draft(path: Path, purpose: str, write: Callable[[IO[bytes]], object]) -> Iterator[Path]:
    """A finished file beside `path`. Its name is fixed, so that what a killed run left is cleared away."""
    draft = path.with_name(f".{path.name}.{purpose}")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            _copy_permissions(path, draft)
            write(file)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(source: Path, target: Path) -> None:
    """As far as the user and the drive allow: some drives have neither modes nor owners."""
    status = source.stat()
    with suppress(OSError):
        target.chmod(stat.S_IMODE(status.st_mode))
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)


def replace_file(path: Path, original: bytes, write: Callable[[IO[bytes]], None]) -> None:
    """Replaces a locked file that still holds `original`, which becomes its newest backup."""
    with (
        _reporting_failure(path),
        _draft(path, "new", write) as new,
        _draft(path, "old", lambda file: file.write(original)) as old,
    ):
        _check_size(path, new.stat().st_size)
        _check_writable(path)
        if path.read_bytes() != original:
            raise HostError(
                f"Another program changed {path.name} meanwhile, so it was left alone. Try again."
            )
        backup_folder(path).mkdir(exist_ok=True)
        backups = _backups(path)
        backup = backup_folder(path) / f"{path.stem} {max(backups, default=0) + 1:04}{path.suffix}"
        old.replace(backup)
        try:
            new.replace(path)
        except OSError:
            backup.unlink()
            raise
    for number in sorted(backups, reverse=True)[BACKUPS - 1 :]:
        with suppress(OSError):
            backups[number].unlink()
