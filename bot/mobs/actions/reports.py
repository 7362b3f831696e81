"""Filling in a battle's report, a mob at a time, and sending it to be confirmed."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property

from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.store.posts import Post
from bot.mobs.actions import battles, report_text
from bot.mobs.actions.mob_campaign import Camp, member_called
from bot.mobs.store import battle_rows
from bot.mobs.store.battle_rows import Battle
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from rules.campaigns.history import Played
from rules.core.model import RefusedError
from rules.mobs.battles import report as rules
from rules.mobs.battles.report import (
    Cause,
    Report,
    ReportedCasualty,
    ReportedHit,
    ReportedSide,
    ReportedWreck,
)
from rules.mobs.roster import Member, Mob, Vehicle

FINE, DOWN, OUT, ABSENT = "fine", "down", "out", "absent"
RESULTS = {
    "win": "Won",
    "draw": "Drew",
    "lose": "Lost",
    "lose-bottled": "Bottled out and lost",
    "win-bottled": "Bottled out but won",
    "draw-bottled": "Bottled out and drew",
}
MOST_COUNTED = 24
"""Of scrap, beasts, or one warrior's hits: with 0, what a menu holds."""
_MOST_HITS = 200


def fallen_of(side: ReportedSide) -> dict[int, ReportedCasualty | ReportedWreck]:
    return {**{one.warrior: one for one in side.casualties}, **{one.vehicle: one for one in side.wrecks}}


@dataclass
class Sheet:
    """One mob's part of a report."""

    camp: Camp
    battle: Battle
    place: int

    @cached_property
    def mobs(self) -> list[Mob]:
        return battles.fielded(self.camp, self.battle)

    @property
    def mob(self) -> Mob:
        return self.mobs[self.place]

    @property
    def report(self) -> Report:
        return self.battle.papers.report

    @property
    def side(self) -> ReportedSide:
        return self.report.sides[self.place]

    @property
    def mustered(self) -> list[Member]:
        """Those who could have been there. In a rescue game, that includes its captives."""
        out, captors = (
            self.battle.papers.musters[self.place].out,
            self.battle.players if self.report.rescue else [],
        )
        return [member for member in self.mob.members if member.id not in out or member.captor in captors]

    @property
    def present(self) -> list[Member]:
        side = self.side
        return [
            m for m in self.mustered if m.id not in side.absent and (m.captor is None or m.id in side.rescued)
        ]

    def among(self, members: list[Member], member_id: int) -> Member:
        for member in members:
            if member.id == member_id:
                return member
        raise RefusedError("They are not in this battle. Open the report again with `/mob report`.")

    def fallen(self, member_id: int) -> ReportedCasualty | ReportedWreck | None:
        return fallen_of(self.side).get(member_id)

    def state(self, member_id: int) -> str:
        if fallen := self.fallen(member_id):
            return OUT if fallen.state in ("out", "wrecked") else DOWN
        return ABSENT if member_id in self.side.absent else FINE

    def set_state(self, member: Member, state: str) -> None:
        side, was = self.side, self.fallen(member.id)
        by = was.by if was else Cause()
        side.casualties = [one for one in side.casualties if one is not was]
        side.wrecks = [one for one in side.wrecks if one is not was]
        side.absent = [one for one in side.absent if one != member.id] + [member.id] * (state == ABSENT)
        if state == ABSENT:
            self._unscore(member.id)
        elif state != FINE and isinstance(member, Vehicle):
            side.wrecks.append(
                ReportedWreck(vehicle=member.id, state="wrecked" if state == OUT else "immobilised", by=by)
            )
        elif state != FINE:
            side.casualties.append(
                ReportedCasualty(warrior=member.id, state="out" if state == OUT else "down", by=by)
            )

    def _unscore(self, member_id: int) -> None:
        self.side.hits = [hit for hit in self.side.hits if hit.warrior != member_id]
        self.side.xp.pop(member_id, None)
        held = {item.id for item in self.mob.member(member_id).gear}
        self.side.eaten = [item_id for item_id in self.side.eaten if item_id not in held]

    def set_rescued(self, member: Member, *, rescued: bool) -> None:
        self.side.rescued = [one for one in self.side.rescued if one != member.id] + [member.id] * rescued
        if not rescued:
            self.set_state(member, FINE)
            self._unscore(member.id)

    def set_all(self, state: str, picked: Collection[int], offered: list[Member]) -> None:
        """Of those offered, these and no others are in this state."""
        for member in offered:
            if (member.id in picked) != (self.state(member.id) == state):
                self.set_state(member, state if member.id in picked else FINE)

    def set_result(self, key: str) -> None:
        """Its rivals' results follow, where only one makes sense. So do the captives of a rescue game."""
        if key not in RESULTS:
            raise RefusedError("Pick a result from the list.")
        result, _, bottled = key.partition("-")
        self.side.result = "win" if result == "win" else "lose" if result == "lose" else "draw"
        self.side.bottled = bool(bottled)
        rivals = [side for side in self.report.sides if side is not self.side]
        for rival in rivals:
            if len(rivals) == 1 and not self.report.beasts:
                rival.result = "lose" if result == "win" else "win" if result == "lose" else "draw"
            elif result == "win" and rival.result == "draw":
                rival.result = "lose"
        for sheet in self.sheets():
            for member in sheet.mustered:
                if member.captor is not None:
                    sheet.set_rescued(member, rescued=sheet.side.result == "win")

    def add_scrap(self) -> None:
        self.side.scrap = min(self.side.scrap + 1, MOST_COUNTED)

    def enemies(self) -> list[tuple[int, Member]]:
        """Each with his mob."""
        return [
            (sheet.side.mob, one)
            for sheet in self.sheets()
            if sheet.place != self.place
            for one in sheet.present
        ]

    def sheets(self) -> list["Sheet"]:
        return [Sheet(self.camp, self.battle, place) for place in range(len(self.battle.players))]

    def add_hit(self, warrior_id: int, mob: int | None = None, target: int | None = None) -> None:
        if isinstance(self.among(self.present, warrior_id), Vehicle):
            raise RefusedError("Pick the warrior who scored it.")
        if mob and (mob, target) not in [(side, one.id) for side, one in self.enemies()]:
            raise RefusedError("Pick a victim from the list.")
        same = next(
            (h for h in self.side.hits if (h.warrior, h.mob, h.target) == (warrior_id, mob, target)), None
        )
        if same is None and len(self.side.hits) < _MOST_HITS:
            self.side.hits.append(ReportedHit(warrior=warrior_id, mob=mob, target=target))
        elif same and same.wounds < MOST_COUNTED:
            same.wounds += 1
        else:
            raise RefusedError("That is more hits than a report holds.")


async def sheet(db: Reader, caller: Caller, battle_id: int, place: int) -> Sheet:
    camp, battle = await battles.find(db, battle_id, caller)
    await battles.require_open(db, camp, battle, caller)
    return Sheet(camp, battle, place % len(battle.players))


@asynccontextmanager
async def filling(host: Host, caller: Caller, battle_id: int, place: int) -> AsyncIterator[Sheet]:
    async with host.db.write() as tx:
        opened = await sheet(tx, caller, battle_id, place)
        yield opened
        await battle_rows.save(tx, opened.battle)


def own_place(camp: Camp, battle: Battle, caller: Caller) -> int:
    return next(
        (at for at, player in enumerate(battle.players) if camp.campaign.includes([player], caller)), 0
    )


async def type_roll(
    host: Host, caller: Caller, camp: Camp, player: int, who: str, typed: str
) -> tuple[int, int]:
    """Returns the battle, and the mob's place in it."""
    battle = await battle_rows.get(host.db.read, camp.row(player).battle_id)
    if battle is None:
        raise RefusedError("That mob is not in a battle. Start its report with `/mob report`.")
    async with filling(host, caller, battle.id, battle.players.index(player)) as opened:
        if not opened.camp.charter.physical_rolls:
            raise RefusedError("This campaign's charter has the bot roll every die.")
        member = opened.among(opened.present, member_called(opened.mob, who).id)
        if opened.fallen(member.id) is None:
            opened.set_state(member, OUT)
        fallen = opened.fallen(member.id)
        assert fallen
        fallen.roll = rules.read_d66(typed)
    return battle.id, opened.place


def winners(report: Report) -> list[int]:
    """A draw is shared."""
    return [s.mob for s in report.sides if s.result == "win"] or [
        s.mob for s in report.sides if s.result == "draw"
    ]


def overrule(camp: Camp, battle: Battle, result: Played) -> None:
    """An organiser may have settled a dispute with other winners, or a racer's win be forfeit."""
    report = battle.papers.report
    if set(result.winners) != set(winners(report)):
        shared = len(result.winners) == len(report.sides) > 1
        for side in report.sides:
            side.result = "draw" if shared else "win" if side.mob in result.winners else "lose"
        if "told" in result.details:
            result.details["told"] = report_text.report(camp, battle, battles.fielded(camp, battle))


async def send(host: Host, caller: Caller, battle_id: int, channel_id: int) -> Post:
    async with host.db.write() as tx:
        opened = await sheet(tx, caller, battle_id, 0)
        camp, battle, report = opened.camp, opened.battle, opened.report
        battle.papers.charter = camp.charter
        if not camp.charter.physical_rolls:
            for side in report.sides:
                for fallen in fallen_of(side).values():
                    fallen.roll = None
        for side in report.sides:
            # The order in which the fallen were ticked must not decide who gets which dice.
            side.casualties.sort(key=lambda one: one.warrior)
            side.wrecks.sort(key=lambda one: one.vehicle)
        rules.check(report, opened.mobs, camp.charter, camp.content)
        if not winners(report) and not report.beasts:
            raise RefusedError("Not every mob can lose. Say who won, or report a draw.")
        await battle_rows.save(tx, battle)
        details = {"battle": battle.id, "told": report_text.report(camp, battle, opened.mobs)}
        result = Played(players=battle.players, winners=winners(report), at=tx.now, details=details)
        post = await reported_games.submit(host, tx, caller, camp.campaign, result, channel_id)
        if camp.campaign.includes(battle.players, caller):
            battle.report_id = post.subject
            await battles.keep(tx, camp, battle)
        return post
