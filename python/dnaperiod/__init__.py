"""The periods and tandem repeats of DNA, as pandas data frames.

Each function gives the table of the dnaperiod command of its name, and its keywords are that command's
options. None stands for the default. A length may also be text, such as "10k".

The first argument is sequence or files. Sequence is a str, bytes, a Bio.Seq or a SeqRecord, a list of
these, or a dict of them by name; without a name, each is called by its number from 1. A file is a
pathlib.Path, and so are several in a list. `region`, `regions_file`, `reference` and `with_filename` are
for files.

Bad input or a bad option raises ValueError. A file or a GPU that cannot be used raises OSError.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from ._core import Context, version
from ._options import ALL, fields
from ._sources import File, Source, Texts, encoded, opened

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

    from ._core import Table

__all__ = ["arrays", "histogram", "loci", "monomers", "periods", "profile", "series", "spectrum", "units"]
__version__ = version()

Number = int | float | str | None
Backend = Literal["auto", "cpu", "cuda"]


def _frame(table: "Table") -> "pd.DataFrame":
    from ._frames import frame  # pandas takes half a second to load, which the command should not wait for

    return frame(table)


def periods(
    source: Source,
    *,
    max_period: Number = None,
    min_period: Number = None,
    method: Literal["robust", "classic"] | None = None,
    min_identity: Number = None,
    window: Number = None,
    step: Number = None,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each sequence, region or window: the distance at which it repeats, and how strongly."""
    context = Context(
        fields(
            threads=threads,
            backend=backend,
            max_period=max_period,
            min_period=min_period,
            method=method,
            min_identity=min_identity,
            window=window,
            step=step,
        )
    )
    return _frame(context.periods(opened(context, source, region, regions_file, reference, with_filename)))


def histogram(
    source: Source,
    *,
    max_period: Number = None,
    min_period: Number = None,
    window: Number = None,
    step: Number = None,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each lag: how many dinucleotides recur at that distance."""
    context = Context(
        fields(
            threads=threads,
            backend=backend,
            max_period=max_period,
            min_period=min_period,
            window=window,
            step=step,
        )
    )
    return _frame(context.histogram(opened(context, source, region, regions_file, reference, with_filename)))


def arrays(
    source: Source,
    *,
    max_period: Number = None,
    min_period: Number = None,
    min_length: Number = None,
    min_copies: Number = None,
    min_identity: Number = None,
    min_score: Number = None,
    no_consensus: bool = False,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each tandem array, with its period and consensus."""
    context = Context(fields(threads=threads, backend=backend))
    given = fields(
        max_period=max_period,
        min_period=min_period,
        min_length=min_length,
        min_copies=min_copies,
        min_identity=min_identity,
        min_score=min_score,
        no_consensus=no_consensus,
    )
    return _frame(
        context.arrays(opened(context, source, region, regions_file, reference, with_filename), given, None)
    )


def monomers(
    source: Source,
    *,
    max_period: Number = None,
    min_period: Number = None,
    min_length: Number = None,
    min_copies: Number = None,
    min_identity: Number = None,
    min_score: Number = None,
    min_monomer: Number = None,
    library: Source | None = None,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each copy of an array's monomer, with its class. `library` holds known monomers."""
    context = Context(fields(threads=threads, backend=backend))
    given = fields(
        max_period=max_period,
        min_period=min_period,
        min_length=min_length,
        min_copies=min_copies,
        min_identity=min_identity,
        min_score=min_score,
        min_monomer=min_monomer,
    )
    known = None if library is None else opened(context, library)
    return _frame(
        context.monomers(
            opened(context, source, region, regions_file, reference, with_filename), given, known
        )
    )


def units(
    source: Source,
    *,
    max_period: Number = None,
    min_period: Number = None,
    min_length: Number = None,
    min_copies: Number = None,
    min_identity: Number = None,
    min_score: Number = None,
    min_monomer: Number = None,
    library: Source | None = None,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each higher-order unit of an array, with its variant. `library` holds known monomers."""
    context = Context(fields(threads=threads, backend=backend))
    given = fields(
        max_period=max_period,
        min_period=min_period,
        min_length=min_length,
        min_copies=min_copies,
        min_identity=min_identity,
        min_score=min_score,
        min_monomer=min_monomer,
    )
    known = None if library is None else opened(context, library)
    return _frame(
        context.units(opened(context, source, region, regions_file, reference, with_filename), given, known)
    )


def profile(
    source: Source,
    *,
    window: Number = None,
    step: Number = None,
    max_period: Number = None,
    min_period: Number = None,
    both_strands: bool = False,
    against: Source | None = None,
    top: int | None = None,
    quantiles: bool = False,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """One row for each window, with its closest match. `max_period` may be "all"."""
    context = Context(fields(threads=threads, backend=backend))
    given = fields(
        window=window,
        step=step,
        min_period=min_period,
        both_strands=both_strands,
        top=top,
        quantiles=quantiles,
    )
    given |= {"max_period": ALL} if max_period == "all" else fields(max_period=max_period)
    other = None if against is None else opened(context, against)
    return _frame(
        context.profile(
            opened(context, source, region, regions_file, reference, with_filename), given, other
        ),
    )


def spectrum(
    source: Source,
    *,
    signal: str | Iterable[str] | None = None,
    range: str | tuple[float, float] | None = None,
    lags: str | tuple[int, int] | None = None,
    full: bool = False,
    pool: bool = False,
    window: Number = None,
    step: Number = None,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """The codon and helical signals. `range` and `lags` are such as "8-14" or (8, 14)."""
    context = Context(fields(threads=threads, backend=backend, window=window, step=step))
    band, fitted = (
        span if span is None or isinstance(span, str) else f"{span[0]}-{span[1]}" for span in (range, lags)
    )
    sequences = opened(context, source, region, regions_file, reference, with_filename)
    return _frame(context.spectrum(sequences, encoded(signal), band, fitted, bool(full), bool(pool)))


def series(
    values: "ArrayLike | File",
    window: int | str,
    *,
    column: str | int | None = None,
    top: int | None = None,
    quantiles: bool = False,
    region: Texts = None,
    regions_file: Texts = None,
    with_filename: bool = False,
    threads: int | None = None,
    backend: Backend | None = None,
) -> "pd.DataFrame":
    """The matrix profile of numbers, or of a file of them. NaN is missing. A float64 array is not copied."""
    import numpy as np

    context = Context(fields(threads=threads, backend=backend))
    given = fields(window=window, top=top, quantiles=quantiles)
    if isinstance(values, os.PathLike):
        file = opened(context, values, region, regions_file, None, with_filename)
        table = context.series_of_files(file, None if column is None else str(column), given)
    elif isinstance(values, str):
        raise ValueError(f"{values!r} is no series; if it is a file name, give pathlib.Path({values!r})")
    elif column is not None or region is not None or regions_file is not None or with_filename:
        raise ValueError("column, region, regions_file and with_filename need a file")
    elif np.ndim(values) != 1:
        raise ValueError("a series has one dimension")
    else:
        table = context.series(np.ascontiguousarray(values, dtype=np.float64), given)
    return _frame(table)


def loci(
    source: File | Iterable[File],
    *,
    max_period: Number = None,
    alleles: bool = False,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
    threads: int | None = None,
) -> "pd.DataFrame":
    """One row for each read, or with `alleles` each allele, at each locus of `regions_file` or `region`."""
    context = Context(fields(threads=threads))
    table = context.loci(
        opened(context, source, region, regions_file, reference, with_filename),
        fields(max_period=max_period),
        bool(alleles),
    )
    return _frame(table)
