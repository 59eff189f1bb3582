"""Puts the extension into LibreOffice, takes it out, and says what is wrong with it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from warledger.errors import HostError
from warledger.hosts.libreoffice import environment, oxt

PATIENCE = 300
"""Seconds. LibreOffice's first start on a slow machine is long."""


def is_present() -> bool:
    return _unopkg() is not None


def setup() -> list[str]:
    fine, text = _python_support()
    if not fine:
        raise HostError(text)
    with TemporaryDirectory() as folder:
        package = Path(folder, "warledger.oxt")
        oxt.write_extension(package)
        _run("add", "--force", str(package))
    environment.link_modules()
    whose = "for every user" if _is_root() else "for you"
    return [
        f"LibreOffice: installed the functions and the toolbar {whose}.",
        "If LibreOffice is open, close it and start it again.",
    ]


def remove() -> list[str]:
    if not is_present() or _installed_version() is None:
        return ["LibreOffice: the extension is not installed."]
    _run("remove", oxt.IDENTIFIER)
    environment.unlink_modules()
    return ["LibreOffice: removed the functions and the toolbar."]


def doctor() -> list[tuple[bool, str]]:
    if not is_present():
        return [_python_support()]
    try:
        installed = _installed_version()
    except HostError as error:
        return [_python_support(), (False, str(error))]
    if installed == oxt.version():
        state = True, "LibreOffice has the extension, and it is up to date."
    elif installed is None:
        state = False, "LibreOffice does not have the extension. Run `warledger setup`."
    else:
        state = False, "LibreOffice's extension is of another Warledger or Python. Run `warledger setup`."
    return [_python_support(), state]


def _unopkg() -> Path | None:
    """LibreOffice's own installer of extensions."""
    folders = [
        Path(found).resolve().parent for name in ("soffice", "libreoffice") if (found := shutil.which(name))
    ]
    if sys.platform == "win32":
        roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
        folders += [Path(root, "LibreOffice", "program") for root in roots]
    elif sys.platform == "darwin":
        folders += [root / "Applications/LibreOffice.app/Contents/MacOS" for root in (Path("/"), Path.home())]
    else:
        folders += sorted(Path("/opt").glob("libreoffice*/program"), reverse=True)
    name = "unopkg.com" if sys.platform == "win32" else "unopkg"
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def _python_support() -> tuple[bool, str]:
    program = _unopkg()
    if program is None:
        return False, "LibreOffice was not found. Install it, or put its `soffice` program on the PATH."
    folders = (program.parent, program.parent.with_name("Frameworks"))
    if any(any(folder.glob("*pythonloaderlo.*")) for folder in folders):
        return True, f"LibreOffice is in {program.parent}, and can run Python."
    return False, "LibreOffice cannot run Python. Install python3-uno (Debian, Ubuntu) or libreoffice-pyuno."


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _installed_version() -> str | None:
    listing = _run("list")
    found = re.search(rf"Identifier: {re.escape(oxt.IDENTIFIER)}\s+Version: (\S+)", listing)
    return found[1] if found else None


def _run(command: str, *arguments: str) -> str:
    """Runs unopkg, which lets root install only for all users."""
    call = [str(_unopkg()), command, *(["--shared"] if _is_root() else []), *arguments]
    try:
        done = subprocess.run(call, capture_output=True, stdin=subprocess.DEVNULL, timeout=PATIENCE)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"LibreOffice's unopkg did not run: {error}") from error
    # On Windows unopkg may write UTF-16. All that is looked for in it is ASCII.
    output = (done.stdout + done.stderr).replace(b"\0", b"").decode(errors="replace")
    if done.returncode:
        raise HostError(f"Close LibreOffice and try again. Its unopkg said: {' '.join(output.split())}")
    return output
