"""The force builder: a plan with a part for each entry."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.engine.plans import NOTHING, Drafter, Review
from rules.core.model import Seat
from rules.core.wording import option
from rules.rolling_road import forces
from rules.rolling_road.content.sheets import Hire
from rules.rolling_road.position import Position
from rules.rolling_road.showing.descriptions import gist, upgrade_text

MODELS, UPGRADES = "-models", "-upgrades"
SUBJECT = "force"


def _kind(sheet: str, transport: str | None) -> str:
    return f"{sheet}/{transport}" if transport else sheet


def hires_in(picks: Picks) -> dict[str, Hire]:
    """By the key of each entry's part."""
    hires = {}
    for key, kind in picks.items():
        if key.isdigit() and kind != NOTHING:
            sheet, _, transport = kind.partition("/")
            bought = tuple(one for one in picks.get(key + UPGRADES, NOTHING).split("+") if one != NOTHING)
            models = int(picks.get(key + MODELS, 1))
            hires[key] = Hire(sheet=sheet, transport=transport or None, models=models, upgrades=bought)
    return hires


def _picks_for(key: str, hire: Hire | None) -> dict[str, str]:
    if hire is None:
        return {key: NOTHING}
    return {
        key: _kind(hire.sheet, hire.transport),
        key + MODELS: str(hire.models),
        key + UPGRADES: "+".join(hire.upgrades) or NOTHING,
    }


class ForceDrafter(Drafter):
    mend_label = "Trim it to fit"

    def __init__(self, at: Position, seat: Seat, *, secret: bool = False) -> None:
        self.content, self.settings = at.content, at.state.settings
        self.start = forces.picked(self.content, self.settings, at.state.sides[seat].force)
        self._kinds = [option(NOTHING, "None"), *self._hires()]
        hint = f"Spend up to {forces.POINTS} points. Take the suggested force, or change any entry."
        parts = self.parts({})
        task, confirm = "build your force", "Use this force"
        super().__init__(
            Plan(
                seat=seat, task=task, hint=hint, secret=secret, subject=SUBJECT, parts=parts, confirm=confirm
            )
        )

    def _hires(self) -> Iterator[Option]:
        for key, transport in self.content.hires_of(self.start.army):
            sheet, hire = self.content.sheet(key), Hire(sheet=key, transport=transport)
            least = hire.model_copy(update={"models": forces.sizes_for(self.content, hire)[0]})
            ban = next(forces.bans(sheet, self.settings), None)
            price = f"{forces.SLOTS[sheet.slot][0]}, from {forces.cost(self.content, least)} points"
            detail = f"Banned: {ban}" if ban else f"{price}: {gist(self.content, sheet)}"
            yield option(_kind(key, transport), forces.name_of(self.content, hire), detail)

    def parts(self, picks: Picks) -> list[Part]:
        usual = dict(enumerate(self.start.units, 1))
        return [self._part(str(n), usual.get(n), picks) for n in range(1, forces.MOST_ENTRIES + 1)]

    def _part(self, key: str, usual: Hire | None, picks: Picks) -> Part:
        default = _kind(usual.sheet, usual.transport) if usual else NOTHING
        choices = [Choice(key=key, label="Unit", options=self._kinds, default=default)]
        kind = picks.get(key, default)
        if kind != NOTHING:
            hire = usual if usual and kind == default else hires_in({key: kind})[key]
            if (sizes := forces.sizes_for(self.content, hire))[-1] > 1:
                each = self.content.sheet(hire.sheet).points
                options = [option(str(n), str(n), f"{n * each} points") for n in sizes]
                size = str(max(hire.models, sizes[0]))
                choices.append(Choice(key=key + MODELS, label="Models", options=options, default=size))
            if offered := forces.upgrades_for(self.content, hire, self.settings):
                options = [self._upgrade(one) for one in offered]
                bought = "+".join(one for one in offered if one in hire.upgrades) or NOTHING
                choices.append(
                    Choice(
                        key=key + UPGRADES, label="Upgrades", options=options, default=bought, several=True
                    )
                )
        return Part(key=key, label=f"Entry {key}", choices=choices)

    def _upgrade(self, key: str) -> Option:
        upgrade = self.content.upgrades[key]
        return option(key, upgrade.name, f"{upgrade.points} points: {upgrade_text(self.content, upgrade)}")

    def summary(self, part: Part, picks: Picks) -> str:
        hire = hires_in(picks).get(part.key)
        return forces.name_of(self.content, hire) if hire else "Empty: add a unit"

    def review(self, picks: Picks) -> Review:
        content, hires = self.content, hires_in(picks)
        filled = Counter(content.sheet(hire.sheet).slot for hire in hires.values())
        slots = [
            f"{name} {filled[slot]}/{most}" for slot, (name, _, most) in forces.SLOTS.items() if filled[slot]
        ]
        total = f"**{forces.cost(content, *hires.values())} of {forces.POINTS} points**"
        lines = [
            f"**{n}.** {forces.name_of(content, hire)} · {forces.cost(content, hire)}"
            for n, hire in hires.items()
        ]
        fault = forces.fault(content, self.start.army, list(hires.values()), self.settings)
        return Review([*lines, " · ".join([total, *slots])], fault)

    def mended(self, picks: Picks) -> dict[str, str] | None:
        """The entries that the player changed are fitted in first, and the suggested ones give way to them."""
        wanted, usual = hires_in(picks), hires_in(self.settled({}))
        keys = [part.key for part in self.plan.parts]
        order = sorted(wanted, key=lambda key: wanted[key] == usual.get(key))
        kept = self._least_troops({key: wanted[key] for key in order})
        if not kept:
            spare = next((key for key in keys if key not in wanted), keys[-1])
            kept = dict(zip([spare], self._least_troops(usual).values(), strict=False))
            order = [key for key in order if key != spare]
        for key in order:
            for hire in self._cuts(wanted[key]):
                if forces.fits(
                    self.content, self.start.army, [*(kept | {key: hire}).values()], self.settings
                ):
                    kept[key] = hire
                    break
        mended = self.settled({k: v for key in keys for k, v in _picks_for(key, kept.get(key)).items()})
        return None if self.review(mended).fault else mended

    def _least_troops(self, hires: Mapping[str, Hire]) -> dict[str, Hire]:
        """The first entry that gives a force the Troops that it needs, at its cheapest."""
        for key, hire in hires.items():
            least = list(self._cuts(hire))[-1]
            if self.content.sheet(hire.sheet).slot == "troops" and forces.fits(
                self.content, self.start.army, [least], self.settings
            ):
                return {key: least}
        return {}

    def _cuts(self, hire: Hire) -> Iterator[Hire]:
        """The entry, and ever less of it: first with fewer models, and then with fewer upgrades."""
        sizes = [size for size in reversed(forces.sizes_for(self.content, hire)) if size <= hire.models]
        for bought in range(len(hire.upgrades), -1, -1):
            for size in sizes:
                yield hire.model_copy(update={"models": size, "upgrades": hire.upgrades[:bought]})
