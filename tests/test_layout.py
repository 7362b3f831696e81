"""The shape of the source tree, where import-linter cannot hold it."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = sorted(path for top in ("bot", "cogs", "rules") for path in (ROOT / top).rglob("*.py"))


@pytest.fixture(scope="module")
def modules():
    def name(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    return {name(path): ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}


@pytest.fixture(scope="module")
def imports(modules):
    """Wherever they stand: in functions and under TYPE_CHECKING too."""
    found = defaultdict(set)
    for name, tree in modules.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                found[name] |= {one if one in modules else node.module for one in inner}
    return found


def test_no_module_lies_on_an_import_cycle(modules, imports):
    assert set(modules) <= set(TopologicalSorter({name: imports[name] for name in modules}).static_order())


def test_few_of_the_bots_modules_know_discord(imports):
    knowing = [
        name
        for name, used in imports.items()
        if name.startswith("bot.") and any(one.split(".")[0] == "discord" for one in used)
    ]
    assert len(knowing) <= 15, knowing


def test_no_folder_holds_more_than_20_modules():
    sizes = Counter(path.parent for path in SOURCES)
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_a_class_name_means_one_thing(modules):
    """Each game may have its own `Content` or `Shot`: the same idea, by that game's rules."""
    homes = defaultdict(list)
    for name, tree in modules.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)

    def one_in_each_game(names):
        games = {name.split(".")[1] for name in names if name.startswith("rules.")} - {"core"}
        return len(games) == len(names)

    assert {word: names for word, names in homes.items() if names[1:] and not one_in_each_game(names)} == {}
