"""A cell finds a bare name only in the user's Standard library, so ours are there while LibreOffice runs."""

from __future__ import annotations

from typing import Any

import unohelper
from com.sun.star.frame import XTerminateListener

MODULE = "WarledgerFunctions"


def lend_functions(context: Any, basic: str) -> None:
    create = context.ServiceManager.createInstanceWithContext
    libraries = create("com.sun.star.script.ApplicationScriptLibraryContainer", context)
    libraries.loadLibrary("Standard")
    loan = Loan(libraries.getByName("Standard"))
    loan.end()
    loan.library.insertByName(MODULE, basic)
    create("com.sun.star.frame.Desktop", context).addTerminateListener(loan)


class Loan(unohelper.Base, XTerminateListener):
    """Ends before the library is saved, even if the extension has been removed in the meantime."""

    def __init__(self, library: Any) -> None:
        self.library = library

    def end(self) -> None:
        if self.library.hasByName(MODULE):
            self.library.removeByName(MODULE)

    def notifyTermination(self, event: Any) -> None:
        self.end()

    def queryTermination(self, event: Any) -> None:
        pass

    disposing = queryTermination
