"""Reading an order as a player writes it: `Move 0304`, `attack 03.05`, `Split Outriders to Vanguard`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from warledger.cells import Value
from warledger.schema.kinds import HexId, Known, Listed, Name, Named, Several
from warledger.values import text_of
from warledger_rules.house import Game
from warledger_rules.names import unknown
from warledger_rules.orders import Order, Usage, Verb
from warledger_rules.regiment_types import Upgrade
from warledger_rules.regiments import read_parts

OTHER_WORDS = {"attack": Verb.ENGAGE, "wait": Verb.HOLD, "loot": Verb.PLUNDER, "go": Verb.MOVE}
NO_ORDER = re.compile(r"[-\u2013\u2014.]+")


@dataclass(frozen=True, eq=False)
class OrderText:
    usages: Mapping[Verb, Usage]

    def verbs(self, game: Game) -> list[Verb]:
        return [verb for verb, usage in self.usages.items() if game in usage.games]

    def read(self, value: Value, known: Known) -> Order | None:
        text = text_of(value)
        if NO_ORDER.fullmatch(text):
            return None
        verb, rest = self._split(text, known)
        takes = self.usages[verb].takes
        if not takes:
            if rest.strip("."):
                raise ValueError(f'{verb} takes nothing after it. Type just "{verb}".')
            return Order(verb)
        if not rest:
            if takes.startswith("["):
                return Order(verb)
            raise ValueError(f'{verb} needs more. Type "{verb}" and then the {takes}.')
        if verb is Verb.SPLIT:
            return _split_order(rest, known)
        return Order(verb, _target(takes.strip("[]"), rest, known))

    def _split(self, text: str, known: Known) -> tuple[Verb, str]:
        verbs = self.verbs(known.book.game)
        words = {verb.lower(): verb for verb in verbs} | {w: v for w, v in OTHER_WORDS.items() if v in verbs}
        match = re.match(rf"({'|'.join(words)})(?![^\W\d]) ?:? ?", text, re.IGNORECASE | re.ASCII)
        if not (match and words):
            raise unknown("order", text.split()[0], verbs)
        return words[match[1].lower()], text[match.end() :]


def _target(takes: str, text: str, known: Known) -> str:
    bare = re.sub(r"^(to|into|towards?|with|on|at) ", "", text, flags=re.IGNORECASE)
    if takes == "hex":
        return HexId().read(re.sub(r"^hex ", "", bare, flags=re.IGNORECASE).rstrip("."), known)
    if takes in ("force", "unit"):
        return known.get(takes, text) or Named(takes).read(bare, known)
    if takes == "upgrades":
        parts = read_parts(bare, known.book)
        if not parts or not all(isinstance(part, Upgrade) for part in parts):
            raise ValueError(f'"{bare}" is not an upgrade. Type one of: {", ".join(known.book.upgrades)}.')
        return " ".join(part.name for part in parts)
    return Listed("troops", "skills").read(bare, known)


def _split_order(text: str, known: Known) -> Order:
    match = (
        None if known.get("unit", text) else re.fullmatch(r"(.+) (?:to|into|as) (.+)", text, re.IGNORECASE)
    )
    units = Several(Named("unit")).read(match[1] if match else text, known)
    if not units:
        raise ValueError('Split needs more. Type "Split" and then the units that leave.')
    force = Name("force").read(match[2], known) if match else ""
    # A force that does not exist yet may have a row of Orders already.
    return Order(Verb.SPLIT, known.get("order row", force) or force, units)
