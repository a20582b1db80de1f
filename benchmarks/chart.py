"""Draws docs/performance.svg: how many walkers each contender moves in a millisecond."""

from report import PAGE

WIDTH, ROW, TOP, LEFT, LONGEST = 720, 28, 48, 230, 420  # px
OURS, THEIRS = "#1f7a5a", "#9aa3ad"


def draw(costs: dict[str, float]) -> None:
    """costs: µs a body-step, by label."""
    rates = sorted(((1000 / cost, label) for label, cost in costs.items()), reverse=True)
    height = TOP + ROW * len(rates) + 12
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="14" fill="#22272e">',
        f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#ffffff"/>',
        '<text x="16" y="28" font-weight="bold">Walkers moved one tick in 1 ms (more is better)</text>',
    ]
    for index, (rate, label) in enumerate(rates):
        y, length = TOP + ROW * index, LONGEST * rate / rates[0][0]
        colour = OURS if label.startswith("Surefoot") else THEIRS
        parts += [
            f'<text x="{LEFT - 10}" y="{y + 15}" text-anchor="end">{label}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="20" fill="{colour}"/>',
            f'<text x="{LEFT + length + 6:.1f}" y="{y + 15}">{rate:,.0f}</text>',
        ]
    PAGE.with_suffix(".svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")
