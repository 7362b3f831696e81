"""The tables of docs/rules/pit-race.md, written from the content."""

from rules.pit_race.showing.descriptions import weapon_line
from tests.rules.pit_race.builder import STOCK

RESULTS = {
    "rider": "a rider is hit", "riders": "all riders are hit", "fitting": "gubbinz break", "gunner": "gunner hit",
    "driver": "driver hit", "lurch": '2D6" ahead', "misfire": "-1 to thrust tests", "cog-links": "Upper Cog Links",
    "nob-pins": "Nob Pins", "gammy-shaft": "Gammy Shaft",
}  # fmt: skip


def _table(title, about, headings, rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows)]
    return f"\n## {title}\n\n{about}\n\n" + "\n".join(lines) + "\n"


def tables():
    damage = [
        (location.title(), *(", ".join(RESULTS.get(one, one) for one in cell) or "nothing" for cell in row))
        for location, row in STOCK.damage.items()
    ]
    weapons = [(one.name, weapon_line(one), "ours" * one.house) for one in STOCK.weapons.values()]
    traits = [(one.name, one.effect, "ours" * one.house) for one in STOCK.traits.values()]
    beasts = [(one.name, one.count, one.blurb) for one in STOCK.beasts.values()]
    return "".join(
        [
            _table(
                "The damage table",
                "This is ours. Hits on riders spare the driver.",
                ["Location", *"123456"],
                damage,
            ),
            _table(
                "Weapon profiles", "A pack can replace any of them.", ["Weapon", "Profile", "Source"], weapons
            ),
            _table(
                "What a campaign's mobs bring",
                "These come from the [mob campaign](mob-campaign.md). Where one is marked as ours, the campaign book "
                "gives no effect or needs a mechanic that a race lacks, and this is the nearest.\n\n"
                "- Advances, Chest and Leg Wounds, a lost eye, Gobsmacked and scars are already in a warrior's stats.\n"
                "- Old Battle Wounds, Unreliable and Fixer Upper decide before the race who sits out, and a Head "
                "Wound gives Frenzy or Stupidity. Bitter Enmity is hatred (`PIT-H8`).\n"
                "- A special character brings his own stats, weapons and skills. The Weirdboy also has Zzap, the "
                "Cybork has Mega Cybork, and the Deffkopta has Wurly Bitz.\n"
                "- These do nothing here: We'z Orks!, a bionik beyond its cure, the Weirdboy's rules for scrap and "
                "scenarios, and the Cybork's for overwatch and hiding.",
                ["Name", "In a race", "Source"],
                traits,
            ),
            _table(
                "Beasts",
                "They are a lobby option. Their numbers are ours.",
                ["Beast", "Number", "Habit"],
                beasts,
            ),
        ]
    )
