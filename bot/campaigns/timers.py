"""What falls due in a campaign."""

from bot.runtime.timers import Timer


class PostUnsent(Timer):
    kind = "campaign-post"
    post: str


class LastDayOver(Timer):
    kind = "campaign-date"
    campaign: int


class DeparturesDue(Timer):
    kind = "campaign-departures"
    campaign: int


class FixturesDue(Timer):
    kind = "fixtures-due"
    campaign: int


class IdleCheck(Timer):
    kind = "idle-players"
    campaign: int


class ChallengeDue(Timer):
    kind = "challenge"
    fixture: int


class NightOver(Timer):
    kind = "night"
    night: int


class ReportReminderDue(Timer):
    kind = "report-reminder"
    report: int


class ReportDue(Timer):
    kind = "report-due"
    report: int


class ReplayDue(Timer):
    kind = "campaign-replay"
    campaign: int


class PairingDue(Timer):
    kind = "campaign-pairing"
    campaign: int


class HeldPostsDue(Timer):
    kind = "held-posts"
    server: int
