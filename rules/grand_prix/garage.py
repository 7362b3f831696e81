"""Building a team, and looking after it between races."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from typing import NamedTuple

from rules.core.carry.teams import Meeting, Shelf, TeamCard
from rules.core.engine.decisions import Option
from rules.core.engine.setup import Setting, StoredTeam, settled
from rules.core.model import RefusedError
from rules.core.wording import MOST_OPTIONS, counted, option
from rules.grand_prix.content.model import Content
from rules.grand_prix.content.parts import MOST_FANS, MOST_POINTS, POOLS
from rules.grand_prix.settings import LAPS, TRACK
from rules.grand_prix.showing import sheets
from rules.grand_prix.team import Team

RACES = Setting(
    "races",
    "Races",
    "How many the season has. The tracks take turns.",
    tuple(option(str(n), counted(n, "race")) for n in (2, 3, 4, 6, 8)),
    "4",
)
READY, VEHICLE, BUY, SELL, REPAIR = SHELVES = (
    "Take a ready-made team",
    "Start from a vehicle",
    "Buy",
    "Sell back",
    "Repair",
)
_USES = {
    "skill": "Saves a test that fails by 1",
    "mechanic": "Lowers a damage roll by 1, or makes a repair",
    "turbo": 'An extra 2D6" straight ahead, once',
}


class Offer(NamedTuple):
    shelf: str
    option: Option
    after: Team


def _offer(
    shelf: str, deed: str, label: str, detail: str, team: Team, price: int, **changes: object
) -> Offer:
    after = team.model_copy(update={"points": team.points - price, **changes})
    tag = f" · {price}" if price > 0 else f" · {-price} back" if price else ""
    return Offer(shelf, Option(key=deed, label=f"{label}{tag}", detail=detail), after)


def _with_extras_of(team: Team, bare: Team, content: Content) -> Team:
    """Another vehicle, with as much of what the team has bought as the budget has room for."""
    after = bare.model_copy(deep=True)

    def fits(price: int) -> bool:
        return after.worth(content) + price <= content.prices.budget

    for pool in POOLS:
        while after.pools[pool] < team.pools[pool] and fits(content.prices.of_point(pool)):
            after.pools[pool] += 1
    for fan in team.fans:
        if fits(content.fans[fan].price):
            after.fans.append(fan)
    upgrade = after.sheet(content).upgrade
    if upgrade and team.upgraded and upgrade == team.sheet(content).upgrade:
        after.upgraded = fits(upgrade.price)
    if after.sheet(content).passenger == team.sheet(content).passenger:
        after.passenger = team.passenger
    return after


class PrixGarage:
    season_settings = (RACES, LAPS)

    def __init__(self, content: Content) -> None:
        self.content = content

    def calendar(self, settings: Mapping[str, str]) -> list[Meeting]:
        laps, tracks = settled([LAPS], settings)[LAPS.key], self.content.tracks
        return [
            Meeting(f"{tracks[key].name}, {counted(int(laps), 'lap')}", {TRACK: key, LAPS.key: laps})
            for key in islice(cycle(tracks), int(RACES.chosen(settings).key))
        ]

    def ready_made(self, number: int) -> StoredTeam:
        builds = list(self.content.ready_made().values())
        return Team.built(builds[number % len(builds)]).stored()

    def describe(self, team: StoredTeam, *, lasting: bool) -> list[str]:
        return sheets.team_lines(Team.read(team, self.content), self.content, lasting=lasting)

    def card(self, team: StoredTeam) -> TeamCard:
        return sheets.card(Team.read(team, self.content), self.content)

    def shelves(self, team: StoredTeam | None) -> list[Shelf]:
        offers = list(self._offers(team))
        shelves = [
            Shelf(shelf, [o.option for o in offers if o.shelf == shelf][:MOST_OPTIONS]) for shelf in SHELVES
        ]
        return [shelf for shelf in shelves if shelf.options]

    def advice(self, team: StoredTeam | None) -> Option | None:
        for offer in self._offers(team):
            if team is None:
                return option(offer.option.key, f"Take {offer.option.label}")
            after = offer.after
            if offer.shelf == REPAIR and after.points >= 0:
                return offer.option
            # Spent skill points never come back, so prizes go on those, less the price of a new vehicle.
            if offer.option.key == "buy:skill" and after.races and after.can_rebuy(self.content):
                return option(offer.option.key, f"Buy: {offer.option.label}")
        return None

    def do(self, team: StoredTeam | None, deed: str) -> StoredTeam:
        offer = next((offer for offer in self._offers(team) if offer.option.key == deed), None)
        if offer is None:
            raise RefusedError("That is no longer on offer. Open your team again with `/team`.")
        held = Team.read(team, self.content).points if team else 0
        if offer.after.points < min(0, held):
            remedy = "" if offer.after.races else " Sell something back first."
            raise RefusedError(f"You are {counted(-offer.after.points, 'point')} short of that.{remedy}")
        return offer.after.stored()

    def fault(self, team: StoredTeam) -> str | None:
        over = -Team.read(team, self.content).points
        return f"is {counted(over, 'point')} over its budget at this server's prices" if over > 0 else None

    def is_out(self, team: StoredTeam) -> bool:
        return Team.read(team, self.content).is_out(self.content)

    def paid(self, team: StoredTeam, place: int | None) -> tuple[StoredTeam, int]:
        after, prize = Team.read(team, self.content), self.prize(place)
        after = after.rebought(self.content) if after.wrecked else after
        after.points, after.races = after.points + prize, after.races + 1
        return after.stored(), prize

    def prize(self, place: int | None) -> int:
        return self.content.prices.places[place - 1] if place else 0

    def credited(self, team: StoredTeam, points: int) -> StoredTeam:
        after = Team.model_validate(team)
        after.points += points
        return after.stored()

    def _offers(self, stored: StoredTeam | None) -> Iterator[Offer]:
        content = self.content
        team = Team.read(stored, content) if stored else None
        if not (team and team.races):
            yield from self._fresh_starts(team)
        if team and team.wrecked and not team.is_out(content):
            sheet = team.sheet(content)
            label = f"Rebuy the {sheet.name} · {sheet.price}"
            yield Offer(REPAIR, Option(key="rebuy", label=label, detail="Undamaged"), team.rebought(content))
        elif team and not team.wrecked:
            yield from self._repairs(team)
            yield from self._trades(team)

    def _fresh_starts(self, team: Team | None) -> Iterator[Offer]:
        content = self.content
        for key, build in content.ready_made().items():
            made = Team.built(build).priced(content)
            yield Offer(READY, option(f"ready:{key}", build.name, sheets.summary(made, content)), made)
        for key, sheet in content.vehicles.items():
            bare = Team(vehicle=key, passenger=sheet.passenger == "optional")
            after = _with_extras_of(team, bare, content) if team else bare
            detail = f"{bare.chassis(content).name}. {sheets.weapon_list(bare, content)}"
            if team and (after.pools, after.fans) != (team.pools, team.fans):
                detail = f"Not all your extras fit. {detail}"
            yield Offer(VEHICLE, Option(key=f"vehicle:{key}", label=f"{sheet.name} · {sheet.price}", detail=detail),
                        after.priced(content))  # fmt: skip

    def _repairs(self, team: Team) -> Iterator[Offer]:
        price = self.content.prices.repair
        if len(team.damage) > 1:
            yield _offer(
                REPAIR, "repair:all", "Repair everything", "", team, price * len(team.damage), damage=[]
            )
        for harm in {(harm.result, harm.weapon): harm for harm in team.damage}.values():
            rest, key = list(team.damage), f"{harm.result}:{harm.weapon}"
            rest.remove(harm)
            name, detail = (
                self.content.damage_row(harm.result).name,
                sheets.harm_words(team, harm, self.content),
            )
            yield _offer(REPAIR, f"repair:{key}", f"Repair: {name}", detail, team, price, damage=rest)
            if team.pools["mechanic"]:
                pools = team.pools | {"mechanic": team.pools["mechanic"] - 1}
                label = f"Repair: {name} · 1 mechanic point"
                yield _offer(REPAIR, f"patch:{key}", label, detail, team, 0, damage=rest, pools=pools)

    def _trades(self, team: Team) -> Iterator[Offer]:
        """Only a team that has never raced can sell anything back."""
        content, sheet, building = self.content, team.sheet(self.content), not team.races
        for pool in POOLS:
            held, price, name = team.pools[pool], content.prices.of_point(pool), f"{pool.title()} point"
            if held < MOST_POINTS:
                yield _offer(
                    BUY, f"buy:{pool}", name, _USES[pool], team, price, pools=team.pools | {pool: held + 1}
                )
            if held and building:
                yield _offer(
                    SELL, f"sell:{pool}", name, "", team, -price, pools=team.pools | {pool: held - 1}
                )
        if sheet.upgrade:
            weapon, price = content.weapons[sheet.upgrade.weapon], sheet.upgrade.price
            detail = (
                f"{sheets.weapon_figures(weapon)}, in place of the {content.weapons[sheet.weapons[0]].name}"
            )
            if not team.upgraded and 0 in team.weapons(content):
                yield _offer(BUY, "buy:upgrade", weapon.name, detail, team, price, upgraded=True)
            elif team.upgraded and building:
                yield _offer(SELL, "sell:upgrade", weapon.name, "", team, -price, upgraded=False)
        if sheet.passenger == "optional":
            deed, label = (
                ("alone", "Drop the passenger") if team.passenger else ("passenger", "Carry a passenger")
            )
            detail = "A passenger costs 1 speed, adds 1 to tests, and shoots with no test"
            yield _offer(BUY, deed, f"{label} · free", detail, team, 0, passenger=not team.passenger)
        for key, fan in content.fans.items():
            name, detail = (
                f"Fan: {fan.name}",
                f"Shoots from the track. {sheets.weapon_figures(content.weapons[fan.weapon])}",
            )
            if len(team.fans) < MOST_FANS:
                yield _offer(BUY, f"hire:{key}", name, detail, team, fan.price, fans=[*team.fans, key])
            if key in team.fans and building:
                rest = list(team.fans)
                rest.remove(key)
                yield _offer(SELL, f"dismiss:{key}", name, "", team, -fan.price, fans=rest)
