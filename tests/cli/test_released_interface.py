"""What programs written against a release rely on. Entries may be added here, and none may change or go.

layout_test.cpp does the same for the offsets in the C structs.
"""

import json
import re
import subprocess
from pathlib import Path

import pytest
from alignments import samtools, write_sample_reads
from program import PROGRAM, ROOT, dna, fasta, output, plain_build_only, run

SEQUENCE = fasta(x=dna(300) + dna(30, 1) * 20)
TRACK = "".join(f"x\t{10 * i}\t{10 * i + 10}\t{i * i % 7}\n" for i in range(40))

# Each option is given as it could be typed.
RUNNING = "-t=2 --threads=2 --backend=auto --backend=cpu -q --quiet -v --verbose -h --help --version"
REGIONS = "-r=x --region=x:1-300 -R=x.bed --regions-file=x.bed"
EVERY = f"{RUNNING} {REGIONS} -o=out --output=out --with-filename"
STYLE = "--no-header --raw-names --comment-header"
TABLE = f"{EVERY} {STYLE}"
REFERENCE = "--reference=x.fa"
WINDOWS = "-w=100 --window=0.1k -s=50 --step=50"
PERIODS = "-p=1k --max-period=1,000 --min-period=2"
FILTERS = f"{PERIODS} --min-length=24 --min-copies=2.5 --min-identity=0.8 --min-score=20"
TRACKS = "--format=tsv --format=bed --format=gff3 --consensus=units.fa"
PARTS = f"{TABLE} {REFERENCE} {FILTERS} {TRACKS} --min-monomer=20 --library=x.fa --variants=variants.tsv"
OPTIONS = {
    "periods": f"{TABLE} {REFERENCE} {WINDOWS} {PERIODS} --method=robust --method=classic --min-identity=0.9"
    " --summary=s.json --multiqc=s_mqc.json",
    "histogram": f"{TABLE} {REFERENCE} {WINDOWS} {PERIODS}",
    "arrays": f"{TABLE} {REFERENCE} {FILTERS} {TRACKS} --no-consensus --mask=masked.fa --hard",
    "monomers": PARTS,
    "units": PARTS,
    "annotate": f"{RUNNING} {STYLE} {REFERENCE} {FILTERS} -o=out --output=out --with-filename"
    " --telomere=TTAGGG --library=x.fa --reads --assembly --name=x",
    "profile": f"{TABLE} {REFERENCE} {WINDOWS} {PERIODS} -p=all --both-strands --against=x.fa --format=tsv"
    " --format=bedgraph --top=2 --quantiles",
    "series": f"{TABLE} -w=5 --window=5 -c=4 --column=4 --top=2 --quantiles",
    "spectrum": f"{TABLE} {REFERENCE} {WINDOWS} --signal=WW --range=9-12 --lags=20-80 --full --pool",
    "report": f"{EVERY} {REFERENCE} {WINDOWS} {PERIODS} --min-identity=0.9 --top=2",
    "info": "-h --help --version",
}
# What a command or an option cannot do without.
COMPANIONS = {"series": "-w5", "annotate": "-oout", "-s": "-w100", "--step": "-w100", "--hard": "--mask=m.fa"}

PARTS_DEFAULTS = "-p50000 --min-period=1 --min-length=100 --min-monomer=10 --format=tsv"
DEFAULTS = {
    "periods": "-p6000 --min-period=1 --method=robust --min-identity=0.75",
    "histogram": "-p6000 --min-period=1",
    "arrays": "-p50000 --min-period=1 --min-length=100 --format=tsv",
    "monomers": PARTS_DEFAULTS,
    "units": PARTS_DEFAULTS,
    "profile": "-w64 -s64 -p6000 --min-period=1 --format=tsv",
    "spectrum": "--signal=AA/TT --range=8-14 --lags=30-100",
    "report": "-p6000 --min-period=1 --min-identity=0.75 --top=10",
}

ARRAYS = "name start end period monomer copies identity consensus score motif"
PROFILE = "name start end identity match_name match_start strand"
SERIES = "name start end index distance match_index"
QUANTILES = "name start end windows scored min q05 q25 median q75 q95 max"
HEADERS = {
    "periods": "name start end valid_bases gc period monomer strength score top_periods repeat_tile_fraction"
    " longest_tile_run median_identity max_identity max_identity_pos min_identity min_identity_pos"
    " confidence period_bases period_start period_end",
    "histogram": "name start end lag matches pairs excess",
    "histogram --with-filename": "file name start end lag matches pairs excess",
    "arrays": ARRAYS,
    "monomers": "name start end array class identity strand",
    "units": "name start end array variant monomers strand",
    "profile": PROFILE,
    "profile --top=1": f"{PROFILE} kind rank",
    "profile --quantiles": QUANTILES,
    "series -w5": SERIES,
    "series -w5 --top=1": f"{SERIES} kind rank",
    "series -w5 --quantiles": QUANTILES,
    "spectrum": "name start end signal period power p_value",
}
FOLDER_HEADERS = {
    "arrays.tsv": f"{ARRAYS} family strand",
    "families.tsv": "family name monomer arrays bases fraction gc records",
    "records.tsv": "name length gaps tandem_fraction left_telomere right_telomere telomere_motif t2t"
    " main_family main_start main_end",
    "variants.tsv": "name array variant monomers count share length",
}
FOLDER_FILES = "arrays.bed families.fa units.bed report.html summary.json sample_mqc.json"
LOCI = "name start end read strand length period motif copies identity spanning"
ALLELES = "name start end allele length min_length max_length motif reads"
LOCI_OPTIONS = (
    "-p --max-period --reference -r --region -R --regions-file -o --output --with-filename --alleles"
)
TRF_OPTIONS = "-d -h -ngs -m -f -r -l --threads --reference --help --version"

TOTALS = "records bases tandem_fraction families top_monomer gaps telomere_motif telomeres t2t_records"
ANNOTATION_KEYS = f"format format_version sample input arrays array_bases warnings top_families {TOTALS}"
FAMILY_KEYS = "family name monomer bases fraction"
RANKINGS = "periods_by_records periods_by_bases monomers_by_records monomers_by_bases"
SUMMARY_KEYS = f"""format_version max_period input_records records bases valid_bases records_with_period
    periodic_record_fraction periodic_base_fraction scored_tiles repeat_tiles repeat_tile_fraction
    {RANKINGS}"""
RANKING_KEYS = "period shortest longest records bases record_fraction base_fraction"
MULTIQC_KEYS = """records bases records_with_period periodic_base_fraction repeat_tile_fraction period monomer
    scored_tiles repeat_tiles"""
GFF3_KEYS = "ID Name period monomer copies identity consensus"
INFO_KEYS = "version,built with CUDA,back ends,instruction set,usable instruction sets,GPU,threads"

SYMBOLS = {
    "DNAPERIOD_0.1": """GetTopPeriods_cuda has_actual_gpu dnaperiod_analyse dnaperiod_analyse_batch
        dnaperiod_context_free dnaperiod_context_new dnaperiod_message dnaperiod_options_init
        dnaperiod_results_backend dnaperiod_results_count dnaperiod_results_free dnaperiod_results_row
        dnaperiod_set_options dnaperiod_status_text dnaperiod_version""",
    "DNAPERIOD_0.2": """dnaperiod_array_options_init dnaperiod_arrays dnaperiod_histogram dnaperiod_input_free
        dnaperiod_input_from_memory dnaperiod_monomers dnaperiod_periods dnaperiod_profile
        dnaperiod_profile_options_init dnaperiod_series dnaperiod_series_options_init dnaperiod_set_progress
        dnaperiod_spectrum dnaperiod_spectrum_options_init dnaperiod_table_column dnaperiod_table_find
        dnaperiod_table_free dnaperiod_table_rows dnaperiod_table_warnings dnaperiod_units""",
}
IO_SYMBOLS = {
    "DNAPERIOD_IO_0.2": """dnaperiod_file_options_init dnaperiod_input_from_files dnaperiod_loci
        dnaperiod_loci_options_init dnaperiod_series_of_files"""
}


def input_for(command):
    return TRACK if command.startswith("series") else SEQUENCE


def starts_with_columns(table, released):
    return table.splitlines()[0].split("\t")[: len(released.split())] == released.split()


def options_in_help(command):
    assert re.search(rf"^  {command} ", output("--help"), re.MULTILINE)
    return set(re.findall(r"--?[\w-]+", output(command, "--help")))


@pytest.mark.parametrize("command", OPTIONS)
def test_commands_and_options(command, tmp_path):
    (tmp_path / "x.bed").write_text("x\t0\t300\n")
    (tmp_path / "x.fa").write_text(SEQUENCE)
    samtools(tmp_path, "faidx", "x.fa")
    listed = options_in_help(command)
    for option in OPTIONS[command].split():
        words = option.split("=")
        assert words[0] in listed
        needed = [COMPANIONS[name] for name in (command, words[0]) if name in COMPANIONS]
        output(command, *needed, *words, stdin=input_for(command), cwd=tmp_path)


@pytest.mark.parametrize("command", DEFAULTS)
def test_defaults(command):
    sample = ROOT / "test_data/sample.fa"
    assert output(command, sample) == output(command, *DEFAULTS[command].split(), sample)


def test_periods_is_the_command_if_none_is_named():
    assert output(stdin=SEQUENCE) == output("periods", stdin=SEQUENCE)


@pytest.mark.parametrize("command", HEADERS)
def test_headers(command):
    assert starts_with_columns(output(*command.split(), stdin=input_for(command)), HEADERS[command])


def test_the_folder_of_annotate(tmp_path):
    folder = tmp_path / "out"
    output("annotate", ROOT / "test_data/sample.fa", "-o", folder)
    assert {path.name for path in folder.iterdir()} >= {*FOLDER_HEADERS, *FOLDER_FILES.split()}
    for name, columns in FOLDER_HEADERS.items():
        assert starts_with_columns((folder / name).read_text(), columns)
    summary = json.loads((folder / "summary.json").read_text())
    assert (summary["format"], summary["format_version"]) == ("dnaperiod annotate", 1)
    assert summary.keys() >= set(ANNOTATION_KEYS.split())
    assert summary["top_families"][0].keys() >= set(FAMILY_KEYS.split())
    multiqc = json.loads((folder / "sample_mqc.json").read_text())
    assert (multiqc["id"], multiqc["plot_type"]) == ("dnaperiod_annotate", "table")
    assert multiqc["data"]["sample"].keys() >= set(TOTALS.split())


def test_loci(tmp_path):
    assert options_in_help("loci") >= {*LOCI_OPTIONS.split(), *STYLE.split()}
    write_sample_reads(tmp_path)
    rows = output(
        "loci", "-R", ROOT / "test_data/expansion/loci.bed", "--alleles=a.tsv", "r.bam", cwd=tmp_path
    )
    assert starts_with_columns(rows, LOCI)
    assert starts_with_columns((tmp_path / "a.tsv").read_text(), ALLELES)


def test_options_of_trf():
    assert options_in_help("trf") >= set(TRF_OPTIONS.split())


def test_json_keys(tmp_path):
    output("--summary=s.json", "--multiqc=s_mqc.json", stdin=SEQUENCE, cwd=tmp_path)
    summary = json.loads((tmp_path / "s.json").read_text())
    assert summary["format_version"] == 1
    assert summary.keys() >= set(SUMMARY_KEYS.split())
    for ranking in RANKINGS.split():
        assert summary[ranking][0].keys() >= set(RANKING_KEYS.split())
    multiqc = json.loads((tmp_path / "s_mqc.json").read_text())
    assert (multiqc["id"], multiqc["plot_type"]) == ("dnaperiod", "table")
    assert multiqc["data"]["s"].keys() >= set(MULTIQC_KEYS.split())


def test_keys_of_gff3_and_of_info():
    attributes = output("arrays", "--format=gff3", stdin=SEQUENCE).splitlines()[1].split("\t")[8]
    assert {pair.split("=")[0] for pair in attributes.split(";")} >= set(GFF3_KEYS.split())
    assert {line.split(": ")[0] for line in output("info").splitlines()} >= set(INFO_KEYS.split(","))


def test_exit_codes():
    assert [run(*words, stdin=SEQUENCE).returncode for words in ([], ["-ry"], ["-p0"])] == [0, 1, 2]


def defined(*arguments):
    command = ["nm", "--defined-only", "--extern-only", "--portability", *arguments]
    lines = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    return {words[0] for words in lines if len(words) > 1 and words[1] != "A"}


@plain_build_only
@pytest.mark.parametrize(("stem", "symbols"), [("dnaperiod", SYMBOLS), ("dnaperiod-io", IO_SYMBOLS)])
def test_both_libraries_export_the_header_and_nothing_else(stem, symbols):
    shared = Path(PROGRAM).with_name(f"lib{stem}.so.0")
    header = (ROOT / f"src/capi/include/{stem.replace('-', '_')}.h").read_text()
    versions = {name: version for version, names in symbols.items() for name in names.split()}
    assert set(re.findall(r"^DNAPERIOD_API[^(]*?(\w+)\(", header, re.MULTILINE)) == versions.keys()
    assert defined("--dynamic", shared) == {f"{name}@@{version}" for name, version in versions.items()}
    assert defined(shared.with_name(f"lib{stem}.a")) == versions.keys()
    dynamic = subprocess.check_output(["readelf", "-d", shared], text=True)
    assert f"soname: [{shared.name}]" in dynamic
    assert ("libhts" in dynamic) == (symbols is IO_SYMBOLS)
