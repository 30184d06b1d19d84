"""How the adventure reads."""

from collections.abc import Iterable
from dataclasses import replace

from novus_widgets.core.wording import plain, signed
from novus_widgets.fight.scene import names_in
from novus_widgets.novus.adventure.game import Passage
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.roster.fighters import PARTY
from novus_widgets.views.blocks import Heading, HitsBar, Lesson, Pips, Section, Table, Text
from novus_widgets.views.novus.check import faces
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.novus.events import event_lines
from novus_widgets.views.novus.play import headline
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report


def _in_a_line(terms: Iterable[tuple[str, int]], total: int) -> Text:
    (first, start), *rest = terms
    added = "".join(f", {name} {signed(value)}" for name, value in rest)
    return Text(f"{first} {plain(start)}{added}: {plain(total)} in all.", quiet=True)


def _rolled(result: RollResult | AttackResult) -> Content:
    roll = result if isinstance(result, RollResult) else result.roll
    if isinstance(result, RollResult):
        title, answer = "", report(result).answer
    elif result.attack.attacker.side == PARTY:
        title, answer = "Your attack", headline(result)
    else:  # his hit is bad news
        title = f"{result.attack.attacker.name}'s attack"
        answer = replace(headline(result), tone="bad" if result.success else "good")
    told = [answer, faces(roll.dice)]
    told.append(_in_a_line([("Dice", roll.dice.total), *roll.terms], roll.total))
    if isinstance(result, AttackResult) and result.success and result.stage != "boons":
        told.append(_in_a_line(result.damage_terms, result.damage))
    return Section(title, told, boxed=True, key="Result")


def told(passages: Iterable[Passage]) -> Blocks:
    for kind, what in passages:
        if kind == "roll":
            yield _rolled(what)
        elif kind == "events":
            scene, events = what
            lines = event_lines(events, names_in(scene))
            yield bool(lines) and Text(" ".join(lines))
        elif kind == "choice":
            yield Text(f"You chose: {what}.", quiet=True)
        else:
            yield {"heading": Heading, "rule": Lesson}.get(kind, Text)(what)


def fighters(scene: Scene) -> Content:
    """Their AP are shown once the round is under way, when the story has said what those are."""
    rows: list[list[Content]] = [
        [
            [each.name, Text(", ".join(conditions(each, scene.round)), quiet=True)],
            HitsBar(each.hits, each.sheet.hits),
            *([Pips(each.ap, scene.book.round.action_points)] if scene.up is not None else []),
        ]
        for each in scene.fighters
    ]
    return Table(["Fighter", "Hits", "AP"][: len(rows[0])], rows)
