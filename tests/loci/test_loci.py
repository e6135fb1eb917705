"""dnaperiod loci, on reads whose alignments are written out."""

import itertools
import random
import subprocess
import sys

import pytest
from alignments import record, write_alignments
from program import (
    PROGRAM,
    SHARED,
    dna,
    failure,
    mutated,
    needs_shared,
    output,
    plain_build_only,
    reverse_complement,
    table,
)

LEFT, RIGHT = dna(999, 1) + "T", "T" + dna(999, 2)
GENOME = {"chr4": LEFT + "CAG" * 20 + RIGHT, "chrM": dna(500, 3)}
LOCUS = ("-r", "chr4:1001-1060")
REFERENCE = ("--reference", "ref.fa")


def whole(name, tract, **more):
    extra = len(tract) - 60
    gap = f"{extra}I1060M" if extra > 0 else f"{-extra}D{1060 + extra}M" if extra else "1060M"
    return record(name, LEFT + tract + RIGHT, "1000M" + gap, **more)


def found(folder, records, *options, columns="length motif spanning"):
    write_alignments(folder, GENOME, records)
    rows = table("loci", *LOCUS, *options, "reads.bam", cwd=folder)
    return [" ".join(row[name] for name in columns.split()) for row in rows]


def alleles(folder, records):
    columns = "allele length min_length max_length motif reads haplotype"
    return found(folder, records, "--alleles", "-", "-o", "/dev/null", columns=columns)


def test_a_row_has_the_locus_and_the_tract_on_the_references_strand(tmp_path):
    write_alignments(tmp_path, GENOME, [whole("=a", "CAG" * 50, flag=16)])
    assert output("loci", *LOCUS, "reads.bam", cwd=tmp_path).split("\n") == [
        "name\tstart\tend\tread\tstrand\tlength\tperiod\tmotif\tcopies\tidentity\tspanning",
        "chr4\t1000\t1060\t'=a\t-\t150\t3\tCAG\t50.0\t1.0000\t1",
        "",
    ]


@pytest.mark.parametrize(
    ("tract", "expected"),
    [("CAG" * 3, "9 CAG 1"), ("", "0 NA 1"), ("AAGGG" * 400, "2000 AAGGG 1"), (dna(300, 9), "300 NA 1")],
    ids=["short", "deleted", "another motif", "no repeat"],
)
def test_the_motif_comes_from_the_read(tmp_path, tract, expected):
    assert found(tmp_path, [whole("a", tract)], *REFERENCE) == [expected]


def test_a_gap_that_the_aligner_put_beside_the_locus_belongs_to_it(tmp_path):
    letters = LEFT + "CAG" * 50 + RIGHT
    assert found(tmp_path, [record("a", letters, "995M90I1065M")], columns="length") == ["150"]


@pytest.mark.parametrize(("cigar", "start"), [("1010M1590S", 0), ("1590S1010M", 1050)])
def test_a_clipped_flank_is_found_with_the_reference(tmp_path, cigar, start):
    reads = [record("a", mutated(LEFT, 0.03) + "CAG" * 200 + mutated(RIGHT, 0.03), cigar, start)]
    [length] = found(tmp_path, reads, *REFERENCE, columns="length")
    assert abs(int(length) - 600) <= 1
    assert found(tmp_path, reads, *REFERENCE, columns="motif spanning") == ["CAG 1"]
    assert found(tmp_path, reads, columns="spanning") == ["0"]


def test_a_split_read_counts_once_and_a_secondary_record_never(tmp_path):
    letters = LEFT + "CAG" * 200 + RIGHT
    reads = [
        record("a", letters, "1010M1590S", tags=["SA:Z:chr4,1051,+,1590S1010M,60,0;"]),
        record("a", letters[1590:], "1590H1010M", 1050, 2048, tags=["SA:Z:chr4,1,+,1010M1590S,60,0;"]),
        whole("b", "CAG" * 20, flag=256),
    ]
    assert found(tmp_path, reads) == ["600 CAG 1"]


def test_a_primary_record_elsewhere_gives_the_bases(tmp_path):
    letters = LEFT + "CAG" * 200 + RIGHT + reverse_complement(GENOME["chrM"])
    reads = [
        record("a", reverse_complement(letters), "500M2600S", flag=16, contig="chrM"),
        record("a", letters[:1010], "1010M2090H", flag=2048, tags=["SA:Z:chrM,1,-,500M2600S,60,0;"]),
    ]
    assert found(tmp_path, reads, *REFERENCE) == ["600 CAG 1"]


def test_a_read_that_ends_in_the_repeat_gives_a_lower_bound(tmp_path):
    reads = [record("a", LEFT + "CAG" * 100, "1030M270S"), record("b", LEFT[:950], "950M")]
    assert found(tmp_path, reads, *REFERENCE) == ["300 CAG 0"]


def test_a_repeat_that_is_like_its_flanks_is_not_taken_for_them(tmp_path):
    unit = dna(150, 4)
    left, right = dna(900, 5) + unit[50:], unit[:100] + dna(900, 6)
    reads = [record("a", left + unit * 5, "1750M"), record("b", unit * 5 + right, "1750M", 1750)]
    write_alignments(tmp_path, {"chr4": left + unit * 10 + right}, reads)
    rows = table("loci", "-r", "chr4:1001-2500", *REFERENCE, "reads.bam", cwd=tmp_path)
    assert [(row["length"], row["spanning"]) for row in rows] == [("750", "0")] * 2


def test_alleles_by_length_by_tag_and_by_motif(tmp_path):
    def reads(copies, motif="CAG", **more):
        return [whole(next(names), motif * count, **more) for count in copies]

    names = itertools.count()
    assert alleles(tmp_path, reads([19, 20, 20, 20, 21])) == ["1 60 57 63 CAG 5 NA"]
    assert alleles(tmp_path, reads([20] * 9 + [80, 85, 100])) == [
        "1 60 60 60 CAG 9 NA",
        "2 255 240 300 CAG 3 NA",
    ]
    tagged = reads([21, 20, 21], tags=["HP:i:1"]) + reads([20, 21, 20], tags=["HP:i:2"])
    assert alleles(tmp_path, tagged) == ["1 60 60 63 CAG 3 2", "2 63 60 63 CAG 3 1"]
    assert alleles(tmp_path, reads([20] * 4) + reads([12] * 3, "AAGGG")) == [
        "1 60 60 60 CAG 4 NA",
        "2 60 60 60 AAGGG 3 NA",
    ]


def test_a_locus_with_no_read_has_a_row_of_alleles(tmp_path):
    assert alleles(tmp_path, []) == ["NA NA NA NA NA 0 NA"]


def test_cram_and_threads_change_nothing(tmp_path):
    rng = random.Random(1)
    write_alignments(
        tmp_path, GENOME, [whole(i, mutated("CAG" * rng.randrange(9, 99), 0.05, i)) for i in range(9)]
    )
    (tmp_path / "loci.bed").write_text("".join(f"chr4\t{5 * i}\t{5 * i + 60}\n" for i in range(300)))
    expected = output("loci", "-R", "loci.bed", *REFERENCE, "-t", 1, "reads.bam", cwd=tmp_path)
    assert expected.count("\n") == 1 + 9 * 300
    for file in ("reads.bam", "reads.cram"):
        assert output("loci", "-R", "loci.bed", *REFERENCE, "-t", 3, file, cwd=tmp_path) == expected


@pytest.mark.parametrize(
    ("status", "arguments", "cause"),
    [
        (2, "reads.bam", "name the loci"),
        (1, "-r 4:1-50 reads.bam", "no contig is named '4'; its header has 'chr4'"),
        (1, "-r MT:1-50 reads.bam", "its header has 'chrM'"),
        (1, "-r chr4:3000-3050 reads.bam", "past the contig's end"),
        (1, "-r chr4:1-50 ref.fa", "not BAM or CRAM"),
        (1, "-r chr4:1-50 bare.bam", "samtools index bare.bam"),
        (1, "-r chr4:1-50 cut.bam", "truncated"),
        (1, "-r chr4:1-50 --reference bare.fa reads.bam", "samtools faidx bare.fa"),
        (1, "-r chr4:1-50 reads.cram", "--reference"),
        (1, "-r chr4:1-50 --alleles reads.bam.bai reads.bam", "also an output"),
    ],
)
def test_faults(tmp_path, status, arguments, cause):
    write_alignments(tmp_path, GENOME, [whole("a", "CAG" * 20)])
    bam = (tmp_path / "reads.bam").read_bytes()
    for name, data in {"bare.bam": bam, "cut.bam": bam[:-40], "bare.fa": b">chr4\nACGT\n"}.items():
        (tmp_path / name).write_bytes(data)
    assert cause in failure(status, "loci", *arguments.split(), cwd=tmp_path)


@needs_shared
@plain_build_only
def test_simulated_reads_meet_the_targets():
    text = subprocess.check_output([sys.executable, SHARED / "data/score_loci.py", PROGRAM], text=True)
    scores = {name: float(value) for name, value in map(str.split, text.splitlines())}
    for kind, least in (("hifi", 0.99), ("ont", 0.95)):
        assert min(scores[f"{kind}_{form}"] for form in ("bam", "cram", "clipped", "partial")) >= least
        assert scores[f"{kind}_stray"] == 0
