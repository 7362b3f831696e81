"""Dice that a test scripts by what they are rolled for."""

import pickle
from collections import defaultdict
from itertools import cycle
from random import Random

import pytest

from rules.core.engine.table import Table

ANY = object()
"""Among the usual dice: a seeded random face, for a roll that is made again on a tie."""


def spelt(label):
    """The same for a roll's label and for the keyword that scripts it."""
    return "".join(filter(str.isalnum, label.lower().removesuffix(" d66")))


class Script:
    """Unscripted dice show their `usual` face, or go round their usual faces, or else show `otherwise`."""

    def __init__(self, usual=None, otherwise=1):
        self.left, self.label, self._otherwise, self._rng = defaultdict(list), "", otherwise, Random(0)
        self._usual = {
            spelt(label): cycle(faces if isinstance(faces, list | range) else [faces])
            for label, faces in (usual or {}).items()
        }

    def add(self, rolls):
        """After any that are still to come."""
        for label, values in rolls.items():
            self.left[spelt(label)] += values
        return self

    def replace(self, rolls):
        self.left.update({spelt(label): list(values) for label, values in rolls.items()})
        return self

    def draw(self, n, sides):
        if self.left[self.label]:
            face = self.left[self.label].pop(0)
        else:
            face = next(self._usual[self.label]) if self.label in self._usual else self._otherwise
        if face is ANY:
            return self._rng.randint(1, sides)
        face = face() if callable(face) else face
        assert face <= sides, f"{self.label} is rolled on a D{sides}"
        return face


def rate(table, happens, trials):
    """The share of trials in which `happens(table)` is true, each from this position and with fair dice."""
    position, count = pickle.dumps(table.state), 0
    table.script = table._dice = Script(otherwise=ANY)
    for _ in range(trials):
        table.state, table.events = pickle.loads(position), []
        count += bool(happens(table))
    return count / trials


def about(shown, trials):
    """What a true chance comes to in so many trials, give or take three standard errors."""
    return pytest.approx(shown, abs=3 * (shown * (1 - shown) / trials) ** 0.5)


class ScriptedTable(Table):
    def __init__(self, state, content, script):
        super().__init__(state, content, script)
        self.script = script

    def roll(self, label, sides, count=1, seat=None):
        self.script.label = spelt(self.scripted_as(label))
        return super().roll(label, sides, count, seat)

    def scripted_as(self, label):
        return label

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def dice(self, label):
        """All that have been rolled for this."""
        return [value for event in self.events for value in event.values(label)]
