"""From a mode and its entrants to the first round."""

from rules.core.engine.table import Step
from rules.core.model import SEAT_LETTERS, Seat
from rules.speed_freeks.content.model import RANDOM
from rules.speed_freeks.content.scenario import Placing
from rules.speed_freeks.events.battle import ClanDealt, ScenarioRolled
from rules.speed_freeks.events.damage import Suffered
from rules.speed_freeks.mobs import CLAN, fielded, fresh_mob
from rules.speed_freeks.phases.damage import inflict
from rules.speed_freeks.phases.rounds import StartRound
from rules.speed_freeks.position import Battle, scenario_of
from rules.speed_freeks.scenarios.drafts import DraftObstacles, DraftZones, RollForRoles
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.scenarios.kustom import TakeFreeJob, draw_jobs, refit, tell_jobs
from rules.speed_freeks.settings import JOBS, ONE_BOX, TERRAIN, agreed
from rules.speed_freeks.state import MOST_JOBS, GroundFeature, Obstacle, Vehicle


class RollScenario(Step, kind="roll_scenario"):
    def run(self, table: Battle) -> None:
        state, scenarios = table.state, table.content.scenarios
        while state.mode == RANDOM:
            rolled = table.content.random_scenarios[table.roll("scenario", 8)[0] - 1]
            instead = scenarios[rolled].with_one_box if agreed(state, ONE_BOX) else None
            fitting = [
                key for key in (instead, rolled) if key and len(state.mobs) <= scenarios[key].most_players
            ]
            state.mode = fitting[0] if fitting else RANDOM
        scenario = scenario_of(table)
        table.emit(ScenarioRolled(scenario=state.mode, title=scenario.name, goal=scenario.how_to_win))


class Muster(Step, kind="muster"):
    def run(self, table: Battle) -> None:
        state = table.state
        self._lay_out(table)
        self._join_clans(table)
        for seat, mob in enumerate(state.mobs):
            self._field(table, seat)
            if "free-job" in mob.carry_overs:
                table.then(TakeFreeJob(seat=seat))
            if "battered" in mob.carry_overs:
                table.then(Batter(seat=seat))
        if scenario_of(table).victory == "demolition":
            table.then(RollForRoles())
        table.then(DraftObstacles(), DraftZones(), CheckEnd(), StartRound())

    def _lay_out(self, table: Battle) -> None:
        state, scenario = table.state, scenario_of(table)
        state.boards = list(scenario.boards)
        state.deck = {key: card.count for key, card in table.content.cards.items()}
        late = [
            Placing(scenery=key, at=(0, 0)) for key in (scenario.dunes.obstacles if scenario.dunes else ())
        ]
        for number, placing in enumerate([*scenario.obstacles, *late], 1):
            pose = (*placing.at, float(placing.heading))
            state.obstacles[f"X{number}"] = Obstacle(id=f"X{number}", scenery=placing.scenery, pose=pose)
        state.terrain = [
            GroundFeature(id=f"T{number}", scenery=placing.scenery, pose=(*placing.at, placing.heading))
            for number, placing in enumerate(scenario.terrain if agreed(state, TERRAIN) else (), 1)
        ]

    def _join_clans(self, table: Battle) -> None:
        """Everyone has one, or nobody (R-50)."""
        clans, mobs = table.content.clans, table.state.mobs
        if not any(mob.picks.get(CLAN) in clans for mob in mobs):
            return
        for seat, mob in enumerate(mobs):
            if mob.picks.get(CLAN) in clans:
                mob.clan = mob.picks[CLAN]
            else:
                mob.clan = sorted(clans)[table.roll("clan", len(clans), seat=seat)[0] - 1]
                table.emit(ClanDealt(seat=seat, clan=clans[mob.clan].name, text=clans[mob.clan].text))

    def _field(self, table: Battle, seat: Seat) -> None:
        state, content, mob = table.state, table.content, table.state.mobs[seat]
        places = fielded(mob, content, scenario_of(table))
        rides = [mob.roster[place] for place in places] or fresh_mob(mob, content, scenario_of(table))
        agreed_jobs = state.settings.get(JOBS.key, "")
        draws = int(agreed_jobs) if agreed_jobs.isdigit() and not places else 0
        for index, ride in enumerate(rides):
            jobs = [job for job in dict.fromkeys(ride.jobs) if job in content.jobs][:MOST_JOBS]
            vehicle = Vehicle(
                id=f"{SEAT_LETTERS[seat]}{index + 1}",
                seat=seat,
                sheet=ride.sheet,
                jobs=jobs + draw_jobs(table, seat, jobs, draws),
                ride=places[index] if places else None,
                hits=0,
            )
            refit(table, vehicle)
            state.vehicles[vehicle.id] = vehicle
        tell_jobs(
            table, seat, {v.id: v.jobs for v in state.mob_of(seat)}, "SF-KUS-3" if places else "SF-KUS-1"
        )


class Batter(Step, kind="batter"):
    seat: Seat

    def run(self, table: Battle) -> None:
        for vehicle in table.state.mob_of(self.seat):
            harm = inflict(table, vehicle, 1, "hazard")
            table.emit(Suffered(source="The last battle", harm=harm, rules=["SF-CAMP-LINEAR-4", "R-45"]))
