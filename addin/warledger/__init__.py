"""Warledger: formulas, Advance Month and validation for wars between realms."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from warledger.api import CampaignFile


def load(path: str | os.PathLike[str]) -> "CampaignFile":
    """The campaign in that workbook, for a script to read and advance. See docs/scripting.md."""
    # Imported here because every formula and command imports this package, and none of them needs pandas.
    from warledger.api import CampaignFile

    return CampaignFile(path)
