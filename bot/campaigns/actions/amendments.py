"""An organiser's ways to put a result right. What later rounds were built on is changed only after asking."""

from dataclasses import replace
from typing import NamedTuple

from bot.campaigns.actions import endings, history_text, noticeboard, results, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import organising
from bot.campaigns.actions.players import withdrawals
from bot.campaigns.actions.real_tables import duplicates
from bot.campaigns.actions.tournaments import undoing
from bot.campaigns.actions.tournaments.undoing import LaterRounds
from bot.campaigns.store import entries, fixtures
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from rules.campaigns import knockout, scores
from rules.campaigns.history import Played
from rules.core import wording
from rules.core.model import RefusedError


class Consent(NamedTuple):
    checksum: int
    """Of what the organiser was shown."""
    undo: bool
    """Otherwise the later rounds are left as they are."""


class LaterRoundsError(RefusedError):
    """Nothing has changed yet: the organiser must first be shown what would be undone."""

    def __init__(
        self, campaign: Campaign, stored: EntryRow, later: LaterRounds, change: Played | None
    ) -> None:
        super().__init__(f"Later rounds were built on result {stored.number}.")
        self.campaign, self.stored, self.later = campaign, stored, later
        self.change = change
        """The result as it would be corrected. None for a void."""
        self.checksum = later.checksum(change.model_dump_json() if change else "")


async def _clear_the_way(
    tx: Transaction, campaign: Campaign, stored: EntryRow, change: Played | None, consent: Consent | None
) -> int:
    """Returns how many later results were voided."""
    if campaign.row.replaying and campaign.standings.seeded:
        raise RefusedError(f"I am working out the standings of {campaign.title} again. Try in a moment.")
    later = await undoing.built_on(tx, campaign, stored, voiding=change is None)
    if not later:
        return 0
    question = LaterRoundsError(campaign, stored, later, change)
    if consent is None or consent.checksum != question.checksum or not (consent.undo or later.may_stand):
        raise question
    if not consent.undo:
        return 0
    await undoing.undo(tx, campaign, later)
    return len(later.results)


async def _amend(
    host: Host,
    tx: Transaction,
    campaign: Campaign,
    caller: Caller,
    stored: EntryRow,
    verb: str,
    undone: int = 0,
) -> Words:
    stored.proposed = None
    await campaign.kind.amend(host, tx, campaign, stored)
    await campaign.rewrite(tx, stored)
    number, summary = stored.number or 0, history_text.summary(campaign, stored.entry)
    told = (
        "{verb} result {number}: {summary}. That voids {later} too"
        if undone
        else "{verb} result {number}: {summary}"
    )
    deed = sentence(
        told, verb=verb, number=number, summary=summary, later=wording.counted(undone, "later result")
    )
    await noticeboard.proclaim(tx, campaign, caller, deed)
    await noticeboard.refresh(tx, campaign, noticeboard.RESULT, number)
    await endings.carry_on(tx, campaign)
    return sentence("You {deed}.", deed=deed)


async def void(
    host: Host, caller: Caller, campaign_id: int, number: int | None, consent: Consent | None = None
) -> tuple[int, Words]:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored = await results.numbered(tx, campaign, number)
        if stored.voided:
            raise RefusedError(f"Result {stored.number} is void already. To void another, give its number.")
        result, fixture = stored.entry, await fixtures.get(tx, stored.fixture_id)
        gone = [player for player in result.players if not campaign.players[player].entered]
        if gone and isinstance(result, Played) and knockout.is_tie(result) and result.source == "walkover":
            raise campaign.refusal("{who} left {title}, so that walkover stands.", who=campaign.who(*gone))
        undone = await _clear_the_way(tx, campaign, stored, None, consent)
        stored.voided = True
        if fixture:
            await _reopen(tx, campaign, fixture, has_leaver=bool(gone))
        return stored.number or 0, await _amend(host, tx, campaign, caller, stored, "voided", undone)


async def _reopen(tx: Transaction, campaign: Campaign, fixture: Fixture, *, has_leaver: bool) -> None:
    """A tie must have a result, so one with a leaver opens again only to be conceded."""
    playable = fixture.kind == "tie" or (fixture.kind != "challenge" and not has_leaver)
    again = playable and (not campaign.row.ended_at or await endings.reopen(tx, campaign))
    schedule.allow_time(campaign, fixture, tx.now)
    await schedule.mark(tx, campaign, fixture, "open" if again else "cancelled")
    if again and has_leaver:
        await withdrawals.look_again(tx, campaign)


async def restore(host: Host, caller: Caller, campaign_id: int, number: int) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored = await results.numbered(tx, campaign, number)
        if not stored.voided:
            raise RefusedError(f"Result {number} counts already.")
        if fixture := await fixtures.get(tx, stored.fixture_id):
            if fixture.state == "played":
                raise RefusedError("That fixture has been played again. Void the newer result first.")
            if fixture.state == "undone":
                raise RefusedError("Its round has been undone. If they meet again, report it afresh.")
            await schedule.mark(tx, campaign, fixture, "played")
        stored.voided = False
        return await _amend(host, tx, campaign, caller, stored, "restored")


async def _standing(tx: Transaction, campaign: Campaign, number: int) -> tuple[EntryRow, Played]:
    stored = await results.numbered(tx, campaign, number)
    if stored.voided or not isinstance(stored.entry, Played):
        raise RefusedError(f"Number {number} is not a result that stands, so there is nothing to correct.")
    return stored, stored.entry


async def correct(
    host: Host,
    caller: Caller,
    campaign_id: int,
    number: int,
    winners: str,
    losers: str | None,
    at: int | None,
    score: str | None = None,
) -> Words:
    """With no `losers`, the same people played."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored, old = await _standing(tx, campaign, number)
        won = [player.id for player in campaign.read_players(winners, caller, also=old.players)]
        lost = [p.id for p in campaign.read_players(losers, caller, also=old.players)] if losers else None
        players = won + (lost if lost is not None else [one for one in old.players if one not in won])
        results.check_players(players, won)
        if set(players) != set(old.players) and (lost is None or stored.fixture_id):
            hint = "Void it instead." if stored.fixture_id else "To change who played, give `loser` too."
            between = "Result {number} is between {who}. {hint}"
            raise campaign.refusal(between, number=number, who=campaign.who(*old.players), hint=hint)
        new = old.model_copy(update={"players": players, "winners": won, "at": at or old.at})
        if score or (set(players), set(won)) != (set(old.players), set(old.winners)):
            new.score = scores.read(score, players)
            scores.require_fits(new)
        new.refits = [refit for refit in old.refits if refit.player in players]
        new.unfinished = [one for one in old.unfinished if one not in won and lost is None]
        try:
            return await _correct(host, tx, campaign, caller, stored, new, None)
        except LaterRoundsError as asked:
            question, stored.proposed = asked, new.model_dump_json()
            await entries.save(tx, stored)
    raise question


async def correct_as_proposed(
    host: Host, caller: Caller, campaign_id: int, number: int, consent: Consent
) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored, _ = await _standing(tx, campaign, number)
        if not stored.proposed:
            raise RefusedError(f"No correction of result {number} is waiting. Use `/campaign correct`.")
        return await _correct(
            host, tx, campaign, caller, stored, Played.model_validate_json(stored.proposed), consent
        )


async def _correct(
    host: Host,
    tx: Transaction,
    campaign: Campaign,
    caller: Caller,
    stored: EntryRow,
    new: Played,
    consent: Consent | None,
) -> Words:
    old, undone = stored.entry, 0
    assert isinstance(old, Played)
    conceded = set(new.players) == set(old.players) and results.is_own_loss(
        campaign, caller, new.players, new.winners
    )
    if campaign.includes([*new.players, *old.players], caller) and not conceded:
        raise RefusedError("You are in that game, so ask another organiser, or void it and report it again.")
    before, after = (
        (set(one.players), set(one.winners), duplicates.placed(campaign, one)) for one in (old, new)
    )
    if before != after:
        undone = await _clear_the_way(tx, campaign, stored, new, consent)
    if knockout.is_tie(new) and campaign.row.ended_at and not new.sole_winner and old.sole_winner:
        await endings.reopen(tx, campaign)
    corrected = replace(stored, body=new.model_dump_json())
    return await _amend(host, tx, campaign, caller, corrected, "corrected", undone)
