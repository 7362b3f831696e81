"""The bot as a process that keeps its longest holds in DATABASE's `.holds` file, once it is running."""

import asyncio
import json
import sys
import time
from pathlib import Path

from tests.standin.process import run_bot


def _meter(path):
    """Every callback is timed, and not only the tasks that the bot's own log watches."""
    from bot.chat.client import Speedboss
    from bot.runtime import holds

    run, ready = asyncio.Handle._run, Speedboss.on_ready
    longest = {"loop_ms": 0, "writer_ms": 0}

    def timed(handle):
        began = time.thread_time()
        run(handle)
        held = {"loop_ms": 1000 * (time.thread_time() - began), "writer_ms": 1000 * holds.WRITER.longest}
        if any(held[key] > longest[key] for key in held):
            longest.update({key: max(held[key], longest[key]) for key in held})
            path.write_text(json.dumps(longest))

    async def on_ready(bot):
        asyncio.Handle._run = timed
        await ready(bot)

    Speedboss.on_ready = on_ready


if __name__ == "__main__":
    _meter(Path(sys.argv[2]).with_suffix(".holds"))
    run_bot(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
