"""A real LibreOffice with a scratch profile, in a window on a display of its own."""

import os
import shutil
import signal
import subprocess
import time
import venv
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from unittest import mock
from uuid import uuid4

from warledger.hosts import libreoffice
from warledger.hosts.libreoffice.extension.link import Child
from warledger.hosts.libreoffice.host import LibreOfficeHost

PATIENCE = 180
PROGRAMS = ("soffice", "Xvfb", "openbox", "xdotool")
SETTINGS = {
    "Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    "Office.Common/Save/Document": {"WarnAlienFormat": "false"},
    "Office.Calc/Input": {"AutoInput": "false"},
    "Setup/Product": {
        "ooSetupLastVersion": "99.9",
        "LastTimeDonateShown": "9999999999",
        "LastTimeGetInvolvedShown": "9999999999",
    },
}


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)
    return result


@contextmanager
def scratch_profile(folder):
    """Within it `setup` touches neither the user's profile, the machine's extensions nor this Python.

    LibreOffice starts as from a shell with an active virtual environment, which is the harder case.
    """
    (folder / "user").mkdir(parents=True)
    (folder / "shared" / "cache").mkdir(parents=True)
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, values in SETTINGS.items()
        for name, value in values.items()
    )
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    venv.create(folder / "venv", symlinks=True)
    variables = {
        "UserInstallation": folder.as_uri(),
        "UNO_SHARED_PACKAGES": (folder / "shared").as_uri(),
        "UNO_SHARED_PACKAGES_CACHE": (folder / "shared" / "cache").as_uri(),
        "PATH": f"{folder / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch(f"{libreoffice.__name__}.environment.PREFIX", folder / "venv"),
    ):
        yield folder


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, start_new_session=True, **options)
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def start_office(window=True):
    with ExitStack() as stack:
        environment = os.environ | {"SAL_USE_VCLPLUGIN": "gen" if window else "svp", "LC_ALL": "C.UTF-8"}
        if window:
            screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset")
            display = stack.enter_context(running(*screen, stdout=subprocess.PIPE))
            environment["DISPLAY"] = ":" + display.stdout.readline().decode().strip()
            stack.enter_context(running("openbox", env=environment))
        pipe = f"warledger{uuid4().hex}"
        options = ("--norestore", "--nologo", "--nodefault", f"--accept=pipe,name={pipe};urp;")
        soffice = running("soffice", *options, *([] if window else ["--headless"]), env=environment)
        process = stack.enter_context(soffice)
        own_python = Path(shutil.which("soffice")).resolve().with_name("python")
        python = str(own_python) if own_python.exists() else "/usr/bin/python3"
        script = [python, str(Path(__file__).with_name("remote.py")), pipe, libreoffice.__path__[0]]
        office = Office(stack.enter_context(closing(Child(script))), environment)
        wait_for(lambda: process.poll() is not None or office.connect(), "LibreOffice to start")
        assert process.poll() is None, "LibreOffice has crashed"
        yield office
        for path in office.still_open():
            office.close(path)
        office.quit()
        assert process.wait(PATIENCE) == 0, "LibreOffice has crashed"


class Office:
    """The mouse and keyboard. Any other method is that of `Remote` in remote.py."""

    def __init__(self, link, environment):
        self._link, self.environment = link, environment
        self.host = LibreOfficeHost(link)

    def __getattr__(self, method):
        return lambda *args: self._link.call(f"office.{method}", *args)

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def front_window(self):
        return self.xdotool("getactivewindow", "getwindowname").strip()

    def show(self, path):
        """Opens the workbook in a window that fills the screen."""
        self.open(str(path), False)
        wait_for(lambda: path.name in self.front_window(), "the workbook's window")
        self.evaluate("setattr(book.CurrentController.Frame.ContainerWindow, 'IsMaximized', True)")
        wait_for(
            lambda: "WIDTH=1280" in self.xdotool("getactivewindow", "getwindowgeometry", "--shell"),
            "a full window",
        )

    def close(self, path):
        wait_for(lambda: self.try_closing(path), "the window to close")

    def type(self, sheet, cell, text):
        self.select(sheet, cell)
        self.xdotool("type", text)
        self.xdotool("key", "Return")

    def click(self, label, times=1):
        x, y = wait_for(lambda: self.button(label), f"the button {label}")
        self.xdotool("mousemove", x, y, "click", "--repeat", times, 1)

    def answer(self, key="Return"):
        """Waits for a message, dismisses it with the key, and returns its text."""
        wait_for(lambda: self.front_window() == "Warledger", "a message")
        window = self.xdotool("getactivewindow")
        text = wait_for(self.dialog, "the message's text")
        self.xdotool("key", key)
        wait_for(lambda: self.xdotool("getactivewindow") != window, "the message to go")
        return text

    def pick(self, title, path):
        """Chooses the path in a file or folder dialog."""
        wait_for(lambda: self.front_window().startswith(title), "the dialog")
        self.xdotool("key", "ctrl+a", "type", path)
        self.xdotool("key", "Return")
