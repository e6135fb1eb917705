"""TRAL, a real caller of Tandem Repeats Finder, with the link named trf on its PATH."""

import json
import os
import subprocess
import sys

from program import PROGRAM, dna

CALLER = """
import json, sys
from tral.sequence.repeat_detection_run import run_detector
from tral.sequence.sequence import Sequence

[found] = run_detector([Sequence(sys.argv[1], sequence_type="DNA")], detectors=["TRF"])
print(json.dumps([(repeat.begin, repeat.msa) for repeat in found["TRF"]]))
"""


def test_tral_reads_the_copies_of_each_repeat(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/trf").symlink_to(os.path.abspath(PROGRAM))
    unit = "G" + dna(29, 5) + "G"
    letters = dna(99, 1) + "T" + "CAG" * 20 + "T" + dna(198, 2) + "T" + unit * 5 + "T" + dna(99, 3)
    environment = {**os.environ, "HOME": str(tmp_path), "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    printed = subprocess.check_output([sys.executable, "-c", CALLER, letters], cwd=tmp_path, env=environment)
    assert json.loads(printed.splitlines()[-1]) == [[101, ["CAG"] * 20], [361, [unit] * 5]]
