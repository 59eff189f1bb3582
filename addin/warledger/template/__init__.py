"""New workbooks: one for any campaign, and each game's sample campaign to put in it."""

import os
from pathlib import Path

from warledger.moving import create_file, for_host
from warledger.moving.targets import WITH_NATIVE_FORMULAS
from warledger.template.samples import empty, sample
from warledger_rules.campaign import Campaign

__all__ = ["empty", "new_workbook", "sample", "workbook_bytes"]


def workbook_bytes(campaign: Campaign, target: str) -> bytes:
    """The campaign as a workbook for windows, mac, web or libreoffice."""
    # Imported here so that a sample alone costs no XlsxWriter.
    from warledger.native import untranslated
    from warledger.template.book import neutral_workbook

    missing = untranslated() if target in WITH_NATIVE_FORMULAS else set()
    return for_host(neutral_workbook(campaign, missing), target)


def new_workbook(path: str | os.PathLike[str], campaign: Campaign, target: str) -> None:
    """Writes the campaign to a new file. A file that exists is never replaced."""
    create_file(Path(path), workbook_bytes(campaign, target))
