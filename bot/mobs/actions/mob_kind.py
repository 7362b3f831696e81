"""The mob campaign, as a kind of campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.campaigns.actions.campaign import Campaign, Kind, Occasion
from bot.campaigns.actions.standings.league_table import Column, LeagueTable
from bot.campaigns.store import reports
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.games.actions.clock import pace
from bot.games.store.games import GameRow
from bot.mobs.actions import battles, cancellations, mob_campaign, postgames, races
from bot.mobs.actions.reports import BattleDetails, battle_of, overrule
from bot.mobs.store import battle_rows, chronicle_rows, mob_rows
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import ChannelLink, Words, sentence
from rules.campaigns.history import Played, Player
from rules.campaigns.settings import SELF_CONFIRM
from rules.core.engine.setup import Entrant, Outcome
from rules.core.model import RefusedError
from rules.core.standings import places
from rules.mobs import charter
from rules.mobs.battles import racing
from rules.mobs.charter import Charter
from rules.mobs.summary import scores

_DEADLINES = replace(
    pace.PACE,
    label="Deadlines",
    about="How long a go in a post-game or a race may take. In a race it is 72 hours at most.",
)


class Mobs(Kind):
    key, noun = mob_campaign.KEY, "mob campaign"
    offer = "Mobs: Gorkamorka rosters, injuries and teef"
    about = (
        "Build a mob, and fight on a real table or race here. I keep the rosters and roll every post-game. "
        "The top rating wins. See `/mob charter`."
    )
    settings = (*charter.SETTINGS, _DEADLINES, SELF_CONFIRM)
    mode = racing.MODE
    most_players = 100
    starts_unprepared = has_points = False
    organisers_options = (racing.BEASTS,)
    open_book = True
    during_final = "Only the final is left. The top rating after it wins."
    force_picked_with = "this battle's ⚔️ message"
    reported_with = "/mob report"

    async def is_deputy(self, db: Reader, campaign: Campaign, caller: Caller) -> bool:
        return caller.id in await chronicle_rows.deputies(db, campaign.row.id)

    # Its course

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        """A battle that has been reported goes on to its post-game."""
        camp = await mob_campaign.of(tx, campaign)
        for battle in await battle_rows.unfinished(tx, camp.id):
            unfought = battle.state == "open" and not await battles.is_reported(tx, battle)
            if unfought and leaver in battle.players:
                await cancellations.call_off(host, tx, camp, battle)

    async def is_decided(self, db: Reader, campaign: Campaign) -> bool:
        return await battles.is_reached(db, await mob_campaign.of(db, campaign))

    def has_final(self, campaign: Campaign) -> bool:
        return Charter.read(campaign.row.settings).finale

    async def is_settling(self, db: Reader, campaign: Campaign) -> bool:
        under_way = any(
            battle.state != "open" for battle in await battle_rows.unfinished(db, campaign.row.id)
        )
        return under_way or bool(await reports.unsettled(db, campaign.row.id))

    async def pair_first(self, db: Reader, campaign: Campaign) -> list[list[Player]]:
        camp = await mob_campaign.of(db, campaign)
        mobs = camp.founded
        return [sorted((one.mob, one.captor)) for one in camp.captives if one.captor in mobs]

    # Races

    def table_settings(self, campaign: Campaign, fixture: Fixture) -> dict[str, str]:
        return races.settings(campaign)

    async def lobby_opened(
        self, tx: Transaction, campaign: Campaign, game: GameRow, fixture: Fixture
    ) -> None:
        await races.muster(tx, await mob_campaign.of(tx, campaign), game, sorted(fixture.players))

    async def entrant(self, db: Reader, campaign: Campaign, player: PlayerRow, game: GameRow) -> Entrant:
        battle = await battle_rows.of_game(db, campaign.row.id, game.id)
        return Entrant(crew=battle and races.crew(await mob_campaign.of(db, campaign), battle, player.id))

    async def game_began(
        self, tx: Transaction, campaign: Campaign, game: GameRow, players: Mapping[int, Player]
    ) -> None:
        await races.began(tx, await mob_campaign.of(tx, campaign), game, list(players.values()))

    async def game_ended(
        self, host: Host, tx: Transaction, campaign: Campaign, game: GameRow, outcome: Outcome | None
    ) -> Sequence[Words] | None:
        camp = await mob_campaign.of(tx, campaign)
        battle = await battle_rows.of_game(tx, camp.id, game.id)
        if game.game != mob_campaign.KEY:
            return await races.ended(tx, camp, battle, game, outcome)
        if battle is None:
            return []
        return await (
            postgames.write_back(tx, camp, battle, game) if outcome else postgames.abandon(tx, camp, battle)
        )

    # Results

    async def score(self, db: Reader, campaign: Campaign, result: Played, occasion: Occasion) -> None:
        if occasion.game and (raced := await battle_rows.of_game(db, campaign.row.id, occasion.game.id)):
            result.details = BattleDetails(battle=raced.id).model_dump()
            if occasion.outcome and not occasion.outcome.winners:
                result.winners = raced.record.report.winners
        if battle := await battle_of(db, result):
            overrule(await mob_campaign.of(db, campaign), battle, result)

    async def counted(
        self, host: Host, tx: Transaction, campaign: Campaign, number: int, result: Played
    ) -> None:
        if battle := await battle_of(tx, result):
            camp = await mob_campaign.of(tx, campaign)
            overrule(camp, battle, result)
            await postgames.start(host, tx, camp, battle, number)

    async def amend(self, host: Host, tx: Transaction, campaign: Campaign, stored: EntryRow) -> None:
        entry = stored.entry
        battle = await battle_of(tx, entry) if isinstance(entry, Played) else None
        if battle is None:
            return
        if not stored.voided:
            raise RefusedError("A post-game goes by its report. Use `/mob undo`, and send the report again.")
        camp = await mob_campaign.of(tx, campaign)
        await postgames.undo(host, tx, camp, battle, was_final=bool(stored.fixture_id))

    async def describe(self, db: Reader, campaign: Campaign, result: Played) -> list[Words]:
        told: list[Words] = [*BattleDetails(**result.details).told]
        battle = await battle_of(db, result)
        if battle and battle.number:
            home = ChannelLink(channel=await postgames.channel_for(db, campaign))
            line = "🎲 Its post-game is the thread **Battle {number}**, in {home}."
            told.append(sentence(line, number=battle.number, home=home))
        return told

    # Standings

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        rows, order = await mob_rows.in_campaign(db, campaign.row.id), campaign.standings.order
        mobs = {key: row.summary for key, row in rows.items() if not row.summary.draft}
        ratings = scores(order, mobs)
        return LeagueTable(places(ratings), [Column("Mob rating", ratings)])

    async def career(self, host: Host, campaign: Campaign, player: Player) -> Sequence[tuple[int, int]]:
        latest, course = dict[Player, int](), []
        for whose, _, value in await mob_rows.ratings(host.db.read, campaign.row.id):
            latest[whose] = value
            if whose == player:
                course.append((places(latest)[player], value))
        now = [(places(latest)[player], latest[player])] if course else []
        return course if course[-1:] == now else course + now


KIND = Mobs()
