"""What the box prints on its datasheets and cards."""

from rules.core.content.printed import PrintedTable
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
    PrintedTable("cards", "card", Card, ("name", "count", "damage", "effect", "penalty")),
)
