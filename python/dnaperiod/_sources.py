"""What users give as sequence, as an input of the library."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, SupportsBytes

from . import _core

File = os.PathLike[str]
Letters = str | bytes | bytearray | memoryview | SupportsBytes
Source = Letters | File | Iterable[Letters] | Iterable[File] | Mapping[str, Letters]
Texts = str | File | Iterable[str | File] | None

_LONGEST_PATH = 4096
# Some names of files, such as data.bam, are all nucleotide codes.
_FILE_NAME = re.compile(
    r"[/\\]|\.(f[anq]|fn?a|fas|fast[aq]|fsa|[bs]am|cram|b?gz|txt|seq|2bit|dna|gb)$", re.IGNORECASE
)


def encoded(texts: Texts) -> list[bytes]:
    if texts is None:
        return []
    return [os.fsencode(text) for text in ([texts] if isinstance(texts, str | os.PathLike) else texts)]


def _letters(item: Any) -> str | bytes | memoryview:
    if isinstance(item, str):
        if len(item) < _LONGEST_PATH and ("." in item or "/" in item) and _FILE_NAME.search(item):
            raise ValueError(
                f"{item!r} looks like a file name, but a str is sequence; give pathlib.Path({item!r})"
            )
        return item
    if isinstance(item, bytes):
        return item
    if hasattr(item, "__bytes__"):
        return bytes(item)
    try:
        view = memoryview(item)
    except TypeError:
        raise TypeError(f"sequence is a str, bytes or a Bio.Seq, not {type(item).__name__}") from None
    if view.itemsize != 1:
        raise TypeError("an array of sequence must have one byte for each letter")
    return view if view.c_contiguous else view.tobytes()


def _is_record(item: object) -> bool:
    return hasattr(item, "seq") and hasattr(item, "id") and not hasattr(item, "dtype")


def _is_one(source: object) -> bool:
    if isinstance(source, str | bytes | bytearray | memoryview | os.PathLike) or hasattr(source, "__bytes__"):
        return True
    is_letter_array = getattr(source, "itemsize", 0) == 1 and getattr(source, "ndim", 1) == 1
    return is_letter_array or _is_record(source) or not isinstance(source, Iterable)


def opened(
    context: _core.Context,
    source: Any,
    region: Texts = None,
    regions_file: Texts = None,
    reference: str | File | None = None,
    with_filename: bool = False,
) -> _core.Input:
    names = list(source) if isinstance(source, Mapping) else []
    items = [source] if _is_one(source) else list(source.values() if isinstance(source, Mapping) else source)
    if items and isinstance(items[0], os.PathLike):
        if not all(isinstance(item, os.PathLike) for item in items):
            raise TypeError("give files or sequences, not both")
        known = None if reference is None else os.fsencode(reference)
        return context.from_files(
            encoded(items), encoded(region), encoded(regions_file), known, bool(with_filename)
        )
    if region is not None or regions_file is not None or reference is not None or with_filename:
        raise ValueError(
            "region, regions_file, reference and with_filename need a file; slice a sequence yourself"
        )
    if items and _is_record(items[0]):
        names, items = names or [item.id for item in items], [item.seq for item in items]
    return context.from_memory(items, _letters, encoded(map(str, names)))
