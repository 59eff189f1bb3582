"""The Windows side of the Wine tests and benchmarks. It stands where Excel would."""

import ctypes
import io
import os
import pickle
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pythoncom
import xlwings
from win32com.client import VARIANT

from warledger.hosts.excel import addin, install, udfs

OMITTED = -2147352572


@xlwings.func
def empty(troop, men):
    return 0


class Variant(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("record", ctypes.c_void_p))


@contextmanager
def server():
    """Gives CallUDF of the server that xlwings' DLL starts from the add-in's own path and command."""
    activate = ctypes.WinDLL(str(addin.dll(64))).XLPyDLLActivateAuto
    result, command = Variant(), addin.server_command().encode("mbcs")
    if activate(ctypes.byref(result), command, 1):
        raise RuntimeError(ctypes.wstring_at(result.pointer))
    python = pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch)
    call_udf = python.GetIDsOfNames("CallUDF")
    try:
        yield lambda *args: python.Invoke(call_udf, 0, pythoncom.DISPATCH_METHOD, True, *args)
    finally:
        activate(ctypes.byref(Variant()), command, -1)


def _as_excel_sends(value):
    if isinstance(value, tuple) and isinstance(value[0], tuple):
        return VARIANT(pythoncom.VT_ARRAY | pythoncom.VT_VARIANT, [list(map(_cell, row)) for row in value])
    return _cell(value)


def _cell(value):
    if value is None:
        return pythoncom.Empty
    if type(value) is int and value < -2_000_000_000:
        return VARIANT(pythoncom.VT_ERROR, value)
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def answers(calls):
    with server() as call:
        return [call(addin.UDF_MODULE, name, list(map(_as_excel_sends, args))) for name, args in calls]


def seconds(first, batches, rounds):
    """The best time of each batch of calls, taken in turns, after the calls in `first`."""
    best = [float("inf")] * len(batches)
    with server() as call:
        for module, name, args in first:
            call(module, name, list(map(_as_excel_sends, args)))
        for _ in range(rounds):
            for at, batch in enumerate(batches):
                sent = [(module, name, list(map(_as_excel_sends, args))) for module, name, args in batch]
                start = time.perf_counter()
                for each in sent:
                    call(*each)
                best[at] = min(best[at], time.perf_counter() - start)
    return best


def xlwings_wrappers():
    text = io.StringIO()
    xlwings.udfs.generate_vba_wrapper(addin.UDF_MODULE, udfs, text, SimpleNamespace(Name="warledger.xlam"))
    return text.getvalue()


def press_with_the_windows_engine(path, button, date):
    """The calls into Excel, and the messages, when xlwings' real Windows engine drives the model."""
    from excel.engine import Com, Session

    session = Session(Path(path))
    xlwings._xlwindows.App.alert = lambda app, prompt, *rest: session.alerts.append(prompt)
    xlwings._xlwindows.BOOK_CALLER = Com(session.workbook, session.calls)
    xlwings.udfs.call_udf(addin.UDF_MODULE, "press", (button, date))
    return session.calls, session.alerts


def install_and_remove(app_data):
    os.environ["APPDATA"] = app_data
    report = {"before": install.doctor(), "setup": install.setup(), "after": install.doctor()}
    report["addin"], report["python"] = install.this_machine().addin.read_bytes(), sys.executable
    with install.this_machine().addin.open("rb"):  # as Excel holds it
        try:
            install.remove()
        except install.HostError as error:
            report["in use"] = str(error)
    return report | {"remove": install.remove()}


if __name__ == "__main__":
    name, args, answer = pickle.load(sys.stdin.buffer)
    Path(answer).write_bytes(pickle.dumps(globals()[name](*args)))
