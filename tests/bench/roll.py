"""Reading and rolling common dice beside the d20 package, and the slowest rolls and odds that we allow.

d20 overwrites lark, so it is installed in a temporary environment and timed in a process of its own.
"""

import inspect
import json
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from random import Random

from bot.dice.screens.odds_text import odds_reply
from bot.dice.screens.roll_text import refusal_reply, roll_reply
from rules.notation import NotationError, odds, roll
from rules.notation.reading import read_tidy

D20 = "d20==1.1.2"
COMMON = [
    *("1d20", "1d20+5", "2d6+3", "1d8+2d6+4", "(1d6+2)*3", "1d100", "8d6", "4d6kh3", "2d20kl1+7"),
    *("2d6ro1+4", "4d6rr1", "8d6mi2", "3d6e6", "2d6[fire]+1d4[cold]"),
]
HEAVY_ROLLS = [
    *("5000d6", "9999999d999999999", "1d1e1", "1000d6" + "kh999" * 18, "1000d6" + "kh999" * 4),
    *("(" * 400 + "1" + ")" * 400, "(" * 149 + "1" + ")" * 149, "20x " + "+".join(["d6"] * 98)),
    *("1d1000000rr>1", "1d1000000e>1", "1d1000000!!>1", "2500d1000000mi2ma9kh1>3", "20x 250sf", "5000sf"),
    *("20x 99d6e6>3", "20x " + "+".join(["0sf"] * 74), "1d20 " + "a " * 147, "9" * 300, "d99" + "r1" * 148),
    *(
        "; ".join(["2x 250d6"] * 10),
        "{" + "d6," * 98 + "d6}k9",
        "20x 30sf reroll 30 vs 30sf",
        "; ".join(["d6 vs abcdefgh"] * 10),
    ),
    *(
        "d6 " + " ".join(f"at {a}{b}roll" for a in "abcde" for b in "fghij"),
        "; ".join(["d6+d6+d6+d6 a, b, c, d, e, 1"] * 10),
    ),
]
HEAVY_ODDS = [
    *("1000d6", "600d6", "2000d2", "100d100", "60d100", "1d45000", "1d550*1d550", "1d550+1d550"),
    *("100d6!", "40d6!", "10d100!", "1d20e>1", "1d2000!", "100d6kh50", "60d6kh30", "20d20kh10"),
    *("30d20kh15", "2d10000kh1", "10000d6kh3", "4d6!!kh3", "1000d6>=4", "3000d6>=4", "100d6*100d6"),
    *("1000000d1", "1000000d1000000", "+".join(["d20"] * 50), "-(" * 19 + "d20000" + ")" * 19),
    *("{d100, d100, d100, d100}kh3", "10d6!kh5", "30sf reroll 30 vs 30sf", "; ".join(["30d20"] * 10)),
]


def microseconds(roll_one, forget, expressions):
    """CPU time for one roll: the best of five passes, with `forget` called before each roll."""
    passes = []
    for _ in range(5):
        start = time.process_time()
        for expression in expressions * 100:
            forget()
            roll_one(expression)
        passes.append(time.process_time() - start)
    return min(passes) * 1e6 / (100 * len(expressions))


D20_SCRIPT = f"""
import json, time, d20
{inspect.getsource(microseconds)}
roller = d20.Roller()
print(json.dumps([
    microseconds(lambda text: roller.roll(text).total, forget, {COMMON!r})
    for forget in (roller._parse_cache.clear, lambda: None)
]))
"""


def time_d20():
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", D20], check=True, stdout=sys.stderr)
        return json.loads(subprocess.check_output([python, "-I", "-c", D20_SCRIPT]))


def slowest(reply, expressions):
    """The most CPU milliseconds that one reply or refusal took, read afresh, and its expression."""
    timings = []
    for expression in expressions:
        read_tidy.cache_clear()
        start = time.process_time()
        try:
            reply(expression)
        except NotationError as error:
            refusal_reply(error)
        timings.append((round((time.process_time() - start) * 1000, 1), expression[:30]))
    return max(timings)


def run() -> dict:
    rng = Random(0)
    worst_ms, worst = slowest(lambda text: roll_reply(roll(text, rng)), HEAVY_ROLLS)
    worst_odds_ms, worst_odds = slowest(lambda text: odds_reply(odds(text)), HEAVY_ODDS)
    d20_fresh, d20_cached = time_d20()
    fresh, cached = (
        microseconds(lambda text: roll(text, rng).totals, forget, COMMON)
        for forget in (read_tidy.cache_clear, lambda: None)
    )
    return {
        "ratio": round(max(fresh / d20_fresh, cached / d20_cached), 2),
        "ratio_uncached": round(fresh / d20_fresh, 2),
        "ratio_cached": round(cached / d20_cached, 2),
        "us_uncached": round(fresh, 1),
        "us_cached": round(cached, 1),
        "d20_us_uncached": round(d20_fresh, 1),
        "d20_us_cached": round(d20_cached, 1),
        "worst_ms": worst_ms,
        "worst": worst,
        "worst_odds_ms": worst_odds_ms,
        "worst_odds": worst_odds,
    }
