"""Matching what a GM typed to the name of a realm, unit, troop type or anything else."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, Protocol, TypeVar

SPELLINGS = {"foot": "infantry", "armor": "armour", "defense": "defence", "agressive": "aggressive"}
PLURALS = (("ies", "y"), ("men", "man"), ("sses", "ss"), ("ss", "ss"), ("s", ""))
LOOKALIKES = {0x2019: ord("'")} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""The curly apostrophe, and the wide letters and digits of East Asian keyboards."""
NAMES_TO_COMPARE = 150
"""On either side of a misspelt name, in alphabetical order. Comparing thousands would be slow."""

T = TypeVar("T")


def tidy(text: str) -> str:
    """The text without stray, doubled, non-breaking or invisible spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.split())


def fold(text: str) -> str:
    """What two ways of typing one name have in common."""
    folded = tidy(text).casefold()
    return folded if folded.isascii() else folded.translate(LOOKALIKES)


def stem(text: str) -> str:
    """What two ways of typing one of the games' words have in common: `Knights` and `knight`."""
    return " ".join(_singular(SPELLINGS.get(word, word)) for word in fold(text).split())


def _singular(word: str) -> str:
    for plural, singular in PLURALS:
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word


def unknown(what: str, text: str, known: Iterable[str]) -> ValueError:
    """The error for a name that is not among the known ones, with the likeliest cure."""
    from difflib import get_close_matches

    typed, names = fold(text)[:80], {fold(name): name for name in known}
    ordered = sorted(names)
    place = bisect(ordered, typed)
    likely = ordered[max(0, place - NAMES_TO_COMPARE) : place + NAMES_TO_COMPARE]
    if close := get_close_matches(typed, likely, n=1, cutoff=0.75):
        cure = f'Did you mean "{names[close[0]]}"?'
    elif 0 < len(names) <= 16:
        cure = f"Type one of: {', '.join(names.values())}."
    else:
        cure = "Check the spelling, or add a row for it."
    return ValueError(f'unknown {what} "{tidy(text)[:80]}". {cure}')


class Entry(Protocol):
    @property
    def name(self) -> str: ...


class Catalogue(Mapping[str, T], Generic[T]):
    """Things by their exact names. `find` also takes other case, plurals and the names' aliases."""

    def __init__(self, what: str, entries: Mapping[str, T]) -> None:
        self.what = what
        self._entries = dict(entries)
        aliases = {
            stem(alias): entry for entry in entries.values() for alias in getattr(entry, "aliases", ())
        }
        self.by_stem = aliases | {stem(name): entry for name, entry in entries.items()}

    def find(self, text: str) -> T:
        entry = self._entries.get(text) or self.by_stem.get(stem(text))
        if entry is None:
            raise unknown(self.what, text, self)
        return entry

    def __getitem__(self, name: str) -> T:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


E = TypeVar("E", bound=Entry)


def catalogue(what: str, entries: Iterable[E]) -> Catalogue[E]:
    return Catalogue(what, {entry.name: entry for entry in entries})
