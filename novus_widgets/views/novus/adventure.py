"""Turns the adventure's passages into blocks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from novus_widgets.core.wording import plain, signed
from novus_widgets.fight.scene import names_in
from novus_widgets.novus.adventure.game import Passage, Rolled
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.views.blocks import Heading, HitsBar, Lesson, Pips, Section, Table, Text
from novus_widgets.views.novus.check import faces, verdict
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.novus.events import event_text
from novus_widgets.views.novus.play import floored, headline
from novus_widgets.views.page import Blocks, Content


def _in_a_line(terms: Iterable[tuple[str, int]], total: int) -> Text:
    (first, start), *rest = terms
    added = "".join(f", {name} {signed(value)}" for name, value in rest)
    return Text(f"{first} {plain(start)}{added}: {plain(total)} in all.", quiet=True)


def _rolled(rolled: Rolled) -> Content:
    result = rolled.result
    roll = result if isinstance(result, RollResult) else result.roll
    answer = headline(result) if isinstance(result, AttackResult) else verdict(result)
    if rolled.is_foes:
        answer = replace(answer, tone="bad" if result.success else "good")
    told: list[Content] = [answer, faces(roll.dice)]
    told.append(_in_a_line([("Dice", roll.dice.total), *roll.terms], roll.total))
    if isinstance(result, AttackResult) and result.success and result.stage != "boons":
        told.append(_in_a_line(floored(result), result.damage))
    return Section(rolled.title, told, boxed=True, key="Result")


def _damage(blow: AttackResult) -> Content:
    """Return the damage of a hit whose roll was shown before its boons were bought."""
    answer = replace(headline(blow), detail="")
    return Section("", [answer, _in_a_line(floored(blow), blow.damage)], boxed=True, key="Result")


def told(passages: Iterable[Passage]) -> Blocks:
    """Yield the blocks of these passages. Events that follow each other share a paragraph."""
    for kind, group in groupby(passages, lambda passage: passage.kind):
        if kind == "event":
            lines = (event_text(event, names_in(scene)) for _, (scene, event) in group)
            yield Text(" ".join(filter(None, lines)))
            continue
        for _, what in group:
            if kind == "roll":
                yield _rolled(what)
            elif kind == "damage":
                yield _damage(what)
            elif kind == "choice":
                yield Text(f"You chose: {what}.", quiet=True)
            else:
                yield {"heading": Heading, "rule": Lesson}.get(kind, Text)(what)


def fighters(scene: Scene) -> Content:
    """Return the fighters' table. It shows AP only in a round, once the story has explained AP."""
    rows: list[list[Content]] = [
        [
            [each.name, Text(", ".join(conditions(each, scene.round)), quiet=True)],
            HitsBar(each.hits, each.sheet.hits),
            *([Pips(each.ap, scene.book.round.action_points)] if scene.up is not None else []),
        ]
        for each in scene.fighters
    ]
    return Table(["Fighter", "Hits", "AP"][: len(rows[0])], rows)
