import pytest

from libreoffice.office import PROGRAMS, scratch_profile, start_office
from programs import require
from warledger.hosts.libreoffice import install


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    for program in PROGRAMS:
        require(program)
    with scratch_profile(tmp_path_factory.mktemp("profile")) as folder:
        yield folder


@pytest.fixture(scope="module")
def calc(profile):
    """LibreOffice with the extension and no window."""
    install.setup()
    with start_office(window=False) as office:
        yield office
