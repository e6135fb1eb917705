"""dnaperiod monomers on a real centromere, beside StringDecomposer."""

import gzip

from harness import SHARED, Bench, Input


def run(bench: Bench) -> None:
    file = SHARED / "data/arrays/hs_cenX.fa.gz"
    if not file.exists():
        print(f"no {file}")
        return
    letters = "".join(gzip.decompress(file.read_bytes()).decode().splitlines()[1:])
    for copies in (30, 1):
        path = bench.folder / f"cenX-{copies}.fa"
        path.write_text(f">cenX\n{letters * copies}\n")
        data = Input(path, copies * len(letters))
        bench.time_program(f"{copies} x centromere X", data, "monomers", "-t", 1, "--consensus", "classes.fa")
    if peer := bench.peer("stringdecomposer"):
        records = (bench.folder / "classes.fa").read_text().split(">")[1:]
        (bench.folder / "plain.fa").write_text("".join(f">{text}" for text in records if "/" not in text))
        bench.time("StringDecomposer", [peer, data.path, "plain.fa", "-o", "decomposed"], data.bases)
