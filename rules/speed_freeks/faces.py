"""The symbol die (SF-GEN-9). A roll of 1 is the star, 2-3 a shield, 4-5 a target and 6 the bolt."""

from collections.abc import Iterable

STAR, SHIELD, TARGET, BOLT = 1, 2, 4, 6
FACES = range(1, 7)
HITS = (TARGET, TARGET + 1, BOLT)
SAVES = (SHIELD, SHIELD + 1, BOLT)
_SYMBOLS = {1: "💥", 2: "🛡️", 3: "🛡️", 4: "🎯", 5: "🎯", 6: "⚡"}


def points(faces: Iterable[int]) -> int:
    return sum(0 if face == STAR else 2 if face == BOLT else 1 for face in faces)


def hits(faces: Iterable[int]) -> int:
    return sum(face in HITS for face in faces)


def saves(faces: Iterable[int]) -> int:
    return sum(face in SAVES for face in faces)


def symbols(faces: Iterable[int]) -> str:
    return "".join(_SYMBOLS[face] for face in faces)
