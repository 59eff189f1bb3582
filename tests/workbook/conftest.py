import pytest

from workbook.gm import sample_bytes


@pytest.fixture
def war(tmp_path):
    """The combined sample, saved."""
    path = tmp_path / "war.xlsx"
    path.write_bytes(sample_bytes())
    return path
