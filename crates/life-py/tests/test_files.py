"""Reading and writing patterns, rules and pictures."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

import life
from life import Pattern

TWO = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"


@pytest.mark.parametrize("extension", ["rle", "mc", "mc.gz", "state", "lif", "cells", "grid"])
def test_each_format_holds_the_cells(extension: str) -> None:
    gun, path = Pattern("gosper"), Path(f"gun.{extension}")
    gun.save(path)
    assert Pattern(path).diff(gun, wait=0).congruent
    if not extension.endswith("gz"):
        assert gun.to_text(extension) == path.read_text()


def test_a_file_of_several_patterns_is_read_and_protected() -> None:
    Path("two.rle").write_text(TWO)
    assert [pattern.population for pattern in life.read("two.rle")] == [3, 4] == [p.population for p in life.read(".")]
    assert Pattern("two.rle", nth=2).population == 4
    with pytest.warns(UserWarning, match="two.rle") as caught:
        first = Pattern("two.rle")
    assert caught[0].filename == __file__
    for made in first[1], Pattern("glider").move(9, 9) | first:
        with pytest.raises(ValueError, match=r"the rest would be lost.*force=True"):
            made.save("two.rle")
    assert Path("two.rle").read_text() == TWO
    first.save("two.rle", force=True)
    assert Pattern("two.rle") == first


def test_a_text_too_large_for_memory_is_an_error() -> None:
    stream = Pattern("gosper")[10**7]
    life.configure(memory="1MiB")
    with pytest.raises(MemoryError, match="the text"):
        stream.to_rle()


def test_rule_files_are_found_in_configured_folders_and_in_the_users(rule_file: Path) -> None:
    with pytest.raises(ValueError, match=r"Flicker\.rule"):
        life.Rule("Flicker")
    life.configure(rules=[rule_file.parent])
    assert Pattern("o!", "Flicker")[1].state(0, 0) == 2

    Path("config").mkdir()
    Path("config/life.toml").write_text("rule_folders = ['../rules']")
    script = "import life; print(life.Rule('Flicker').states)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "3\n"


def test_pictures_and_plots_have_the_format_of_their_extension() -> None:
    glider = Pattern("glider")
    for extension, mark in ("png", b"PNG"), ("svg", b"<svg"), ("gif", b"GIF89a"):
        glider.render(f"a.{extension}", scale=4, theme="light", label=True)
        assert mark in Path(f"a.{extension}").read_bytes()[:100]
    glider.render("b.png", scale=1 / 4, region=(0, 39, 0, 19))
    assert Path("b.png").read_bytes()[16:24] == (10).to_bytes(4) + (5).to_bytes(4)
    glider.plot("c.svg", 100, log=True)
    assert "glider, B3/S23" in Path("c.svg").read_text()


@pytest.mark.parametrize(
    "keywords",
    [{"scale": 0}, {"scale": 0.3}, {"scale": 10**6}, {"fit": 1}, {"frames": 0}, {"frames": 2}, {"theme": "x"}],
)
def test_a_picture_that_cannot_be_leaves_no_file(keywords: dict[str, Any]) -> None:
    with pytest.raises(ValueError, match="|".join(keywords)):
        Pattern("glider").render("a.png", **keywords)
    assert not Path("a.png").exists()
