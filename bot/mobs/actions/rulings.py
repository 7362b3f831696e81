"""What an organiser does to a mob campaign. Each deed is logged, and posted for the players."""

from bot.campaigns.actions import amendments, noticeboard
from bot.campaigns.actions.loading import organising
from bot.games.actions import answers, progress, rehearsal
from bot.games.actions.loaded import Loaded
from bot.games.store import games
from bot.mobs.actions import mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign, member_called
from bot.mobs.actions.roster_changes import by_organiser, changing, post_game_of
from bot.mobs.actions.sheets import corrections as correcting
from bot.mobs.store import chronicle_rows
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, Words, sentence
from bot.servers.actions import logbook
from rules.core import wording
from rules.core.engine.decisions import Decision
from rules.core.engine.runner import StaleAnswerError
from rules.core.model import RefusedError
from rules.mobs import charter, corrections

MOST_DEPUTIES = 10
TEXT_LENGTH = 800


async def write_charter(host: Host, caller: Caller, campaign_id: int, part: str, text: str) -> None:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        campaign.row.settings[part] = "" if text.strip() == "-" else text
        await campaign.save(tx)
        await noticeboard.proclaim(tx, campaign, caller, f"rewrote “{charter.TEXTS[part]}” in `/mob charter`")


async def deputise(host: Host, caller: Caller, campaign_id: int, who: Mention) -> Words:
    """Or stand a deputy down. Deputies do not make deputies."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        await logbook.require_organiser(tx, caller)
        campaign.require_live()
        deputies = await chronicle_rows.deputies(tx, campaign_id)
        new = who.user not in deputies
        if new and len(deputies) >= MOST_DEPUTIES:
            raise RefusedError(
                f"A campaign has at most {MOST_DEPUTIES} deputies. Name one to stand them down."
            )
        await chronicle_rows.set_deputy(tx, campaign_id, who.user, deputy=new)
        deed = sentence("made {who} a deputy" if new else "stood {who} down as a deputy", who=who)
        await noticeboard.proclaim(tx, campaign, caller, deed)
    return sentence("You {deed}.", deed=deed)


async def award(
    host: Host, caller: Caller, player: int, reason: str, who: str | None, xp: int, teef: int
) -> str:
    async with changing(host, caller, player, ruling=True) as change:
        if not (xp or teef) or bool(xp) != bool(who):
            raise RefusedError("Give `teef` for the mob, or `xp` and `who` for a warrior.")
        content, deeds = change.camp.content, []
        if who:
            warrior = member_called(change.mob, who)
            if not change.mob.find_warrior(warrior.id):
                raise RefusedError("Only a warrior earns XP.")
            change.mob, deed = corrections.award_xp(change.mob, warrior.id, xp, content)
            deeds.append(deed)
        if teef:
            change.mob, deed = corrections.award_teef(change.mob, teef, content)
            deeds.append(deed)
        change.deed = f"{wording.listed(deeds)}: {wording.plain(reason).rstrip('.')}"
        await change.camp.chronicle(change.tx, f"The organiser {change.deed}.")
    return f"You {change.deed}."


async def correct(host: Host, caller: Caller, player: int, who: str | None, field: str, value: str) -> str:
    async with changing(host, caller, player, ruling=True) as change:
        change.deed = correcting.correct(change.camp, change.mob, who, field, value.strip())
    return f"You {change.deed}."


async def undo(host: Host, caller: Caller, campaign_id: int, number: int | None) -> str:
    voided, _ = await amendments.void(host, caller, campaign_id, number)
    return (
        f"Result {voided} is void, and its mobs are as they were. Its report is open again at `/mob report`, "
        "and its post-game will have the same dice."
    )


async def owed_by(
    host: Host, db: Reader, camp: MobCampaign, caller: Caller, player: int
) -> tuple[Loaded, Decision]:
    await camp.campaign.require_organiser(db, caller)
    live = await post_game_of(host, db, camp, player)
    decision = live[0].decision_of(live[1]) if live else None
    if live is None or decision is None or decision.answered:
        raise RefusedError(f"{camp.name(player)} has nothing to decide now. See `/mob desk`.")
    live[0].require_playing()
    return live[0], decision


@rehearsal.rehearsed
async def act(
    host: Host, caller: Caller, player: int, decision_id: int, answer: str | None, cause: str
) -> None:
    """Make an absent player's choice in a post-game. With no `answer`, an autopilot makes the whole go."""
    async with host.db.write() as tx:
        camp = await mob_campaign.around(tx, player, caller)
        loaded, decision = await owed_by(host, tx, camp, caller, player)
        if decision.id != decision_id:
            raise StaleAnswerError("That choice has passed. See `/mob desk`.")
        if answer is not None and loaded.find_seat(caller.id):
            raise RefusedError(
                "You are in this post-game, so have the autopilot choose, or ask another organiser."
            )
        deed = f"{'had an autopilot choose' if answer is None else 'chose'} for {camp.name(player)} ({decision.task})"
        await noticeboard.proclaim(tx, camp.campaign, caller, f"{deed} in {loaded.row.name}")
        progress.announce(loaded, by_organiser(caller, deed))
        if answer is None:
            loaded.seats[decision.seat].covered = True
            await games.save_seat(tx, loaded.seats[decision.seat])
            await progress.carry_on(host, tx, loaded, tell=True)
        else:
            await answers.apply(host, tx, loaded, decision, answer, cause=cause, in_person=False)
