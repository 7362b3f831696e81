"""What a table can agree before a game."""

from rules.core.engine.setup import Setting, switch
from rules.core.wording import option

ORK_UPGRADES = switch("ork-upgrades", "Ork upgrades for all", "Every army may buy Ork vehicle upgrades.")
HARPY = switch(
    "harpy", "Harpy", "Tyranids may take a Harpy, which moves as a jetbike. They need Wave Attack too."
)
WAVES = switch(
    "waves", "Wave Attack", "Tyranids can be built, with foot infantry that keeps coming from the far edge."
)
OBJECTIVES = switch(
    "objectives", "Objectives", "Loot rolls in each round. The first to touch it scores 1 point."
)
FULL = "full"
SET_UP = Setting(
    "set-up",
    "Set-up",
    "Start at once, or place everything yourselves.",
    (
        option("quick", "Quick", "Units start in their usual places."),
        option(FULL, "Full", "The winner of the roll-off picks a zone, and both deploy freely."),
    ),
    "quick",
    departs={"quick": "the bot deploys both sides"},
)
TABLE_SETTINGS = (OBJECTIVES, ORK_UPGRADES, WAVES, HARPY, SET_UP)
