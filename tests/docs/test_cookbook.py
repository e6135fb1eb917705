"""Runs the commands of docs/cookbook.md, and compares what they print. .ci/checks/56-cookbook.sh runs it."""

import pytest
from pages import DOCS, check_examples, example_lines, sections

RECIPES = sections(DOCS / "cookbook.md")


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title, tmp_path):
    _, shown = example_lines(RECIPES[title])
    assert shown
    check_examples(RECIPES[title], tmp_path)
