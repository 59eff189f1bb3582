"""The worksheet functions as named LAMBDAs, translated from the Python rules. See docs/native-formulas.md."""

from contextlib import suppress

from warledger.functions import FUNCTIONS
from warledger.hosts import Host
from warledger.native import counterparts, kinds, shapes, wrappers
from warledger.native.notation import PREFIX, stored
from warledger.native.sources import Sources, sources_of
from warledger.native.translator import Translator, UntranslatableError
from warledger_rules.rulebook import STANDARD

__all__ = ["PREFIX", "definitions", "untranslated"]


def definitions(host: Host, seed_is_named: bool = True) -> dict[str, str]:
    """Each name that this campaign needs, with its formula as a file stores it."""
    translator = Translator(sources := sources_of(host, seed_is_named))
    names = _functions(translator)
    hidden = translator.definitions | sources.definitions
    for module in (counterparts, kinds, shapes, wrappers):
        hidden |= module.DEFINITIONS
    names |= {PREFIX + name: formula for name, formula in sorted(hidden.items())}
    tables = {table.name.lower() for sheet in host.sheets() for table in host.tables(sheet)}
    return {name: stored(formula, tables) for name, formula in names.items()}


def untranslated() -> set[str]:
    """The functions that have no native formula."""
    return FUNCTIONS.keys() - _functions(Translator(Sources(STANDARD, {}, str(STANDARD.seed))))


def _functions(translator: Translator) -> dict[str, str]:
    formulas = {}
    for name, function in FUNCTIONS.items():
        with suppress(UntranslatableError):
            formulas[name] = wrappers.wrapper(function, translator)
    return formulas
