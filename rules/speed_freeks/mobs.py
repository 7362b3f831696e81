"""What a player picks for their mob, and the vehicles that those picks field."""

from collections.abc import Sequence

from rules.core.engine.decisions import Option
from rules.core.engine.setup import Entrant, Ride, Setting, Setup
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import MOST_OPTIONS, option
from rules.speed_freeks.content.model import NONE, Content
from rules.speed_freeks.content.scenario import Scenario
from rules.speed_freeks.profile import Kind
from rules.speed_freeks.settings import JOBS, PICKED, scenarios_in

WAGON, CLAN = "wagon", "clan"
STANDARD_MOB = "brawl"
"""The scenario whose mob starts a campaign (SF-SCN-3)."""


def sheet_option(content: Content, key: str) -> Option:
    sheet = content.sheets[key]
    gear = [content.guns[gun].name for gun in sheet.guns] + [
        content.abilities[a].name for a in sheet.abilities
    ]
    return option(key, sheet.name, f"{sheet.hits} Hits, Driving {sheet.driving}. {', '.join(gear)}")


def job_options(content: Content) -> list[Option]:
    return [option(key, job.name, job.text) for key, job in content.jobs.items()]


def ride_option(content: Content, index: int, ride: Ride) -> Option:
    jobs = ", ".join(content.jobs[job].name for job in ride.jobs if job in content.jobs)
    return option(str(index + 1), f"{index + 1}. {content.sheets[ride.sheet].name}", jobs or "No kustom jobs")


def known_rides(entrant: Entrant, content: Content) -> dict[int, Ride]:
    """A roster may outlive the pack that one of its datasheets came from."""
    return {index: ride for index, ride in enumerate(entrant.roster) if ride.sheet in content.sheets}


def _rides_of(entrant: Entrant, content: Content, kind: Kind) -> list[int]:
    return [i for i, ride in known_rides(entrant, content).items() if content.sheets[ride.sheet].kind == kind]


def _places(scenarios: Sequence[Scenario]) -> dict[Kind, int]:
    return {"wagon": max(s.wagons for s in scenarios), "bike": max(len(s.bikes) for s in scenarios)}


def seat_settings(setup: Setup, seat: Seat, content: Content) -> list[Setting]:
    entrant, places = setup.entrants[seat], _places(scenarios_in(setup.mode, content))
    clans = [option(key, clan.name, clan.text) for key, clan in content.clans.items()]
    rivals = [rival for place, rival in enumerate(setup.entrants) if place != seat]
    if any(rival.picks.get(CLAN) in content.clans for rival in rivals):
        unpicked = option(NONE, "Dealt at random", "A rival has a clan, so you get one too.")
    else:
        unpicked = option(NONE, "No clan", "If a rival picks one, you are dealt one.")
    clan = Setting(CLAN, "Clan", "A rule for your whole mob.", (unpicked, *clans), NONE)
    if known_rides(entrant, content):
        return [*_roster_settings(entrant, content, places), clan]
    wagons = tuple(sheet_option(content, key) for key in content.sheets_of("wagon"))
    wagon = Setting(WAGON, "Wagon", "Your biggest vehicle.", wagons, wagons[seat % len(wagons)].key)
    settings = [wagon, clan] if places["wagon"] else [clan]
    if setup.settings.get(JOBS.key) == PICKED:
        jobs = (option(NONE, "No job"), *job_options(content))
        for number in range(1, sum(places.values()) + 1):
            which = "your wagon" if number <= places["wagon"] else f"bike {number - places['wagon']}"
            label = f"Job for {SEAT_LETTERS[seat]}{number}"
            settings.append(Setting(f"job-{number}", label, f"A kustom job for {which}.", jobs, NONE))
    return settings


def _roster_settings(entrant: Entrant, content: Content, places: dict[Kind, int]) -> list[Setting]:
    settings = []
    for kind, count in places.items():
        rides = _rides_of(entrant, content, kind)[:MOST_OPTIONS]
        options = tuple(ride_option(content, index, entrant.roster[index]) for index in rides)
        for place in range(count if len(rides) > count else 0):
            label = kind.title() if count == 1 else f"{kind.title()} {place + 1}"
            about = f"Which {kind} of your roster to field."
            settings.append(Setting(f"field-{kind}-{place + 1}", label, about, options, options[place].key))
    return settings


def fresh_mob(entrant: Entrant, content: Content, scenario: Scenario) -> list[Ride]:
    wagons = content.sheets_of("wagon")
    wagon = entrant.picks[WAGON] if entrant.picks.get(WAGON) in wagons else wagons[0]
    sheets = [*[wagon] * scenario.wagons, *scenario.bikes]
    jobs = [entrant.picks.get(f"job-{number}", NONE) for number in range(1, len(sheets) + 1)]
    return [
        Ride(sheet=sheet, jobs=[job] if job in content.jobs else [])
        for sheet, job in zip(sheets, jobs, strict=True)
    ]


def wagon_of(entrant: Entrant) -> str | None:
    """A roster starts with its wagon, which is fielded unless another is picked."""
    if entrant.roster:
        return entrant.roster[int(entrant.picks.get("field-wagon-1", 1)) - 1].sheet
    return entrant.picks.get(WAGON)


def fielded(entrant: Entrant, content: Content, scenario: Scenario) -> list[int]:
    """Places in the roster (SF-CAMP-ROSTER-1). A ride picked twice gives way to the next one unpicked."""
    chosen: list[int] = []
    for kind, count in _places([scenario]).items():
        rides = _rides_of(entrant, content, kind)
        picks = [entrant.picks.get(f"field-{kind}-{place + 1}") for place in range(count)]
        wanted = [index for pick in picks for index in rides if str(index + 1) == pick]
        chosen += list(dict.fromkeys([*wanted, *rides]))[:count]
    return chosen or list(known_rides(entrant, content))[:1]


def first_roster(entrant: Entrant, content: Content) -> list[Ride]:
    standard = content.scenarios.get(STANDARD_MOB) or next(iter(content.scenarios.values()))
    return fresh_mob(entrant, content, standard)


def recruits(content: Content) -> list[Option]:
    return [sheet_option(content, key) for key in content.sheets]
