"""Runs the commands of docs/cookbook.md, and compares what they print. .ci/checks/56-cookbook.sh runs it."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT

RECIPES = (ROOT / "docs/cookbook.md").read_text().split("\n## ")[1:]


def words(lines):
    return [line.split() for line in lines]


@pytest.mark.parametrize("recipe", RECIPES, ids=[recipe.split("\n")[0] for recipe in RECIPES])
def test_recipe(recipe, tmp_path):
    lines = "".join(re.findall(r"```console\n(.*?)```", recipe, re.DOTALL)).splitlines()
    commands = [line[2:] for line in lines if line.startswith(("$ ", "> "))]
    expected = [line for line in lines if not line.startswith(("$ ", "> "))]
    assert commands and expected

    (tmp_path / "test_data").symlink_to(ROOT / "test_data")
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", "\n".join(commands)],
        cwd=tmp_path,
        env={**os.environ, "PATH": f"{Path(PROGRAM).resolve().parent}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert words(result.stdout.splitlines()) == words(expected)
