from pathlib import Path

RESULTS = {
    "periods": ["results/{sample}.periods.tsv", "results/{sample}_mqc.json"],
    "arrays": ["results/{sample}.arrays.tsv"],
    "mask": ["results/{sample}.masked.fa.gz"],
    "annotate": ["results/{sample}.annotation"],
}
SUMMARIES = {"periods": "results/{sample}_mqc.json", "annotate": "results/{sample}.annotation"}

RESOURCES = {
    "mem_mb": lambda wildcards, attempt: attempt * config["mem_mb"],
    "runtime": lambda wildcards, attempt: attempt * config["runtime"],
    "gpu": int(config["gpu"]),
    # The back end does not change the results, so it is no parameter: changing it reruns nothing.
    "backend": "cuda" if config["gpu"] else "cpu",
}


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


def options_of(analysis):
    return [
        f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
        for key, value in sorted(config[analysis].items())
        if value is not False
    ]


def command(name, outputs):
    return (
        "{config[program]:q} " + name + " {params.options:q} --threads {threads} --backend {resources.backend} "
        + outputs + " -- {input.sequences:q} 2> {log:q}"
    )
