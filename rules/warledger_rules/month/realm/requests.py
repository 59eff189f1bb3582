"""The life of a Recruiting row in every game: paid or refused, and later arrived."""

from collections import defaultdict
from collections.abc import Callable

from warledger_rules.campaign import ARRIVED, PAID, REFUSED, Recruitment, Unit
from warledger_rules.events import Topic
from warledger_rules.month.state import Month, Refusal
from warledger_rules.names import fold

Step = Callable[[Month, Recruitment], str]
"""Does what is due for the row and says what that was, or raises Refusal."""

NAME_TAKEN = "that name is taken. Choose another."


def requests(month: Month, state: str) -> list[Recruitment]:
    """In an order that the rows' own order has no part in."""
    rows = [each for each in month.campaign.recruiting if each.state == state]
    return sorted(rows, key=lambda each: (each.unit, repr(each)))


def unit_named(month: Month, request: Recruitment) -> Unit | None:
    unit = month.campaign.units.get(month.unit_names.get(fold(request.unit), ""))
    if unit and unit.realm != request.realm:
        raise Refusal(NAME_TAKEN)
    return unit


def disputed_names(month: Month) -> set[str]:
    """The folded names of new units that several realms want. No realm has a better right than another."""
    wanted = defaultdict(set)
    for request in month.campaign.recruiting:
        if not request.closed:
            wanted[fold(request.unit)].add(request.realm)
    return {name for name, realms in wanted.items() if len(realms) > 1 and name not in month.unit_names}


def name_is_taken(month: Month, request: Recruitment, disputed: set[str]) -> bool:
    unit = month.campaign.units.get(month.unit_names.get(fold(request.unit), ""))
    return unit.realm != request.realm if unit else fold(request.unit) in disputed


def take_order(month: Month, request: Recruitment, pay: Step, disputed: set[str]) -> None:
    try:
        if name_is_taken(month, request, disputed):
            raise Refusal(NAME_TAKEN)
        request.result = pay(month, request)
    except Refusal as refusal:
        request.state, request.result = REFUSED, f"{month.date}: {refusal}"
        month.fail(request, "unit", request.realm, f"Recruiting for {request.unit}", refusal)
    else:
        request.state = PAID
        if request.arrives and request.arrives > month.date:
            text = f"Recruiting for {request.unit}. {request.result} Due {request.arrives}."
            month.tell(request.realm, Topic.RECRUITS, text)


def take_delivery(month: Month, request: Recruitment, deliver: Step) -> None:
    """What is paid for is never lost: if it cannot arrive, it waits."""
    if request.arrives is None or request.arrives <= month.date:
        try:
            request.result, request.state, request.arrives = deliver(month, request), ARRIVED, month.date
        except Refusal as refusal:
            request.result = f"The recruits wait: {refusal}"
        month.tell(request.realm, Topic.RECRUITS, f"Recruiting for {request.unit}. {request.result}")
