"""Times the Advance button and a full recalculation in a real LibreOffice window."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from warledger.hosts.libreoffice import install

# The tests already know how to run LibreOffice on a scratch profile and a display of its own.
sys.path.append(str(Path(__file__).parent.parent / "tests"))

from libreoffice.office import PROGRAMS, scratch_profile, start_office


def can_run() -> bool:
    return all(map(shutil.which, PROGRAMS))


def seconds(workbook: Path) -> dict[str, float]:
    """How long a GM waits for each step, on a copy of the workbook."""
    with TemporaryDirectory() as folder, scratch_profile(Path(folder, "profile")):
        install.setup()
        with start_office() as office:
            began = perf_counter()
            office.show(Path(shutil.copy(workbook, folder)))
            opened = perf_counter()
            office.recalculate()
            calculated = perf_counter()
            office.click("Advance Month")
            office.answer("alt+y")
            outcome = office.answer()
            advanced = perf_counter()
    if "not advanced" in outcome or "Nothing was changed" in outcome:
        raise RuntimeError(outcome)
    return {
        "open": opened - began,
        "recalculate": calculated - opened,
        "Advance Month": advanced - calculated,
    }
