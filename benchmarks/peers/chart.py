"""A run's figures as an SVG chart. It has no background, and only mid-tones, so it reads on light and dark pages."""

from collections.abc import Iterator
from html import escape
from typing import Any

from benchmarks.peers.report import FIGURES, KITH, is_time, shown
from benchmarks.peers.workload import INSTALLED, ONNX

_INK, _OURS = "#757e8a", "#2f81f7"
_PEERS = {INSTALLED: "#8b949e", ONNX: "#c98a2b"}
_LEFT, _COLUMN, _LONGEST_BAR = 154, 148, 96
_TOP, _ROW, _BAR, _PITCH = 48, 38, 11, 14


def draw(run: dict[str, Any]) -> str:
    systems = {name: system["figures"] for name, system in run["systems"].items()}
    width, bottom = _LEFT + _COLUMN * len(FIGURES), _TOP + _ROW * len(systems)
    title = f"{run['memories']:,} memories, on {run['cores']} cores"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 24}" '
        f'viewBox="0 0 {width} {bottom + 24}" role="img" font-family="system-ui, sans-serif" fill="{_INK}">',
        f"<title>Kith beside its peers, with {title}</title>",
        *(_text(0, _TOP + _ROW * row + 17, name, 13, bold=name == KITH) for row, name in enumerate(systems)),
        *(part for column, figure in enumerate(FIGURES) for part in _panel(_LEFT + _COLUMN * column, figure, systems)),
    ]
    keys = [(_OURS, "Kith, over HTTP"), *((colour, f"Peer {embedder}") for embedder, colour in _PEERS.items())]
    for place, (colour, meaning) in enumerate(keys):
        x = _LEFT + _COLUMN * place
        parts += [_bar(x, bottom + 6, _BAR, colour), _text(x + 17, bottom + 16, meaning, 12)]
    parts.append(_text(_LEFT + _COLUMN * 4 - 30, bottom + 16, title, 11))
    return "\n".join([*parts, "</svg>\n"])


def _panel(x: int, figure: str, systems: dict[str, dict[str, dict[str, float]]]) -> Iterator[str]:
    name, unit = FIGURES[figure]
    yield _text(x, 16, name, 13, bold=True)
    yield _text(x, 32, f"{unit}; {'less' if is_time(figure) else 'more'} is better", 10)
    most = max(figures[figure] for system in systems.values() for figures in system.values())
    for row, (system, embedders) in enumerate(systems.items()):
        for place, (embedder, figures) in enumerate(embedders.items()):
            y = _TOP + _ROW * row + _PITCH * place + (_PITCH // 2 if system == KITH else 0)
            length = max(_LONGEST_BAR * figures[figure] / most, 1)
            yield _bar(x, y, length, _OURS if system == KITH else _PEERS[embedder])
            yield _text(x + length + 4, y + 10, shown(figures[figure]), 11, bold=system == KITH)


def _bar(x: float, y: float, length: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{length:.1f}" height="{_BAR}" rx="1.5" fill="{colour}"/>'


def _text(x: float, y: float, words: str, size: int, *, bold: bool = False) -> str:
    weight = ' font-weight="700"' if bold else ""
    return f'<text x="{x:.0f}" y="{y}" font-size="{size}"{weight}>{escape(words, quote=False)}</text>'
