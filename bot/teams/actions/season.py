"""A season: the same teams race a calendar, and live with what happens to them."""

from collections.abc import Mapping, Sequence

from bot.campaigns.actions import results, schedule
from bot.campaigns.actions.campaign import Campaign, Kind, Occasion
from bot.campaigns.actions.standings.league_table import LeagueTable, points
from bot.campaigns.store import entries, fixtures
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Host
from bot.runtime.sentences import Words, joined, sentence
from bot.teams import store as teams
from bot.teams.actions.kept_teams import SEASON, garage_of, racing_now, season_team
from rules.campaigns import season
from rules.campaigns.history import Played, Player
from rules.campaigns.season import RaceDetails
from rules.campaigns.settings import ROUND_DAYS, SELF_CONFIRM
from rules.core.engine.setup import Entrant, Setting
from rules.core.model import RefusedError
from rules.core.wording import ordinal
from rules.registry import TEAM_GAME

_STOCK = TEAM_GAME.stock()
_MODE = TEAM_GAME.modes(_STOCK)[0]
_TITLE = "story"
"""The part of a fixture's briefing that its announcement shows. The rest is its lobby's options."""


def _game_settings() -> Sequence[Setting]:
    garage = TEAM_GAME.garage(_STOCK)
    assert garage
    return garage.season_settings


class Season(Kind):
    key, noun = SEASON, "season"
    offer = f"Season: {TEAM_GAME.title} teams race a calendar"
    about = (
        f"Up to {_MODE.most} teams race a calendar. Prizes pay for repairs and upgrades, and damage lasts. "
        "The most points earned wins."
    )
    set_at_start = _game_settings()
    settings = (*set_at_start, ROUND_DAYS, SELF_CONFIRM)
    stage = "Race"
    mode, most_players = _MODE.key, _MODE.most
    force_picked_with = "`/team`"
    scheduled = in_order = places_everyone = True

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        await _enter_teams(tx, campaign)
        row, players = campaign.row, sorted(campaign.standings.order)
        for number, meeting in enumerate((await garage_of(tx, row.guild_id)).calendar(row.settings), 1):
            briefing = {**meeting.settings, _TITLE: meeting.title}
            await fixtures.save(
                tx, Fixture(0, row.id, "battle", list(players), row.mode, number, briefing=briefing)
            )

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        await _reseat(tx, campaign)
        await _settle_uncontested(host, tx, campaign)

    async def require_ready(self, db: Reader, campaign: Campaign, players: Sequence[Player]) -> None:
        garage = await garage_of(db, campaign.row.guild_id)
        for player in players:
            team = await season_team(db, campaign, campaign.players[player])
            if garage.is_out(team):
                raise campaign.refusal("{who} is out of {title}, and cannot race.", who=campaign.who(player))
            if fault := garage.fault(team):
                raise campaign.refusal(
                    "The team of {who} {fault}. They can change it with `/team`.",
                    who=campaign.who(player),
                    fault=fault,
                )

    def table_settings(self, campaign: Campaign, fixture: Fixture) -> dict[str, str]:
        return {key: value for key, value in fixture.briefing.items() if key != _TITLE}

    def notes(self, campaign: Campaign, mode: str) -> list[Words]:
        return ["Between races, `/team` builds, repairs and upgrades your team."]

    async def entrant(self, db: Reader, campaign: Campaign, player: PlayerRow, game: GameRow) -> Entrant:
        return Entrant(team=await season_team(db, campaign, player), for_keeps=True)

    async def game_began(
        self, tx: Transaction, campaign: Campaign, game: GameRow, players: Mapping[int, Player]
    ) -> None:
        await _enter_teams(tx, campaign)

    async def score(self, db: Reader, campaign: Campaign, result: Played, occasion: Occasion) -> None:
        garage = await garage_of(db, campaign.row.guild_id)
        if occasion.outcome:
            places, after = season.raced(garage, occasion.outcome, occasion.players, occasion.leavers)
            if occasion.leavers and places:
                result.winners = [player for player, place in places.items() if place == 1]
        else:
            entered = {one: await season_team(db, campaign, campaign.players[one]) for one in result.players}
            places, after = season.reported(garage, result, entered)
        result.points = {player: prize for player, (_, prize) in after.items()}
        result.details = RaceDetails(
            places=places,
            teams={player: team for player, (team, _) in after.items()},
            out=[player for player, (team, _) in after.items() if garage.is_out(team)],
            leavers=list(occasion.leavers),
        ).model_dump(mode="json")

    async def counted(
        self, host: Host, tx: Transaction, campaign: Campaign, number: int, result: Played
    ) -> None:
        for player, team in RaceDetails(**result.details).teams.items():
            await teams.save_in_season(tx, player, number, team)
        if len(result.players) > 1:
            await _reseat(tx, campaign)
            await _settle_uncontested(host, tx, campaign)

    async def amend(self, host: Host, tx: Transaction, campaign: Campaign, stored: EntryRow) -> None:
        race = await fixtures.get(tx, stored.fixture_id)
        if race is None:
            return
        if (await results.numbered(tx, campaign, stored.number)).voided == stored.voided:
            raise RefusedError("A race's prizes may have been spent. Void it instead, and report it again.")
        await schedule.require_its_turn(tx, campaign, race)
        if any(
            one.round > race.round and one.state == "played"
            for one in await fixtures.scheduled(tx, race.campaign_id)
        ):
            raise RefusedError("The teams have raced since. Void the later races first, the latest first.")
        if place := await racing_now(tx, campaign):
            raise campaign.refusal(
                "The teams are racing {place}. Wait for the flag, or close that game.", place=place
            )
        await entries.save(tx, stored)
        await _enter_teams(tx, campaign)
        await _reseat(tx, campaign)

    async def describe(self, db: Reader, campaign: Campaign, result: Played) -> list[Words]:
        if result.points is None:
            unfinished = result.unfinished
            finishers = [player for player in result.players if player not in unfinished]
            wrecks = f" Did not finish: {campaign.named(*unfinished)}." if unfinished else ""
            return [f"Finishing order: {campaign.named(*finishers)}.{wrecks}"]
        race = RaceDetails(**result.details)
        out = "☠️ {who} cannot pay for a new vehicle, and is out of the season."
        lines: list[Words] = [sentence(out, who=campaign.who(player)) for player in race.out]
        if result.source == "bot" and not race.leavers:
            return lines
        if result.source == "walkover":
            paid = [
                sentence("{who} +{prize}", who=campaign.who(one), prize=result.points[one])
                for one in race.places
            ]
            return [sentence("Nobody raced. Prize for the walkover: {paid}.", paid=[*paid] or "none"), *lines]
        placed = sorted(race.places.items(), key=lambda pair: pair[1])
        prizes = [
            sentence(
                "{place} {who} +{prize}", place=ordinal(n), who=campaign.who(one), prize=result.points[one]
            )
            for one, n in placed
        ]
        if unplaced := [player for player in result.players if player not in race.places]:
            prizes.append(sentence("No place: {who}", who=campaign.who(*unplaced)))
        return [joined(" · ", prizes), *lines]

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        standings, last_race = campaign.standings, {}
        if number := await entries.last_result(db, campaign.row.id):
            result = (await results.numbered(db, campaign, number)).entry
            assert isinstance(result, Played)
            last_race = RaceDetails(**result.details).places
        ranks = season.ranks({one: standings.record(one).points for one in standings.order}, last_race)
        return LeagueTable(ranks, [points(campaign.standings)], "the better place in the last race decides")


async def _enter_teams(tx: Transaction, campaign: Campaign) -> None:
    """Copy each player's own team, so that what they do to it later leaves the season's alone."""
    for player in campaign.entered:
        if (await teams.in_season(tx, player.id))[1] is None:
            await teams.save_in_season(tx, player.id, 0, await season_team(tx, campaign, player))


async def _reseat(tx: Transaction, campaign: Campaign) -> None:
    """The races to come are for the teams that are still in."""
    garage = await garage_of(tx, campaign.row.guild_id)
    racers = [
        player.id for player in campaign.entered if not garage.is_out(await season_team(tx, campaign, player))
    ]
    run = await schedule.reported(tx, campaign)
    for fixture in await fixtures.unplayed(tx, campaign.row.id):
        if fixture.id not in run and set(fixture.players) != set(racers):
            fixture.players = racers
            await schedule.mark(tx, campaign, fixture, "open")


async def _settle_uncontested(host: Host, tx: Transaction, campaign: Campaign) -> None:
    """A team left alone wins the remaining races unopposed."""
    for fixture in [] if await racing_now(tx, campaign) else await fixtures.unplayed(tx, campaign.row.id):
        if len(fixture.players) > 1:
            break
        if fixture.players:
            await results.walkover(host, tx, campaign, fixture, fixture.players)
        else:
            await schedule.mark(tx, campaign, fixture, "cancelled")


KIND = Season()
