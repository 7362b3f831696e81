"""Voiding and correcting a result, and the question that comes first if later rounds were built on it."""

from collections.abc import Awaitable
from itertools import groupby

from bot.campaigns.actions import amendments, history_text, schedule
from bot.campaigns.actions.amendments import Consent, LaterRoundsError
from bot.campaigns.screens.confirmations import KEEP
from bot.runtime.host import Caller, Host
from bot.screens.markup import shown
from bot.screens.screen import Component, Reply, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core import wording

RESTORE = Action("result-restore", int, int)  # campaign, number
VOID = Action("result-void", int, int, int, int)  # campaign, number, checksum, 1 to undo the later rounds
CORRECT = Action("result-correct", int, int, int, int)

_RESULTS_SHOWN = 8


def _question(asked: LaterRoundsError) -> Screen:
    campaign, later, number = asked.campaign, asked.later, asked.stored.number
    was = shown(history_text.summary(campaign, asked.stored.entry))
    if asked.change:
        now = shown(history_text.outcome(campaign, asked.change))
        action, question = CORRECT, f"Correct result {number} of {campaign.title}, from “{was}” to “{now}”?"
    else:
        action, question = VOID, f"Void result {number} of {campaign.title}, “{was}”?"
    stages = [
        f"{stage} ({wording.counted(len(list(listed)), 'game')})"
        for stage, listed in groupby(later.fixtures, lambda one: schedule.stage(campaign, one))
    ]
    voided = [f"**{one.number}** {shown(history_text.summary(campaign, one.entry))}" for one in later.results]
    more = len(voided) - _RESULTS_SHOWN
    text = lines(
        question,
        f"⚠️ That undoes what was built on it, to be drawn again: {wording.listed(stages) or 'the next round'}.",
        f"It voids {wording.counted(len(voided), 'later result')}, which can't be restored:"
        if voided
        else None,
        *voided[:_RESULTS_SHOWN],
        f"and {more} more" if more > 0 else None,
        "-# Or change only this result, and let the later games stand as they were drawn."
        if later.may_stand
        else None,
    )
    subject = campaign.row.id, number, asked.checksum
    row: list[Component] = [action.button("Undo them too", *subject, True, danger=True)]
    row += [action.button("Only this result", *subject, False)] * later.may_stand
    return Screen(text, [[*row, KEEP.button("Change nothing")]])


async def asking_first(work: Awaitable[Reply]) -> Reply:
    try:
        return await work
    except LaterRoundsError as asked:
        return _question(asked)


async def void(
    host: Host, caller: Caller, campaign_id: int, number: int | None, consent: Consent | None = None
) -> Screen:
    try:
        voided, text = await amendments.void(host, caller, campaign_id, number, consent)
    except LaterRoundsError as asked:
        return _question(asked)
    return Screen(shown(text), [[RESTORE.button("Restore it", campaign_id, voided)]])


@VOID.runs
async def _void(host: Host, caller: Caller, campaign_id: int, number: int, checksum: int, undo: int) -> Reply:
    return await void(host, caller, campaign_id, number, Consent(checksum, bool(undo)))


@CORRECT.runs
async def _correct(
    host: Host, caller: Caller, campaign_id: int, number: int, checksum: int, undo: int
) -> Reply:
    consent = Consent(checksum, bool(undo))
    return await asking_first(amendments.correct_as_proposed(host, caller, campaign_id, number, consent))


_restore = RESTORE.runs(amendments.restore)
