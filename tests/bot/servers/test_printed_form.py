"""Typing in what the box prints."""

import pytest

from bot.servers.actions import content
from rules.core.content.packs.merging import merged
from rules.core.engine.setup import Setup
from rules.core.model import RefusedError
from rules.registry import MAIN_GAME
from tests.club import Club, answer_to, buttons, menus, privately

SHEET = {"name": "Dragsta", "armour": "2", "hits": " １３ ", "melee": "3", "driving": "7"}
GUN = {"name": "Zzap Gun", "range": "18,5”", "shots": "2", "damage": "3", "arcs": ["front", "left"]}
_, GUNS, _ = MAIN_GAME.printed_tables


async def held(club):
    return await content.for_server(club.host.db.read, club.guild.id, MAIN_GAME)


async def listing(club):
    packs = answer_to(await club.admin.slash(club.channel, "pack list"))
    return answer_to(await club.tap(club.admin, packs, "Enter printed values"))


async def fill(club, screen, label, values):
    return answer_to(await club.admin.submit_modal(await club.tap(club.admin, screen, label), values))


async def test_a_datasheet_and_its_new_gun_become_a_pack_and_lose_the_house_label(club):
    panel = await fill(club, await listing(club), "New gun", GUN)
    assert "**Zzap Gun** · as printed" in panel.content
    back = answer_to(await club.tap(club.admin, panel, "Back to the list"))
    panel = answer_to(await club.admin.select(back, ["dragsta"], custom_id=menus(back)[0].custom_id))
    assert "house" in panel.content
    panel = await fill(club, panel, "Enter the printed values", SHEET)
    assert "Not yet as printed" in panel.content
    guns, abilities = menus(panel)
    await club.admin.select(panel, ["zzap-gun-1"], custom_id=guns.custom_id)
    await club.admin.select(panel, [], custom_id=abilities.custom_id)

    assert "**printed**" in privately(await club.ann.slash(club.channel, "pack list"))
    assert privately(await club.ann.slash(club.channel, "rules", topic="dragsta")).splitlines() == [
        "**Dragsta**",
        "Armour 2 · Hits 13 · Melee 3 · Driving 7",
        '- **Zzap Gun**: front and left, 18.5", 2 Shots, Damage 3.',
        "-# Speed Freeks · sheets.dragsta · printed",
    ]
    assert (await (await club.game()).loaded()).content.sheets["dragsta"].hits == 13
    assert await held(Club(club.env, "Elsewhere")) == MAIN_GAME.stock()
    await club.admin.slash(club.channel, "pack remove", name="printed")
    assert await held(club) == MAIN_GAME.stock()


async def test_a_refused_form_saves_nothing_and_comes_back_as_it_was_typed(club):
    card = {"name": "Bent Axle", "count": "three", "damage": "1", "effect": ["steering"], "penalty": "2"}
    refused = await fill(club, await listing(club), "New card", card)
    assert "Count is “three”. Give a whole number from 0 to 60." in refused.content
    assert await held(club) == MAIN_GAME.stock()
    again = await club.tap(club.admin, refused, "Try again")
    assert "Bent Axle" in str(again.modal)
    for _ in range(2):
        await fill(club, await listing(club), "New card", card | {"count": "3"})
    (made,) = [one for one in (await held(club)).cards.values() if one.name == "Bent Axle"]
    assert (made.count, made.damage, made.text, made.house) == (3, 1, "next piloting test +2", False)


async def test_a_filled_form_still_shows_its_hints_and_keeps_names_apart(club):
    looked_up = answer_to(await club.admin.slash(club.channel, "rules", topic="dragsta"))
    panel = answer_to(await club.tap(club.admin, looked_up, "Enter the printed values"))
    form = await club.tap(club.admin, panel, "Enter the printed values")
    assert form.modal["components"][1]["description"] == "0 to 8. Defence dice."
    refused = answer_to(await club.admin.submit_modal(form, SHEET | {"name": "warbiker"}))
    assert "Another datasheet is called" in refused.content
    assert await held(club) == MAIN_GAME.stock()


async def test_only_an_organiser_enters_values_and_a_later_pack_is_not_lost_to_silently(club):
    packs = answer_to(await club.ann.slash(club.channel, "pack list"))
    assert "Only an organiser" in privately(await club.tap(club.ann, packs, "Enter printed values"))
    await fill(club, await listing(club), "New gun", GUN)
    await club.admin.slash(club.channel, "pack add", file=("later.toml", b"sheets.dragsta.hits = 9"))
    looked_up = answer_to(await club.admin.slash(club.channel, "rules", topic="dragsta"))
    panel = answer_to(await club.tap(club.admin, looked_up, "Enter the printed values"))
    refused = await fill(club, panel, "Enter the printed values", SHEET)
    assert "later pack" in refused.content and "Try again" in buttons(refused)
    assert (await held(club)).sheets["dragsta"].house


@pytest.mark.parametrize("table", MAIN_GAME.printed_tables, ids=lambda table: table.key)
def test_a_form_sent_back_untouched_changes_only_the_label(table):
    for entry in table.entries(MAIN_GAME.stock()).values():
        values = table.read({blank.key: blank.value for blank in table.blanks(entry)})
        assert values.pop("house") is False
        for name, value in values.items():
            was = getattr(entry, name)
            assert set(value) == set(was) if name == "arcs" else value == was


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("shots", "D6"),
        ("shots", "2.5"),
        ("shots", "-1"),
        ("range", "1,200"),
        ("range", "30 cm"),
        ("name", "@here"),
    ],
)
def test_what_is_not_a_plain_value_is_refused_by_name(field, typed):
    with pytest.raises(RefusedError, match=f"(?i){field}"):
        GUNS.read(GUN | {"arcs": "front", field: typed})


def test_a_lobby_stops_naming_what_has_been_entered_as_printed():
    def departures(cards):
        return MAIN_GAME.departures(Setup(mode="brawl", entrants=[]), merged(MAIN_GAME, [{"cards": cards}]))

    printed = {key: {"count": 5, "house": False} for key in MAIN_GAME.stock().cards}
    assert departures(printed)[-1] == "our own datasheets and trails"
    assert departures(printed | {"dent": {"count": 5}})[-2:] == [
        "our own datasheets, cards and trails",
        "a pack's changes to the cards",
    ]
