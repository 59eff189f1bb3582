"""A closed .xlsx or .xlsm file as a host. See docs/files.md for what a write does and keeps."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from warledger.hosts.file.disk import backup_folder, locked, read_file, replace_file
from warledger.hosts.file.host import FileHost

__all__ = ["FileHost", "backup_folder", "open_file"]


@contextmanager
def open_file(path: str | os.PathLike[str], write: bool = False) -> Iterator[FileHost]:
    """The workbook at `path`. Without `write`, edits can be made and read back but are never saved.

    With `write` the file is locked, and is replaced in one step if the block ends normally after an edit.
    """
    file = Path(os.path.realpath(path))
    with locked(file) if write else nullcontext():
        original = read_file(file)
        host = FileHost(file.name, original)
        yield host
        if write and host.edited:
            replace_file(file, original, host.save)
