"""The shared folder's small cases, one for each known fault."""

from board import SHARED, Board, Line, count, run_scorer, table


def known_faults(board: Board, command: str, *array_options: str) -> Line:
    wanted = table((SHARED / "cases/expected.tsv").read_text())
    cases = dict.fromkeys(case["record"] for case in wanted if case["command"] == command)
    *complaints, total = run_scorer("cases/check.py", board.program, *array_options) or [""]
    if not total.endswith(" right"):
        raise SystemExit("cases/check.py did not reach its end")
    faults = {case: fault for case, _, fault in (line.partition(": ") for line in complaints)}
    verdicts = (board.judge(case not in faults, case, faults.get(case, "")) for case in cases)
    return "cases of known faults", "right", count(verdicts)
