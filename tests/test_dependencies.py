"""pyproject.toml and constraints.txt, against each other and against what is imported."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
GROUPS = {"run": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
NOT_INSTALLED = {"bot", "cogs", "rules", "tests", "_typeshed", *sys.stdlib_module_names}
SOURCES = {path for top in ("bot", "cogs", "rules") for path in (ROOT / top).rglob("*.py")}
DEMO = set((ROOT / "bot/cli/demo").rglob("*.py"))


def declared(*groups):
    return {canonicalize_name(Requirement(line).name) for group in groups for line in GROUPS[group]}


@pytest.fixture(scope="module")
def imported():
    distributions = packages_distributions()

    def by(paths):
        text = "\n".join(path.read_text("utf-8") for path in paths)
        found = re.findall(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", text, re.M)
        modules = {plain or dotted for plain, dotted in found} - NOT_INSTALLED
        return {canonicalize_name(distributions.get(module, [module])[0]) for module in modules}

    return by


def test_the_bot_declares_what_it_imports_and_no_more(imported):
    # zoneinfo reads tzdata where the system has no time zones.
    assert imported(SOURCES - DEMO) | {"tzdata"} == declared("run")


def test_the_demo_and_the_tests_declare_what_they_import(imported):
    assert imported(DEMO) <= declared("run", "demo")
    assert imported((ROOT / "tests").rglob("*.py")) <= declared("run", "demo", "test")


def test_the_constraints_pin_every_dependency_within_its_bounds():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    pins = dict(line.split("==") for line in lines)
    wanted = [Requirement(line) for group in GROUPS.values() for line in group]
    for one in (one for one in wanted if one.name != PROJECT["name"]):
        assert pins[canonicalize_name(one.name)] in one.specifier, one
