"""The thread's one message a hand-off, the DMs that go with it, and the last message of a game."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.games.actions import records
from bot.games.actions.clock import deadlines
from bot.games.actions.loaded import Loaded
from bot.games.letters import DirectPanel, HandOff, LastMessage, Reminder, TidyPrompts
from bot.games.screens import last_message, pictures, prompts, story, threads
from bot.games.screens.buttons import TURN
from bot.games.store import games, owed
from bot.games.store.owed import Owed, Prompt
from bot.games.timers import LocksUnshown
from bot.people import store as people
from bot.runtime import outbox, timers
from bot.runtime.host import MINUTE
from bot.screens import markup
from bot.screens.mail import Mail, sender
from bot.screens.screen import Screen
from bot.screens.text import pages
from rules.core.engine.events import Announced

LOCKS_WAIT = 3 * MINUTE
"""The longest that the thread goes without showing a lock, when the other players were there and then left."""


async def _waiting(mail: Mail, loaded: Loaded) -> list[Owed]:
    # The rows are read a moment after the snapshot, and may be ahead of it.
    asked = {decision.id for decision in loaded.state.owed()}
    return [one for one in await owed.in_game(mail.host.db.read, loaded.row.id) if one.decision_id in asked]


@sender(HandOff)
async def send_hand_off(mail: Mail, letter: HandOff) -> None:
    await deadlines.restart_if_late(mail.host, mail.envelope.address, mail.envelope.posted_at)
    loaded = await story.addressed(mail)
    row = loaded.row
    if row.ended:
        return
    waiting = await _waiting(mail, loaded)
    if row.status == "playing" and not waiting:
        return  # An autopilot is thinking, and a hand-off follows its move.
    if (row.told, row.prompted) != (row.events, loaded.state.asked):
        said = await loaded.story(mail.host.db.read, row.told)
        asked = await prompts.question(mail.host, loaded, waiting, [event for event, _ in said])
        # Word of a deadline, an undo or a referee must not be missed.
        whole = any(isinstance(event, Announced) for event, _ in said)
        compose = partial(prompts.asking, loaded, waiting, asked, whole=whole)
        prompt = await _tell(mail, loaded, story.brief(said), compose)
        secret = {decision.id for decision in loaded.state.decisions if decision.secret}
        async with mail.host.db.write() as tx:
            await games.set_told(tx, row.id, row.events, loaded.state.asked)
            await timers.call_off(tx, LocksUnshown(game=row.id))
            if waiting:
                prompt.decision_id = waiting[0].decision_id
                await owed.add_prompt(tx, prompt)
            for one in waiting:
                if one.decision_id in secret and one.decision_id > row.prompted:
                    panel = DirectPanel(game=row.id, decision=one.decision_id)
                    await outbox.post(tx, row.guild_id, outbox.dm_lane(one.user_id), panel)
    await _tidy(mail, loaded, waiting, refresh=False)


async def _tell(
    mail: Mail, loaded: Loaded, told: Sequence[str], compose: Callable[[Prompt, str], Screen]
) -> Prompt:
    """Post what the thread has not heard. A story too long for one message starts in those before it."""
    row = loaded.row
    prompt = Prompt(0, 0, row.id, 0, personal=False, first_event=row.told, end_event=row.events)
    message, earlier = story.fitted(told, partial(compose, prompt))
    # The same letter, drawn from a later state, is another message.
    nonce = f"{mail.envelope.id}.{row.events}.{loaded.state.asked}"
    for number, page in enumerate(filter(None, pages(earlier))):
        await threads.say(mail, loaded, Screen(page), f"{nonce}.{number}")
    sent = await threads.say(mail, loaded, message, nonce)
    prompt.message_id, prompt.channel_id = sent.message_id, sent.channel_id
    return prompt


@sender(LastMessage)
async def send_last_message(mail: Mail, letter: LastMessage) -> None:
    db = mail.host.db
    loaded = await story.addressed(mail)
    if loaded.row.status == "over":
        luck = await records.luck(mail.host, loaded)
        said = await loaded.story(db.read, loaded.row.told)
        files = await pictures.board(mail.host, loaded, [event for event, _ in said])
        await _tell(
            mail, loaded, story.brief(said), partial(last_message.won, loaded, luck=luck, files=files)
        )
    else:
        await threads.say(mail, loaded, last_message.closed(loaded), mail.envelope.id)
    await _tidy(mail, loaded, [], refresh=False)


@sender(Reminder)
async def send_reminder(mail: Mail, letter: Reminder) -> None:
    loaded = await story.addressed(mail)
    for one in await _waiting(mail, loaded):
        if one.decision_id == letter.decision:
            text = story.dotted(
                f"⏰ {story.heading(loaded, one.task)}", markup.mention(one.user_id), story.due(one.due)
            )
            message = Screen(
                text, [[TURN.button("My turn", one.game_id, highlight=True)]], pings=[one.user_id]
            )
            sent = await threads.say(mail, loaded, message, mail.envelope.id)
            async with mail.host.db.write() as tx:
                await owed.add_prompt(
                    tx, Prompt(sent.message_id, sent.channel_id, one.game_id, one.decision_id, True)
                )


@sender(TidyPrompts)
async def send_tidy_prompts(mail: Mail, letter: TidyPrompts) -> None:
    loaded = await story.addressed(mail)
    waiting = await _waiting(mail, loaded)
    here = bool(waiting) and all([await _is_playing_now(mail, loaded, one.user_id) for one in waiting])
    if here:
        # The rest are likely to lock in at once, which would waste an edit.
        async with mail.host.db.write() as tx:
            await timers.start(tx, loaded.row.guild_id, LocksUnshown(game=loaded.row.id), tx.now + LOCKS_WAIT)
    await _tidy(mail, loaded, waiting, refresh=not here)


async def _is_playing_now(mail: Mail, loaded: Loaded, user_id: int) -> bool:
    place = mail.chat.whereabouts(user_id)
    return bool(place) and place in (
        loaded.row.thread_id,
        (await people.get(mail.host.db.read, user_id)).dm_channel,
    )


async def _tidy(mail: Mail, loaded: Loaded, waiting: list[Owed], *, refresh: bool) -> None:
    """Take spent buttons away and, with `refresh`, show who has locked in."""
    posted = await owed.prompts(mail.host.db.read, loaded.row.id)
    newest = next((prompt for prompt in reversed(posted) if not prompt.personal), None)
    for prompt in posted:
        if prompt.personal:
            live = any(one.decision_id == prompt.decision_id for one in waiting)
            if not live:
                await mail.chat.edit(prompt.channel_id, prompt.message_id, None)
        else:
            still_going = prompt is newest and bool(waiting)
            live = still_going and any(
                decision.id == prompt.decision_id for decision in loaded.state.decisions
            )
            compose = None if live else partial(prompts.spent, loaded, prompt, still_going=still_going)
            if live and refresh and (status := prompts.roll_call(loaded, waiting)):
                compose = partial(prompts.asking, loaded, waiting, status, prompt)
            if compose:
                shown = await story.retold(mail.host.db.read, loaded, prompt, compose)
                await mail.chat.edit(prompt.channel_id, prompt.message_id, shown)
        if not live:
            async with mail.host.db.write() as tx:
                await owed.take_prompt(tx, prompt.message_id)
