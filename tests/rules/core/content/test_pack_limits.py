"""Whatever is uploaded as a pack gives content or a clear refusal."""

import re
import tomllib
from random import Random

import pytest

from rules.core.content.packs import reading
from rules.core.content.packs.template import template
from rules.core.model import RefusedError
from rules.registry import GAMES, read_pack, with_packs

ODD_VALUES = [
    "0", "-1", "1", "2", "200", "0.001", "1e308", "nan", "9" * 30, "true", "1979-05-27", '""', '"x"', "“a”",
    "[]", "[[]]", "[0]", "[0, 0]", "[[0, 0, 2, 2]]", "[{}]", '["x"]', "{}", "{ x = 1 }", '"""', "'", "[",
]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("".join(f"k{n}{'.a' * 990} = 1\n" for n in range(100)), "too deeply"),
        ('"a" . ' * 300 + '"a" = 1', "too deeply"),
        ('x = """\\""" #"""\n[' + "a." * 900 + "a]", "too deeply"),
        ("“a”." * 400 + "“a” = 1", "too deeply"),
        ("x = [\n" + ("1," * 900 + "\n") * 500 + "]", "30,000 keys and values"),
    ],
    ids=range(5),
)
def test_what_would_be_slow_to_parse_is_refused_unparsed(text, cause, monkeypatch):
    parse = tomllib.loads
    monkeypatch.setattr(
        tomllib, "loads", lambda text: parse(text) if len(text) < 1000 else pytest.fail("parsed")
    )
    with pytest.raises(RefusedError, match=cause):
        reading.read(text.encode())


def test_dots_in_strings_comments_and_numbers_are_no_keys():
    text = f'# {"." * 40}\na = "{"." * 40}"\nb = [{"1.5, " * 40}]'
    assert reading.read(text.encode()) == tomllib.loads(text)


def damaged(lines, rng):
    """One table of the template, with up to two values replaced, and sometimes under a new id or with bad bytes."""
    start = rng.choice([at for at, line in enumerate(lines) if line.startswith("[")] or [0])
    end = next((at for at in range(start + 1, len(lines)) if lines[at].startswith("[")), len(lines))
    table = "\n".join(line for line in lines[start:end] if not line.startswith(("#", "game =")))
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        if spots := list(re.finditer(r'(?<== ).*[^[\n]$|-?\b\d+(\.\d+)?\b|"[^"\n]*"', table, re.MULTILINE)):
            spot = rng.choice(spots)
            table = table[: spot.start()] + rng.choice(ODD_VALUES) + table[spot.end() :]
    data = bytearray((table.replace("]", "-2]", 1) if rng.random() < 0.2 else table).encode())
    if rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_damaged_pack_gives_content_or_a_clear_refusal(game, tries=30):
    rng, lines, refused = Random(game.key), template(game, game.stock()).splitlines(), 0
    for _ in range(tries):
        try:
            with_packs(game, [read_pack(f'game = "{game.key}"\n'.encode() + damaged(lines, rng))[1]])
        except RefusedError as refusal:
            assert 0 < len(str(refusal)) < 1500
            refused += 1
    assert 0 < refused < tries
