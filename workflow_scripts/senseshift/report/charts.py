"""The report's figures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from senseshift.arrays import Floats
from senseshift.report.senses import Group

_MARKERS = "o^sDvP*X"


def plot_frequency(ranking: pd.DataFrame) -> Figure:
    """Change against frequency, for one period pair."""
    counted = ranking["count_earlier"].notna().all()
    sides = [f"{'count' if counted else 'usages'}_{side}" for side in ("earlier", "later")]
    frequency, change = ranking[sides].min(axis=1).astype(float), ranking["change_graded"]
    significant = ranking["q_value"] < 0.05
    figure = Figure(figsize=(7.5, 3.8))
    axes = figure.subplots()
    for chosen, colour, label in ((~significant, "#a6a6a6", "others"), (significant, "#0072b2", "q < 0.05")):
        if chosen.any():
            axes.scatter(frequency[chosen], change[chosen], s=9, c=colour, label=label, linewidths=0)
    # The top words are named, as far as their labels keep clear of one another.
    across, up = (
        values / (np.ptp(values) or 1) for values in (np.log(frequency.to_numpy()), change.to_numpy())
    )
    named: list[int] = []
    for row, word in enumerate(ranking["word"][:12]):
        if all(abs(across[row] - across[other]) > 0.12 or abs(up[row] - up[other]) > 0.05 for other in named):
            named.append(row)
            axes.annotate(
                word, (frequency.iloc[row], change.iloc[row]), (3, 2), textcoords="offset points", size=8
            )
    unit = "occurrences" if counted else "usages"
    axes.set(xscale="log", xlabel=f"{unit} in the period that has fewer", ylabel=ranking["measure"].iloc[0])
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.xaxis.set_minor_formatter(
        StrMethodFormatter("{x:g}" if frequency.max() < 8 * frequency.min() else "")
    )
    axes.spines[["top", "right"]].set_visible(False)
    if significant.any():
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def plot_shares(groups: Sequence[Group], periods: Sequence[str]) -> Figure:
    figure = Figure(figsize=(4.2, 3.6))
    axes = figure.subplots()
    places, bottom = np.arange(len(periods)), np.zeros(len(periods))
    for group in groups:
        changes = sorted({mark.split()[0] for mark in group.marks})
        label = group.label + (f" ({', '.join(changes)})" if changes else "")
        axes.bar(places, group.shares, 0.7, bottom, color=group.colour, edgecolor="white", label=label)
        bottom += group.shares
    axes.set_xticks(places, periods, rotation=45 if len(periods) > 3 else 0)
    axes.set(ylabel="share of sampled usages", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8, reverse=True)
    return figure


def plot_graph(
    distances: Floats, groups: Sequence[Group], period_of: pd.Series, periods: Sequence[str]
) -> Figure:
    """Usages laid out by classical scaling of their distances, each joined to its two nearest."""
    known = np.isfinite(distances)
    filled = np.where(known, distances, distances[known].mean())
    np.fill_diagonal(filled, 0)
    squared = filled**2
    values, vectors = np.linalg.eigh(
        -(squared - squared.mean(0) - squared.mean(1)[:, None] + squared.mean()) / 2
    )
    places = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    nearest = np.argsort(np.where(known, distances, np.inf), axis=1)[:, :2]
    edges = [
        places[[one, other]] for one, others in enumerate(nearest) for other in others if known[one, other]
    ]
    colours = np.empty(len(places), object)
    for group in groups:
        colours[group.rows] = group.colour

    figure = Figure(figsize=(4.6, 3.6))
    axes = figure.subplots()
    axes.add_collection(LineCollection(edges, colors="#dddddd", linewidths=0.6, zorder=0))
    for place, period in enumerate(periods):
        chosen, marker = (period_of == period).to_numpy(), _MARKERS[place % len(_MARKERS)]
        if chosen.any():
            axes.scatter(
                places[chosen, 0],
                places[chosen, 1],
                s=30,
                c=list(colours[chosen]),
                marker=marker,
                edgecolors="white",
                linewidths=0.4,
            )
            axes.scatter([], [], s=30, c="#444444", marker=marker, label=period)
    axes.set_axis_off()
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    return figure
