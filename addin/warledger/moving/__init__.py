"""Copies a campaign for another spreadsheet. Only what is particular to a spreadsheet is added or removed."""

import io
import os
from pathlib import Path

from warledger.errors import HostError
from warledger.moving.targets import TARGETS, WITH_MACROS, WITH_NATIVE_FORMULAS, suffix, this_machine

__all__ = ["TARGETS", "copy_for", "create_file", "for_host", "suffix", "this_machine"]


def for_host(workbook: bytes, target: str, name: str = "The workbook") -> bytes:
    """The same workbook with the macros, buttons and formulas that `target` needs, and no others of ours."""
    # Imported here because the command line reads TARGETS at every start.
    from warledger.hosts.file.package import reporting_damage
    from warledger.hosts.file.stored import StoredBook
    from warledger.moving import links, macros, names, sheet_buttons
    from warledger.moving.parts import Parts

    if target not in TARGETS:
        raise ValueError(f'unknown spreadsheet "{target}". Type one of: {", ".join(TARGETS)}.')
    with reporting_damage(name):
        book = StoredBook(parts := Parts(name, workbook))
        links.unbind_formulas(book)
        names.set_native_formulas(book, workbook, wanted=target in WITH_NATIVE_FORMULAS)
        sheet_buttons.set_buttons(book, parts, target)
        if target in WITH_MACROS:
            return macros.with_macros(book, parts, target)
        return macros.without_macros(book, parts)


def copy_for(source: str | os.PathLike[str], destination: str | os.PathLike[str], target: str) -> None:
    """Writes a copy of `source` for `target`. `source` is left alone, and no file is overwritten."""
    from warledger.hosts.file import FileHost
    from warledger.hosts.file.disk import read_file

    old, new = Path(source), Path(destination)
    if new.suffix.lower() != suffix(target):
        raise HostError(f"A workbook for {target} must be a {suffix(target)} file, and {new.name} is not.")
    # A spreadsheet that lacked the functions will have saved errors as their results.
    host = FileHost(old.name, for_host(read_file(old), target, old.name))
    host.recalculate()
    host.save(content := io.BytesIO())
    create_file(new, content.getvalue())


def create_file(path: Path, content: bytes) -> None:
    try:
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except BaseException:
            path.unlink()
            raise
    except FileExistsError as error:
        raise HostError(f"{path} already exists. Choose another name.") from error
    except OSError as error:
        raise HostError(f"{path} cannot be written: {error.strerror}.") from error
