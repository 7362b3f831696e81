"""The thread's one message a hand-off, the DMs that go with it, and the last message of a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.screens.mail import sender
from bot.screens.text import TEXT_LIMIT, lines, pages, size

from bot.chat import delivery
from bot.games.actions.clock import deadlines
from bot.games.actions.loaded import Loaded, load
from bot.games.screens import dms, last_message, prompts, story, threads
from bot.games.screens.buttons import TURN
from bot.games.store import games, owed
from bot.games.store.owed import Owed, Prompt
from bot.runtime.outbox import Envelope
from bot.screens import markup
from bot.screens.screen import Screen

if TYPE_CHECKING:
    from bot.chat.client import Speedboss


async def _waiting(client: "Speedboss", loaded: Loaded) -> list[Owed]:
    # The rows are read a moment after the snapshot, and may be ahead of it.
    asked = {decision.id for decision in loaded.state.owed()}
    return [one for one in await owed.in_game(client.host.db.read, loaded.row.id) if one.decision_id in asked]


@sender("hand-off")
async def _hand_off(client: "Speedboss", letter: Envelope) -> None:
    await deadlines.restart_if_late(client.host, letter.address, letter.posted_at)
    loaded = await load(client.host, client.host.db.read, letter.address)
    row = loaded.row
    if row.ended:
        return
    waiting = await _waiting(client, loaded)
    if row.status == "playing" and not waiting:
        return  # An autopilot is thinking, and a hand-off follows its move.
    if (row.told, row.prompted) != (row.events, loaded.state.asked):
        prompt = await _tell(client, letter, loaded, lambda prompt: prompts.asking(loaded, waiting, prompt))
        secret = {decision.id for decision in loaded.state.decisions if decision.secret}
        async with client.host.db.write() as tx:
            await games.set_told(tx, row.id, row.events, loaded.state.asked)
            if waiting:
                prompt.decision_id = waiting[0].decision_id
                await owed.add_prompt(tx, prompt)
            for one in waiting:
                if one.decision_id in secret and one.decision_id > row.prompted:
                    await dms.post(
                        tx, row.guild_id, one.user_id, "dm-panel", game=row.id, decision=one.decision_id
                    )
    await _tidy(client, loaded, waiting, refresh=False)


async def _tell(
    client: "Speedboss", letter: Envelope, loaded: Loaded, compose: Callable[[Prompt], Screen]
) -> Prompt:
    """Post what the thread has not heard. A story too long for one message starts in those before it."""
    row = loaded.row
    said = await loaded.story(client.host.db.read, row.told)
    events = [event for event, _ in said]
    prompt = Prompt(0, 0, row.id, 0, personal=False, story="…", first_event=row.told, end_event=row.events)
    room = TEXT_LIMIT - size(compose(prompt).text) - 20
    told = story.told(said)
    prompt.story = lines(*pages(reversed(told), room)[0].splitlines()[::-1])
    # The same letter, drawn from a later state, is another message.
    nonce = f"{letter.id}.{row.events}.{loaded.state.asked}"
    earlier = told[: len(told) - len(prompt.story.splitlines())]
    for number, page in enumerate(filter(None, pages(earlier))):
        await threads.say(client, loaded, Screen(page), f"{nonce}.{number}")
    message = compose(prompt)
    message.files = [await story.board(loaded, events)] if loaded.game.is_battle else []
    sent = await threads.say(client, loaded, message, nonce)
    prompt.message_id, prompt.channel_id = sent.id, sent.channel.id
    return prompt


@sender("ending")
async def _ending(client: "Speedboss", letter: Envelope) -> None:
    db = client.host.db
    loaded = await load(client.host, db.read, letter.address)
    if loaded.row.status == "over":
        luck = loaded.game.luck(await loaded.events(db.read))
        await _tell(client, letter, loaded, lambda prompt: last_message.won(loaded, prompt, luck))
    else:
        await threads.say(client, loaded, last_message.closed(loaded), letter.id)
    await _tidy(client, loaded, [], refresh=False)


@sender("reminder")
async def _reminder(client: "Speedboss", letter: Envelope) -> None:
    loaded = await load(client.host, client.host.db.read, letter.address)
    for one in await _waiting(client, loaded):
        if one.decision_id == letter.body["decision"]:
            text = lines(
                f"⏰ {story.heading(loaded, one.task)} · {markup.mention(one.user_id)}", story.due(one.due)
            )
            message = Screen(
                text, [[TURN.button("My turn", one.game_id, highlight=True)]], pings=[one.user_id]
            )
            sent = await threads.say(client, loaded, message, letter.id)
            async with client.host.db.write() as tx:
                await owed.add_prompt(
                    tx, Prompt(sent.id, sent.channel.id, one.game_id, one.decision_id, True)
                )


@sender("tidy")
async def _tidy_up(client: "Speedboss", letter: Envelope) -> None:
    loaded = await load(client.host, client.host.db.read, letter.address)
    await _tidy(client, loaded, await _waiting(client, loaded), refresh=True)


async def _tidy(client: "Speedboss", loaded: Loaded, waiting: list[Owed], *, refresh: bool) -> None:
    """Take spent buttons away and, with `refresh`, show who has locked in."""
    posted = await owed.prompts(client.host.db.read, loaded.row.id)
    newest = next((prompt for prompt in reversed(posted) if not prompt.personal), None)
    for prompt in posted:
        if prompt.personal:
            live = any(one.decision_id == prompt.decision_id for one in waiting)
            changes = None if live else {"view": None}
        else:
            live = (
                prompt is newest
                and bool(waiting)
                and any(decision.id == prompt.decision_id for decision in loaded.state.decisions)
            )
            if live:
                changes = prompts.asking(loaded, waiting, prompt).to_edit() if refresh else None
            else:
                still_going = prompt is newest and bool(waiting)
                changes = prompts.spent(loaded, prompt, still_going=still_going).to_edit()
        if changes:
            await delivery.edit(client, prompt.channel_id, prompt.message_id, **changes)
        if not live:
            async with client.host.db.write() as tx:
                await owed.take_prompt(tx, prompt.message_id)
