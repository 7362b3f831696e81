"""The post-game's order (MOB-05, MOB-R3), and its first and last steps."""

from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.wording import listed, plain
from rules.mobs import ranks
from rules.mobs.battles import scoring
from rules.mobs.events import BattleEntry, BattleFought, Headed, Rated
from rules.mobs.rating import rating
from rules.mobs.roster import Mob
from rules.mobs.state import POST_GAME, Books, MobTable
from rules.mobs.steps.advances import Experience, Improve
from rules.mobs.steps.income import Income, SeekCharacter, Visitors
from rules.mobs.steps.injuries import Injuries
from rules.mobs.steps.leading import Partings
from rules.mobs.steps.ransoms import Ransoms, Rescue, Swaps
from rules.mobs.steps.spending import Regroup, Spend
from rules.mobs.steps.wrecks import Wrecks

WINNING_LEADER_XP = 10


class OpenPostGame(Step, kind="open_post_game"):
    def run(self, table: MobTable) -> None:
        state, beasts = table.state, table.content.beasts
        for key, count in state.beasts.items():
            die = beasts[key].rating_die
            state.beast_rating += count * beasts[key].rating + sum(
                table.roll("beasts", die, count * bool(die))
            )
        entries = [
            BattleEntry(
                mob=mob.name, rating=books.muster.rating, result=books.side.result, bottled=books.side.bottled
            )
            for mob, books in zip(state.mobs, state.books, strict=True)
        ]
        names = listed(f"the {beasts[key].name}" for key in state.beasts)
        table.emit(
            BattleFought(entries=entries, beasts=names, beast_rating=state.beast_rating, rescue=state.rescue)
        )
        for mob, books in zip(state.mobs, state.books, strict=True):
            self._tally(table, mob, books)
        seats = state.seats
        table.then(*(Rescue(seat=seat) for seat in seats if state.rescue))
        # A mob's steps run together wherever the rules allow, so that its player answers in few sittings.
        table.then(*(step(seat=seat) for seat in seats for step in (Injuries, Partings, Wrecks)))
        table.then(*(Swaps(seat=seat) for seat in seats))
        table.then(*(step(seat=seat) for seat in seats for step in (Experience, SeekCharacter, Income)))
        table.then(Ransoms())
        for seat in reversed(seats):
            table.then(*(step(seat=seat) for step in (Visitors, Improve, Regroup, Spend)))
        table.then(ClosePostGame())

    def _tally(self, table: MobTable, mob: Mob, books: Books) -> None:
        """All that depends on the rosters as they fought."""
        state, side = table.state, books.side
        named = {*side.fallen, *(hit.warrior for hit in side.hits), *side.xp}
        away = {*books.muster.out, *side.absent, *(one.id for one in mob.members if one.captor is not None)}
        books.fielded = [one.id for one in mob.members if one.id in named or one.id not in away]
        sides = [other.side for other in state.books]
        earned = scoring.hit_xp(side, sides, state.mobs, state.charter.xp_method, state.beast_rating)
        earned.update(side.xp)
        if side.result == "win" and (leader := ranks.leader(mob, table.content)):
            earned[leader.id] += WINNING_LEADER_XP
        books.xp = {id: xp for id, xp in earned.items() if id in books.fielded}
        for warrior in mob.warriors:
            warrior.recovering = False
        for vehicle in mob.vehicles:
            vehicle.fought = vehicle.fought or vehicle.id in books.fielded
            vehicle.damage = [one for one in vehicle.damage if one != "fixer-upper"]


class ClosePostGame(Step, kind="close_post_game"):
    def run(self, table: MobTable) -> None:
        state = table.state
        table.emit(Headed(title="New ratings"))
        for seat, (mob, books) in enumerate(zip(state.mobs, state.books, strict=True)):
            mob.see_off_guest()
            now = rating(mob)
            table.emit(
                Rated(seat=seat, mob=mob.name, before=books.muster.rating, after=now.total, sum=str(now))
            )
        scores = [rating(mob).total for mob in state.mobs]
        ratings = listed(f"{plain(mob.name)} {score}" for mob, score in zip(state.mobs, scores, strict=True))
        winners = [seat for seat in state.seats if state.books[seat].side.result == "win"]
        table.finish(
            Outcome(winners=winners, ending=POST_GAME, summary=f"Ratings: {ratings}.", scores=scores)
        )
