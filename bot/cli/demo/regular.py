"""A member of the sample club whom the computer plays, by pressing green."""

from bot.cli.demo.visitor import SeenMessage, Visitor

_REMEMBERED = 3
"""One tap can bring a ping, a DM and a private reply at once."""


class Regular:
    def __init__(self, member: Visitor, *, joins: bool) -> None:
        """One who `joins` takes up every open invitation, so that nobody waits for an opponent."""
        self._member, self._joins = member, joins
        self._pressed: set[tuple[int, str]] = set()

    def _asks(self, post: SeenMessage) -> bool:
        member, button = self._member, post.highlighted
        invites = self._joins and button is not None and button.get("label") == "Join"
        return invites or post.private or member.is_dm(post.place) or member.member.mention in post.text

    async def _waiting(self) -> list[tuple[int, str]]:
        """Messages and their green buttons, newest first."""
        asking = [post for post in reversed(await self._member.posts()) if self._asks(post)]
        green = [
            (post.id, post.highlighted["custom_id"]) for post in asking[:_REMEMBERED] if post.highlighted
        ]
        return [press for press in green if press not in self._pressed]

    async def let_pass(self) -> None:
        """All that asks them so far is left unanswered."""
        self._pressed.update(await self._waiting())

    async def answer(self) -> bool:
        """Whether there was anything to press."""
        if waiting := await self._waiting():
            self._pressed.add(waiting[0])
            await self._member.tap(*waiting[0])
        return bool(waiting)
