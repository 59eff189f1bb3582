import pytest

from warledger.template import new_workbook, sample
from warledger_rules.house import Game


@pytest.fixture(scope="package")
def samples(tmp_path_factory):
    """The combined game's sample for each kind of machine. Tests leave these files as they are."""
    paths = {target: tmp_path_factory.mktemp(target) / "Zoë's $(war).xlsm" for target in ("windows", "mac")}
    for target, path in paths.items():
        new_workbook(path, sample(Game.COMBINED), target)
    return paths
