"""What the box prints on its datasheets and cards."""

from rules.core.content.printed import NONE, PrintedTable
from rules.speed_freeks.content.components import Card, VehicleSheet
from rules.speed_freeks.content.guns import Gun

PRINTED_TABLES = (
    PrintedTable(
        "sheets",
        "datasheet",
        VehicleSheet,
        typed=("name", "armour", "hits", "melee", "driving"),
        picked={"guns": "guns", "abilities": "abilities"},
        can_grow=False,
    ),
    PrintedTable(
        "guns",
        "gun",
        Gun,
        ("name", "range", "shots", "damage", "arcs"),
        picked={"abilities": "gun_abilities"},
    ),
    PrintedTable(
        "cards",
        "card",
        Card,
        ("name", "count", "damage", "effect", "penalty"),
        meanings={
            "fire": "Kept. It can deal another card each round.",
            "engine": "Kept. The next Vroom roll loses the Penalty.",
            "steering": "Kept. The next piloting test adds the Penalty.",
            "jam": "Kept. The next gun fired loses the Penalty in Shots.",
            NONE: "Damage only. The Penalty is ignored.",
        },
    ),
)
