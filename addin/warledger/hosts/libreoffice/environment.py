"""Lets a Linux distribution's LibreOffice start from a shell in which this virtual environment is active.

Such a LibreOffice takes its Python's packages from the first `python3` on the PATH. It crashes on loading
any Python extension if its own two modules are not among them, so they are linked into the environment.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

PREFIX = Path(sys.prefix)
SYSTEM_PYTHON = "/usr/bin/python3"
ENQUIRY = "import sys, uno; print('python%d.%d' % sys.version_info[:2], uno.__file__)"


def link_modules() -> None:
    for link, module in _links():
        with suppress(OSError):  # It is there already, or the environment is read-only.
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(module)


def unlink_modules() -> None:
    for link, module in _links():
        with suppress(OSError):
            if link.readlink() == module:
                link.unlink()


def _links() -> list[tuple[Path, Path]]:
    is_virtual = any((PREFIX / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    if not (is_virtual and sys.platform == "linux" and Path(SYSTEM_PYTHON).exists()):
        return []
    answer = subprocess.run([SYSTEM_PYTHON, "-I", "-c", ENQUIRY], capture_output=True, text=True)
    if answer.returncode:
        return []
    version, uno = answer.stdout.strip().split(" ", 1)
    packages = PREFIX / "lib" / version / "site-packages"
    return [(packages / name, Path(uno).with_name(name)) for name in ("uno.py", "unohelper.py")]
