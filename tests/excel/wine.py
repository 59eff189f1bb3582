"""Runs the functions of `under_wine.py` in the Windows Python that `.ci/wine` prepares."""

import os
import pickle
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import warledger_templates

import warledger
import warledger_rules

TESTS = Path(__file__).resolve().parents[1]
CACHE = Path(
    os.environ.get("WARLEDGER_WINE")
    or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "warledger/wine")
)


def is_ready():
    return (CACHE / "ready").exists()


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _wine(*command, given=b""):
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8"}
    environment = os.environ | quiet | {"WINEPREFIX": str(CACHE / "prefix")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling is most of a start under Wine.
    # Python under Wine needs pipes for all three streams.
    run = subprocess.run(["wine", *command], input=given, capture_output=True, env=environment, timeout=600)
    assert run.returncode == 0, run.stderr.decode(errors="replace")
    return run.stdout


@contextmanager
def windows_python():
    """Gives `call(name, *args)`. Its Python is a virtual environment with an awkward name."""
    with TemporaryDirectory() as folder:
        venv = Path(folder, "Zoë's R&D")
        options = ("--without-pip", "--system-site-packages")
        _wine(CACHE / "python/python.exe", "-m", "venv", *options, windows_path(venv))
        site = venv / "Lib/site-packages"
        (site / "tests.pth").write_text(windows_path(TESTS))
        # Each package alone: the folder that it is installed in also holds this machine's xlwings.
        for package in (warledger, warledger_rules, warledger_templates):
            (site / package.__name__).symlink_to(Path(package.__file__).parent)

        def call(name, *args):
            answer = Path(folder, "answer")
            question = pickle.dumps((name, args, windows_path(answer)))
            _wine(venv / "Scripts/python.exe", "-m", "excel.under_wine", given=question)
            return pickle.loads(answer.read_bytes())

        yield call
