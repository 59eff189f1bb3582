"""Putting one realm's orders into the campaign. Nothing of another realm can be named, or is named back."""

from typing import Any

from warledger.importing.draft import Draft, Touch
from warledger.importing.form import TURN_PART
from warledger.importing.lines import PARTS
from warledger.importing.rows import Remarks, Row, Spot, Typed, says_nothing
from warledger.schema.campaign import FORCE_ORDER, ORDERS, RECRUITING
from warledger.schema.declaration import REQUIRED, Column, Table
from warledger.schema.kinds import Known, Name, Named
from warledger.values import is_blank, text_of
from warledger_rules.campaign import Campaign, Orders, Recruitment
from warledger_rules.names import fold
from warledger_rules.orders import Order, Verb


def take_orders(rows: list[Row], realm: str, draft: Draft) -> None:
    clerk = _Clerk(realm, draft)
    clerk.learn_new_forces(rows)
    for row in rows:
        clerk.take(row)
    draft.remarks.stop_if_in_doubt()
    clerk.check_recruits()
    clerk.drop_orders_of_unmade_forces()
    draft.check()
    changes = [_told(touch) for touch in draft.touches.values() if touch.record != touch.before]
    draft.remarks.lines += changes or ["They change nothing: the workbook has them already."]
    unmentioned = [row.unit for row in clerk.waiting.values() if id(row) not in draft.touches]
    draft.remarks.say("Still on the Recruiting sheet from before", unmentioned)


def _told(touch: Touch) -> str:
    record = touch.record
    if isinstance(record, Orders):
        was = f" (was {_turns(touch.before)})" if touch.before and not touch.before.closed else ""
        return f"  {record.name}: {_turns(record)}{was}"
    if isinstance(record, Recruitment):
        return f"  Recruit {record.unit}: {touch.differences().removeprefix(f'Realm {record.realm}, ')}"
    return f"  {record.name}: {touch.differences()}"


def _turns(orders: Orders) -> str:
    return ", ".join(str(order or "-") for order in orders.turns).rstrip("-, ") or "no orders"


def _new_force(order: Order | None) -> str:
    return order.target if order and order.verb is Verb.SPLIT else ""


def _made_by(forces: set[str], campaign: Campaign) -> set[str]:
    """The new forces that these will split off, and that those will split off in their turn."""
    made: set[str] = set()
    waiting = list(forces)
    for name in waiting:
        for new in map(_new_force, campaign.orders.get(name, Orders(name)).turns):
            if new and new not in made and new not in campaign.forces:
                made.add(new)
                waiting.append(new)
    return made


class _Clerk:
    def __init__(self, realm: str, draft: Draft) -> None:
        self.realm, self.draft, self.remarks = realm, draft, draft.remarks
        campaign = self.campaign = draft.campaign
        self.forces = {name for name, force in campaign.forces.items() if force.realm == realm}
        self.made_before = _made_by(self.forces, campaign)
        self.known = Known(campaign.book, draft.known.digits, {"hex": draft.known.names.get("hex", {})})
        self.known.learn("force", sorted(self.forces | self.made_before))
        self.known.learn("unit", (name for name, unit in campaign.units.items() if unit.realm == realm))
        others = set(campaign.forces) - self.forces
        their_units = [unit.name for unit in campaign.units.values() if unit.realm != realm]
        their_recruits = [row.unit for row in campaign.recruiting if row.realm != realm and not row.closed]
        self.foreign = {
            "force": set(map(fold, others | _made_by(others, campaign))),
            "unit": set(map(fold, their_units + their_recruits)),
        }
        self.waiting = {
            fold(row.unit): row for row in campaign.recruiting if row.realm == realm and not row.state
        }

    def learn_new_forces(self, rows: list[Row]) -> None:
        turns = (typed for row in rows for field, typed in row.cells.items() if field in TURN_PART.fields)
        for typed in (typed for typed in turns if not says_nothing(typed)):
            new = _new_force(Remarks().read(FORCE_ORDER, typed, self.known))
            if new and not self._is_foreign("force", Typed(new, typed.spot)):
                self.known.learn("force", [new])

    def take(self, row: Row) -> None:
        if not (name := self._name(row)):
            return
        if row.table is RECRUITING:
            self._touch(RECRUITING, name, row.name.spot)
        for part in PARTS[row.table.sheet]:
            for column in part.columns(self.draft.game).values():
                if not (typed := row.cells.get(column.field)):
                    continue
                if part.table is ORDERS and name not in self.campaign.orders and says_nothing(typed):
                    continue
                if touch := self._touch(part.table, name, row.name.spot):
                    self._set(touch, column, typed)
                elif not says_nothing(typed):
                    self.remarks.doubt(typed.spot, f"{name} does not exist yet. Give it this next month.")

    def _name(self, row: Row) -> str | None:
        what = "force" if row.table.sheet == ORDERS.sheet else "unit"
        if is_blank(row.name.value):
            if not all(map(says_nothing, row.cells.values())):
                self.remarks.doubt(row.name.spot, f"the {what}'s name is missing. Type it here.")
            return None
        if self._is_foreign(what, row.name):
            return None
        name: str | None = self.remarks.read(
            (Name if row.table is RECRUITING else Named)(what), row.name, self.known
        )
        return name

    def _is_foreign(self, what: str, name: Typed) -> bool:
        text = text_of(name.value)
        is_foreign = fold(text) in self.foreign[what] and not self.known.get(what, text)
        if is_foreign:
            self.remarks.doubt(
                name.spot, f'"{text}" is not a {what} of {self.realm}. Delete this, or use another name.'
            )
        return is_foreign

    def _touch(self, table: Table, name: str, spot: Spot) -> Touch | None:
        held: dict[str, Any]
        held, key = (
            (self.waiting, fold(name))
            if table is RECRUITING
            else (getattr(self.campaign, table.holder), name)
        )
        if key in held:
            return self.draft.touch(table, held[key], spot)
        if table is RECRUITING:
            held[key] = Recruitment(name, self.realm)
            self.campaign.recruiting.append(held[key])
        elif table is ORDERS:
            self.campaign.orders[name] = Orders(name)
        else:
            return None
        return self.draft.touch(table, held[key], spot, is_new=True)

    def _set(self, touch: Touch, column: Column, typed: Typed) -> None:
        earlier = touch.given.get(column.field)
        if says_nothing(typed):
            if not earlier:
                setattr(touch.record, column.field, touch.table.defaults[column.field])
            return
        touch.given[column.field] = typed
        if (value := self.remarks.read(column.kind, typed, self.known)) is None:
            return
        if earlier and value != getattr(touch.record, column.field):
            self.remarks.doubt(
                typed.spot, f"{column.header} is given twice, also in {earlier.spot}. Delete one."
            )
        setattr(touch.record, column.field, value)

    def check_recruits(self) -> None:
        (part,) = PARTS[RECRUITING.sheet]
        for touch in self.draft.touches.values():
            if isinstance(row := touch.record, Recruitment):
                for label, column in part.columns(self.draft.game).items():
                    is_needed = column.role is REQUIRED or (
                        column.field == "type" and row.unit not in self.campaign.units
                    )
                    if is_needed and column.field not in touch.given:
                        self.remarks.doubt(
                            touch.spot, f'recruiting {row.unit} needs a line "{label}:", filled in.'
                        )

    def drop_orders_of_unmade_forces(self) -> None:
        """Second thoughts may leave out a Split whose force had orders of its own."""
        unmade = self.made_before - _made_by(self.forces, self.campaign)
        for name in sorted(unmade & self.campaign.orders.keys()):
            touch = self.draft.touch(ORDERS, self.campaign.orders[name], Spot(name))
            if touch.given:
                self.remarks.doubt(touch.spot, f"no Split makes {name} any more. Delete its orders.")
            for column in ORDERS.columns[1:]:
                setattr(touch.record, column.field, None)
