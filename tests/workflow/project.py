"""A folder in which the workflow runs."""

import json
import subprocess

from program import PROGRAM, ROOT, dna, output

# Names that a shell, a spreadsheet, BED or a region parser might take for something else.
NAMES = [
    "chr10",
    "chr2",
    "track",
    "browser",
    "a:1-5",
    "{b}",
    "=SUM(1)",
    "é'\"",
    "BZh91",
    "NA",
    "1e5",
    "c|$d;",
]


def genome(names=NAMES, width=60):
    """FASTA with records of 2000 to 3300 bases, whose periods lie close enough to be grouped."""
    text = ""
    for number, name in enumerate(names):
        letters = dna(300, number) + dna(168 + number, number + 50) * (10 + number % 7)
        text += f">{name} some words\n"
        text += "".join(letters[i : i + width] + "\n" for i in range(0, len(letters), width))
    return text


def index(path):
    subprocess.run(["samtools", "faidx", path], check=True, capture_output=True)


def configure(folder, sheet, **config):
    (folder / "config").mkdir(exist_ok=True)
    (folder / "samples.tsv").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
    config = {"samples": "samples.tsv", "program": PROGRAM, "threads": 2, **config}
    (folder / "config/config.yaml").write_text(json.dumps(config))


def snakemake(folder, *arguments, succeeds=True):
    """What it printed."""
    command = ["snakemake", "--snakefile", ROOT / "workflow/Snakefile", *arguments]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=1200)
    assert (done.returncode == 0) == succeeds, done.stdout.decode()
    return done.stdout.decode()


def assert_equals_one_run(folder, sample, file, *options):
    summary = folder / f"{sample}_mqc.json"
    output(folder / file, *options, "-o", folder / "one.tsv", "--multiqc", summary)
    assert (folder / f"results/{sample}.periods.tsv").read_bytes() == (folder / "one.tsv").read_bytes()
    assert json.loads((folder / "results" / summary.name).read_bytes()) == json.loads(summary.read_bytes())
