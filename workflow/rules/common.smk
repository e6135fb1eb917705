import csv
from pathlib import Path

from snakemake.exceptions import WorkflowError


def read_samples(path):
    """Each sample's file. The sheet may have tabs, commas or semicolons, as a spreadsheet saved it."""
    lines = [line for line in Path(path).read_text("utf-8-sig").splitlines() if not line.startswith("#")]
    lines = [line for line in lines if line.strip(" \t,;")]
    delimiter = next((mark for mark in "\t,;" if lines and mark in lines[0]), "\t")
    rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
    columns = [name.lower() for name in rows[0]] if rows else []
    if len(rows) < 2 or not {"sample", "file"} <= set(columns):
        raise WorkflowError(f"{path}: it needs the columns sample and file, and a row under them")
    samples = {}
    for cells in rows[1:]:
        row = dict(zip(columns, cells))
        validate(row, "../schemas/samples.schema.yaml")
        if row["sample"] in samples:
            raise WorkflowError(f"{path}: the sample {row['sample']} is listed twice")
        samples[row["sample"]] = row["file"]
    return samples


SAMPLES = read_samples(config["samples"])


wildcard_constraints:
    sample=r"[^/]+",
    part=r"\d+|whole",


def sample_file(wildcards):
    return SAMPLES[wildcards.sample]


def sample_indexes(wildcards):
    """Those that are there. As inputs, they renew the plan when they change."""
    paths = [sample_file(wildcards) + ending for ending in (".fai", ".gzi")]
    return [path for path in paths if Path(path).is_file()]


def part_bed(wildcards):
    return f"results/plans/{wildcards.sample}/{wildcards.part}.bed"


def part_files(ending):
    """An input function for the files of all of a sample's parts, in the order of its records."""

    def files(wildcards):
        plan = Path(checkpoints.plan.get(sample=wildcards.sample).output[0])
        parts = sorted(int(bed.stem) for bed in plan.glob("*.bed")) or ["whole"]
        return [f"results/parts/{wildcards.sample}/{part}{ending}" for part in parts]

    return files


def period_options():
    return [f"--{key.replace('_', '-')}={value}" for key, value in sorted(config["periods"].items())]
