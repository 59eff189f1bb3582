"""Five turns, in each of which every force carries out one order at the same time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from warledger_rules.campaign import ARMY, PATROL, RESERVE
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.realm.manpower import check_room
from warledger_rules.month.state import Month, Phase, Refusal
from warledger_rules.month.wording import counted
from warledger_rules.names import fold
from warledger_rules.orders import HOLD, TURNS, Order, Verb

MOVING = (Verb.MOVE, Verb.MARCH, Verb.ENGAGE, Verb.RETREAT)


def five_turns(*phases: Phase) -> Phase:
    def play(month: Month) -> None:
        _take_the_field(month)
        for month.turn in TURNS:
            _give_orders(month)
            for phase in phases:
                phase(month)
        month.turn = None
        _leave_the_field(month)

    return play


def typed_order(month: Month, army: Army) -> Order | None:
    orders = month.campaign.orders.get(army.name)
    return orders.turns[month.turn - 1] if orders and month.turn else None


@contextmanager
def attempt(month: Month, army: Army) -> Iterator[None]:
    """Carry out the army's order, or report why not. It then holds its ground."""
    try:
        yield
    except Refusal as refusal:
        refuse(month, army, str(refusal))


def refuse(month: Month, army: Army, why: str) -> None:
    what = f"{army.name}: {army.order}"
    if typed_order(month, army):
        month.fail(month.campaign.orders[army.name], f"turn_{month.turn}", army.realm, what, why, army.hex)
    elif why not in army.excuses:
        army.excuses.add(why)
        month.fail(army.force, "standing_order", army.realm, what, why, army.hex)
    army.order = HOLD


def on_order(verb: Verb) -> Callable[[Callable[[Month, Army], None]], Phase]:
    """Make a phase of what one army does with that order."""

    def phase_of(action: Callable[[Month, Army], None]) -> Phase:
        def phase(month: Month) -> None:
            for army in month.ordered[verb]:
                if army.order.verb is verb:
                    with attempt(month, army):
                        action(month, army)

        return phase

    return phase_of


def require_troops(army: Army) -> None:
    if not army.present:
        raise Refusal("it has no troops in the field.")


def require_home(month: Month, army: Army) -> None:
    if not month.atlas.is_home(army.realm, army.hex):
        raise Refusal(f"{army.hex} is not an undisputed hex of {army.realm}.")


@on_order(Verb.MUSTER)
def muster(month: Month, army: Army) -> None:
    reserves = [unit for unit in army.units if unit.status == RESERVE]
    if not reserves:
        raise Refusal("it has no reserves.")
    require_home(month, army)
    men = sum(unit.men for unit in reserves)
    check_room(month, army.realm, men)
    for unit in reserves:
        unit.status = ARMY
    army.force.mustering = month.rules.muster_turns
    month.tell(army.realm, Topic.UNITS, f"{army.name} musters {counted(men, 'man')}.", army.hex)


def defend(month: Month) -> None:
    for army in month.armies.values():
        army.force.dug_in = army.force.dug_in + 1 if army.order.verb is Verb.DEFEND else 0
        army.force.dug_in = min(army.force.dug_in, month.rules.defend_turns)


def take_positions(month: Month) -> None:
    month.last_seen = month.by_hex()


def _take_the_field(month: Month) -> None:
    campaign = month.campaign
    month.armies = {name: Army(force) for name, force in campaign.forces.items()}
    for unit in month.units():
        if unit.force and unit.status != PATROL:
            month.armies[unit.force].units.append(unit)
    for hex in campaign.hexes.values():
        hex.battles = 0


def _give_orders(month: Month) -> None:
    ordered = month.ordered = defaultdict(list)
    idle = []
    for army in month.armies.values():
        force, typed, present = army.force, typed_order(month, army), army.present
        army.begin_turn(typed or _standing_order(army))
        force.mustering = max(0, force.mustering - 1)
        if not (present or army.order.verb is Verb.MUSTER):
            idle.append(army.name)
            army.order = HOLD
        elif army.routed_at and army.order != HOLD:
            refuse(month, army, "it is routing.")
        if army.order.verb not in MOVING:
            force.heading, force.banked = "", 0
        ordered[army.order.verb].append(army)
    _refuse_the_absent(month, [*idle, *(name for name in month.campaign.orders if name not in month.armies)])


def _standing_order(army: Army) -> Order:
    """Only a new order sends a force back to where it has just been beaten."""
    order = army.force.standing_order or HOLD
    return HOLD if army.turned_back and order.verb in (Verb.MOVE, Verb.MARCH, Verb.ENGAGE) else order


def _refuse_the_absent(month: Month, names: list[str]) -> None:
    """A force that a Split is about to fill may yet need its order, to get away from an attack."""
    splitters = {fold(army.order.target) for army in month.ordered[Verb.SPLIT]}
    for orders in filter(None, map(month.campaign.orders.get, names)):
        order = orders.turns[(month.turn or 0) - 1]
        if order and order != HOLD and fold(orders.name) not in splitters:
            army = month.armies.get(orders.name)
            realm, hex = (army.realm, army.hex) if army else ("", "")
            why = "it has no troops in the field." if army else "no Split has made that force."
            month.fail(orders, f"turn_{month.turn}", realm, f"{orders.name}: {order}", why, hex)


def _leave_the_field(month: Month) -> None:
    for army in month.armies.values():
        force = army.force
        force.route, force.tactic, force.stakes = tuple(army.route), "", 0
        if army.route:
            month.tell(army.realm, Topic.MARCH, f"{army.name} went {' > '.join(army.route)}.", army.hex)
        if not army.present:
            _send_home(month, army)
    for orders in month.campaign.orders.values():
        orders.turn_1 = orders.turn_2 = orders.turn_3 = orders.turn_4 = orders.turn_5 = None
    occupied = month.by_hex()
    for hex in month.hexes.values():
        if hex.breached and not (hex.owner and month.enemies_among(hex.owner, occupied.get(hex.name, ()))):
            hex.breached = False


def _send_home(month: Month, army: Army) -> None:
    """An empty force is raised again at home, not where it was lost."""
    home = month.atlas.nearest_home(army.realm, army.hex)
    if home not in ("", army.hex) and month.atlas.is_land(home):
        army.force.hex = home
        month.tell(army.realm, Topic.UNITS, f"{army.name} has no troops, and is now posted at {home}.", home)
