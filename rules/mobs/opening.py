"""From a brief to a table with its first step run."""

from collections import Counter

from rules.core.engine import runner
from rules.core.engine.dice import Dice
from rules.core.engine.game import content_hash
from rules.core.engine.table import Step, Table
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import limits, specials
from rules.mobs.battles import muster, report
from rules.mobs.battles.brief import Brief
from rules.mobs.battles.report import ReportedSide
from rules.mobs.content.model import Content
from rules.mobs.state import POST_GAME, PRE_GAME, Books, MobState, MobTable


def laid(brief: Brief, content: Content, dice: Dice, first: Step) -> MobTable:
    """The rosters are copied, so the brief's own are never changed."""
    brief = Brief.model_validate_json(brief.model_dump_json())
    for mob in brief.mobs:
        limits.check(mob, content)
        if mob.draft:
            raise RefusedError(f"{plain(mob.name)} is still being built.")
    rolled = {one.mob: one for one in brief.musters if brief.report}
    musters = [rolled.get(mob.id) or muster.unrolled(mob, content) for mob in brief.mobs]
    mobs = [muster.with_guest(mob, one, content) for mob, one in zip(brief.mobs, musters, strict=True)]
    if brief.report:
        report.check(brief.report, mobs, brief.charter, content)
        brief.report = report.blamed(brief.report, brief.charter.xp_method)
    sides = brief.report.sides if brief.report else [ReportedSide(mob=mob.id) for mob in mobs]
    here = Counter(key for mob in brief.mobs for key in specials.hired_by(mob))
    state = MobState(
        mode=POST_GAME if brief.report else PRE_GAME,
        content_hash=content_hash(content),
        stack=[first],
        mobs=mobs,
        books=[
            Books(muster=one, side=side, d66=brief.standing.get(side.mob, {}))
            for one, side in zip(musters, sides, strict=True)
        ],
        charter=brief.charter,
        rescue=bool(brief.report and brief.report.rescue),
        beasts={key: count for key, count in brief.report.beasts.items() if count} if brief.report else {},
        hired_elsewhere=list((Counter(brief.legends.hired) - here).elements()),
        special_injuries=brief.legends.injuries,
    )
    table = Table(state, content, dice)
    runner.advance(table)
    return table
