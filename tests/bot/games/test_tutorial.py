from tests.bot.chat import schema
from tests.club import answer_to, buttons, text_of


async def tutorial(club):
    assert "Tutorial" in answer_to(await club.ann.slash(club.channel, "tutorial")).content
    return club.playing(club.ann)


async def test_a_newcomer_does_each_lesson_by_the_highlighted_buttons(club):
    await club.tap(club.ann, answer_to(await club.ann.slash(club.channel, "help")))
    game, read = club.playing(club.ann), []
    while not game.over:
        read.append(text_of(game.prompt_for(club.ann)))
        await game.step()
        if len(read) == 3:
            await club.restart()

    lessons = [f"Lesson {number} of 6" for number in range(1, 7)]
    firsts = [next(n for n, text in enumerate(read) if lesson in text) for lesson in lessons]
    assert firsts == sorted(firsts)
    assert len(read) <= 20
    assert all(done in game.text for done in ("A1 Rivet kannon →", "A1 rams B1"))
    await club.tap(club.ann, game.last, "Play a real game")
    assert "The Big Brawl" in club.channel.history()[-1].content
    schema.check(club.env.http_requests)


async def test_a_second_tutorial_takes_the_place_of_the_first(club):
    first, second = await tutorial(club), await tutorial(club)
    assert "A new tutorial took its place" in first.last.content
    assert "Lock in" in buttons(second.prompt_for(club.ann))


async def test_the_servers_house_rules_stay_out_of_it(club):
    lobby = await club.lobby(club.admin, options={"collisions": "struck"})
    panel = answer_to(await club.tap(club.admin, lobby, "Options"))
    await club.tap(club.admin, panel, "Make these house rules the default")
    assert (await (await tutorial(club)).loaded()).state.settings == {}
