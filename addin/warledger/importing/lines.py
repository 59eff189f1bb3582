"""Orders as a player writes them: the returned form, or lines such as `Vanguard: Move 0304, Defend`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from warledger.errors import WorkbookError
from warledger.importing.form import FORCE_PART, RECRUIT_PART, TITLE, TURN_PART, UNIT_PART, Part
from warledger.importing.headers import header_key
from warledger.importing.rows import Remarks, Row, Spot, Typed, line_spot
from warledger.schema.campaign import FORCE_ORDER, ORDERS, RECRUITING, ROSTER
from warledger.schema.kinds import LONGEST_NAME, Known
from warledger.schema.orders import NO_ORDER, OTHER_WORDS
from warledger.values import Kind
from warledger_rules.house import LEVELS, MAPS
from warledger_rules.levels import ACTIVITIES
from warledger_rules.names import fold, tidy, unknown
from warledger_rules.orders import TURNS, UNIT_ORDERS, Verb

BLOCKS = {"force": ORDERS, "unit": ROSTER, "recruit": RECRUITING}
PARTS: dict[str, tuple[Part, ...]] = {
    ORDERS.sheet: (TURN_PART, FORCE_PART),
    ROSTER.sheet: (UNIT_PART,),
    RECRUITING.sheet: (RECRUIT_PART,),
}
MOST_PIECES = 200
_ORDER_WORD = re.compile(
    rf"\b({'|'.join((*Verb, *OTHER_WORDS, *ACTIVITIES, 'recruit', 'turn'))})\b", re.IGNORECASE
)
_TURN = re.compile(r"(?:turn ?|t)([0-9]{1,2})\b ?[-:.)]? ?(.*)|([0-9]) ?[:.)] ?(.*)", re.IGNORECASE)
_AFTER_NAME = re.compile(r":| [-\u2013\u2014] |$")
_REPEATED = re.compile(r"(.+) [x\u00d7] ?([1-9])", re.IGNORECASE)


@dataclass
class Letter:
    """All that one source says, before anyone has asked whether its writer may say it."""

    rows: list[Row] = field(default_factory=list)
    realms: list[Typed] = field(default_factory=list)
    months: list[Typed] = field(default_factory=list)


def is_form(text: str) -> bool:
    return any(fold(_undecorated(line)) == fold(TITLE) for line in text.split("\n"))


def read_letter(name: str, text: str, known: Known, remarks: Remarks) -> Letter | None:
    """None for a text that names no force, unit or recruit: it is not worth a doubt for every line."""
    reader = _Reader(known)
    with suppress(WorkbookError):  # raised when the doubts are too many to go on
        for number, line in enumerate(text.split("\n"), 1):
            reader.take(_undecorated(line), line_spot(name, number))
    if not reader.letter.rows:
        return None
    for problem in reader.remarks.doubts:
        remarks.doubt(Spot(problem.sheet), problem.cause)
    if not reader.letter.months and is_form(text):
        remarks.doubt(Spot(name), 'this form has lost its line "Month:". Ask which month it is for.')
    remarks.say("Passed over as not an order", reader.chatter)
    _mend_recruits(reader.letter.rows)
    return reader.letter


def _mend_recruits(rows: list[Row]) -> None:
    """A `Force:` line that ends a recruit's lines, with no orders below it, is meant as `Joins:`."""
    for recruit, row in pairwise(rows):
        if recruit.table is RECRUITING and row.table is ORDERS and not row.cells:
            recruit.cells.setdefault("force", row.name)


def _undecorated(line: str) -> str:
    """Without what mail and chat programs add: quoting, bullets, headings, bold type and code marks."""
    line = re.sub(r"^(?:> ?|[-*\u2022] |#{1,3} )*", "", tidy(line).replace("\uff1a", ":"))
    if line.startswith("`"):
        return "" if re.fullmatch(r"`{3,}\w*", line) else line.strip("` ")
    return line.replace("**", "", 2).strip() if line.startswith("**") else line


class _Reader:
    def __init__(self, known: Known) -> None:
        self.known, self.remarks = known, Remarks()
        self.letter = Letter()
        self.chatter: list[str] = []
        self.block: Row | None = None
        self.after_order = False
        game = known.book.game
        self.fields = {
            sheet: {
                header_key(label): column.field
                for part in parts
                for label, column in part.columns(game).items()
            }
            for sheet, parts in PARTS.items()
        }

    def take(self, line: str, spot: Spot) -> None:
        if fold(line) in ("", "---", fold(TITLE)):
            self.after_order = False
        elif line.startswith("(") and line.endswith(")"):
            pass
        elif self._take_labelled(line, spot) or self._take_turn(line, spot) or self._take_named(line, spot):
            self.after_order = True
        elif not self.after_order and not _ORDER_WORD.search(line) and not re.search(r": ?\S|\d{3}", line):
            self.chatter.append(f'"{line[:40]}"')
            self.block = None
        else:
            self.remarks.doubt(spot, self._cure(line))

    def _cure(self, line: str) -> str:
        example = "Vanguard: Move 0304, Defend" if self.known.book.game in MAPS else "First Foot: Train"
        return f'"{line[:80]}" is not an order. Type one like "{example}", or put a remark in brackets.'

    def _take_labelled(self, line: str, spot: Spot) -> bool:
        label, colon, rest = line.partition(":")
        key, typed = header_key(label), Typed(rest.strip(), spot)
        if not colon:
            return False
        if key in ("realm", "month"):
            (self.letter.realms if key == "realm" else self.letter.months).append(typed)
        elif key in BLOCKS and self.known.book.game in BLOCKS[key].games:
            self._open(key, typed)
        elif self.block and (name := self.fields[self.block.table.sheet].get(key)):
            self._fill(name, typed)
        elif any(key in labels for labels in self.fields.values()) and not self._what_is(label):
            self.remarks.doubt(
                spot, f'"{label}" is out of place. Put it below the Force, Unit or Recruit it is for.'
            )
        else:
            return False
        return True

    def _take_turn(self, line: str, spot: Spot) -> bool:
        match = _TURN.fullmatch(line)
        if not match or self.known.book.game not in MAPS or self._what_is(line.partition(":")[0]):
            return False
        turn = int(match[1] or match[3])
        if self.block is None or self.block.table is not ORDERS:
            self.remarks.doubt(
                spot, 'this turn is for no force. Type "Force:" and its name on the line above.'
            )
        elif turn not in TURNS:
            self.remarks.doubt(spot, f"a month has {len(TURNS)} turns. Delete this line.")
        else:
            self._fill(f"turn_{turn}", Typed(match[2] or match[4], spot))
        return True

    def _take_named(self, line: str, spot: Spot) -> bool:
        """A name may itself hold a colon. One that is unknown may be a force that a Split will make."""
        breaks = [each for each in _AFTER_NAME.finditer(line) if each.start() <= LONGEST_NAME + 1]
        named = [each for each in reversed(breaks) if self._what_is(line[: each.start()])]
        strangers = [each for each in breaks if each[0] == ":" and _ORDER_WORD.search(line, each.end())]
        if not (found := named or strangers):
            return False
        name, orders = line[: found[0].start()], line[found[0].end() :].strip()
        is_activity = self._reads(ROSTER.column("activity").kind, orders)
        for_unit = is_activity or self._reads(ROSTER.column("order").kind, orders)
        is_force = self.known.get("force", name) and not (for_unit and self.known.get("unit", name))
        if is_force or not (self.known.get("unit", name) or for_unit or self.known.book.game not in MAPS):
            self._open("force", Typed(name, spot))
            self._fill_turns(orders, spot)
        else:
            self._open("unit", Typed(name, spot))
            self._fill_unit(orders, spot, is_activity)
        return True

    def _fill_unit(self, text: str, spot: Spot, is_activity: bool) -> None:
        game = self.known.book.game
        verbs = [verb for verb, usage in UNIT_ORDERS.items() if game in usage.games]
        if not text:
            return
        if game not in LEVELS or fold(text).startswith(tuple(map(fold, verbs))) or NO_ORDER.fullmatch(text):
            self._fill("order", Typed(text, spot))
        elif is_activity:
            self._fill("activity", Typed(text, spot))
        else:
            self.remarks.doubt(spot, str(unknown("activity or order", text, [*ACTIVITIES, *verbs])))

    def _what_is(self, name: str) -> str | None:
        return self.known.get("force", name) or self.known.get("unit", name)

    def _open(self, what: str, name: Typed) -> None:
        self.block = Row(BLOCKS[what], name)
        self.letter.rows.append(self.block)

    def _fill(self, name: str, typed: Typed) -> None:
        assert self.block is not None
        if name in self.block.cells:
            self.block = Row(self.block.table, self.block.name)
            self.letter.rows.append(self.block)
        self.block.cells[name] = typed

    def _fill_turns(self, text: str, spot: Spot) -> None:
        """A line gives the whole month: turns that it does not reach have no order."""
        if not text:
            return
        orders: list[str] = []
        for piece in re.split(
            r" ?(?:[,;] ?then |[,;]| then |->|\u2192) ?", text.rstrip(",; "), maxsplit=MOST_PIECES
        ):
            if repeated := _REPEATED.fullmatch(piece):
                orders += [repeated[1]] * int(repeated[2])
            elif orders and piece and self._continues(orders[-1], piece):
                orders[-1] += f", {piece}"
            else:
                orders.append(piece)
        if len(orders) > len(TURNS):
            self.remarks.doubt(spot, f"this is {len(orders)} orders, and a month has {len(TURNS)} turns.")
        for turn, order in zip(TURNS, [*orders, *[""] * len(TURNS)], strict=False):
            self._fill(f"turn_{turn}", Typed(order, spot))

    def _continues(self, order: str, piece: str) -> bool:
        """Whether the comma lies inside an order, as in `Split Pikes, Bows to Rearguard` or `Move 3, 4`."""
        if self._reads(FORCE_ORDER, piece):
            return False
        if fold(order).startswith("split "):
            split = FORCE_ORDER.read(order, self.known) if self._reads(FORCE_ORDER, order) else None
            return not (split and split.target)
        return self._reads(FORCE_ORDER, f"{order}, {piece}")

    def _reads(self, kind: Kind, text: str) -> bool:
        try:
            return bool(text) and kind.read(text, self.known) is not False
        except ValueError:
            return False
