"""The pieces of HTML by which a result shows itself in a notebook."""

import base64
import html
from collections.abc import Iterable


def table(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Return a table."""
    lines = [_row("th", heading), *(_row("td", row) for row in rows)]
    return f"<table><thead>{lines[0]}</thead><tbody>{''.join(lines[1:])}</tbody></table>"


def _row(tag: str, values: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{html.escape(in_words(each))}</{tag}>' for each in values)}</tr>"


def in_words(value: object) -> str:
    """Return a value as a table shows it."""
    if isinstance(value, bool | None):
        return {None: "-", True: "yes", False: "no"}[value]
    return f"{value:,}" if isinstance(value, int | float) else str(value)


def image(data: bytes, format: str, about: str) -> str:
    """Return an image that holds its own data."""
    source = f"data:image/{format};base64,{base64.b64encode(data).decode()}"
    return f'<img alt="{about}" src="{source}">'
