import re
from pathlib import Path

import pytest

from rules.core.content.packs import merging
from rules.core.content.packs.reading import PackError
from rules.core.content.packs.template import template
from rules.core.engine.setup import Setup
from rules.registry import GAMES, MAIN_GAME, read_pack, with_packs
from tests.club import Club, answer_to, privately

PACK = (Path(__file__).parents[3] / "released" / "pack-1.toml").read_text(encoding="utf-8")


def content(text):
    game, changes = read_pack(text.encode() if isinstance(text, str) else text)
    return with_packs(game, [changes])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_template_reads_back_as_the_content_it_came_from(game):
    assert content(template(game, game.stock())) == game.stock()


def test_the_manuals_examples_are_good_packs_that_change_something():
    page = (Path(__file__).parents[4] / "docs" / "packs.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert examples
    for text in examples:
        assert content(text) != read_pack(text.encode())[0].stock()


@pytest.mark.parametrize(
    ("pack", "mode", "told", "goal"),
    [
        (
            "[scenarios.brawl]\nrounds = 1\nwagon_points = 7",
            "brawl",
            "scenarios",
            "7. It ends after round 1.",
        ),
        ('game = "rolling-road"\nrounds = 4', "rolling-road", "rounds", "After 4 rounds"),
    ],
)
def test_a_packs_changes_show_among_the_departures_and_in_the_goal(pack, mode, told, goal):
    game, setup = read_pack(pack.encode())[0], Setup(mode=mode, entrants=[], settings={"as-printed": "on"})
    assert "pack" not in " ".join(game.departures(setup, game.stock()))
    assert f"a pack's changes to the {told}" in game.departures(setup, content(pack))
    assert goal in game.mode(mode, content(pack)).goal


def test_the_template_explains_its_fields():
    assert "#   armour: Defence dice. 0 to 8." in template(MAIN_GAME, MAIN_GAME.stock())


def test_an_accent_is_the_same_however_it_is_encoded():
    assert content('sheets.dragsta.name = "Mu\u0308g"').sheets["dragsta"].name == "Müg"


def test_a_pack_holds_only_what_it_changes():
    changed, stock = content(PACK), MAIN_GAME.stock()
    assert changed.sheets["warbiker"] == stock.sheets["warbiker"].model_copy(
        update={"hits": 7, "house": False}
    )
    assert merging.changes(stock, changed) == [
        "sheets.warbiker",
        "sheets.war-barrow",
        "guns.squig-cannon",
        "scenarios.duel",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```\n".replace("Squig cannon", "Squig\xa0cannon\u200b"),
        lambda text: text.replace('= "', "= “").replace('"', "”").encode("cp1252"),
        lambda text: text.replace('= "', "= “").replace('"', "”").replace(" = ", "\xa0=\xa0"),
        lambda text: text.replace('["front", "left"]', "[‘Front’, ‘LEFT’]").replace("false", "False"),
        lambda text: text.replace("hits", "Hits").replace("[sheets.war-barrow]", '[Sheets."War Barrow"]'),
        lambda text: text.replace("most_players", "Most-Players").replace("hits = 7", 'hits = "7"\n\n\n'),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(saved):
    assert content(saved(PACK)) == content(PACK)


@pytest.mark.parametrize(
    "blurb",
    [
        "Stay within 6” of da “big” pile, and nowhere to hide.",
        "Pick [‘one’, ‘two’] − or\xa0go = TRUE",
        "Front",
    ],
)
@pytest.mark.parametrize("elsewhere", ["house = false", "house\xa0= False"])
def test_what_a_string_holds_is_never_altered(blurb, elsewhere):
    text = f'[scenarios.brawl]\nblurb = "{blurb}"\n[sheets.warbiker]\n{elsewhere}'
    assert read_pack(text.encode())[1]["scenarios"]["brawl"]["blurb"] == blurb


def test_curly_quotes_inside_curly_quotes_stay():
    blurb = "Stay within 6” of da “big”, red pile."
    for line in (f'blurb = "{blurb}"', f"blurb = “{blurb}”  # “mine”"):
        assert content(f"[scenarios.brawl]\n{line}").scenarios["brawl"].blurb == blurb


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[sheets.warbiker]\narmour = 99",
            r"sheets.warbiker.armour: .* less than or equal to 8 \(it is 99\)",
        ),
        ("[sheets.warbiker]\narmor = 1", "sheets.warbiker.armor: .* Did you mean armour?"),
        ('[sheets.warbiker]\nguns = ["zap"]', "sheets.warbiker.guns: zap is not among guns"),
        ('[sheets.warbiker]\nname = "@everyone"', "sheets.warbiker.name: use letters"),
        ('[guns.zap]\nname = "Zap"', "guns.zap.arcs: it is missing"),
        ("[guns.dakkaguns]\nrange = 2,5", "line 2.* range = 2,5"),
        ("[guns.dakkaguns]\nrange = nan", "guns.dakkaguns.range"),
        ("[sheets.warbiker]\nhits = 3\nHits = 4", "twice"),
        ('game = "chess"', "game: it should be one of"),
        ("[sheets.warbikr]\nhits = 7", r"^sheets.warbikr: .* Did you mean warbiker\?$"),
        ("[limits]\nrounds_a_lap = 5", 'Begin it with game = "pit-race"'),
        (PACK.replace("scenarios.duel", "scenarios.grand-prix"), "taken by Grand Prix"),
        ('[scenarios.brawl]\nname = "The Pit Race"', "brawl: The Pit Race is taken"),
        ("# nothing", "empty"),
        ("x = " + "[" * 900 + "]" * 900, "too deeply"),
        (".".join("x" * 900) + " = 1", "too deeply"),
        ("#" * 1_000_001, "at most 1 MB"),
        ("\n" * 10_001, "10,000 lines"),
        (
            "".join(f"[cards.c{n}]\nname = 'C'\ncount = 1\ndamage = 1\n" for n in range(30)),
            "cards: .* at most 24",
        ),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_an_error_names_the_entry_the_field_and_the_cause(text, message):
    with pytest.raises(PackError, match=message):
        content(text)


async def add(club, text=PACK, name="My Pack (1).toml.txt", by=None):
    return privately(await (by or club.admin).slash(club.channel, "pack add", file=(name, text.encode())))


@pytest.mark.rule("SF-SCN-1")
async def test_a_home_made_scenario_is_played_and_outlasts_its_pack(club):
    assert "`scenarios.duel`" in await add(club)
    assert "my-pack" in privately(await club.ann.slash(club.channel, "pack list"))
    today = await answer_to(await club.ann.slash(club.channel, "pack template")).attachments[0].read()
    assert content(today) == content(PACK)
    game = await club.game(club.ann, mode="duel", computers=1)

    assert "Removed" in privately(await club.admin.slash(club.channel, "pack remove", name="MY PACK"))
    await club.restart()
    assert "don't know that mode" in privately(await club.ann.slash(club.channel, "game new", mode="duel"))
    await game.finish()
    assert (await game.loaded()).state.round <= 3


async def test_packs_are_an_organisers_and_one_servers(club):
    assert "Only an organiser" in await add(club, by=club.ann)
    await add(club)
    assert "Only an organiser" in privately(await club.ann.slash(club.channel, "pack remove", name="my-pack"))
    elsewhere = Club(club.env, "Elsewhere")
    assert "no packs" in privately(await elsewhere.admin.slash(elsewhere.channel, "pack list"))
    assert "no pack of that name" in privately(
        await elsewhere.admin.slash(elsewhere.channel, "pack remove", name="my-pack")
    )
    assert "don't know that mode" in privately(
        await elsewhere.ann.slash(elsewhere.channel, "game new", mode="duel")
    )


async def test_a_bad_replacement_loses_nothing_and_its_text_stays_text(club):
    await add(club)
    refusal = await add(club, '[sheets.warbiker]\nname = "[@everyone](x) `"')
    assert "@everyone" not in refusal
    assert "\\[" in refusal
    assert "Duel" in (await club.lobby(club.ann, mode="duel")).content


async def test_a_pack_that_another_builds_on_stays(club):
    await add(club)
    await add(club, "[sheets.war-barrow]\nhits = 10", "later.toml")
    assert "remove that first" in privately(
        await club.admin.slash(club.channel, "pack remove", name="my-pack")
    )
