"""The worksheet functions as named LAMBDAs, for spreadsheets that cannot run Python."""

from warledger.calculator.layout import Readable
from warledger.functions import FUNCTIONS

PREFIX = "_wl_"


def definitions(book: Readable) -> dict[str, str]:
    """Each name's formula, as a file stores it."""
    return {}


def untranslated() -> set[str]:
    """The functions that have no native formula."""
    return set(FUNCTIONS)
