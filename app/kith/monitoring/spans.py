"""Turns requests and their timed steps into spans, and sends them by OTLP.

The provider is never made the global one. Libraries would add their own spans to that, and the MCP SDK's hold tool
names, ids and error messages as callers sent them.
"""

import time
from importlib.metadata import version

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import SpanKind, StatusCode, Tracer, format_trace_id, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from kith.monitoring.instruments import Histogram
from kith.monitoring.metrics import STATEMENTS
from kith.monitoring.requests import Request

MOST_STEPS = 200
"""A subscription's request can last for days."""

_FAULTS = ("INTERNAL", "UNAVAILABLE")
_PARENTS = TraceContextTextMapPropagator()


class Exporter:
    def __init__(self) -> None:
        ours = Resource.create({"service.name": "kith", "service.version": version("kith-memory")})
        self._provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("kith")

    def start(self, traceparent: str | None) -> "_Trace":
        # `tracestate` and `baggage` are free text, so they are not taken.
        return _Trace(self._tracer, _PARENTS.extract({"traceparent": traceparent or ""}, Context()))

    def close(self) -> None:
        self._provider.shutdown()


class _Trace:
    def __init__(self, tracer: Tracer, parent: Context) -> None:
        self._tracer = tracer
        self._span = tracer.start_span("request", parent, SpanKind.SERVER)
        self._inside = set_span_in_context(self._span, parent)
        self._steps = 0
        self.id = format_trace_id(self._span.get_span_context().trace_id)

    def step(self, histogram: Histogram, labels: tuple[str, ...], seconds: float) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS or not self._span.is_recording():
            return
        *details, outcome = labels
        name = " ".join([histogram.name.removeprefix("kith_").removesuffix("_seconds"), *details])
        kind, attributes = SpanKind.INTERNAL, {}
        if histogram is STATEMENTS:
            kind, attributes = SpanKind.CLIENT, {"db.system.name": "neo4j", "db.query.summary": details[0]}
        end = time.time_ns()
        span = self._tracer.start_span(name, self._inside, kind, attributes, start_time=end - int(seconds * 1e9))
        if outcome != "ok":
            span.set_status(StatusCode.ERROR)
        span.end(end)

    def end(self, request: Request) -> None:
        self._span.update_name(f"{request.interface} {request.operation}")
        self._span.set_attributes({"kith.request_id": request.id, "kith.code": request.code or ""})
        if request.code in _FAULTS:
            self._span.set_status(StatusCode.ERROR)
        self._span.end()
