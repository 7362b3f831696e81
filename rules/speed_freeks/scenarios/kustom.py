"""Drawing kustom jobs, before a battle and after it."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.model import Seat
from rules.core.wording import MOST_OPTIONS, option
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.events.battle import JobsFitted
from rules.speed_freeks.mobs import known_rides, ride_option
from rules.speed_freeks.position import Battle, name_of, profile_of, scenario_of
from rules.speed_freeks.scenarios.victory import laps
from rules.speed_freeks.settings import FULL_RACE, RACE_LENGTH
from rules.speed_freeks.state import MOST_JOBS, Vehicle


def draw_jobs(table: Battle, seat: Seat, held: list[str], count: int) -> list[str]:
    """Drawing among those not held comes to the same as redrawing duplicates (R-44)."""
    left = [key for key in sorted(table.content.jobs) if key not in held]
    return [left.pop(table.roll("kustom job", len(left), seat=seat)[0] - 1) for _ in range(count)]


def refit(table: Battle, vehicle: Vehicle) -> None:
    """Set its Hits from its datasheet and jobs. Our own races give a wagon double for each lap (R-41)."""
    profile = profile_of(table, vehicle)
    toughened = scenario_of(table).course and RACE_LENGTH.chosen(table.state.settings).key != FULL_RACE
    vehicle.hits = profile.hits * (2 * laps(table) if toughened and profile.kind == "wagon" else 1)


def tell_jobs(table: Battle, seat: Seat, jobs: dict[str, list[str]], rule: str) -> None:
    named = {
        vehicle: [table.content.jobs[key].name for key in keys] for vehicle, keys in jobs.items() if keys
    }
    if named:
        table.emit(JobsFitted(seat=seat, jobs=named, rules=[rule, "R-44"]))


class TakeFreeJob(Asks, kind="take_free_job"):
    seat: Seat

    def question(self, table: Battle) -> Choose | None:
        vehicles = [v for v in table.state.mob_of(self.seat) if len(self._held(table, v)) < MOST_JOBS]
        if not vehicles:
            return None
        return Choose(
            seat=self.seat,
            task="take your free kustom job",
            hint="Your last battle earned one vehicle a random upgrade.",
            options=[option(vehicle.id, name_of(table, vehicle)) for vehicle in vehicles],
            default=vehicles[0].id,
        )

    def _held(self, table: Battle, vehicle: Vehicle) -> list[str]:
        return vehicle.jobs if vehicle.ride is None else table.state.mobs[self.seat].roster[vehicle.ride].jobs

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        vehicle = table.state.vehicles[answer]
        jobs = draw_jobs(table, seat, vehicle.jobs, 1)
        vehicle.jobs += jobs
        if vehicle.ride is not None:
            table.state.mobs[seat].roster[vehicle.ride].jobs += jobs
        refit(table, vehicle)
        tell_jobs(table, seat, {vehicle.id: jobs}, "SF-CAMP-LINEAR-2")


class EarnJob(Asks, kind="earn_job"):
    """A campaign's reward (SF-KUS-2). A one-off game has no roster, and so none."""

    seat: Seat
    draws: int

    def question(self, table: Battle) -> Choose | None:
        rides = known_rides(table.state.mobs[self.seat], table.content)
        options = [ride_option(table.content, i, r) for i, r in rides.items() if len(r.jobs) < MOST_JOBS]
        if not options or self.seat in table.state.conceded:
            return None
        draw = "draws two kustom jobs and keeps one" if self.draws > 1 else "draws a kustom job"
        return Choose(
            seat=self.seat,
            task="pick a vehicle to upgrade",
            hint=f"One vehicle {draw} for the rest of the campaign.",
            options=[*options[: MOST_OPTIONS - 1], option(NONE, "No upgrade")],
            default=options[0].key,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        if answer != NONE:
            ride = int(answer) - 1
            drawn = draw_jobs(table, seat, table.state.mobs[seat].roster[ride].jobs, self.draws)
            table.then(KeepJob(seat=seat, ride=ride, drawn=drawn))


class KeepJob(Asks, kind="keep_job"):
    seat: Seat
    ride: int
    drawn: list[str]

    def question(self, table: Battle) -> Choose | None:
        if self.seat in table.state.conceded:
            return None
        jobs = table.content.jobs
        return Choose(
            seat=self.seat,
            task="keep a kustom job",
            hint="The winner keeps one of the two drawn.",
            options=[option(key, jobs[key].name, jobs[key].text) for key in self.drawn],
            default=self.drawn[0],
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        ride = table.state.mobs[seat].roster[self.ride]
        ride.jobs.append(answer)
        tell_jobs(table, seat, {table.content.sheets[ride.sheet].name: [answer]}, "SF-KUS-2")
