"""A club night's attendance sheet."""

from bot.chat import taps
from bot.chat.campaigns import posting
from bot.chat.campaigns.posting import drawer
from bot.chat.campaigns.signing_up import roll_call
from bot.chat.message import Item, Message, lines
from bot.chat.taps import Action, Interaction, Tap, caller_of
from bot.play.campaigns import board, nights
from bot.play.campaigns.campaign import Campaign
from bot.play.host import Host
from bot.store.campaigns.nights import Night
from rules.core.decisions import Option

ATTEND = Action("night-attend", int, int)  # 1 to arrive, 0 to go
GUESTS = Action("night-guests", int)
GUEST = Action("night-guest", int)
PAIR = Action("night-pair-round", int, int)
PAIR_NEXT = Action("night-pair", int)  # on sheets that release 1 posted

_IN_A_MENU = 25


async def open_night(interaction: Interaction, campaign_id: int, present: str | None) -> None:
    host, caller = interaction.client.host, caller_of(interaction)
    channel_id = await posting.results_channel(interaction)
    await posting.publicly(interaction, nights.open_night(host, caller, campaign_id, present, channel_id))


@drawer(board.NIGHT)
async def _sheet(host: Host, campaign: Campaign, night_id: int) -> Message:
    campaign, night = await nights.find(host.db.read, night_id, None)
    here = f"**{len(night.present)} here:** {roll_call(campaign, night.present)}" if night.present else None
    heading = f"🍻 {campaign.title} · club night"
    if night.ended:
        return Message(lines(f"{heading}, over", here))
    rows: list[list[Item]] = [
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
    return Message(lines(heading, here, "-# Say that you are here. An organiser then pairs everyone."), rows)


def _guests(campaign: Campaign, night: Night) -> list[Option]:
    return [
        Option(key=str(one.id), label=one.name, detail="Has left" if one.id in night.present else "Is here")
        for one in campaign.entered
        if one.guest
    ]


@GUESTS.handler
async def _guest_list(tap: Tap, night_id: int) -> None:
    campaign, night = await nights.find(tap.host.db.read, night_id, tap.caller)
    await campaign.require_organiser(tap.host.db.read, tap.caller)
    guests = _guests(campaign, night)
    here = [int(one.key) for one in guests if int(one.key) in night.present]
    menu: list[Item] = [GUEST.menu("Tick a guest in or out", guests, night_id)] if guests else []
    await tap.show(Message(f"**Guests here:** {roll_call(campaign, here) or 'none'}", [menu]))


@ATTEND.handler
async def _attend(tap: Tap, night_id: int, here: int) -> None:
    await nights.attend(tap.host, tap.caller, night_id, here=bool(here))


@GUEST.handler
async def _guest(tap: Tap, night_id: int) -> None:
    await nights.tick_guest(tap.host, tap.caller, night_id, taps.number(tap.picked))
    if not tap.is_public:
        await _guest_list(tap, night_id)


@PAIR.handler
@PAIR_NEXT.handler
async def _pair(tap: Tap, night_id: int, number: int | None = None) -> None:
    await nights.pair(tap.host, tap.caller, night_id, number)
