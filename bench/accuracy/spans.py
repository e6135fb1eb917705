"""Rows of `arrays`, or of a peer, as stretches of a record."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from board import Row

MOST_SHOWN = 6


class Span(NamedTuple):
    """0-based and half-open. The period and the monomer are 0 where a program gives none."""

    start: int
    end: int
    period: int = 0
    monomer: int = 0

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def __str__(self) -> str:
        period = f" period {self.period}" * (self.period > 0)
        return f"{self.start}-{self.end}{period}" + f"/{self.monomer}" * (self.monomer != self.period)


def span_of(row: Row) -> Span:
    return Span(*(int(row[key]) for key in Span._fields))


def by_record(rows: Iterable[Row]) -> defaultdict[str, list[Span]]:
    spans = defaultdict(list)
    for row in rows:
        spans[row["name"]].append(span_of(row))
    return spans


def longest(spans: Iterable[Span]) -> Span:
    """An empty span if there is none."""
    return max(spans, key=lambda span: span.length, default=Span(0, 0))


def within(place: Span, spans: Iterable[Span]) -> list[Span]:
    """Those that reach into the place."""
    return [span for span in spans if span.start < place.end and place.start < span.end]


def covered(place: Span, spans: Iterable[Span]) -> int:
    """The bases of the place that lie in the spans, which must not overlap each other."""
    return sum(map(place.overlap, within(place, spans)))


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same bases, without overlaps."""
    union: list[Span] = []
    for start, end, *_ in sorted(spans):
        if union and start <= union[-1].end:
            union[-1] = Span(union[-1].start, max(union[-1].end, end))
        else:
            union.append(Span(start, end))
    return union


def show(spans: list[Span]) -> str:
    """The longest few, in their order."""
    shown = sorted(sorted(spans, key=lambda span: -span.length)[:MOST_SHOWN])
    rest = [f"{len(spans) - len(shown)} shorter"] * (len(spans) > len(shown))
    return ", ".join([*map(str, shown), *rest]) or "no row"
