"""A mob of a faction that comes from a pack."""

from pathlib import Path

from rules.core.content.packs import merging
from rules.mobs import founding, trading
from rules.registry import read_pack

_GAME, _CHANGES = read_pack(Path(__file__).with_name("rebels.toml").read_bytes())
REBELS = merging.playable(_GAME, [_CHANGES])


def rebels():
    mob = founding.draft(1, "Reds", "rebels", 100, REBELS)
    for kind in ("head-honcho", "banna-waver", "grot"):
        trading.hire(mob, kind, REBELS, None)
    trading.buy_vehicle(mob, "trukk", REBELS)
    founding.found(mob, REBELS, lambda: 1)
    return mob
