"""Draw an explanation as HTML and SVG, with no script and nothing fetched."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from rich.cells import cell_len

from ..text.excerpts import Excerpt
from .findings import RESTS_ON_OVERALL, Findings
from .terminal import headline, joined, marked_changes, printable, verdict

STYLE = """<style>
.flexsts{font:15px/1.5 system-ui,sans-serif;color:#1c2430;background:#fff;padding:12px 16px;
max-width:1000px;overflow-wrap:anywhere}
.flexsts h2{font-size:18px;margin:0 0 8px}.flexsts p{margin:4px 0}
.flexsts .picture{overflow-x:auto}.flexsts .strength{white-space:nowrap}
.flexsts svg{display:block;max-width:max(100%,700px);height:auto;margin:12px 0;font:15px monospace}
.flexsts text{white-space:pre;fill:#7a8494}.flexsts path{fill:none;stroke:#1a7f4b}
.flexsts .linked{fill:#14603a}.flexsts .unmatched{fill:#a15c00;text-decoration:underline dotted}
.flexsts .conflict{fill:#c01c28;color:#c01c28;font-weight:bold}
.flexsts path.conflict{fill:none;stroke:#c01c28;stroke-width:2;stroke-dasharray:5 4}
.flexsts td{padding:0 min(16px,2vw) 0 0;text-align:left}
.flexsts .change{display:grid;grid-template-columns:1fr 1fr;gap:2px 8px;margin:10px 0}
.flexsts .change b{grid-column:1/-1;font-size:13px;color:#5a6575}
.flexsts del,.flexsts ins{text-decoration:none;padding:6px 10px;border-radius:4px}
.flexsts del{background:#fdecec}.flexsts del mark{background:#f7b4b4}
.flexsts ins{background:#e8f6ec}.flexsts ins mark{background:#9fe0b3}
</style>"""
_CHARACTER = 9  # pixels; an emoji takes two
_ONE_LINE = 105  # characters: longer texts stand side by side, a term a row
_ROW = 22
_COLUMN = 40

Piece = tuple[Excerpt, str]
"""A stretch of a text, with its CSS class; the filtered words between terms have none."""
Anchors = dict[int, tuple[float, float]]


def page(title: str, sections: Iterable[str], lang: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{safe(title)}</title>{STYLE}'
        f"</head><body>\n{''.join(sections)}</body></html>\n"
    )


def safe(text: str) -> str:
    return escape(printable(text))


def figure(explanation: Findings) -> str:
    parts = [f"<h2>{explanation.score:.2f} · {safe(headline(explanation))}</h2>"]
    if explanation.relation:
        heading = explanation.translate("Relation")
        parts.append(f"<p><b>{heading}:</b> {safe(verdict(explanation))}</p>")
    parts += [_changes(explanation)] if explanation.has_sentences() else []
    parts += [_links(explanation)] if explanation.shows_links() else []
    return f'<div class="flexsts">{"".join(parts)}</div>\n'


def _changes(explanation: Findings) -> str:
    def sentence(parts: Sequence[str], tag: str) -> str:
        marked = (f"<mark>{safe(x)}</mark>" if i % 2 else safe(x) for i, x in enumerate(parts))
        return f'<{tag} dir="auto">{"".join(marked)}</{tag}>' if parts else "<span></span>"

    label, (totals, changes) = explanation.translate, marked_changes(explanation)
    return f"<p><b>{label('Changes')}:</b> {totals}</p>" + "".join(
        f'<div class="change"><b>{label(kind)}</b>{sentence(a, "del")}{sentence(b, "ins")}</div>'
        for kind, a, b in changes
    )


def _links(explanation: Findings) -> str:
    label = explanation.translate

    def listed(excerpts: Iterable[Excerpt]) -> str:
        return escape(joined(excerpts))

    conflicts = "".join(
        f'<p class="conflict">{safe(label(c.kind))}: {listed(c.a)} ≠ {listed(c.b)}</p>'
        for c in explanation.conflicts
    )
    links = "".join(
        f"<tr><td>{listed([link.a])}</td><td>{listed([link.b])}</td>"
        f'<td class="strength">{link.strength:.2f}</td><td>{safe(label(link.reason))}</td></tr>'
        for link in explanation.links
    )
    is_open = " open" * (len(explanation.links) <= 12)
    unmatched = explanation.unmatched_a + explanation.unmatched_b
    return (
        f"<p>{label(RESTS_ON_OVERALL)}.</p>" * explanation.rests_on_overall
        + f'{conflicts}<div class="picture">{_picture(explanation)}</div>'
        + f"<p><b>{label('Unmatched')}:</b> {listed(unmatched)}</p>" * bool(unmatched)
        + f"<details{is_open}><summary><b>{label('Links')}</b></summary><table>{links}</table>"
        "</details>"
    )


def _picture(explanation: Findings) -> str:
    label = explanation.translate
    longest = max(cell_len(printable(text)) for text in (explanation.text_a, explanation.text_b))
    is_flat = longest <= _ONE_LINE
    shapes: list[str] = []
    a, b = (
        (_in_line if is_flat else _in_column)(list(_pieces(explanation, side)), side == "b", shapes)
        for side in "ab"
    )

    def curve(x: Excerpt, y: Excerpt, style: str, title: str) -> None:
        (x1, y1), (x2, y2) = a[x.start], b[y.start]
        middle_x, middle_y = (x1 + x2) / 2, (y1 + y2) / 2
        bend = f"{x1} {middle_y} {x2} {middle_y}" if is_flat else f"{middle_x} {y1} {middle_x} {y2}"
        path = f'd="M{x1} {y1}C{bend} {x2} {y2}"'
        shapes.append(f"<path {path} {style}><title>{safe(title)}</title></path>")

    for link in explanation.links:
        thickness, opacity = 0.5 + 2 * link.strength, 0.2 + 0.6 * link.strength
        style = f'stroke-width="{thickness:.1f}" opacity="{opacity:.2f}"'
        curve(link.a, link.b, style, f"{link.strength:.2f} {label(link.reason)}")
    for conflict in explanation.conflicts:
        if conflict.a and conflict.b:
            curve(conflict.a[0], conflict.b[0], 'class="conflict"', label(conflict.kind))
    width = _CHARACTER * longest if is_flat else 940
    height = max((y for _, y in (*a.values(), *b.values())), default=0) + 2 * _ROW
    size = f'width="{width + 4}" viewBox="0 0 {width + 4} {120 if is_flat else height}"'
    return f'<svg {size} role="img">{"".join(shapes)}</svg>'


def _pieces(explanation: Findings, side: str) -> Iterator[Piece]:
    text = printable(getattr(explanation, f"text_{side}"))
    at = 0
    for excerpt, style in sorted(dict(explanation.marked(side)).items()):
        if at < excerpt.start:
            yield Excerpt(at, excerpt.start, text[at : excerpt.start]), ""
        yield Excerpt(excerpt.start, excerpt.end, text[max(at, excerpt.start) : excerpt.end]), style
        at = max(at, excerpt.end)
    yield Excerpt(at, len(text), text[at:]), ""


def _in_line(pieces: Sequence[Piece], is_second: bool, shapes: list[str]) -> Anchors:
    anchors, x, width = {}, 0, 0
    for excerpt, style in pieces:
        x, width = x + width, _CHARACTER * cell_len(excerpt.text)
        shapes.append(
            f'<text x="{x}" y="{112 if is_second else 16}" textLength="{width}" class="{style}">'
            f"{safe(excerpt.text)}</text>"
        )
        if style:
            anchors[excerpt.start] = (x + width / 2, 96.0 if is_second else 23.0)
    return anchors


def _in_column(pieces: Sequence[Piece], is_second: bool, shapes: list[str]) -> Anchors:
    """A row holds a term with the filtered words before it and the punctuation after it."""
    rows: list[list[tuple[str, str]]] = [[]]
    anchors = {}
    edge = _CHARACTER * _COLUMN + (220 if is_second else 0)
    for excerpt, style in pieces:
        if style:
            anchors[excerpt.start] = (edge + (-6.0 if is_second else 6.0), _ROW * len(rows) - 5.0)
            rows[-1].append((excerpt.text, style))
            rows.append([])
            continue
        after, _, before = excerpt.text.partition(" ") if anchors else ("", "", excerpt.text)
        rows[-min(2, len(rows))].append((after, ""))
        rows[-1].append((before, ""))
    for number, row in enumerate(rows, 1):
        spans = "".join(
            f'<tspan class="{style}">{safe(text)}</tspan>' if style else safe(text)
            for text, style in row
        )
        squeeze = f' textLength="{_CHARACTER * _COLUMN}" lengthAdjust="spacingAndGlyphs"'
        squeeze *= sum(cell_len(text) for text, _ in row) > _COLUMN
        anchor = "start" if is_second else "end"
        shapes.append(
            f'<text x="{edge}" y="{_ROW * number}" text-anchor="{anchor}"{squeeze}>{spans}</text>'
        )
    return anchors
