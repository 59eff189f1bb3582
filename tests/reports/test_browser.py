"""The pages in a real browser. Each is put in a frame of a phone's or a desk's width, and measured there."""

import json
import os
import subprocess

import lxml.html
import pytest

from programs import require
from reports.campaigns import border_war, played, texts
from warledger_rules.campaign import Force, Hex, Realm, Unit
from warledger_rules.house import Game

WIDTHS = (320, 390, 780, 1280)
NAMES = (
    "<script>document.title=1</script>",
    "=1+1",
    "@everyone",
    '"><img src=x.png>',
    "</pre></svg>",
    "W" * 100,
)
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *(
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ),
    *("--allow-file-access-from-files", "--enable-logging=stderr", "--dump-dom"),
)
MEASURE = """<script>onload = () => {
  const frames = [...document.querySelectorAll("iframe")];
  for (const frame of frames)  // or what is out of sight would not be laid out, and could not overflow
    for (const part of frame.contentDocument.querySelectorAll("section, figure"))
      part.style.contentVisibility = "visible";
  const seen = frames.map(({name, contentDocument: page}) => ({
    name,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    active: page.querySelectorAll("script, img, iframe, link, object, a:not([href^='#'])").length,
    text: page.body.innerText,
  }));
  document.body.textContent = JSON.stringify(seen);
}</script>"""


def awkward_names():
    campaign, history = border_war(columns=30)
    for row, name in enumerate(NAMES, 1):
        campaign.realms[name] = Realm(name)
        campaign.units[name] = Unit(name, "Avon", name, "Archer")
        campaign.forces[name] = Force(name, "Avon", f"{row + 6:02}01")
        campaign.hexes[f"{row + 6:02}01"] = Hex(f"{row + 6:02}01", name, name, label=name)
    campaign.realms["Avon"].allies = NAMES
    history.ledger[1].item = history.chronicle[4].text = history.battles[0].subject = " ".join(NAMES)
    return texts(campaign, history)


def browse(folder, pages):
    """What the browser found in each page at each width, and what it had to say on its console."""
    frames = ""
    for name, text in pages.items():
        (folder / f"{name}.html").write_text(text, encoding="utf-8")
        frames += "".join(
            f'<iframe name="{name}" src="{name}.html" width="{width}"></iframe>' for width in WIDTHS
        )
    (folder / "frames.html").write_text(MEASURE + frames, encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [require("chromium"), *FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]
    run = subprocess.run(
        [*command, (folder / "frames.html").as_uri()],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=True,
    )
    seen = json.loads(lxml.html.fromstring(run.stdout).body.text)
    assert len(seen) == len(pages) * len(WIDTHS)
    return seen, [line for line in run.stderr.splitlines() if "CONSOLE" in line]


@pytest.fixture(scope="module")
def browsed(tmp_path_factory):
    awkward = awkward_names()
    pages = {"awkward": awkward["Avon.html"], "awkward-gm": awkward["gm.html"]}
    for game in Game:
        files = texts(*played(game))
        pages |= {game: next(iter(files.values())), f"{game}-gm": files["gm.html"]}
    return browse(tmp_path_factory.mktemp("pages"), pages)


def test_no_page_is_wider_than_the_screen(browsed):
    assert [(each["name"], each["overflow"]) for each in browsed[0] if each["overflow"]] == []


def test_no_page_asks_for_anything(browsed):
    """A page's own policy forbids every request, so an attempt at one would be on the console."""
    seen, console = browsed
    assert console == []
    assert [each["name"] for each in seen if each["active"]] == []


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_plain_text(browsed, name):
    assert [name in each["text"] for each in browsed[0] if "awkward" in each["name"]] == [True] * 2 * len(
        WIDTHS
    )


def test_the_browser_would_notice_a_fault(tmp_path):
    page = texts(*border_war())["Avon.html"].replace("<main>", '<main style="width:2000px"><img src="x.png">')
    seen, console = browse(tmp_path, {"faulty": page})
    assert all(each["overflow"] and each["active"] for each in seen)
    assert "x.png" in " ".join(console)
