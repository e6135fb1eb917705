"""Keywords, as numbers or as the command's user would type them, to the fields of the C structs."""

from collections.abc import Callable
from typing import Any

from . import _core

_CHOICES = {"backend": ("auto", "cpu", "cuda"), "method": ("robust", "classic")}
_FLAGS = {"no_consensus", "both_strands", "quantiles"}
_PARSERS: dict[str, Callable[[str], float]] = {
    "min_identity": _core.parse_fraction,
    "min_copies": _core.parse_amount,
    "min_score": _core.parse_amount,
}
# Past this, the library's own limit refuses them, and its fields of 32 bits still hold them.
_MOST_NARROW = 2**32 - 1
_NARROW = {"threads", "min_period", "max_period"}
ALL = 2**64 - 1


def _field(name: str, value: Any) -> float:
    if name in _FLAGS:
        return int(bool(value))
    if name in _CHOICES:
        if value not in _CHOICES[name]:
            raise ValueError(f"{value!r} is not one of {'|'.join(_CHOICES[name])}")
        return _CHOICES[name].index(value)
    number = _PARSERS.get(name, _core.parse_length)(str(value))
    if number == 0 and name not in _PARSERS:
        raise ValueError("'0' is too small")
    return min(number, _MOST_NARROW) if name in _NARROW else number


def fields(**keywords: object) -> dict[str, int | float]:
    """Those that are not None."""
    given = {}
    for name, value in keywords.items():
        if value is not None:
            try:
                given[name] = _field(name, value)
            except ValueError as error:
                raise ValueError(f"--{name.replace('_', '-')} ({name}): {error}") from None
    return given
