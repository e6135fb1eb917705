"""Reads the pages of the manual, and runs their examples.

An example is a `console` block. Lines that start with "$ " or "> " are commands, and the others are what they
print, with any spaces between the words.
"""

import os
import re
import subprocess
from pathlib import Path

from program import PROGRAM, ROOT

DOCS = ROOT / "docs"
PROMPTS = ("$ ", "> ")


def sections(page):
    """The text under each second-level heading of a page, by heading."""
    return dict(section.split("\n", 1) for section in page.read_text(encoding="utf-8").split("\n## ")[1:])


def example_lines(text):
    """The commands of all examples in the text, and the output that they show."""
    lines = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)).splitlines()
    commands = [line[2:] for line in lines if line.startswith(PROMPTS)]
    return commands, [line for line in lines if not line.startswith(PROMPTS)]


def words(lines):
    return [line.split() for line in lines]


def check_examples(text, folder):
    """Runs the text's examples in one shell, in an empty folder that it makes look like a built checkout."""
    commands, shown = example_lines(text)
    assert commands, "no example"

    (folder / "test_data").symlink_to(ROOT / "test_data")
    (folder / "build").mkdir()
    (folder / "build/dnaperiod").symlink_to(Path(PROGRAM).resolve())
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", "\n".join(commands)],
        cwd=folder,
        env={**os.environ, "PATH": f"{folder / 'build'}:{os.environ['PATH']}", "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    assert words(result.stdout.splitlines()) == words(shown), f"the commands print:\n{result.stdout}"
