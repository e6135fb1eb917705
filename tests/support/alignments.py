"""SAM lines, and the files that samtools makes of them."""

import os
import subprocess

from program import ROOT, fasta


def samtools(folder, *arguments, stdin=b""):
    environment = {**os.environ, "REF_PATH": str(folder / "none"), "REF_CACHE": str(folder / "none")}
    return subprocess.check_output(
        ["samtools", *map(str, arguments)], input=stdin, cwd=folder, env=environment
    )


def record(name, letters, cigar, start=0, flag=0, contig="chr4", tags=()):
    return (
        "\t".join(map(str, [name, flag, contig, start + 1, 60, cigar, "*", 0, 0, letters, "*", *tags])) + "\n"
    )


def write_alignments(folder, genome, records):
    """ref.fa, reads.bam and reads.cram, each with its index."""
    (folder / "ref.fa").write_text(fasta(**genome))
    header = "".join(f"@SQ\tSN:{name}\tLN:{len(letters)}\n" for name, letters in genome.items())
    samtools(folder, "faidx", "ref.fa")
    samtools(folder, "sort", "-o", "reads.bam", stdin=(header + "".join(records)).encode())
    samtools(folder, "view", "-C", "-T", "ref.fa", "-o", "reads.cram", "reads.bam")
    samtools(folder, "index", "reads.bam")
    samtools(folder, "index", "reads.cram")


def write_sample_reads(folder):
    """r.bam and its index, from the reads of test_data/expansion."""
    samtools(folder, "sort", "--write-index", "-o", "r.bam", ROOT / "test_data/expansion/reads.sam")
