"""A player's lasting mob: picking it, recruiting, and the kustom jobs of real tables and stories."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.campaigns.actions import history_text, noticeboard, results
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load, organising
from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, in_lines
from bot.servers.actions import content
from rules.campaigns.history import Awarded, Played, Recruited, Refit
from rules.campaigns.rosters import FIRST_RECRUIT, MOST_RIDES, Roster, exploded, fitted, jobs_owed, refitted
from rules.core import wording
from rules.core.engine.decisions import Option
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Entrant, Ride, Setting, Setup, settled
from rules.core.model import Model, RefusedError
from rules.core.spelling import folded
from rules.registry import GAMES, MAIN_GAME


@dataclass(frozen=True)
class MobStock:
    """What a campaign's mobs can be made of."""

    game: AnyGame
    content: Model

    @property
    def picks(self) -> list[Setting]:
        mode = self.game.modes(self.content)[0].key
        return self.game.seat_settings(Setup(mode=mode, entrants=[Entrant()]), 0, self.content)

    @property
    def sheets(self) -> list[Option]:
        return self.game.rosters.recruits(self.content) if self.game.rosters else []

    @property
    def jobs(self) -> list[Option]:
        return self.game.rosters.jobs(self.content) if self.game.rosters else []

    def equip(self, player: PlayerRow, picks: dict[str, str]) -> None:
        player.picks = settled(self.picks, picks)
        rides = (
            self.game.rosters.first(Entrant(picks=player.picks), self.content) if self.game.rosters else []
        )
        player.first_roster = [ride.model_dump() for ride in rides]

    def listing(self, roster: Roster) -> list[Option]:
        sheets, jobs = labels(self.sheets), labels(self.jobs)
        return [
            Option(
                key=str(key),
                label=f"{place}. {sheets.get(ride.sheet, ride.sheet)}",
                detail=", ".join(jobs.get(job, job) for job in ride.jobs),
            )
            for place, (key, ride) in enumerate(roster.items(), 1)
        ]


def labels(options: Sequence[Option]) -> dict[str, str]:
    return {option.key: option.label for option in options}


def _read(typed: str, options: Sequence[Option], thing: str) -> str:
    for option in options:
        if folded(typed) in (folded(option.key), folded(option.label)):
            return option.key
    raise RefusedError(f"Pick the {thing} from these: {', '.join(wording.plain(o.label) for o in options)}.")


async def garage(db: Reader, row: CampaignRow) -> MobStock:
    game = GAMES[row.game or MAIN_GAME.key]
    return MobStock(game, await content.for_server(db, row.guild_id, game))


async def issue(db: Reader, campaign: Campaign, player: PlayerRow, picks: dict[str, str]) -> None:
    """A newcomer's first mob. On a ladder everyone has one, in case lasting mobs are switched on later."""
    stock = await garage(db, campaign.row)
    if stock.sheets and not campaign.is_outside:
        stock.equip(player, picks)


def roster(campaign: Campaign, player: PlayerRow) -> Roster:
    first = [Ride.model_validate(ride) for ride in player.first_roster]
    return refitted(first, campaign.standings.record(player.id).refits)


def table_wagons(campaign: Campaign, player_ids: Sequence[int], mode: str | None) -> dict[int, str]:
    """The wagons that a real table must have had: those of lasting mobs with nothing in reserve."""
    if not campaign.brings_rosters(mode):
        return {}
    players = [campaign.players[player] for player in player_ids]
    game = GAMES[campaign.row.game]
    wagons = {
        one.id: game.rosters.wagon(Entrant(picks=one.picks))
        for one in players
        if game.rosters and not one.rides_added
    }
    return {player: wagon for player, wagon in wagons.items() if wagon}


def may_recruit(campaign: Campaign, player: PlayerRow) -> bool:
    earned = campaign.standings.record(player.id).earns_recruit(campaign.row.settings)
    return earned and len(roster(campaign, player)) < MOST_RIDES


def require_mobs(campaign: Campaign) -> None:
    if not campaign.keeps_rosters:
        elsewhere = "" if campaign.is_outside else " Pick yours in each lobby."
        raise RefusedError(f"{campaign.title} has no lasting mobs.{elsewhere}")


@asynccontextmanager
async def _mine(
    host: Host, caller: Caller, campaign_id: int
) -> AsyncIterator[tuple[Transaction, Campaign, PlayerRow]]:
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        campaign.require_live()
        require_mobs(campaign)
        player = campaign.entrant(caller.id, caller)
        yield tx, campaign, player
        await campaigns.save_player(tx, player)


async def pick(host: Host, caller: Caller, campaign_id: int, key: str, value: str) -> None:
    async with _mine(host, caller, campaign_id) as (tx, campaign, player):
        if player.mustered:
            raise RefusedError("Your mob has been in a battle, so it stays as it is.")
        (await garage(tx, campaign.row)).equip(player, player.picks | {key: value})


def _new_ride(campaign: Campaign, player: PlayerRow, sheet: str) -> Refit:
    if len(roster(campaign, player)) >= MOST_RIDES:
        raise RefusedError(f"A roster holds {MOST_RIDES} vehicles at most.")
    player.rides_added += 1
    return Refit(player=player.id, ride=FIRST_RECRUIT + player.rides_added, sheet=sheet)


async def recruit(host: Host, caller: Caller, campaign_id: int, typed: str) -> None:
    async with _mine(host, caller, campaign_id) as (tx, campaign, player):
        if not may_recruit(campaign, player):
            raise RefusedError("Your roster can't take another vehicle now.")
        sheet = _read(typed, (await garage(tx, campaign.row)).sheets, "vehicle")
        await campaign.add(tx, Recruited(players=[player.id], refits=[_new_ride(campaign, player, sheet)]))


async def table_result(
    db: Reader, campaign: Campaign, player: PlayerRow, number: int
) -> tuple[EntryRow, Played]:
    stored = await results.numbered(db, campaign, number)
    result = stored.entry
    if (
        stored.voided
        or not isinstance(result, Played)
        or result.source != "table"
        or not campaign.brings_rosters(result.mode)
        or player.id not in result.players
    ):
        raise RefusedError("Only the players of a game on a real table record its kustom jobs.")
    return stored, result


async def record_refit(
    host: Host, caller: Caller, campaign_id: int, number: int, key: int, job: str | None
) -> None:
    """With no `job`, the vehicle exploded and loses all that it had."""
    async with _mine(host, caller, campaign_id) as (tx, campaign, player):
        stored, result = await table_result(tx, campaign, player, number)
        ride = roster(campaign, player).get(key)
        if ride is None:
            raise RefusedError("That vehicle is not in your roster. Open the panel again.")
        if job is None:
            refit = exploded(player.id, key, ride)
        elif jobs_owed(player.id, result, campaign.standings.stages) < 1:
            raise RefusedError("You have recorded your kustom job for this battle.")
        else:
            job = _read(job, (await garage(tx, campaign.row)).jobs, "kustom job")
            refit = fitted(player.id, key, ride, job)
        result.refits.append(refit)
        await campaign.rewrite(tx, stored)
        await noticeboard.refresh(tx, campaign, noticeboard.RESULT, number)


@dataclass(frozen=True)
class Prize:
    points: int
    job: str | None
    vehicle: int
    """The place in the roster that the job is for, from 1."""
    recruit: str | None


async def _require_new(db: Reader, campaign: Campaign, player: PlayerRow, reason: str, prize: Prize) -> None:
    """So that a command sent twice pays once."""
    last = await entries.last_number(db, campaign.row.id)
    for stored in await entries.numbered(db, campaign.row.id, last, last):
        given = stored.entry
        if (
            isinstance(given, Awarded)
            and not stored.voided
            and (given.players, given.reason, given.points) == ([player.id], reason, prize.points)
            and len(given.refits) == bool(prize.job) + bool(prize.recruit)
        ):
            raise RefusedError(f"That is award {last} already. For a second one, give another `reason`.")


async def award(host: Host, caller: Caller, campaign_id: int, typed: str, reason: str, prize: Prize) -> Words:
    """SF-CAMP-NARRATIVE-1."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_started()
        player, stock = campaign.read_player(typed, caller), await garage(tx, campaign.row)
        if prize.points and not campaign.kind.has_points:
            raise RefusedError(f"A {campaign.kind.noun} has no points. Leave `points` out.")
        await _require_new(tx, campaign, player, reason, prize)
        refits = []
        if prize.job or prize.recruit:
            require_mobs(campaign)
        if prize.job:
            rides, job = list(roster(campaign, player).items()), _read(prize.job, stock.jobs, "kustom job")
            if not 1 <= prize.vehicle <= len(rides):
                raise RefusedError(
                    f"Give a `vehicle` from 1 to {len(rides)}, as `/campaign mob` numbers them."
                )
            key, ride = rides[prize.vehicle - 1]
            refits.append(fitted(player.id, key, ride, job))
        if prize.recruit:
            refits.append(_new_ride(campaign, player, _read(prize.recruit, stock.sheets, "vehicle")))
        await campaigns.save_player(tx, player)
        entry = Awarded(players=[player.id], reason=reason, points=prize.points, refits=refits)
        number, told = await results.enter(tx, campaign, entry), history_text.summary(campaign, entry)
        await campaign.log(tx, caller, "gave award {number}: {told}", number=number, told=told)
        return in_lines(told, f"-# To take it back, void number {number}.")
