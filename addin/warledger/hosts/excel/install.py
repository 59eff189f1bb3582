"""Putting the add-in where Excel opens it at start, taking it out, and saying what is wrong with it."""

import os
import subprocess
import sys
from dataclasses import dataclass
from importlib import metadata
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from warledger.errors import HostError
from warledger.hosts.excel.addin import applescript, build_addin, dll
from warledger.hosts.excel.macros import ADDIN

__all__ = ["Finding", "build_addin", "doctor", "is_present", "remove", "setup"]

SETUP = 'Close Excel and run "warledger setup".'
REINSTALL = 'Run "python -m pip install --force-reinstall xlwings=={}", and then "warledger setup".'
_MAC_OFFICE = "Library/Group Containers/UBF8T346G9.Office"


class Finding(NamedTuple):
    ok: bool
    text: str


@dataclass(frozen=True)
class Machine:
    target: str
    addin: Path
    script: Path | None = None
    """xlwings' AppleScript, where Excel on a Mac may run it."""
    scratch: Path | None = None
    """A folder that Excel on a Mac may open without asking."""


def windows(app_data: Path) -> Machine:
    return Machine("windows", app_data / "Microsoft/Excel/XLSTART" / ADDIN)


def mac(home: Path) -> Machine:
    addin = home / _MAC_OFFICE / "User Content.localized/Startup.localized/Excel" / ADDIN
    script = home / "Library/Application Scripts/com.microsoft.Excel" / applescript().name
    return Machine("mac", addin, script, home / _MAC_OFFICE)


def this_machine() -> Machine:
    if sys.platform not in ("win32", "darwin"):
        raise HostError("The Excel add-in is for Windows and Mac.")
    return mac(Path.home()) if sys.platform == "darwin" else windows(Path(os.environ["APPDATA"]))


def is_present() -> bool:
    """Whether this machine has Excel."""
    if sys.platform == "win32":
        import winreg

        try:
            return bool(winreg.QueryValue(winreg.HKEY_CLASSES_ROOT, r"Excel.Application\CLSID"))
        except OSError:
            return False
    folders = (Path("/Applications"), Path.home() / "Applications") if sys.platform == "darwin" else ()
    return any((folder / "Microsoft Excel.app").exists() for folder in folders)


def setup(machine: Machine | None = None) -> list[str]:
    machine = machine or this_machine()
    if faults := [finding.text for finding in _xlwings_findings(machine) if not finding.ok]:
        raise HostError("\n".join(faults))
    files = {machine.addin: _built(machine)}
    if machine.script:
        files[machine.script] = applescript().read_bytes()
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_bytes() != content:
                path.write_bytes(content)
        except OSError as error:
            raise HostError(f"Cannot write {path}: {error.strerror}. Close Excel and try again.") from None
    return [*(f"Installed {path}" for path in files), "Restart Excel, and look for the Warledger tab."]


def remove(machine: Machine | None = None) -> list[str]:
    """The AppleScript stays, as other xlwings workbooks run the same file."""
    addin = (machine or this_machine()).addin
    try:
        addin.unlink()
    except FileNotFoundError:
        return ["The Excel add-in is not installed."]
    except OSError as error:
        raise HostError(f"Cannot remove {addin}: {error.strerror}. Close Excel and try again.") from None
    return [f"Removed {addin}"]


def doctor(machine: Machine | None = None) -> list[Finding]:
    machine = machine or this_machine()
    findings = [*_xlwings_findings(machine), _addin_finding(machine), _python_finding(machine)]
    if machine.script:
        installed = machine.script.exists() and machine.script.read_bytes() == applescript().read_bytes()
        cure = f"{machine.script} is missing or altered. {SETUP}"
        findings.append(Finding(installed, "xlwings' AppleScript is installed." if installed else cure))
    if not is_present():
        return [*findings, Finding(False, "Excel was not found. Install it, or use LibreOffice.")]
    if all(finding.ok for finding in findings):
        from warledger.hosts.excel.trial import try_in_excel

        findings += (Finding(*each) for each in try_in_excel(machine.target, machine.addin, machine.scratch))
    return findings


def _built(machine: Machine) -> bytes:
    with TemporaryDirectory() as folder:
        build_addin(Path(folder, ADDIN), machine.target)
        return Path(folder, ADDIN).read_bytes()


def _xlwings_findings(machine: Machine) -> list[Finding]:
    version = metadata.version("xlwings")
    needed = [dll(32), dll(64)] if machine.target == "windows" else [applescript()]
    cure = REINSTALL.format(version)
    missing = [
        Finding(False, f"xlwings' {path.name} is missing. {cure}") for path in needed if not path.exists()
    ]
    return missing or [Finding(True, f"xlwings {version} is complete.")]


def _addin_finding(machine: Machine) -> Finding:
    if not machine.addin.exists():
        return Finding(False, f"The add-in is not at {machine.addin}. {SETUP}")
    try:
        current = _parts(machine.addin.read_bytes()) == _parts(_built(machine))
    except (BadZipFile, OSError):
        return Finding(False, f"The add-in at {machine.addin} cannot be read. {SETUP}")
    if not current:
        return Finding(False, f"The add-in was built for another Python, Warledger or xlwings. {SETUP}")
    return Finding(True, f"The add-in is up to date, at {machine.addin}")


def _parts(content: bytes) -> dict[str, int]:
    with ZipFile(BytesIO(content)) as package:
        return {part.filename: part.CRC for part in package.infolist()}


def _python_finding(machine: Machine) -> Finding:
    """Excel starts Python outside the GM's terminal, without its PYTHONPATH or current folder."""
    bridge = "xlwings.com_server" if machine.target == "windows" else "appscript"
    command = [sys.executable, "-E", "-P", "-c", f"import warledger.hosts.excel.desk, {bridge}"]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if run.returncode == 0:
        return Finding(True, f"{sys.executable} can serve Excel.")
    cause = run.stderr.strip().rpartition("\n")[2]
    return Finding(False, f"{sys.executable} cannot serve Excel ({cause}). Install Warledger again with pip.")
