"""A small campaign in memory, and a way to import text into it."""

from functools import cache

import pytest

from warledger.errors import WorkbookError
from warledger.hosts.file import FileHost
from warledger.importing import import_file
from warledger.template import empty, workbook_bytes
from warledger.workbook.reading import examine
from warledger_rules.campaign import Force, Hex, Realm, Unit
from warledger_rules.hexes import hex_id
from warledger_rules.house import MAPS, Game
from warledger_rules.orders import Order, Verb


def two_realms(game=Game.COMBINED):
    campaign = empty(game)
    foot, men = ("Levy", 1) if game is Game.PRINCES else ("Light Infantry", 100)
    people = 9000 if game is Game.MALAAN else 0
    campaign.realms = {name: Realm(name, 5000, population=people) for name in ("Ashby", "Corvale")}
    units = [
        Unit("Pikes", "Ashby", "Vanguard", foot, men),
        Unit("Bows", "Ashby", "Vanguard", foot, men),
        Unit("Scout Company", "Ashby", "Vanguard", foot, men),
        Unit("Watch", "Ashby", "Home Guard", foot, men),
        Unit("Axes", "Corvale", "Black Host", foot, men),
    ]
    campaign.units = {unit.name: unit for unit in units}
    if game not in MAPS:
        for unit in units:
            unit.force = ""
        return campaign
    for name in (hex_id(column, row) for column in range(1, 7) for row in range(1, 11)):
        campaign.hexes[name] = Hex(name, "Plains", "Ashby" if name < "04" else "Corvale")
    forces = [
        Force("Vanguard", "Ashby", "0303"),
        Force("Home Guard", "Ashby", "0202", Order(Verb.DEFEND)),
        Force("Black Host", "Corvale", "0503"),
    ]
    campaign.forces = {force.name: force for force in forces}
    return campaign


@cache
def saved(make, game):
    return workbook_bytes(make(game), "libreoffice")


class Desk:
    def __init__(self, folder, make=two_realms, game=Game.COMBINED, content=None):
        self.folder = folder
        self.host = FileHost("war.xlsx", content or saved(make, game))

    @property
    def campaign(self):
        return examine(self.host).campaign

    def turns(self, force):
        return [str(order or "-") for order in self.campaign.orders[force].turns]

    def column(self, sheet, header):
        """The cells under a header, by the name in the table's first column."""
        found = examine(self.host).sheets[sheet]
        at = next(at for at in found.span if found.cell(found.header, at) == header)
        return {found.cell(row, found.span[0]): found.cell(row, at) for row in found.rows}

    def take(self, content, name="source.txt", realm=None):
        source = self.folder / name
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        return "\n".join(import_file(self.host, source, realm))

    def refuse(self, content, name="source.txt", realm=None, error=WorkbookError):
        before = dict(self.host._book.package.replaced)
        with pytest.raises(error) as refusal:
            self.take(content, name, realm)
        assert self.host._book.package.replaced == before
        return str(refusal.value)
