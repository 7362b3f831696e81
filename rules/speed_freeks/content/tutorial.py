"""The tutorial's field. It is no entry of the content, so a pack cannot change it."""

from rules.core.board.scene import Stance
from rules.speed_freeks.content.scenario import Scenario, Zone

TUTORIAL = "tutorial"
PRACTICE = Scenario(
    name="Tutorial",
    blurb="Learn to play in five minutes.",
    goal="Six short lessons teach the split, a move, a volley, danger, skids and spins, and a ram. "
    "Then you play one round for real. Every bike that you wreck on the way scores 1 point.",
    most_players=2,
    victory="kills",
    rounds=3,
    boards=((0, 0, 22, 16), (22, 0, 44, 16), (0, 16, 22, 32), (22, 16, 44, 32)),
    zones=(Zone(box=(0, 0, 11, 32)), Zone(box=(33, 0, 44, 32))),
)
SHEETS = {"A1": "boosta-blasta", "A2": "boss-nob", "B1": "warbiker", "B2": "warbiker"}
STAGES: dict[int, dict[str, Stance]] = {
    1: {"A1": (7, 16, 0), "B1": (33, 21, 45), "B2": (35, 11, 315)},
    # B1 is side on, and so near that the shortest move hits it.
    2: {"A1": (15, 16, 0), "B1": (24, 16, 90), "B2": (34, 9, 315)},
    3: {"A1": (9, 13, 0), "A2": (9, 22, 0), "B1": (35, 20, 180), "B2": (35, 11, 180)},
}
"""Where the vehicles stand at the start of each round."""
DANGER, STUNTS = "danger", "stunts"
EXTRA_STAGES: dict[str, dict[str, Stance]] = {
    # Both bikes cover the ground straight ahead of A1, and neither covers its left.
    DANGER: {"A1": (10, 13, 0), "B1": (31, 9, 180), "B2": (29, 4, 170)},
    STUNTS: {"A1": (12, 12, 0), "B1": (20, 29, 90), "B2": (39, 4, 315)},
}
"""The lessons of round 2 that come before its ram."""
FIRING_SPOT: Stance = (20, 16, 0)
"""Both of the first round's bikes are in A1's sights from here."""
