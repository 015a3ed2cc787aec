"""The tallies in Prometheus's text format."""

from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from kith.monitoring import instruments
from kith.monitoring.workers import Totals

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BOUNDS = (*map(str, instruments.SECONDS), "+Inf")


def exposition(totals: Totals) -> bytes:
    return generate_latest(_Families(totals))


class _Families(Collector):
    def __init__(self, totals: Totals) -> None:
        self._totals = totals

    def collect(self) -> Iterator[Metric]:
        for name, series in self._totals.items():
            tally = instruments.every[name]
            if isinstance(tally, instruments.Histogram):
                histogram = HistogramMetricFamily(name, tally.meaning, labels=tally.labels)
                for labels, (*counts, seconds) in series.items():
                    histogram.add_metric(labels, list(zip(_BOUNDS, accumulate(counts), strict=True)), seconds)
                yield histogram
            else:
                kind = GaugeMetricFamily if isinstance(tally, instruments.Gauge) else CounterMetricFamily
                family = kind(name, tally.meaning, labels=tally.labels)
                for labels, [value] in series.items():
                    family.add_metric(labels, value)
                yield family
