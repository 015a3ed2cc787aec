"""A run's figures as a markdown table."""

from collections.abc import Iterable
from typing import Any

from benchmarks.peers.workload import INSTALLED, ONNX

KITH = "Kith"
FIGURES = {
    "search_ms": ("Median search", "ms"),
    "searches_per_second": ("Searches a second", "16 clients"),
    "write_ms": ("Median write", "ms"),
    "writes_per_second": ("Writes a second", "16 clients"),
    "bulk_per_second": ("Bulk load", "a second"),
}


def is_time(figure: str) -> bool:
    return figure.endswith("_ms")


def shown(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def table(run: dict[str, Any]) -> str:
    systems = run["systems"]
    rows = [[f"{run['memories']:,} memories", *map(", ".join, FIGURES.values())], ["---"] * (len(FIGURES) + 1)]
    for embedder in (INSTALLED, ONNX):
        measured = {name: system for name, system in systems.items() if embedder in system["figures"]}
        for name, system in measured.items():
            label = f"{name} {system['version']}" if embedder == INSTALLED else f"{name}, {ONNX}"
            rows.append([label, *(shown(system["figures"][embedder][figure]) for figure in FIGURES)])
        peers = [system["figures"][embedder] for name, system in measured.items() if name != KITH]
        if peers and KITH in systems:
            ours = systems[KITH]["figures"][INSTALLED]
            leads = [_lead(figure, ours[figure], (peer[figure] for peer in peers)) for figure in FIGURES]
            rows.append([f"**Kith's lead over the best peer {embedder}**", *(f"**{lead:.2f}x**" for lead in leads)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _lead(figure: str, ours: float, theirs: Iterable[float]) -> float:
    """Below 1, Kith is behind."""
    return min(theirs) / ours if is_time(figure) else ours / max(theirs)
