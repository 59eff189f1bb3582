"""Each player's secret report and order form, and the GM's page.

`knowledge` cuts the campaign down to what one realm knows, `contents` makes a `document` of that, `page` and
`markdown` render it, and `folder` puts the files in place.
"""

from collections.abc import Callable
from pathlib import Path

from warledger.hosts import Host
from warledger.importing.form import order_form
from warledger.reports.contents import gm_report, player_report
from warledger.reports.folder import GM_PAGE, file_stems, replace_reports
from warledger.reports.knowledge import everything, shares
from warledger.reports.markdown import markdown
from warledger.reports.page import page
from warledger.schema.history import HISTORIES
from warledger.workbook.reading import read_history, read_workbook
from warledger_rules.campaign import Campaign
from warledger_rules.events import Events

Progress = Callable[[int, int], None]


def write_reports(host: Host, folder: Path, progress: Progress | None = None) -> list[Path]:
    """Write the workbook's reports in place of the folder's last ones. `progress` gets (done, total)."""
    campaign = read_workbook(host).campaign
    history = Events(**{table.holder: read_history(host, table) for table in HISTORIES})
    return replace_reports(folder, report_files(campaign, history, progress))


def report_files(campaign: Campaign, history: Events, progress: Progress | None = None) -> dict[str, bytes]:
    """The contents of every file, by its name."""
    whole, stems = everything(campaign, history), file_stems(campaign.realms)
    tell, total = progress or (lambda done, total: None), len(stems) + 1
    files = {GM_PAGE: page(gm_report(whole, stems))}
    tell(1, total)
    for done, share in enumerate(shares(whole), 2):
        form, stem = order_form(share.campaign, share.realm), stems[share.realm]
        report = player_report(share, form)
        files[f"{stem}.html"] = page(report)
        files[f"{stem}.md"] = markdown(report).encode()
        files[f"{stem}-orders.txt"] = form.encode()
        tell(done, total)
    return files
