"""Every rule has a test. The marks are read from the source, so it does not matter which tests are being run."""

import ast
from functools import cache
from pathlib import Path

import pytest

from rules.registry import GAMES

TESTS = Path(__file__).parent
MOST_RULES = 5


def is_mark(node):
    return (
        isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") == "rule"
        and "mark" in ast.dump(node.func)
    )


def claims_in(source):
    """The line and ids of each mark. Marks stacked on one test make one claim."""
    nodes = list(ast.walk(ast.parse(source)))
    stacks = [[one for one in getattr(node, "decorator_list", ()) if is_mark(one)] for node in nodes]
    stacked = {mark for stack in stacks for mark in stack}
    stacks += [[node] for node in nodes if is_mark(node) and node not in stacked]
    return [
        (stack[0].lineno, [getattr(id, "value", None) for mark in stack for id in mark.args])
        for stack in stacks
        if stack
    ]


@cache
def claims():
    sources = {path.relative_to(TESTS): path.read_text("utf-8") for path in TESTS.rglob("test_*.py")}
    return [
        (f"{path}:{line}", ids)
        for path, source in sources.items()
        if "mark.rule" in source
        for line, ids in claims_in(source)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_marked_on_a_test(game):
    marked = {id for _, ids in claims() for id in ids}
    assert [rule.id for rule in GAMES[game].rulebook.rules if rule.id not in marked] == []


def test_every_mark_spells_out_ids_from_the_rulebooks():
    known = {rule.id for game in GAMES.values() for rule in game.rulebook.rules}
    assert [(place, id) for place, ids in claims() for id in ids if id not in known] == []


def test_no_test_claims_more_than_a_handful_of_rules():
    assert [place for place, ids in claims() if not 1 <= len(ids) <= MOST_RULES] == []


def test_marks_are_found_on_tests_and_on_their_cases_but_not_in_comments():
    source = """
@pytest.mark.rule("A")
@pytest.mark.parametrize("n", [pytest.param(1, marks=pytest.mark.rule("C"))])
@pytest.mark.rule("B")
def test_it(n):
    book.rule("D")  # pytest.mark.rule("E")
"""
    assert claims_in(source) == [(2, ["A", "B"]), (3, ["C"])]
