"""A battle's report as its players fill it in, a mob at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.core.model import RefusedError
from rules.mobs.battles.muster import Turnout
from rules.mobs.battles.report import (
    Cause,
    Report,
    ReportedCasualty,
    ReportedHit,
    ReportedSide,
    ReportedWreck,
    check,
    read_d66,
)
from rules.mobs.charter import Charter
from rules.mobs.content.model import Content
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


@dataclass
class ReportDraft:
    """One mob's part of a report."""

    report: Report
    mobs: Sequence[Mob]
    """In the order of the report's sides, each with its guest."""
    musters: Sequence[Turnout]
    charter: Charter
    content: Content
    place: int

    @property
    def mob(self) -> Mob:
        return self.mobs[self.place]

    @property
    def side(self) -> ReportedSide:
        return self.report.sides[self.place]

    @property
    def mustered(self) -> list[Member]:
        """Those who could have been there. In a rescue game, that includes its captives."""
        out = self.musters[self.place].out
        captors = [mob.id for mob in self.mobs] if self.report.rescue else []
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

    def state(self, member_id: int) -> str:
        if fallen := self.side.fallen.get(member_id):
            return OUT if fallen.state in ("out", "wrecked") else DOWN
        return ABSENT if member_id in self.side.absent else FINE

    def set_state(self, member: Member, state: str) -> None:
        side, was = self.side, self.side.fallen.get(member.id)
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

    def set_rescued(self, member: Member, rescued: bool) -> None:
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
        for part in self.parts():
            for member in part.mustered:
                if member.captor is not None:
                    part.set_rescued(member, rescued=part.side.result == "win")

    def add_scrap(self) -> None:
        self.side.scrap = min(self.side.scrap + 1, MOST_COUNTED)

    def enemies(self) -> list[tuple[int, Member]]:
        """Each with his mob."""
        return [
            (part.side.mob, one) for part in self.parts() if part.place != self.place for one in part.present
        ]

    def parts(self) -> list[Self]:
        return [replace(self, place=place) for place in range(len(self.mobs))]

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

    def set_roll(self, member_id: int, typed: str) -> None:
        """A D66 from the table, which also says that he fell."""
        if not self.charter.physical_rolls:
            raise RefusedError("This campaign's charter has the bot roll every die.")
        member = self.among(self.present, member_id)
        if member_id not in self.side.fallen:
            self.set_state(member, OUT)
        self.side.fallen[member_id].roll = read_d66(typed)

    def finish(self) -> None:
        """Make the whole report ready to send, or refuse."""
        for side in self.report.sides:
            # The order in which the fallen were ticked must not decide who gets which dice.
            side.casualties.sort(key=lambda one: one.warrior)
            side.wrecks.sort(key=lambda one: one.vehicle)
            for fallen in () if self.charter.physical_rolls else side.fallen.values():
                fallen.roll = None
        check(self.report, self.mobs, self.charter, self.content)
        if not self.report.winners and not self.report.beasts:
            raise RefusedError("Not every mob can lose. Say who won, or report a draw.")
