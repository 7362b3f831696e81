import json
import sqlite3
from contextlib import closing

from tests.club import answer_to, buttons, privately


def dump(club):
    with closing(sqlite3.connect(club.host.db.path)) as db:
        return "\n".join(db.iterdump())


async def a_life_on_the_server(club):
    """Ann has settings, a ranked win over Bob, a game in play, a lobby and a line in the log."""
    await club.admin.slash(club.channel, "ladder create")
    for player in (club.ann, club.bob, club.cat):
        await player.slash(club.channel, "ladder join")
    await club.admin.slash(club.channel, "ladder start")
    await club.ann.slash(club.channel, "settings", time_zone="Tokyo")
    finished = await club.game()
    await club.tap(club.bob, answer_to(await club.bob.slash(finished.thread, "game resign")), "Resign")
    playing = await club.game(club.dan, club.cat)
    await club.admin.slash(playing.thread, "gm replace", seat="A", player=club.ann)
    await club.ann.slash(club.channel, "away", until="tomorrow")
    return finished, playing, await club.lobby(club.ann, club.dan)


async def test_an_export_holds_my_data_and_no_rivals_secret(club):
    _, playing, _ = await a_life_on_the_server(club)
    await club.tap(club.cat, playing.dm(club.cat))
    secret = (await playing.loaded()).decision_of(1).answer
    text = await answer_to(await club.ann.user.slash("me export")).attachments[0].read()
    record = json.loads(text)
    assert record["settings"]["time_zone"] == "Asia/Tokyo"
    assert len(record["games"]) == 3
    assert record["campaigns"]
    assert secret.encode() not in text


async def test_deleting_leaves_no_trace_of_me_and_everyone_elses_games_whole(club):
    finished, playing, lobby = await a_life_on_the_server(club)
    before = answer_to(await club.bob.slash(club.channel, "ladder show")).content
    question = answer_to(await club.ann.slash(club.channel, "me delete"))
    assert str(club.ann.id) in dump(club)
    await club.tap(club.ann, question, "Delete my data")

    assert str(club.ann.id) not in dump(club)
    assert "Ann" not in dump(club).replace("Announce", "")
    after = answer_to(await club.bob.slash(club.channel, "ladder show")).content
    assert (before.index("Bob") < before.index("Cat")) == (after.index("Bob") < after.index("Cat"))
    assert "Former player" in privately(await club.bob.slash(finished.thread, "board", text=True))
    assert "Start" in buttons(lobby)
    assert club.ann.mention not in lobby.content
    assert await playing.step(club.cat)
