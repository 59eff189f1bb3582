"""Installed anywhere but in the checkout, the demo has all that it needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from programs import require

ROOT = Path(__file__).parents[1]
SOURCES = ("addin", "rules", "workbook_templates")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for name in SOURCES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    git = (require("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in ("init",), ("add", "."), ("commit", "-m", "All"):
        run(*git, *command)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_demo_runs_from_an_installed_package(tmp_path, source, package):
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, package(source))
    shutil.rmtree(source, ignore_errors=True)
    shipped = {path.name for path in site.rglob("*")}
    needed = {path.name for name in SOURCES for path in (ROOT / name).rglob("*.*")}
    assert {
        name for name in needed - shipped if name.endswith((".py", ".bas", ".cls", ".css", ".csv"))
    } == set()
    there = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert str(site) in run(
        sys.executable, "-c", "import warledger_templates as t; print(t.__file__)", **there
    )
    assert "No problems found" in run(sys.executable, "-m", "warledger", "demo", **there)
    assert (tmp_path / "warledger-demo" / "reports" / "gm.html").exists()
