"""Holds the README and the manual to the program: their examples, columns, options and links."""

import re

import pytest
from alignments import write_sample_reads
from pages import DOCS, check_examples, example_lines, sections
from program import ROOT, output

TEXT = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
    if page.name != "development.md"
}
COMMANDS = re.findall(r"^  (\w+) ", output("--help").split("\nCommands")[1].split("\n\n")[0], re.MULTILINE)

# The cookbook needs more tools, and has a test of its own.
PAGES_WITH_EXAMPLES = [page for page in TEXT if "```console" in TEXT[page] and page.name != "cookbook.md"]

# Each table that the program writes, and the sections of the command's page that list its columns.
TABLES = {
    "periods": ["Columns"],
    "histogram": ["Columns"],
    "arrays": ["Columns"],
    "monomers": ["Columns"],
    "units": ["Columns"],
    "units -o /dev/null --variants -": ["Variants"],
    "profile": ["Columns"],
    "profile --top 1": ["Columns", "The best and worst matches"],
    "profile --quantiles": ["Quantiles"],
    "series -w 3": ["Columns"],
    "series -w 3 --top 1": ["Columns", "The best and worst matches"],
    "series -w 3 --quantiles": ["Quantiles"],
    "spectrum": ["Columns"],
    "loci": ["Columns"],
    "loci -o /dev/null --alleles -": ["Alleles"],
}


def page_name(page):
    return page.name


def page_of(command):
    return DOCS / ("usage.md" if command == "info" else f"{command}.md")


def long_options(text):
    return set(re.findall(r"--[a-z][a-z0-9-]*", text))


def described_columns(section):
    """The names in the first cells of the section's table of columns, in order."""
    (rows,) = re.findall(r"^\| column \| meaning \|\n.*\n((?:\|.*\n)+)", section, re.MULTILINE)
    cells = [row.split("|") for row in rows.splitlines()]
    return [
        name for _, names, meaning, *_ in cells if meaning.strip() for name in re.findall(r"`(.+?)`", names)
    ]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """What GitHub makes of the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=page_name)
def test_examples_print_what_is_shown(page, tmp_path):
    check_examples(TEXT[page], tmp_path)


def test_each_command_has_a_page_with_an_example():
    assert "periods" in COMMANDS
    for page in [ROOT / "README.md", *map(page_of, COMMANDS)]:
        commands, _ = example_lines(TEXT[page])
        assert any("test_data/" in command for command in commands), page


@pytest.mark.parametrize("table", TABLES)
def test_columns_are_those_of_the_header(table, tmp_path):
    command, *options = table.split()
    if command == "loci":
        write_sample_reads(tmp_path)
        options += ["-r", "chr4:301-360", tmp_path / "r.bam"]
    stdin = "3\n1\n4\n1\n5\n9\n2\n6\n" if command == "series" else f">telomere\n{'TTAGGG' * 50}\n"
    header = output(command, *options, stdin=stdin).split("\n")[0].split("\t")
    text = sections(page_of(command))
    assert [name for heading in TABLES[table] for name in described_columns(text[heading])] == header


@pytest.mark.parametrize("command", COMMANDS)
def test_options_are_on_the_page_of_their_command_or_among_the_shared(command):
    options = long_options(output(command, "--help"))
    assert "--help" in options
    assert options - long_options(TEXT[page_of(command)] + TEXT[DOCS / "usage.md"]) == set()


def test_relative_links_resolve():
    links = [(page, link) for page in TEXT for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))]
    assert links
    assert [(page.name, link) for page, link in links if not resolves(link, page)] == []


def test_readme_links_to_every_page():
    assert [
        page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in TEXT[ROOT / "README.md"]
    ] == []
