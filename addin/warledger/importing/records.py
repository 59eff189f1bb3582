"""Putting a GM's own rows into the campaign: hexes, realms, forces and units, new or known by name."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import Any

from warledger.importing.draft import Draft, Touch
from warledger.importing.rows import Row, Spot, Typed, counted, listed, says_nothing
from warledger.schema.campaign import FORCES, HEXES, REALMS, ROSTER
from warledger.schema.declaration import REQUIRED, Column, Table, for_game
from warledger.schema.kinds import HexId, Name, Named
from warledger.values import HexPlace, Kind, text_of
from warledger_rules.campaign import ARMY, Unit
from warledger_rules.house import MAPS
from warledger_rules.names import fold

TABLES = {table.names: table for table in (REALMS, HEXES, FORCES, ROSTER)}
NOBODY = ("none", "nobody", "n/a", "neutral", "unclaimed", "unowned", "wilderness")
LIKENESS = 0.85
MOST_COMPARED = 100


def take_records(rows: list[Row], draft: Draft) -> None:
    _Registrar(draft).take(sorted(rows, key=lambda row: list(TABLES).index(row.table.names)))
    draft.check()
    for what in TABLES:
        touches = [touch for touch in draft.touches.values() if touch.table.names == what]
        added = [touch.record.name for touch in touches if touch.before is None]
        changed = [touch for touch in touches if touch.before not in (None, touch.record)]
        draft.remarks.say(f"Added {counted(len(added), what)}", added)
        if changed:
            draft.remarks.lines.append(f"Updated {counted(len(changed), what)}:")
            draft.remarks.lines += listed([f"{each.record.name}: {each.differences()}" for each in changed])
    if all(touch.before == touch.record for touch in draft.touches.values()):
        draft.remarks.lines.append("The workbook has all of these rows already.")


class _Registrar:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.known, self.remarks = draft, draft.known, draft.remarks
        self.listed: dict[int, Spot] = {}
        """Where each record has a row of its own."""
        self.mentions: Counter[str] = Counter()

    def take(self, rows: list[Row]) -> None:
        self._size_hex_ids(rows)
        named = [(row, touch) for row in rows if (touch := self._named_by(row))]
        for row, touch in named:
            touch.own = row.own
            for column in touch.table.stored[1:]:
                if (typed := row.cells.get(column.field)) and not says_nothing(typed):
                    self._set(touch, column, typed)
            if isinstance(touch.record, Unit):
                self._station(touch, row)
            self._require(touch, row)
        self._query_misspelt_realms()

    def _size_hex_ids(self, rows: list[Row]) -> None:
        for row in rows:
            typed = row.name if row.table.names == "hex" else row.cells.get("hex")
            if typed and self.known.digits == 2 and _is_far(typed):
                if self.draft.campaign.hexes:
                    cause = "this map's hexes end at 9999. Import a larger one into a new workbook."
                    self.remarks.doubt(typed.spot, cause)
                else:
                    self.known.digits = 3
        self.remarks.stop_if_in_doubt()

    def _named_by(self, row: Row) -> Touch | None:
        key = row.table.stored[0]
        if says_nothing(row.name):
            self.remarks.doubt(row.name.spot, f"{key.header} is blank. Fill it in, or delete the row.")
        elif name := self._read(key.kind, row.name):
            touch = self._find(TABLES[row.table.names], name, row.name.spot)
            if (earlier := self.listed.setdefault(id(touch), row.name.spot)) == row.name.spot:
                return touch
            cause = f'"{name}" is also in {earlier}. Each {row.table.names} needs a name of its own.'
            self.remarks.doubt(row.name.spot, cause)
        return None

    def _find(self, table: Table, name: str, spot: Spot) -> Touch:
        """The record of that name, made if need be."""
        held = getattr(self.draft.campaign, table.holder)
        if name in held:
            return self.draft.touch(table, held[name], spot)
        held[name] = table.record(name)
        self.known.learn(table.names, [name])
        for column in for_game(table, self.draft.game).stored[1:]:
            if column.role is REQUIRED and table.defaults[column.field] != "":
                setattr(held[name], column.field, None if table is REALMS else 0)
        return self.draft.touch(table, held[name], spot, is_new=True)

    def _read(self, kind: Kind, typed: Typed) -> Any:
        if isinstance(kind, HexId):
            if not self.draft.campaign.hexes:
                kind = HexId(on_map=False)
            if re.fullmatch("[1-9][0-9]{0,3}", text_of(typed.value)):  # it may have lost its leading zeros
                typed = typed._replace(value=int(text_of(typed.value)))
        if not isinstance(kind, Named):
            return self.remarks.read(kind, typed, self.known)
        name = self.remarks.read(Name(kind.what), typed, self.known)
        if name:
            self.mentions[name] += 1
            self._find(TABLES[kind.what], name, typed.spot)
        return name

    def _set(self, touch: Touch, column: Column, typed: Typed) -> None:
        touch.given[column.field] = typed
        value = "" if self._means_nobody(column, typed) else self._read(column.kind, typed)
        if value is None:
            return
        record = touch.record
        if column.field == "realm" and record.realm not in ("", value):
            cause = (
                f"{record.realm} has a {touch.table.names} called {record.name} already. Rename one of them."
            )
            self.remarks.doubt(typed.spot, cause)
        setattr(record, column.field, value)

    def _means_nobody(self, column: Column, typed: Typed) -> bool:
        if not isinstance(column.kind, Named) or column.role is REQUIRED:
            return False
        text = text_of(typed.value)
        return fold(text) in NOBODY and not self.known.get(column.kind.what, text)

    def _station(self, touch: Touch, row: Row) -> None:
        """A roster tells of forces too: whose they are, and where they stand."""
        unit, hex = touch.record, ""
        if self.draft.game not in MAPS or unit.closed:
            return
        if (where := row.cells.get("hex")) and not says_nothing(where):
            hex = self._read(HexId(), where) or ""
        if not unit.force and unit.realm and unit.status == ARMY:
            name = f"{unit.realm[:80]} army" + (f" at {hex}" if hex else "")
            unit.force = self.known.get("force", name) or name
        if not unit.force:
            return
        force = self._find(FORCES, unit.force, row.name.spot)
        force.record.realm = force.record.realm or unit.realm
        unit.realm = unit.realm or force.record.realm
        if hex and where:
            if (earlier := force.given.setdefault("hex", where)) is not where and force.record.hex != hex:
                cause = f"{unit.force} is in {force.record.hex} by {earlier.spot}. A force stands in one hex."
                self.remarks.doubt(where.spot, cause)
            else:
                force.record.hex = hex

    def _require(self, touch: Touch, row: Row) -> None:
        """A new unit or hex must be whole. What a new realm or force lacks can be typed afterwards."""
        if touch.before is not None or touch.table.names not in ("unit", "hex"):
            return
        for column in touch.table.stored[1:]:
            if column.role is not REQUIRED or getattr(touch.record, column.field):
                continue
            if (typed := row.cells.get(column.field)) is None:
                cause = f'new rows need a column headed "{column.header}". Add one. {column.help}'
                self.remarks.doubt(Spot(row.name.spot.source), cause)
            elif says_nothing(typed):
                self.remarks.doubt(typed.spot, f"{column.header} is blank. Fill it in, or delete the row.")

    def _query_misspelt_realms(self) -> None:
        """A new realm that is named just once, and much like another, is more likely a slip than a realm."""
        realms, before = self.draft.campaign.realms, self.draft.workbook.campaign.realms
        usual = {fold(name): name for name in realms if self.mentions[name] > 1 or name in before}
        if len(usual) > MOST_COMPARED:
            return
        for name in (name for name in realms if self.mentions[name] == 1 and name not in before):
            touch = self.draft.touches[id(realms[name])]
            close = get_close_matches(fold(name), usual, 1, LIKENESS)
            if close and _marks(close[0]) == _marks(fold(name)) and id(touch) not in self.listed:
                cause = f'is "{name}" a slip for "{usual[close[0]]}"? Correct it, or add it to Realms first.'
                self.remarks.doubt(touch.spot, cause)


def _marks(name: str) -> list[str]:
    """What tells Player 1 from Player 2, and Team A from Team B."""
    return re.findall(r"\d+|\b\w\b", name)


def _is_far(hex: Typed) -> bool:
    try:
        return max(HexPlace().read(hex.value, None)) > 99 or bool(re.fullmatch(r"\d{6}", text_of(hex.value)))
    except ValueError:
        return False
