"""A mob campaign with its mobs, charter and content at hand."""

from dataclasses import dataclass
from functools import cached_property

from bot.campaigns.actions import finding, loading
from bot.campaigns.actions.campaign import Campaign
from bot.mobs.store import chronicle_rows, mob_rows
from bot.mobs.store.chronicle_rows import ChronicleLine
from bot.mobs.store.mob_rows import MobRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller
from bot.servers.actions import content
from rules.core import wording
from rules.core.model import Model, RefusedError
from rules.core.spelling import folded
from rules.mobs import limits
from rules.mobs.captives import Captive
from rules.mobs.charter import Charter
from rules.mobs.content.model import Content
from rules.mobs.game import MobGame
from rules.mobs.rating import rating
from rules.mobs.roster import Member, Mob
from rules.mobs.summary import MobSummary
from rules.registry import GAMES

GAME = MobGame()
KEY = GAME.key
"""Of this kind of campaign, as well as of the game that runs its post-games."""


@dataclass
class MobCampaign:
    campaign: Campaign
    content: Content
    race_content: Model
    rows: dict[int, MobRow]
    """By player. A mob's id is its player's."""

    @property
    def id(self) -> int:
        return self.campaign.row.id

    @cached_property
    def charter(self) -> Charter:
        return Charter.read(self.campaign.row.settings)

    @property
    def founded(self) -> dict[int, MobSummary]:
        """Those of players who have not left."""
        players = self.campaign.players
        there = {key: row.summary for key, row in self.rows.items() if players[key].entered}
        return {key: one for key, one in there.items() if not one.draft}

    @property
    def captives(self) -> list[Captive]:
        return [one for mob in self.founded.values() for one in mob.captives]

    def row(self, player: int) -> MobRow:
        if player not in self.rows:
            who = self.campaign.who(player)
            raise self.campaign.refusal("{who} has no mob yet. It starts with `/mob create`.", who=who)
        return self.rows[player]

    def mob(self, player: int) -> Mob:
        mob = self.row(player).mob
        try:
            limits.check(mob, self.content)
        except RefusedError as fault:
            raise RefusedError(
                f"{self.name(player)} no longer fits this server's packs. {fault} An organiser can add the pack again."
            ) from None
        return mob

    def name(self, player: int) -> str:
        row = self.rows.get(player)
        return f"**{wording.plain(row.summary.name)}**" if row else "a mob that is gone"

    def names(self, players: list[int]) -> str:
        return wording.listed([self.name(player) for player in players])

    def owns(self, caller: Caller, player: int) -> bool:
        return self.campaign.includes([player], caller) and self.campaign.players[player].entered

    async def require_part(self, db: Reader, caller: Caller, *players: int) -> None:
        campaign = self.campaign
        if not campaign.includes(players, caller) and not await campaign.is_organiser(db, caller):
            raise campaign.refusal("Only {who} or an organiser can do that.", who=campaign.who(*players))

    def has_fought(self, player: int) -> bool:
        return bool(self.campaign.standings.record(player).games)

    def me(self, caller: Caller) -> int:
        return self.campaign.entrant(caller.id, caller).id

    def player(self, caller: Caller, typed: str | None) -> int:
        """The one named, or whose mob is; with no name, the caller."""
        if typed is None:
            return self.me(caller)
        named = self.players(caller, typed)
        if len(named) != 1:
            raise RefusedError("Name one player or mob.")
        return named[0]

    def players(self, caller: Caller, typed: str) -> list[int]:
        """Players or mobs, with commas between."""
        people = {folded(player.name) for player in self.campaign.entered}
        by_name = {
            name: key for key, row in self.rows.items() if (name := folded(row.summary.name)) not in people
        }
        if folded(typed) in by_name:
            return [by_name[folded(typed)]]
        parts = typed.split(",")
        others = ",".join(part for part in parts if folded(part) not in by_name)
        return [by_name[folded(part)] for part in parts if folded(part) in by_name] + [
            player.id for player in self.campaign.read_players(others, caller)
        ]

    def require_free_name(self, mob: Mob) -> None:
        """Enmities and spreadsheets tell mobs apart by name."""
        if any(
            key != mob.id and folded(row.summary.name) == folded(mob.name) for key, row in self.rows.items()
        ):
            raise RefusedError(f"Another mob here is called {wording.plain(mob.name)}. Pick another name.")

    async def keep(self, tx: Transaction, mob: Mob, battle_id: int | None = None) -> bool:
        """Returns whether its rating has changed."""
        row = self.rows.setdefault(mob.id, MobRow(mob.id, self.id, ""))
        row.mob = mob
        held = {str(member.id) for member in mob.members if member.captor is not None}
        row.ransoms = {key: teef for key, teef in row.ransoms.items() if key in held}
        await mob_rows.save(tx, row)
        return not mob.draft and await mob_rows.note_rating(tx, mob.id, rating(mob).total, battle_id)

    async def chronicle(self, tx: Transaction, text: str, battle_id: int | None = None) -> None:
        await chronicle_rows.write(tx, ChronicleLine(0, self.id, tx.now, text, battle_id))


def member_called(mob: Mob, typed: str) -> Member:
    for member in mob.members:
        if folded(member.name) == folded(typed):
            return member
    raise RefusedError(
        f"{wording.plain(mob.name)} has nobody called “{wording.plain(typed[:40])}”. Pick from the list."
    )


async def of(db: Reader, campaign: Campaign) -> MobCampaign:
    if campaign.row.kind != KEY:
        raise RefusedError(f"{campaign.title} is not a mob campaign. See `/campaign list`.")
    held = await content.for_server(db, campaign.row.guild_id, GAME)
    assert isinstance(held, Content)
    raced = await content.for_server(db, campaign.row.guild_id, GAMES[campaign.row.game])
    return MobCampaign(campaign, held, raced, await mob_rows.in_campaign(db, campaign.row.id))


async def load(db: Reader, campaign_id: int | None, caller: Caller | None) -> MobCampaign:
    return await of(db, await loading.load(db, campaign_id, caller))


async def around(db: Reader, player: int, caller: Caller) -> MobCampaign:
    """The campaign of a player whom a button names."""
    return await load(db, await mob_rows.campaign_of(db, player), caller)


async def meant(db: Reader, caller: Caller, typed: str | None) -> MobCampaign:
    return await load(db, await finding.meant(db, caller, typed, kind=KEY), caller)
