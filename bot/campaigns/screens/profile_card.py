"""A player's card."""

from collections.abc import Iterable

from bot.campaigns.actions.campaign import addressed
from bot.campaigns.actions.players import profiles
from bot.campaigns.actions.players.profiles import Tally
from bot.campaigns.screens.standings_post import tally
from bot.render.cards.profile import ProfileCard, draw_profile
from bot.runtime.host import Caller, Host
from bot.screens.markup import shown
from bot.screens.pictures import drawn
from bot.screens.screen import Screen
from bot.screens.text import lines
from rules.core import wording

_IN_TEXT = 4


def _figure(counts: Tally) -> str:
    return tally(counts["wins"], counts["shared"], counts["losses"])


def _most_played(tallies: Iterable[tuple[str, Tally]]) -> list[tuple[str, str]]:
    return [(name, _figure(counts)) for name, counts in sorted(tallies, key=lambda one: -one[1].total())]


async def card(host: Host, caller: Caller, user_id: int, typed: str | None) -> Screen:
    made = await profiles.profile(host, caller, user_id, typed)
    campaign, player = made.campaign, made.player
    rank = made.rank
    rating = made.career[-1][1] if rank and made.career else campaign.standings.record(player.id).rating.shown
    place = f"Rank {rank} of {len(campaign.standings.order)}" if rank else "No longer"
    tables = [
        ("By scenario", _most_played(made.scenarios.items())),
        ("By wagon", _most_played(made.wagons.items())),
        (
            "Head-to-head",
            _most_played((made.rival_names[key], counts) for key, counts in made.rivals.items()),
        ),
    ]
    card = ProfileCard(
        name=player.name,
        subtitle=f"{place} in {campaign.row.name} · {_figure(made.total)} in all",
        ranks=[rank for rank, _ in made.career],
        ratings=[rating for _, rating in made.career],
        tables=tables,
        titles=made.titles,
    )
    against_me = made.rivals.get(caller.id)
    text = lines(
        f"{shown(addressed(player))} · {place} in {campaign.title}"
        + (f" · rating {rating}" if made.career else ""),
        f"Ranked games on this server: {made.total['wins']} won, "
        f"{made.total['shared']} shared, {made.total['losses']} lost",
        f"Walkovers, which are not games: {_figure(made.walkovers)}" if made.walkovers else None,
        f"Against you: {_figure(against_me)}" if against_me else None,
        *(f"🏆 {wording.plain(title)}" for title in made.titles[:_IN_TEXT]),
        "-# Only ladder and campaign games count here: not friendlies, nor games with a computer.",
    )
    alt = " ".join(
        [
            f"Card of {player.name}. {card.subtitle}. Ranks over time: {', '.join(map(str, card.ranks[-12:]))}.",
            *(f"{heading}: {', '.join(map(' '.join, rows[:_IN_TEXT]))}." for heading, rows in tables if rows),
        ]
    )
    return Screen(text, files=[await drawn(host, caller.owner, "profile.png", alt, draw_profile, card)])
