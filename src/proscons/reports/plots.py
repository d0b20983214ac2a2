"""Small inline SVG plots for the HTML pages. They take the page's colours, and dashes tell lines apart too."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from proscons.reports.html import escape

# A plot is about as wide as a phone, so that its labels never shrink much.
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 360, 240, 58, 16, 12, 44
_COLOURS = ("var(--pro)", "var(--con)", "#2a9d78", "#a565c4", "var(--muted)")
_DASHES = ("none", "7 4", "2 3", "9 3 2 3")
_MOST_DOTS = 30
_MOST_STEPS = 5
# A name beside a plot wraps at so many letters, in a margin of that width.
_NAME_LETTERS, _NAME_WIDTH, _LINE_HEIGHT = 17, 140, 15
_Scale = Callable[[float], float]


def line_plot(
    title: str, series: Mapping[str, Sequence[float]], x: Sequence[float] = (), x_label: str = "", y_label: str = ""
) -> str:
    """A line for each series, over `x` or else over 1, 2, 3. Values that are not finite are left out."""
    lines = {
        name: [(a, b) for a, b in zip(x if len(x) else range(1, len(ys) + 1), ys, strict=False) if math.isfinite(b)]
        for name, ys in series.items()
    }
    points = [point for line in lines.values() for point in line]
    axes, to_x, to_y = _axes([a for a, _ in points], [b for _, b in points], x_label, y_label)
    marks, legend = [], []
    for at, (name, line) in enumerate(lines.items()):
        colour = _COLOURS[at % len(_COLOURS)]
        stroke = f'style="stroke:{colour}" fill="none" stroke-width="2" stroke-dasharray="{_DASHES[at % len(_DASHES)]}"'
        marks.append(f'<polyline {stroke} points="{" ".join(f"{to_x(a):.1f},{to_y(b):.1f}" for a, b in line)}"/>')
        marks += [_dot(to_x(a), to_y(b), colour, f"{name}: {b:.4g}") for a, b in line if len(line) <= _MOST_DOTS]
        legend.append(_legend_entry(name, stroke))
    return _figure(title, axes + "".join(marks), _HEIGHT, "".join(legend))


def distribution_plot(title: str, samples: Mapping[str, ArrayLike], x_label: str = "", bins: int = 20) -> str:
    """The percentage of each sample that falls in each bin, so that samples of any size can be compared."""
    arrays = {name: np.asarray(sample, float) for name, sample in samples.items() if np.size(sample)}
    edges = np.histogram_bin_edges(np.concatenate([[], *arrays.values()]), bins)
    shares = {name: (100 * np.histogram(array, edges)[0] / len(array)).tolist() for name, array in arrays.items()}
    return line_plot(title, shares, ((edges[1:] + edges[:-1]) / 2).tolist(), x_label, "%")


def bar_plot(
    title: str, values: Sequence[float], names: Sequence[str] = (), x_label: str = "", y_label: str = ""
) -> str:
    """Upright bars from 0, blue above and orange below, for many values. A bar shows its name when pointed at."""
    axes, to_x, to_y = _axes([0.5, len(values) + 0.5], [0, *values], x_label, y_label)
    width = 0.8 * (to_x(1) - to_x(0))
    bars = [
        f'<rect x="{to_x(at + 1) - width / 2:.1f}" y="{to_y(max(value, 0)):.1f}" width="{width:.2f}" '
        f'height="{abs(to_y(value) - to_y(0)):.1f}" style="fill:{_COLOURS[int(value < 0)]}">'
        f"<title>{escape(names[at] if names else at + 1)}: {value:.4g}</title></rect>"
        for at, value in enumerate(values)
    ]
    return _figure(title, axes + "".join(bars), _HEIGHT)


def interval_plot(
    title: str,
    rows: Mapping[str, tuple[float, float, float]],
    x_label: str = "",
    baselines: Mapping[str, float] | None = None,
    span: Sequence[float] = (),
) -> str:
    """For each name, a dot at its value and a line over its interval: (value, low, high). Baselines stand upright.

    The axis also reaches the values in `span`, so that several plots can share it.
    """
    baselines = baselines or {}
    lines = {name: textwrap.wrap(name, _NAME_LETTERS) or [""] for name in rows}
    heights = {name: _LINE_HEIGHT * len(own) + 9 for name, own in lines.items()}
    height = sum(heights.values()) + _TOP + _BOTTOM
    values = [number for row in (*rows.values(), baselines.values(), span) for number in row]
    ticks, to_x = _scale(values, _NAME_WIDTH, _WIDTH - _RIGHT, steps=3)
    marks, legend = [_x_axis(ticks, to_x, height, x_label)], []
    for (name, value), dashes in zip(baselines.items(), _DASHES[1:], strict=False):
        stroke = f'style="stroke:var(--ink)" stroke-dasharray="{dashes}"'
        marks.append(f'<path d="M{to_x(value):.1f} {_TOP}V{height - _BOTTOM}" {stroke}/>')
        legend.append(_legend_entry(name, stroke))
    top = _TOP
    for name, (value, low, high) in rows.items():
        y = top + heights[name] / 2
        marks += [_text(0, top + 1 + _LINE_HEIGHT * at, line, "start") for at, line in enumerate(lines[name], 1)]
        top += heights[name]
        marks += [
            f'<path d="M{to_x(low):.1f} {y}H{to_x(high):.1f}" style="stroke:{_COLOURS[0]}" stroke-width="2"/>',
            _dot(to_x(value), y, _COLOURS[0], f"{name}: {value:.4g} ({low:.4g} to {high:.4g})", 4),
        ]
    return _figure(title, "".join(marks), height, "".join(legend))


def side_by_side(*plots: str) -> str:
    return f'<div class="plots">{"".join(plots)}</div>\n'


def _scale(values: Sequence[float], start: float, end: float, steps: int = _MOST_STEPS) -> tuple[list[float], _Scale]:
    """Round ticks that span the values, and the map from a value to its place."""
    low, high = min(values, default=0), max(values, default=1)
    if math.isclose(low, high, abs_tol=1e-12):
        low, high = low - 1, high + 1
    power = 10.0 ** math.floor(math.log10((high - low) / steps))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * steps >= high - low)
    ticks = [at * step for at in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
    return ticks, lambda value: start + (end - start) * (value - ticks[0]) / (ticks[-1] - ticks[0])


def _axes(xs: Sequence[float], ys: Sequence[float], x_label: str, y_label: str) -> tuple[str, _Scale, _Scale]:
    x_ticks, to_x = _scale(xs, _LEFT, _WIDTH - _RIGHT)
    y_ticks, to_y = _scale(ys, _HEIGHT - _BOTTOM, _TOP)
    if all(isinstance(x, int) for x in xs):
        x_ticks = [tick for tick in x_ticks if math.isclose(tick, round(tick))]
    marks = [_x_axis(x_ticks, to_x, _HEIGHT, x_label)]
    for tick in y_ticks:
        marks += [
            _rule(f"M{_LEFT} {to_y(tick):.1f}H{_WIDTH - _RIGHT}"),
            _text(_LEFT - 6, to_y(tick) + 4, f"{tick:g}", "end"),
        ]
    marks.append(f'<g transform="rotate(-90)">{_text((_BOTTOM - _HEIGHT - _TOP) / 2, 11, y_label)}</g>')
    return "".join(marks), to_x, to_y


def _x_axis(ticks: Sequence[float], to_x: _Scale, height: int, label: str) -> str:
    floor = height - _BOTTOM
    marks = [_rule(f"M{to_x(tick):.1f} {_TOP}V{floor}") + _text(to_x(tick), floor + 17, f"{tick:g}") for tick in ticks]
    return "".join(marks) + _text((to_x(ticks[0]) + to_x(ticks[-1])) / 2, height - 6, label)


def _legend_entry(name: str, stroke: str) -> str:
    sample = f'<svg width="26" height="10" aria-hidden="true"><path d="M0 5H26" {stroke}/></svg>'
    return f'<span style="display:inline-block;margin-right:1rem">{sample} {escape(name)}</span>'


def _rule(path: str) -> str:
    return f'<path d="{path}" style="stroke:var(--line)"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" style="fill:var(--muted)">{escape(text)}</text>'


def _dot(x: float, y: float, colour: str, tip: str, radius: float = 2.5) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" style="fill:{colour}"><title>{escape(tip)}</title></circle>'


def _figure(title: str, marks: str, height: int, legend: str = "") -> str:
    return (
        f'<figure class="card"><figcaption><b>{escape(title)}</b></figcaption>'
        f'<svg viewBox="0 0 {_WIDTH} {height}" font-size="13" role="img" aria-label="{escape(title)}">{marks}</svg>'
        f'<div class="muted">{legend}</div></figure>\n'
    )
