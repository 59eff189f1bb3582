import pytest

from hosts.contract import HostContract
from warledger.hosts.file import open_file


class TestFile(HostContract):
    @pytest.fixture
    def host(self, workbook):
        with open_file(workbook, write=True) as host:
            yield host
