"""What only a real GPU can show: agreement with the earlier implementation, and a full device."""

import ctypes
import random
import subprocess
from pathlib import Path

from program import PROGRAM, SHARED, dna, fasta, need_gpu, needs_shared, output, plain_build_only, run

pytestmark = plain_build_only

# From one base more, the baseline's sums overflow.
LONGEST_SOUND_LENGTH = 46_342


def top_periods(library, letters, max_distance):
    codes = (ctypes.c_int * 256)(*(max(0, b"ACGT".find(byte)) for byte in range(256)))
    top = (ctypes.c_int * 5)()
    assert library.GetTopPeriods_cuda(letters.encode(), len(letters), top, codes, max_distance) == 0
    return list(top)


@needs_shared
def test_cuda_top_periods_equal_those_of_the_baseline(tmp_path):
    need_gpu()
    flags = ["-arch=native", "-shared", "-Xcompiler=-fPIC", "-o", tmp_path / "baseline.so"]
    subprocess.run(["nvcc", *flags, SHARED / "baseline/GetTopPeriods_cuda.cu"], check=True)
    baseline = ctypes.CDLL(str(tmp_path / "baseline.so"))
    ours = ctypes.CDLL(str(Path(PROGRAM).with_name("libdnaperiod.so")))

    draw = random.Random(1)
    lengths = [
        *range(3, 200),
        *(draw.randint(200, LONGEST_SOUND_LENGTH) for _ in range(200)),
        LONGEST_SOUND_LENGTH,
    ]
    for length in lengths:
        unit = dna(draw.choice([length, draw.randint(1, 500)]), length).replace("ACG", "ANG")
        letters = (unit * (length // len(unit) + 1))[:length]
        reach = draw.choice([3, 500, 2000, 5999])
        assert top_periods(ours, letters, reach) == top_periods(baseline, letters, reach), length


def test_a_full_cuda_device_is_left_with_a_warning_unless_it_was_demanded(tmp_path):
    need_gpu()
    path = tmp_path / "long.fa"
    path.write_text(fasta(x=dna(1_000_000) * 8))
    job = ("-q", "-t1", "-p", "40k", path)

    driver, context, memory = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(), ctypes.c_uint64()
    assert driver.cuInit(0) == driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == 0
    assert driver.cuCtxSetCurrent(context) == 0
    taken = []
    try:
        for size in (1 << 30, 1 << 25):
            while driver.cuMemAlloc_v2(ctypes.byref(memory), ctypes.c_size_t(size)) == 0:
                taken.append(memory.value)
        automatic, demanded = run(*job), run(*job, "--backend=cuda")
    finally:
        for address in taken:
            driver.cuMemFree_v2(ctypes.c_uint64(address))
    assert automatic.stderr.endswith("going on with the CPU\n")
    assert automatic.stdout == output(*job, "--backend=cuda")
    assert (demanded.returncode, demanded.stderr.count("\n")) == (1, 1)
