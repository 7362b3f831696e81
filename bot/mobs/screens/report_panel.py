"""A battle's report: one private screen for each mob."""

from collections.abc import Callable, Iterable, Sequence

from bot.campaigns.actions import noticeboard
from bot.mobs.actions import battles, report_details, report_text, reports
from bot.mobs.actions.report_details import Particular
from bot.mobs.actions.reports import DOWN, OUT, Sheet
from bot.mobs.screens import menus
from bot.mobs.screens.battle_post import CALL_OFF, REPORT
from bot.runtime.host import Caller, Host
from bot.screens import forms, markup, taps
from bot.screens.forms import Form, form
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import TEXT_LIMIT, clipped, lines, pages
from bot.servers.screens import channels
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs.roster import Member, Warrior

# Each takes a battle's id, and then the mob's place in it.
SCREEN = Action("mob-side", int, int)
RESULT = Action("mob-result", int, int)
FALLEN = Action("mob-fallen", int, int, int)  # 1 for out of action, 0 for Down
HIT = Action("mob-hit", int, int)
TARGET = Action("mob-target", int, int, str)  # the warrior
SCRAP = Action("mob-scrap", int, int)
DETAILS = Action("mob-details", int, int)
SEND = Action("mob-send", int)
READ = Action("mob-read", int, int)  # page

_FORM = "mob-report"
_BEAST = "beast"


def _offered(sheet: Sheet) -> list[Member]:
    """Any more are marked under Details."""
    return sheet.present[: menus.MOST]


def _fallen_menu(sheet: Sheet, state: str, placeholder: str, wording: tuple[str, str]) -> list[Component]:
    offered = _offered(sheet)
    options = menus.members(sheet.camp, offered)
    for option, member in zip(options, offered, strict=True):
        option.label = f"{member.name}: {wording[not isinstance(member, Warrior)]}"
    menu = FALLEN.menu(placeholder, options, sheet.battle.id, sheet.place, state == OUT)
    return (
        [menus.several(menu, [one.id for one in offered if sheet.state(one.id) == state])] if options else []
    )


def screen(sheet: Sheet, first: int) -> Screen:
    """`first` is the place of the reporter's own mob, so the one before it is the last to be filled in."""
    camp, battle, side, count = sheet.camp, sheet.battle, sheet.side, len(sheet.battle.players)
    here, step = (battle.id, sheet.place), (sheet.place - first) % count + 1
    results = [Option(key=key, label=f"Result: {label}") for key, label in reports.RESULTS.items()]
    warriors = menus.members(camp, [one for one in sheet.present if isinstance(one, Warrior)])[: menus.MOST]
    following = (sheet.place + 1) % count
    buttons: list[Component] = [SCRAP.button("+1 scrap", *here), DETAILS.button("Details", *here)]
    if count > 1:
        buttons.append(
            SCREEN.button(f"Next: {sheet.mobs[following].name}", battle.id, following, highlight=step < count)
        )
    buttons.append(SEND.button("Send", battle.id, highlight=step == count))
    told = lines(
        *report_text.side(camp, sheet.mobs, sheet.mob, side),
        *report_text.beasts(camp, sheet.report),
        *report_text.stakes(camp, battle),
    )
    text = lines(
        f"📝 **Report** · mob {step} of {count}",
        clipped(told, TEXT_LIMIT - 400),
        "-# A hit is an unsaved wound or a penetration. **Details**: who did it, who stayed home, beasts, awards.",
        "-# Rolled an injury or damage at the table? Type it with `/mob roll`."
        if camp.charter.physical_rolls
        else None,
    )
    rows: list[list[Component]] = [
        [RESULT.menu("Result", results, *here, chosen=side.result + "-bottled" * side.bottled)],
        _fallen_menu(sheet, OUT, "Out of action or wrecked?", ("out of action", "wrecked")),
        _fallen_menu(sheet, DOWN, "Left Down or immobilised?", ("left Down", "immobilised")),
        menus.paged(HIT, "Add a hit by…", warriors, 0, *here),
    ]
    return Screen(text, [*rows, buttons])


async def opened(host: Host, caller: Caller, battle_id: int, place: int | None = None) -> Screen:
    """The caller's own screen unless another is given, or the whole report once it has been sent."""
    camp, battle = await battles.find(host.db.read, battle_id, caller)
    if await battles.is_reported(host.db.read, battle):
        return await _whole(host, caller, battle_id, 0)
    first = reports.own_place(camp, battle, caller)
    return screen(
        await reports.sheet(host.db.read, caller, battle_id, first if place is None else place), first
    )


async def _whole(host: Host, caller: Caller, battle_id: int, page: int) -> Screen:
    camp, battle = await battles.find(host.db.read, battle_id, caller)
    if not await battles.is_reported(host.db.read, battle):
        raise RefusedError("That report has been settled or withdrawn.")
    mobs, sides = battles.fielded(camp, battle), battle.papers.report.sides
    told = [
        line
        for mob, side in zip(mobs, sides, strict=True)
        for line in report_text.side(camp, mobs, mob, side)
    ]
    every = pages(
        ["📝 This report waits to be confirmed. To change it, its sender taps **Withdraw**.", *told]
    )
    page = min(page, len(every) - 1)
    return Screen(every[page], [page_buttons(READ, page, len(every), battle_id)])


@READ.handler
async def _read(tap: Tap, battle_id: int, page: int) -> None:
    await tap.show(await _whole(tap.host, tap.caller, battle_id, page))


@SCREEN.handler
async def _screen(tap: Tap, battle_id: int, place: int | None = None) -> None:
    await tap.show(await opened(tap.host, tap.caller, battle_id, place))


_report = REPORT.handler(_screen.handle)


async def _fill(tap: Tap, battle_id: int, place: int, change: Callable[[Sheet], None]) -> None:
    async with reports.filling(tap.host, tap.caller, battle_id, place) as sheet:
        change(sheet)
    await tap.show(screen(sheet, reports.own_place(sheet.camp, sheet.battle, tap.caller)))


@RESULT.handler
async def _result(tap: Tap, battle_id: int, place: int) -> None:
    await _fill(tap, battle_id, place, lambda sheet: sheet.set_result(tap.picked))


@FALLEN.handler
async def _fallen(tap: Tap, battle_id: int, place: int, out: int) -> None:
    picked = set(map(menus.signed, tap.all_picked))
    await _fill(
        tap, battle_id, place, lambda sheet: sheet.set_all(OUT if out else DOWN, picked, _offered(sheet))
    )


@SCRAP.handler
async def _scrap(tap: Tap, battle_id: int, place: int) -> None:
    await _fill(tap, battle_id, place, Sheet.add_scrap)


@HIT.handler
async def _hit(tap: Tap, battle_id: int, place: int) -> None:
    sheet, warrior = (
        await reports.sheet(tap.host.db.read, tap.caller, battle_id, place),
        menus.signed(tap.picked),
    )
    if sheet.camp.charter.xp_method == "bounty":
        await tap.show(_targets(sheet, warrior, 0))
    else:
        await _fill(tap, battle_id, place, lambda sheet: sheet.add_hit(warrior))


def _targets(sheet: Sheet, warrior: int, page: int) -> Screen:
    options = [
        Option(key=f"{mob} {member.id}", label=member.name, detail=sheet.camp.rows[mob].mob.name)
        for mob, member in sheet.enemies()
    ]
    options += [Option(key=_BEAST, label="A beast")] * bool(sheet.report.beasts)
    here = (sheet.battle.id, sheet.place)
    text = (
        f"Whom did **{plain(sheet.among(sheet.present, warrior).name)}** hit? A bounty depends on the victim."
    )
    return Screen(
        text,
        [
            menus.paged(TARGET, "The victim", options, page, *here, warrior),
            [SCREEN.button("Back", *here, highlight=True)],
        ],
    )


@TARGET.handler
async def _target(tap: Tap, battle_id: int, place: int, warrior: str) -> None:
    if page := menus.turned(tap):
        await tap.show(
            _targets(
                await reports.sheet(tap.host.db.read, tap.caller, battle_id, place),
                menus.signed(warrior),
                page,
            )
        )
        return
    mob, _, member = tap.picked.partition(" ")
    victim = () if mob == _BEAST else (taps.number(mob), menus.signed(member))
    await _fill(tap, battle_id, place, lambda sheet: sheet.add_hit(menus.signed(warrior), *victim))


@DETAILS.handler
async def _details(tap: Tap, battle_id: int, place: int) -> None:
    page = menus.turned(tap) or 0
    member = menus.signed(tap.picked) if tap.picked and not page else 0
    await tap.show(await forms.panel(tap.host, tap.caller, _FORM, f"{battle_id} {place} {member} {page}"))


def _particulars(sheet: Sheet, member_id: int) -> Sequence[Particular]:
    found: Iterable[Particular] = (
        report_details.of_member(sheet, sheet.among(sheet.mustered, member_id))
        if member_id
        else report_details.of_battle(sheet)
    )
    return list(found)[: menus.MOST]


@form(_FORM)
async def _form(host: Host, caller: Caller, subject: str) -> Form:
    battle_id, place, member_id, page = map(menus.signed, (subject.split() + ["0"] * 4)[:4])
    sheet = await reports.sheet(host.db.read, caller, battle_id, place)
    listed = _particulars(sheet, member_id)

    async def save(key: str, value: str) -> None:
        async with reports.filling(host, caller, battle_id, place) as fresh:
            for one in _particulars(fresh, member_id):
                if one.setting.key == key:
                    one.set(one.setting.chosen({key: value}).key)

    here = (battle_id, sheet.place)
    about = sheet.among(sheet.mustered, member_id).name if member_id else sheet.mob.name
    rows: list[list[Component]] = [
        menus.paged(
            DETAILS, "Details of a warrior or vehicle", menus.members(sheet.camp, sheet.mustered), page, *here
        ),
        [
            SCREEN.button("Back to the report", *here, highlight=True),
            *[CALL_OFF.button("Call off the battle", battle_id)] * (not member_id),
        ],
    ]
    return Form(
        f"📝 **{plain(about)}** · details",
        [one.setting for one in listed],
        {one.setting.key: one.value for one in listed},
        save,
        rows,
    )


@SEND.handler
async def _send(tap: Tap, battle_id: int) -> None:
    await channels.games_channel(tap)
    post = await reports.send(tap.host, tap.caller, battle_id, await channels.results_channel(tap))
    await noticeboard.send_now(tap.host, post)
    then = "Once it is confirmed, I open" if post.kind == noticeboard.REPORT else "I am opening"
    await tap.show(f"✅ Sent to {markup.channel(post.channel_id)}. {then} the post-game in a thread.")
