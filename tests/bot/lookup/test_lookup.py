"""/rules gives the right rule, or says that it has none."""

from types import SimpleNamespace

from bot.lookup import screens
from bot.runtime.host import Caller
from tests.club import Club, answer_to, buttons, menus, privately

FRENCH = {
    "ékurie": "SF-GEN-1", "békane": "SF-GEN-4", "kaisse": "SF-GEN-4", "bidule": "SF-TRL-1",
    "bidule de reukul": "SF-TRL-5", "Ruze": "SF-CUN-4", "Vroum": "SF-VRM-4", "Tir": "SF-SHO-1", "Baston": "SF-FIG-1",
    "kollision": "SF-COL-1", "kollision frontale": "SF-COL-5", "test de pilotage": "SF-PIL-1",
    "tête-à-queue": "SF-PIL-3", "derapage": "SF-SKD-1", "Kassez leur Matos": "SF-SCN-SMASH-1",
    "Kourse vers l'Orizon": "SF-SCN-HORIZON-1", "Nids de Squigs": "SF-SCN-BRAWL-4",
    "Dunes Mouvantes": "SF-SCN-SMASH-6", "Blindage": "SF-SHO-7", "Touches": "SF-DAT-1", "Mêlée": "SF-FIG-2",
    "Conduite": "SF-DAT-1", "kanon": "SF-DAT-2", "arc de tir": "SF-ARC-1", "PORTEE": "SF-DAT-2", "Tirs": "SF-DAT-2",
    "Dégâts": "SF-DMG-2", "aptitude": "SF-DAT-3", "kastagn’": "SF-SCN-1", "kustomisation": "SF-KUS-1",
    "Ça Krame!": "SF-DMG-4", "La Grosse Baston": "SF-SCN-BRAWL-1", "La Grande Arsouille": "SF-SCN-RACE-1",
    "Foule en Délire": "SF-SCN-RACE-7", "campagne à échelons": "SF-CAMP-LADDER-1",
}  # fmt: skip
ANYWHERE = {
    "shooting": "SF-SHO-1", "ram": "SF-COL-1", "sf col 5": "SF-COL-5", "pit 21": "PIT-21", "🎯": "SF-GEN-9",
    "what does the bolt mean": "SF-GEN-9", "🛡️": "SF-GEN-9", "Dragsta": "sheets.dragsta",
    "warbiker": "sheets.warbiker", "how do I win": "SF-SCN-BRAWL-8", "draw": "SF-SCN-BRAWL-8",
    "go backwards": "SF-TRL-5", "injury": "MOB-11", "experience": "MOB-30",
    "how do I lose": "SF-SCN-BRAWL-8", "crash": "SF-COL-1", "table edge": "SF-EDG-1", "deadline": "bot.deadlines",
    "what happens if I miss a deadline": "bot.deadlines", "can I undo a move": "bot.undo", "undo": "bot.undo",
    "leave": "bot.leaving", "vacation": "bot.away", "bot.away": "bot.away", "mob rating": "MOB-03",
}  # fmt: skip
NOTHING = (
    "R-99",
    "SF-COL-40",
    "zzzqqq",
    "banana",
    "how do I teleport my pizza",
    "?",
    "99",
    "pay my taxes",
    "button",
)


async def ask(club, typed, channel=None):
    caller = Caller(club.ann.id, "Ann", club.guild.id, (channel or club.channel).id)
    return (await screens.answer(SimpleNamespace(host=club.host, caller=caller), typed)).text


async def ids(club, typed, channel=None):
    text = await ask(club, typed, channel)
    return " ".join(line.split(" · ")[1] for line in text.splitlines() if line.startswith("-# "))


async def test_outside_a_game_speed_freeks_answers_in_either_editions_words(club):
    wanted = FRENCH | ANYWHERE | dict.fromkeys(NOTHING, "")
    assert {typed: await ids(club, typed) for typed in wanted} == wanted
    assert "edge" not in (await ask(club, "boarding")).splitlines()[0]
    assert "Pit Race" in await ask(club, "pit race fuel")
    assert (await ids(club, "Grand Prix")).startswith("GP-")


async def test_the_game_at_hand_comes_first(club):
    smash, race = await club.game(mode="smash"), await club.game(club.cat, club.dan, mode="grand-prix")
    assert await ids(club, "how do I win", smash.thread) == "SF-SCN-SMASH-9 SF-SCN-SMASH-10"
    assert await ids(club, "SF-COL-5", race.thread) == "SF-COL-5"
    assert (await ids(club, "how do I win", race.thread)).startswith("GP-")
    found = answer_to(await club.ann.slash(race.thread, "rules", topic="ram"))
    assert "Grand Prix · GP-" in found.content
    related = menus(found)[0].options[-1].value
    assert related in privately(await club.pick(club.ann, found, related))


async def test_a_datasheet_and_a_card_are_this_servers(club):
    pack = b'[sheets.dragsta]\nhits = 23\n[cards.big-dent]\nname = "Big Dent"\ncount = 2\ndamage = 3'
    await club.admin.slash(club.channel, "pack add", file=("ours.toml", pack))
    sheet = answer_to(await club.ann.slash(club.channel, "rules", topic="dragsta"))
    assert "Hits 23" in sheet.content and "house" in sheet.content
    assert not buttons(sheet)
    assert "2 in the deck. It deals 3 damage" in await ask(club, "big dent")
    assert "Hits 23" not in await ask(Club(club.env, "Elsewhere"), "dragsta")
    assert "Armour" in answer_to(await club.ann.user.slash("rules", topic="dragsta")).content


async def test_suggestions_begin_with_places_to_start_and_follow_the_typing(club):
    async def first(typed):
        return (await club.ann.autocomplete(club.channel, "rules", "topic", typed))[0]

    assert (await first(""))["name"].startswith("A round")
    assert (await first("ski"))["value"].startswith("SF-SKD")
    assert (await first("dragster"))["value"] == "sheets.dragsta"
    assert "Armour" in await ask(club, (await first("drags"))["value"])
