"""Drawing a screen's picture in a worker."""

import logging
from collections.abc import Callable
from typing import ParamSpec

from bot.runtime.host import Host
from bot.runtime.workers import PICTURE
from bot.screens.screen import Attachment
from rules.core.model import RefusedError

log = logging.getLogger(__name__)

P = ParamSpec("P")


async def drawn(
    host: Host,
    owner: int,
    name: str,
    alt: str | None,
    draw: Callable[P, bytes],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Attachment:
    """A picture that cannot be drawn is left out of its screen, which says why."""
    try:
        return Attachment(name, await host.workers.run(owner, PICTURE, draw, *args, **kwargs), alt)
    except RefusedError as refusal:
        return Attachment(name, b"", missing=str(refusal))
    except Exception:
        log.exception("Could not draw %s for %d", name, owner)
        return Attachment(name, b"", missing="I couldn't draw the picture.")
