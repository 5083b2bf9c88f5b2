"""Gives each test a folder of its own, and the same resources."""

from pathlib import Path

import pytest

import life

# A cell cycles through states 1 and 2 for ever.
FLICKER = "@RULE Flicker\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,1\n"


@pytest.fixture(autouse=True)
def _sandbox(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    life.configure(threads=0, memory="1GiB", engine="auto", rules=[])


@pytest.fixture
def rule_file(tmp_path: Path) -> Path:
    path = tmp_path / "rules" / "Flicker.rule"
    path.parent.mkdir()
    path.write_text(FLICKER)
    return path
