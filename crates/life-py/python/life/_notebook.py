"""Patterns and censuses as HTML. All text is escaped, since a file may have given it."""

from base64 import b64encode
from html import escape

from life._life import Pattern, _picture_of_code
from life.answers import Census

MOST_ROWS = 100


def pattern_html(pattern: Pattern) -> str:
    facts = f"{pattern.rule}, generation {pattern.generation}, population {pattern.population}"
    caption = f"{pattern.name}: {facts}" if pattern.name else facts
    return f"<figure>{_image(pattern._repr_png_())}<figcaption>{_text(caption)}</figcaption></figure>"


def census_html(census: Census) -> str:
    rule, codes = census._codes
    rows = []
    for tally, code in zip(census.objects[:MOST_ROWS], codes, strict=False):
        picture = _image(_picture_of_code(code, rule)) if code else ""
        facts = (str(tally.count), tally.name or f"{tally.kind}, period {tally.period}", tally.apgcode or "")
        rows.append(f"<tr><td>{picture}</td>{''.join(f'<td>{_text(fact)}</td>' for fact in facts)}</tr>")
    if len(codes) > MOST_ROWS:
        rows.append(f'<tr><td colspan="4">and {len(codes) - MOST_ROWS} rarer kinds</td></tr>')
    return f"<table><caption>{_text(str(census).splitlines()[0])}</caption>{''.join(rows)}</table>"


def _image(png: bytes) -> str:
    return f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="">'


def _text(text: str) -> str:
    """A notebook would typeset what stands between two dollar signs, unless it is in a <code>."""
    return f"<code>{escape(text)}</code>"
