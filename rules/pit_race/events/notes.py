"""The many small things that happen to one vehicle or warrior."""

from rules.core.engine.events import Event
from rules.core.model import Names
from rules.pit_race.events.who import Who

NOTES: dict[str, tuple[str, tuple[str, ...]]] = {
    "lap": ("🏁 {who} starts lap {amount}.", ("PIT-22",)),
    "home": ("🏁 {who} crosses the line!", ("PIT-22", "PIT-R13")),
    "skipped": ("{who} skips the pit.", ("PIT-11", "PIT-R1")),
    "dry": ("⛽ {who} has run dry: thrusts only until it pits.", ("PIT-20", "PIT-R2")),
    "limping": ("{who} is limping at half speed until a Full Repair.", ("PIT-19", "PIT-R4")),
    "waiting": ("{who} is still in the pit.", ("PIT-15", "PIT-R3")),
    "left-pit": ("{who} leaves the pit with a full tank.", ("PIT-14", "PIT-B10")),
    "swapped": ("{who} takes the place of {other}.", ("PIT-15", "PIT-R9")),
    "halted": ("{who} is immobilised this turn, and needs a Full Repair.", ("PIT-9", "PIT-R5")),
    "exploded": ("💥 The Gammy Shaft of {who} explodes!", ("PIT-R14",)),
    "no-driver": ("{who} stands still, with nobody fit to drive.", ("PIT-R11",)),
    "new-driver": ("{who} takes the wheel.", ("PIT-R11",)),
    "new-gunner": ("{who} takes the gun.", ("PIT-H3",)),
    "drafting": ("{who} is drafting {other}, and will be faster next turn.", ("PIT-21", "PIT-R7")),
    "swerved": ("↳ {who} ends up 45° to the {side}.", ("PIT-B4",)),
    "spun": ("↳ 🌀 {who} spins.", ("PIT-B4",)),
    "crashed": ("💥 {who} crashes.", ("PIT-B4",)),
    "braked": ("{who} makes an emergency stop.", ("PIT-H8",)),
    "held-back": ("{who} stops short of {other}.", ("PIT-10", "PIT-R8", "PIT-B5")),
    "stepped-aside": ("{who} jumps out of the way of {other}.", ("PIT-B5",)),
    "run-over": ("💥 {who} is run over by {other}!", ("PIT-B5",)),
    "crippled": ("☠️ **{who} is wrecked**, and out of the race!", ("PIT-23", "PIT-B7")),
    "overrun": ("Nobody is left standing to defend {who}.", ("PIT-B9",)),
    "driverless": ("☠️ **{who} has no driver left**, and is out of the race!", ("PIT-23",)),
    "sore-losers": ("Its pit crew come out looking for a fight.", ("PIT-24", "PIT-R12")),
    "conceded": ("{who} leaves the race.", ("PIT-H1",)),
    "ignited": ("↳ 🔥 {who} catches fire.", ("PIT-B8",)),
    "burning": ("🔥 {who} is still burning.", ("PIT-B8",)),
    "extinguished": ("The fire on {who} goes out.", ("PIT-B8",)),
    "boarded": ("🪝 {who} boards {other}!", ("PIT-B9",)),
    "missed-jump": ("{who} jumps at {other} and misses.", ("PIT-B9",)),
    "thrown-off": ("↳ {who} is thrown off.", ("PIT-B9",)),
    "remounted": ("{who} climbs back aboard.", ("PIT-B9",)),
    "dazed": ("{who} is dazed.", ("PIT-H8",)),
    "entangled": ("↳ 🕸️ {who} is entangled.", ("PIT-H8",)),
    "struggled": ("🕸️ {who} is still entangled.", ("PIT-H8",)),
    "broke-free": ("{who} breaks free.", ("PIT-H8",)),
    "wrecking": ("🔧 {who} tears at {other}.", ("PIT-H8",)),
    "chucked": ('↳ {who} is chucked {amount}".', ("PIT-H8",)),
    "zzap": ("⚡ {who} zzaps {other}, and himself!", ("PIT-H8",)),
    "zzap-wild": ("⚡ {who} zzaps nobody but himself!", ("PIT-H8",)),
    "emerged": ("🦂 {who} bursts out under {other}!", ("PIT-H9",)),
    "lashed": ("🦂 {who} lashes at {other}!", ("PIT-H9",)),
    "bit": ("🦂 {who} bites a piece out of the armour of {other}.", ("PIT-H9",)),
    "gnawed": ("🦂 {who} gnaws at {other} in vain.", ("PIT-H9",)),
    "ate": ("↳ {who} eats a weapon of {other}.", ("PIT-H9",)),
    "swarmed": ("🦂 {amount} more join the swarm.", ("PIT-H9",)),
}
"""For each, its words and the rules behind it."""


class Noted(Event, kind="noted"):
    what: str
    who: Who
    other: Who | None = None
    amount: int = 0

    def words(self, names: Names) -> str:
        other = self.other.told(names) if self.other else ""
        side = "left" if self.amount > 0 else "right"
        return NOTES[self.what][0].format(
            who=self.who.told(names), other=other, amount=self.amount, side=side
        )
