"""A force with its units, and what it has been through this month."""

from dataclasses import dataclass, field

from warledger_rules.campaign import ARMY, Force, Unit
from warledger_rules.orders import HOLD, Order


@dataclass(slots=True, eq=False)
class Army:
    force: Force
    units: list[Unit] = field(default_factory=list)
    """Reserves too."""
    route: list[str] = field(default_factory=list)
    marched: bool = False
    engagements: int = 0
    struck_air: bool = False
    """It has engaged an empty hex."""
    routed_at: str = ""
    """The hex of the battle that it is running from."""
    fled_from: "Army | None" = None
    """The slower force that it has left behind in a rout."""
    turned_back: bool = False
    """It has had to leave a battle, and moves on its standing order no more."""
    march: tuple[str, list[str]] = ("", [])
    """A far goal and the way there, from the hex where the way was found."""
    sacked: set[str] = field(default_factory=set)
    excuses: set[str] = field(default_factory=set)
    """Failures already reported, which a standing order would repeat every turn."""

    # The rest is about the present turn.
    order: Order = HOLD
    came_from: str = ""
    charging: bool = False
    """It has moved into this hex, or met an enemy on its way out."""
    engaging: bool = False
    sacking: bool = False
    displaced: bool = False
    split_from: "Army | None" = None

    @property
    def name(self) -> str:
        return self.force.name

    @property
    def realm(self) -> str:
        return self.force.realm

    @property
    def hex(self) -> str:
        return self.force.hex

    @property
    def fighters(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status == ARMY and unit.men]

    @property
    def present(self) -> bool:
        for unit in self.units:  # noqa: SIM110 (asked very often, and any() is three times as slow)
            if unit.men and unit.status == ARMY:
                return True
        return False

    def begin_turn(self, order: Order) -> None:
        self.order, self.came_from, self.split_from = order, "", None
        self.charging = self.engaging = self.sacking = self.displaced = False

    def step(self, hex: str) -> None:
        force = self.force
        self.route += [hex] if self.route else [force.hex, hex]
        self.came_from, force.hex = force.hex, hex
        force.heading, force.banked, force.dug_in = "", 0, 0
