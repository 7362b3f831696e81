"""Discord's Markdown as HTML."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt

_INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link", "autolink", "strikethrough"])
_LINE = re.compile(r"(-# |#{1,3} |> | *[-*] )?(.*)", re.DOTALL)
_LOOKS = {"-#": "small", "#": "h1", "##": "h2", "###": "h3", ">": "quote", "-": "item", "*": "item"}
_UNITS = (("year", 31_536_000), ("month", 2_592_000), ("day", 86_400), ("hour", 3600), ("minute", 60))
_DATES = {"t": "%H:%M", "T": "%H:%M:%S", "d": "%d/%m/%Y", "D": "%d %B %Y", "F": "%A, %d %B %Y %H:%M"}


@lru_cache(maxsize=1024)
def _blocks(text: str) -> str:
    """Unlike CommonMark, Discord keeps every line to itself."""
    blocks = []
    for number, part in enumerate(re.split(r"\n?```(?:\w*\n)?(.*?)```\n?", text, flags=re.DOTALL)):
        if number % 2:
            blocks.append(f"<pre>{escape(part)}</pre>")
        elif part:
            for line in filter(None, map(_LINE.fullmatch, part.split("\n"))):
                look = _LOOKS.get((line[1] or "").strip(), "")
                blocks.append(f'<div class="line {look}">{_INLINE.renderInline(line[2])}</div>')
    return "".join(blocks).replace("<a href", '<a target="_blank" rel="noreferrer" href')


def _time(moment: datetime, style: str, now: datetime) -> str:
    if style != "R":
        return moment.strftime(_DATES.get(style, "%d %B %Y %H:%M"))
    seconds = (moment - now).total_seconds()
    unit, size = next((each for each in _UNITS if abs(seconds) >= each[1]), ("second", 1))
    count = round(abs(seconds) / size)
    span = f"{count} {unit}" if count == 1 else f"{count} {unit}s"
    return f"in {span}" if seconds > 0 else f"{span} ago"


def to_html(text: str, names: Mapping[str, str], now: datetime) -> str:
    """`names` are those of the people, roles and channels that it may mention, by id."""

    def mention(found: re.Match[str]) -> str:
        name = escape(names.get(found[2], "unknown"))
        if found[1] == "#":
            return f'<button class="mention" data-go="{found[2]}">#{name}</button>'
        return f'<span class="mention">@{name}</span>'

    def time(found: re.Match[str]) -> str:
        return f"<time>{_time(datetime.fromtimestamp(int(found[1]), UTC), found[2], now)}</time>"

    html = re.sub(r"&lt;(@&amp;|@!?|#)(\d+)&gt;", mention, _blocks(text))
    html = re.sub(r"&lt;(/[\w -]+):\d+&gt;", r'<span class="mention">\1</span>', html)
    # A link to a channel or a message leads there on this page.
    html = re.sub(r'href="https://discord\.com/channels/[^/"]+/(\d+)[^"]*"', r'href="#" data-go="\1"', html)
    return re.sub(r"&lt;t:(\d{1,11})(?::(\w))?&gt;", time, html)
