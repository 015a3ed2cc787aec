"""OpenTelemetry traces, when the standard variables ask for them. Until then its SDK is not even imported."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from kith.monitoring.requests import Trace

log = logging.getLogger(__name__)

PROTOCOL = "http/protobuf"

_start: Callable[[str | None], Trace] | None = None


def start(traceparent: str | None) -> Trace | None:
    """A request's trace, if traces are being exported."""
    return None if _start is None else _start(traceparent)


def wanted() -> bool:
    exporters = _variable("OTEL_TRACES_EXPORTER").replace(",", " ").split()
    endpoint = _variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or _variable("OTEL_EXPORTER_OTLP_ENDPOINT")
    return _variable("OTEL_SDK_DISABLED") != "true" and (exporters != ["none"] if exporters else bool(endpoint))


def obstacle() -> str | None:
    """Why traces that are wanted cannot be exported, if they cannot."""
    protocol = _variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or _variable("OTEL_EXPORTER_OTLP_PROTOCOL") or PROTOCOL
    if "otlp" not in (_variable("OTEL_TRACES_EXPORTER") or "otlp"):
        return "Kith exports traces only by OTLP. Set OTEL_TRACES_EXPORTER to otlp, or to none."
    if protocol != PROTOCOL:
        return f"Kith exports traces only as {PROTOCOL}. Set that protocol, and the collector's HTTP port (4318)."
    return None


@asynccontextmanager
async def exporting() -> AsyncIterator[None]:
    """Trace requests until the block ends, and then send what is left."""
    global _start
    if not wanted():
        yield
    elif problem := obstacle():
        log.warning("%s", problem)
        yield
    else:
        from kith.monitoring.spans import Exporter

        exporter = Exporter()
        _start = exporter.start
        try:
            yield
        finally:
            _start = None
            await asyncio.to_thread(exporter.close)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip().lower()
