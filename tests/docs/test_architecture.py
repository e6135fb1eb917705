"""The includes of the source follow the map in docs/development.md."""

import re

import pytest
from pages import DOCS, sections
from program import ROOT

SHARED_LAYERS = {"sequence", "simd", "pipeline", "io", "counts"}
MAP = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", sections(DOCS / "development.md")["The map"], re.MULTILINE)


def included(folder):
    texts = (path.read_text() for path in folder.rglob("*") if path.suffix in (".cpp", ".hpp", ".cu", ".cuh"))
    return {name for text in texts for name in re.findall(r'#include "(\w+/.*)"', text)}


def test_the_map_has_every_folder():
    assert {name for name, _ in MAP} == {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}


@pytest.mark.parametrize(("name", "rule"), [row for row in MAP if "everything" not in row[1]])
def test_a_folder_includes_only_what_the_map_allows(name, rule):
    allowed = {name, "cuda", *re.findall(r"`(\w+)`", rule), *(SHARED_LAYERS if "the above" in rule else ())}
    assert {header.split("/")[0] for header in included(ROOT / "src" / name)} <= allowed


def test_cuda_includes_no_cpu_kernel_and_no_scheduler():
    assert [name for name in included(ROOT / "cuda") if re.search("cpu|simd/|pipeline/|io/", name)] == []
