"""/roll and /odds on a server: the buttons under a roll, saved rolls, and an attack at a real table."""

import json
from random import Random

import pytest

from bot.dice import actions
from bot.dice.screens import roll_taps
from rules.notation import odds
from rules.registry import MAIN_GAME
from tests.club import Club, answer_to, buttons, menus, privately
from tests.rules.notation.test_rolling import Loaded

LONG = "4d1 # " + "long | ".join(["Waaagh 🎲"] * 12)


async def roll(club, dice, by=None, **options):
    return await (by or club.ann).slash(club.channel, "roll", dice=dice, **options)


async def offered(club, typed, by=None):
    return [one["value"] for one in await (by or club.ann).autocomplete(club.channel, "roll", "dice", typed)]


async def test_a_roll_is_public_unless_asked_and_works_in_a_dm(club):
    public = answer_to(await roll(club, "2D1+3"))
    assert not public.ephemeral
    assert "**5**" in public.content
    private = answer_to(await roll(club, "5d1", private=True))
    assert private.ephemeral
    assert "**5**" in privately(await club.tap(club.ann, private, "Again"))
    assert "**5**" in answer_to(await club.ann.user.slash("roll", dice="5d1")).content
    assert "no dice are thrown" in answer_to(await roll(club, "20")).content


async def test_anyone_can_roll_again_after_a_restart_and_is_named(club):
    rolls = [answer_to(await roll(club, dice)) for dice in ("4d1 # axe", LONG)]
    await club.restart()
    for first in rolls:
        again = answer_to(await club.tap(club.bob, first, "Again"))
        assert not again.ephemeral and again.id != first.id
        assert again.content == f"{first.content}\n-# Rolled by Bob"
        assert "average **4.00**" in privately(await club.tap(club.cat, again, "Odds"))


async def test_words_that_could_be_about_the_dice_get_a_private_offer(club):
    refused = answer_to(await roll(club, "3d1 bin the runt", save="runt"))
    assert refused.ephemeral
    assert "3d1 bin the runt\n    ^" in refused.content
    assert list(buttons(refused)) == ["Roll 3d1"] and "Nothing is saved" in refused.content
    rolled = answer_to(await club.tap(club.ann, refused, "Roll 3d1"))
    assert not rolled.ephemeral
    assert rolled.content.startswith("🎲 **3d1** · bin the runt\n(1, 1, 1) = **3**")
    assert "runt" not in await offered(club, "")
    assert not buttons(answer_to(await roll(club, "5 dice")))


async def test_saved_rolls_can_be_added_to_and_rolled_together(club):
    for name, dice in {"Long Bow": "1d20+5 # arrow", "axe": "2d1", "volley": "8d6 4+"}.items():
        await roll(club, dice, save=name)
    both = answer_to(await roll(club, "long bow +1d4 adv; AXE-1; d1")).content.splitlines()
    assert [line for line in both if line.startswith("🎲")] == [
        "🎲 **2d20kh1 + 5 + 1d4** · arrow",
        "🎲 **2d1 - 1** · axe",
        "🎲 **1d1**",
    ]
    assert "one sum" in privately(await roll(club, "volley+1"))
    assert "can't read" in privately(await roll(club, "axe; lnog bow"))
    assert "4d6kh3" in privately(await roll(club, "help"))


async def test_a_saved_roll_is_mine_on_every_server_until_i_remove_it(club):
    saved = await roll(club, "7d1", save="Big Axe")
    assert not saved.response.ephemeral
    assert "Saved as **Big Axe**" in privately(saved)
    assert "It was 7d1" in privately(await roll(club, "8d1", save="big  AXE"))
    assert await offered(club, "") == ["big AXE", "8d1", "7d1", "saved"]
    assert await offered(club, "7") == ["7", "7d1"]
    assert await offered(club, "", club.bob) == []
    assert "^" in privately(await roll(club, "big axe", club.bob))

    elsewhere = Club(club.env, "Elsewhere")
    ann = elsewhere.guild.add_member(club.ann.user)
    assert "**8d1** · big AXE" in answer_to(await roll(elsewhere, "Big axe", ann)).content
    assert "average **8.00**" in privately(await ann.slash(elsewhere.channel, "odds", dice="big axe"))

    panel = answer_to(await roll(club, "saved"))
    assert panel.ephemeral and "1 of 50" in panel.content
    to_roll, _ = menus(panel)
    assert (
        "**8**" in answer_to(await club.ann.select(panel, ["big axe"], custom_id=to_roll.custom_id)).content
    )
    assert "no saved rolls" in privately(await club.pick(club.ann, panel, "big axe"))
    await club.tap(club.ann, panel, "Forget recent rolls")
    assert await offered(club, "") == []


async def test_a_name_must_be_free_to_mean_a_roll_and_there_is_a_limit(club, monkeypatch):
    monkeypatch.setattr(actions, "MOST_SAVED", 1)
    for name, cause in (
        ("d20", "already means"),
        ("Saved", "already means"),
        ("!!", "a word"),
        ("x" * 33, "32"),
    ):
        assert cause in privately(await roll(club, "d6", save=name))
    assert "Saved as" in privately(await roll(club, "d6", save="one"))
    assert "Remove one first" in privately(await roll(club, "d6", save="two"))
    assert "Saved as" in privately(await roll(club, "d8", save="one"))


async def test_the_panel_rolls_with_buttons_and_a_form(club):
    panel = answer_to(await roll(club, "saved"))
    assert "Rolled by Ann" in answer_to(await club.tap(club.ann, panel, "2d6")).content
    typed = await club.ann.submit_modal(await club.tap(club.ann, panel), {"dice": "6d1", "save": "@everyone"})
    assert "**6**" in typed.response.content and not typed.response.ephemeral
    assert "@everyone" not in privately(typed) + privately(await roll(club, "saved"))


async def test_rolls_are_exported_and_deleted_with_their_owner(club):
    long = answer_to(await roll(club, LONG))
    await roll(club, "2d6", save="axe")
    await roll(club, "3d6", club.bob, save="axe")
    file = answer_to(await club.ann.slash(club.channel, "me export")).attachments[0]
    exported = json.loads(await file.read())
    assert (exported["saved_rolls"], exported["recent_rolls"]) == ({"axe": "2d6"}, ["2d6", LONG])
    asked = answer_to(await club.ann.slash(club.channel, "me delete"))
    await club.tap(club.ann, asked, next(label for label in buttons(asked) if "Delete" in label))
    assert await offered(club, "") == []
    assert "axe" in await offered(club, "", club.bob)
    assert "no longer have it" in privately(await club.tap(club.bob, long, "Again"))


@pytest.mark.rule("SF-SHO-7")
async def test_an_attack_is_rolled_and_its_cards_drawn_from_the_servers_deck(club, monkeypatch):
    others = "".join(f"cards.{key}.count = 0\n" for key in MAIN_GAME.stock().cards)
    pack = others + 'cards.bump = { name = "Bump", count = 40, damage = 2, house = false }'
    assert "Added" in privately(
        await club.admin.slash(club.channel, "pack add", file=("a.toml", pack.encode()))
    )
    monkeypatch.setattr(roll_taps, "SystemRandom", lambda: Loaded([4, 2, 1, 6, 3, 5, 2, 1, 6]))
    attack = answer_to(await roll(club, "5sf reroll 2 vs 2sf"))
    assert attack.content.splitlines()[2:] == [
        "Attack: 🎯 🛡️→🎯 💥→🛡️ ⚡ 🛡️ · 3 hits",
        "Defence: 💥 ⚡ · 1 save",
        "**2** hits get through",
    ]
    asked = answer_to(await club.tap(club.bob, attack, "Draw the cards"))
    assert asked.ephemeral
    drawn = answer_to(await club.tap(club.bob, asked, "Damage 3"))
    assert not drawn.ephemeral
    assert drawn.content.splitlines() == [
        "🃏 **Bob** draws for 2 hits at Damage 3",
        "6 cards, **12 damage** in all",
        "- Bump ×6: 2 damage each.",
    ]


def test_a_deck_is_drawn_to_its_end_before_a_card_comes_again():
    stock = MAIN_GAME.stock()
    size, harm = (
        sum(card.count * each(card) for card in stock.cards.values()) for each in (bool, lambda c: c.damage)
    )
    assert (
        MAIN_GAME.draw_cards(stock, 2 * size, Random(0))[0]
        == f"{2 * size} cards, **{2 * harm} damage** in all"
    )


@pytest.mark.parametrize(("shots", "rerolls", "armour"), [(4, 2, 2), (1, 3, 0), (12, 5, 8)])
def test_an_attacks_odds_are_the_games_own(shots, rerolls, armour):
    ours = {hits: chance for hits, chance in MAIN_GAME.attack_odds(shots, armour, rerolls).items() if chance}
    assert odds(f"{shots}sf reroll {rerolls} vs {armour}sf")[0].chances == ours


async def test_odds_come_with_a_chart_and_ignore_no_option(club):
    async def ask(**options):
        return answer_to(await club.ann.slash(club.channel, "odds", **options))

    attack = await ask(shots=3, armour=2)
    assert "1 or more: **50.0%**" in attack.content
    assert "0: 50.0%" in attack.attachments[0].description
    assert "2 re-rolls" in (await ask(shots=3, armour=2, rerolls=2)).content
    assert (await ask(dice="Hit: d20+5; 2d6")).content.count("average") == 2
    assert "^" in (await ask(dice="2d")).content
    for options in {"shots": 3}, {"dice": "2d6", "rerolls": 1}, {"dice": "2d6", "shots": 3, "armour": 2}:
        assert "either" in (await ask(**options)).content
