"""The longer names that clubs' rosters give to the ork pack's warriors, vehicles, gear, skills and injuries."""

_BY_KEY = {
    "nob": "Ork Nob",
    "boy": "Ork Boy",
    "yoof": "Ork Yoof",
    "spanner": "Spanner Boy",
    "grot": "Gretchin",
    "trukk": "Wartrukk, Truck",
    "trak": "Wartrak",
    "bike": "Warbike",
    "uge-choppa": "Huge choppa",
    "frag": "Frag stikkbomb, Frag grenade",
    "krak": "Krak stikkbomb, Krak grenade",
    "studded": "Studded armour",
    "flak": "Flak armour",
    "eavy-armour": "Heavy armour",
    "eavy-shoota": "Heavy shoota",
    "harpoon": "Harpoon gun",
    "rokkit": "Rokkit launcha",
    "skorcha": "Scorcha",
    "plank": "Boarding plank",
    "plates": "Armour plates, Armour plate",
    "ram": "Reinforced ram",
    "grabber": "Big grabber",
    "wrecka-ball": "Wrecker ball",
    "dok": "Doc",
    **{f"{side}-{limb}": f"{limb} wound ({side})" for side in ("left", "right") for limb in ("arm", "leg")},
}

ALSO = {
    spelling: key
    for key, names in _BY_KEY.items()
    for name in names.split(", ")
    for spelling in (name, name.replace("rmour", "rmor"))
}
