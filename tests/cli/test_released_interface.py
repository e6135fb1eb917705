"""What programs written against a release rely on. Entries may be added here, and none may change or go.

layout_test.cpp does the same for the offsets in the C structs.
"""

import json
import re
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, dna, fasta, output, plain_build_only, run

SEQUENCE = fasta(x=dna(300) + dna(30, 1) * 20)
TRACK = "".join(f"x\t{10 * i}\t{10 * i + 10}\t{i * i % 7}\n" for i in range(40))

# Each option is given as it could be typed.
RUNNING = "-t=2 --threads=2 --backend=auto --backend=cpu -q --quiet -v --verbose -h --help --version"
REGIONS = "-r=x --region=x:1-300 -R=x.bed --regions-file=x.bed"
EVERY = f"{RUNNING} {REGIONS} -o=out --output=out --with-filename"
TABLE = f"{EVERY} --no-header --raw-names"
WINDOWS = "-w=100 --window=0.1k -s=50 --step=50"
PERIODS = "-p=1k --max-period=1,000 --min-period=2"
OPTIONS = {
    "periods": f"{TABLE} {WINDOWS} {PERIODS} --method=robust --method=classic --min-identity=0.9"
    " --summary=s.json --multiqc=s_mqc.json",
    "histogram": f"{TABLE} {WINDOWS} {PERIODS}",
    "arrays": f"{TABLE} {PERIODS} --min-length=24 --format=tsv --format=bed --format=gff3"
    " --consensus=units.fa --mask=masked.fa",
    "profile": f"{TABLE} {WINDOWS} {PERIODS} -p=all --both-strands --against=x.fa --format=tsv"
    " --format=bedgraph --top=2 --quantiles",
    "series": f"{TABLE} -w=5 --window=5 -c=4 --column=4 --top=2 --quantiles",
    "spectrum": f"{TABLE} {WINDOWS} --signal=WW --range=9-12 --lags=20-80 --full --pool",
    "report": f"{EVERY} {WINDOWS} {PERIODS} --min-identity=0.9 --top=2",
    "info": "-h --help --version",
}

DEFAULTS = {
    "periods": "-p6000 --min-period=1 --method=robust --min-identity=0.75",
    "histogram": "-p6000 --min-period=1",
    "arrays": "-p50000 --min-period=1 --min-length=100 --format=tsv",
    "profile": "-w64 -s64 -p6000 --min-period=1 --format=tsv",
    "spectrum": "--signal=AA/TT --range=8-14 --lags=30-100",
    "report": "-p6000 --min-period=1 --min-identity=0.75 --top=10",
}

PROFILE = "name start end identity match_name match_start strand"
SERIES = "name start end index distance match_index"
QUANTILES = "name start end windows scored min q05 q25 median q75 q95 max"
HEADERS = {
    "periods": "name start end valid_bases gc period monomer strength score top_periods repeat_tile_fraction"
    " longest_tile_run median_identity max_identity max_identity_pos min_identity min_identity_pos",
    "histogram": "name start end lag matches pairs excess",
    "histogram --with-filename": "file name start end lag matches pairs excess",
    "arrays": "name start end period monomer copies identity consensus",
    "profile": PROFILE,
    "profile --top=1": f"{PROFILE} kind rank",
    "profile --quantiles": QUANTILES,
    "series -w5": SERIES,
    "series -w5 --top=1": f"{SERIES} kind rank",
    "series -w5 --quantiles": QUANTILES,
    "spectrum": "name start end signal period power p_value",
}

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


@pytest.mark.parametrize("command", OPTIONS)
def test_commands_and_options(command, tmp_path):
    (tmp_path / "x.bed").write_text("x\t0\t300\n")
    (tmp_path / "x.fa").write_text(SEQUENCE)
    assert re.search(rf"^  {command} ", output("--help"), re.MULTILINE)
    listed = re.findall(r"--?[\w-]+", output(command, "--help"))
    for option in OPTIONS[command].split():
        words = option.split("=")
        assert words[0] in listed
        window = ["-w100"] if words[0] in ("-s", "--step") else ["-w5"] if command == "series" else []
        output(command, *window, *words, stdin=input_for(command), cwd=tmp_path)


@pytest.mark.parametrize("command", DEFAULTS)
def test_defaults(command):
    sample = ROOT / "test_data/sample.fa"
    assert output(command, sample) == output(command, *DEFAULTS[command].split(), sample)


def test_periods_is_the_command_if_none_is_named():
    assert output(stdin=SEQUENCE) == output("periods", stdin=SEQUENCE)


@pytest.mark.parametrize("command", HEADERS)
def test_headers(command):
    header = output(*command.split(), stdin=input_for(command)).splitlines()[0].split("\t")
    released = HEADERS[command].split()
    assert header[: len(released)] == released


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
