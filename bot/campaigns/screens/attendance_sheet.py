"""A club night's attendance sheet."""

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.real_tables import club_nights
from bot.campaigns.screens.publishing import drawer
from bot.campaigns.screens.sign_up_post import roll_call
from bot.campaigns.store.nights import Night
from bot.runtime.host import Host
from bot.screens import taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core.engine.decisions import Option

ATTEND = Action("night-attend", int, int)  # 1 to arrive, 0 to go
GUESTS = Action("night-guests", int)
GUEST = Action("night-guest", int)
PAIR = Action("night-pair-round", int, int)
PAIR_NEXT = Action("night-pair", int)  # on sheets that release 1 posted

_IN_A_MENU = 25


@drawer(noticeboard.NIGHT)
async def _sheet(host: Host, campaign: Campaign, night_id: int) -> Screen:
    campaign, night = await club_nights.find(host.db.read, night_id, None)
    here = f"**{len(night.present)} here:** {roll_call(campaign, night.present)}" if night.present else None
    heading = f"🍻 {campaign.title} · club night"
    if night.ended:
        return Screen(lines(f"{heading}, over", here))
    rows: list[list[Component]] = [
        [
            ATTEND.button("I'm here", night.id, True, highlight=True),
            ATTEND.button("I've left", night.id, False),
            PAIR.button(f"Pair round {len(night.rounds) + 1}", night.id, len(night.rounds) + 1),
        ]
    ]
    guests = _guests(campaign, night)
    if len(guests) > _IN_A_MENU:
        rows[0].append(GUESTS.button("Guests", night.id))
    elif guests:
        rows.append([GUEST.menu("Organisers: tick a guest in or out", guests, night.id)])
    return Screen(lines(heading, here, "-# Say that you are here. An organiser then pairs everyone."), rows)


def _guests(campaign: Campaign, night: Night) -> list[Option]:
    return [
        Option(key=str(one.id), label=one.name, detail="Has left" if one.id in night.present else "Is here")
        for one in campaign.entered
        if one.guest
    ]


@GUESTS.handler
async def _guest_list(tap: Tap, night_id: int) -> None:
    campaign, night = await club_nights.find(tap.host.db.read, night_id, tap.caller)
    await campaign.require_organiser(tap.host.db.read, tap.caller)
    guests = _guests(campaign, night)
    here = [int(one.key) for one in guests if int(one.key) in night.present]
    menu: list[Component] = [GUEST.menu("Tick a guest in or out", guests, night_id)] if guests else []
    await tap.show(Screen(f"**Guests here:** {roll_call(campaign, here) or 'none'}", [menu]))


@ATTEND.handler
async def _attend(tap: Tap, night_id: int, here: int) -> None:
    await club_nights.attend(tap.host, tap.caller, night_id, here=bool(here))


@GUEST.handler
async def _guest(tap: Tap, night_id: int) -> None:
    await club_nights.tick_guest(tap.host, tap.caller, night_id, taps.number(tap.picked))
    if not tap.is_public:
        await _guest_list(tap, night_id)


@PAIR_NEXT.handler
async def _pair(tap: Tap, night_id: int, number: int | None = None) -> None:
    await club_nights.pair(tap.host, tap.caller, night_id, number)


_pair_any = PAIR.handler(_pair.handle)
