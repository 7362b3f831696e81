"""What a table can agree before a race, and the team that each seat picks."""

from rules.core.engine.setup import Entrant, Setting, Setup
from rules.core.model import Seat
from rules.core.wording import option
from rules.grand_prix.content.model import OWN, Content
from rules.grand_prix.showing.sheets import summary
from rules.grand_prix.team import Team

LAPS = Setting(
    "laps",
    "Race length",
    "A sprint, or the printed distance.",
    (
        option("1", "Sprint", "House rule: one lap."),
        option("2", "Two laps", "The printed race. It takes twice as long."),
    ),
    "1",
    departs={"1": "1 lap, not 2"},
)
DECLARING = Setting(
    "declaring",
    "Giving orders",
    "All at once suits a slow game. One by one suits a live one.",
    (
        option("together", "All at once", "Our pace: gears in secret, then routes in secret."),
        option("printed", "One by one", "The printed order: in the open, in play order."),
    ),
    "together",
    house=True,
    departs={"together": "orders at once and in secret"},
)
ASKING = Setting(
    "asking",
    "Small choices",
    "Shooting, ramming, jinking, spending points and getting back on route.",
    (
        option("orders", "Standing orders", "Our pace: nobody waits for them."),
        option("always", "Ask each time", "As at a real table. For live games only."),
    ),
    "orders",
    house=True,
    departs={"orders": "the bot steers after a mishap"},
)
TRACK, TEAM = "track", "team"


def table_settings(mode: str, content: Content) -> list[Setting]:
    tracks = tuple(option(key, track.name, track.about) for key, track in content.tracks.items())
    return [LAPS, Setting(TRACK, "Track", "Where to race.", tracks, tracks[0].key), DECLARING, ASKING]


def seat_settings(setup: Setup, seat: Seat, content: Content) -> list[Setting]:
    entrant = setup.entrants[seat]
    if entrant.for_keeps:
        return []
    teams = [
        option(key, one.name, summary(Team.built(one), content)) for key, one in content.ready_made().items()
    ]
    usual = teams[seat % len(teams)].key
    if entrant.team and (own := Team.read(entrant.team, content)).points >= 0:
        teams, usual = [option(OWN, "My own", summary(own, content)), *teams], OWN
    return [
        Setting(TEAM, "Team", "Take a ready-made one, or build your own with /team.", tuple(teams), usual)
    ]


def fielded(entrant: Entrant, content: Content) -> Team:
    """A season's team that has not replaced its wreck does so now."""
    if entrant.team and entrant.picks.get(TEAM, OWN) == OWN:
        team = Team.read(entrant.team, content)
        return team.rebought(content) if team.wrecked else team
    return Team.built(content.teams[entrant.picks[TEAM]])
