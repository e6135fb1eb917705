"""The library's tables as data frames."""

import functools
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from ._core import Table


@functools.cache
def _index(names: tuple[str, ...]) -> "pd.Index[str]":
    return pd.Index(names)


def frame(table: "Table") -> pd.DataFrame:
    columns, lines = table
    for line in lines.splitlines():
        warnings.warn(line, stacklevel=4)
    arrays: list[Any] = []
    for _, values, missing in columns:
        if isinstance(values, list):
            arrays.append(np.fromiter(values, dtype=object, count=len(values)))
        elif missing is not None:
            arrays.append(pd.arrays.IntegerArray(values, missing))
        else:
            arrays.append(values)
    names = _index(tuple(column[0] for column in columns)).copy()
    # The public constructor takes several times as long as the analysis of a read.
    made: pd.DataFrame = pd.DataFrame._from_arrays(  # type: ignore[attr-defined]
        arrays, columns=names, index=pd.RangeIndex(len(arrays[0])), verify_integrity=False
    )
    return made
