"""Bringing a player's orders, or a GM's own roster or map, into a workbook. See docs/importing.md."""

import os
from pathlib import Path

from warledger.hosts import Host


def import_file(host: Host, source: str | os.PathLike[str], realm: str | None = None) -> list[str]:
    """Imports the file and says what it did. With `realm`, the file can only be that realm's orders.

    A row in doubt raises WorkbookError and an unreadable file HostError, with nothing changed.
    """
    # Imported here so that the order form alone costs none of it.
    from warledger.importing.intake import take_in

    return take_in(host, Path(source), realm)
