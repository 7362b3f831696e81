"""Datasheets, guns, abilities and cards in words, as they stand outside a battle."""

from collections.abc import Iterator

from rules.core.board.sight import ARCS
from rules.core.content.fields import Entry
from rules.core.content.rulebook import Rule
from rules.core.wording import listed
from rules.speed_freeks.content.components import Card, VehicleSheet
from rules.speed_freeks.content.guns import Gun
from rules.speed_freeks.content.model import Content
from rules.speed_freeks.profile import Weapon


def entries(content: Content) -> list[Rule]:
    def entry(id: str, name: str, of: Entry, text: str, kind: str) -> Rule:
        return Rule(id=id, title=name, text=text, words=[kind], source="house" if of.house else "printed")

    found = [
        entry(f"sheets.{key}", sheet.name, sheet, "\n".join(_sheet(content, sheet)), "datasheet")
        for key, sheet in content.sheets.items()
    ]
    found += [
        entry(f"guns.{key}", gun.name, gun, f"Fires {gun_line(content, gun, key)}", "gun")
        for key, gun in content.guns.items()
    ]
    found += [
        entry(f"cards.{key}", card.name, card, _card(card), "card") for key, card in content.cards.items()
    ]
    for table, kind in (("abilities", "ability"), ("gun_abilities", "ability"), ("jobs", "card")):
        found += [
            entry(f"{table}.{key}", one.name, one, one.text, kind)
            for key, one in getattr(content, table).items()
        ]
    return found


def gun_line(content: Content, gun: Gun | Weapon, key: str) -> str:
    arcs = "all round" if set(gun.arcs) == set(ARCS) else listed(gun.arcs)
    rules = [content.gun_abilities[ability] for ability in content.guns[key].abilities]
    extras = "".join(f" *{rule.name}*: {rule.text}" for rule in rules)
    return f'{arcs}, {gun.range:g}", {gun.shots} Shots, Damage {gun.damage}.{extras}'


def house_note(content: Content, sheet: VehicleSheet) -> Iterator[str]:
    guns = [content.guns[key].name for key in sheet.guns if content.guns[key].house]
    abilities = [content.abilities[key].name for key in sheet.abilities if content.abilities[key].house]
    if sheet.house:
        yield "*These numbers are house content, not the printed game's.*"
    elif guns or abilities:
        yield f"*Not yet as printed: {listed([*guns, *abilities])}.*"


def _sheet(content: Content, sheet: VehicleSheet) -> Iterator[str]:
    yield f"Armour {sheet.armour} · Hits {sheet.hits} · Melee {sheet.melee} · Driving {sheet.driving}"
    for key in sheet.guns:
        yield f"- **{content.guns[key].name}**: {gun_line(content, content.guns[key], key)}"
    for key in sheet.abilities:
        yield f"- *{content.abilities[key].name}*: {content.abilities[key].text}"
    yield from house_note(content, sheet)


def _card(card: Card) -> str:
    dealt = f"A damage card, {card.count} in the deck. It deals {card.damage} damage."
    return f"{dealt} Keep it: {card.text}." if card.effect else dealt
