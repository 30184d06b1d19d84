"""The widget on which Boon and Snag Points are spent."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import capital, counted
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import PURPOSES
from novus_widgets.novus.combat.suggest import GOALS
from novus_widgets.novus.rolls.boon_choice import (
    MOST_BOUGHT,
    TABLES,
    BoonChoice,
    BoonOption,
    Suggestion,
)
from novus_widgets.views.blocks import Cards, Chips, Columns, Fold, Items, Row, Section, Text
from novus_widgets.views.novus import boon_choice as choice_view
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Control, Number, Toggle
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.calculators.attack_form import fields_resetting, fighters_form

DEARER = "Too expensive"
MARGIN = Whole(0, 10_000)
USES = {"skill": "A skill", "spell": "A spell", "combat": "An attack"}


class BoonPicker(Calculator[BoonChoice]):
    """The calculator for a BoonChoice. Inside another widget, a roll sets its points and table."""

    asks = (BoonChoice,)
    is_brief = False  # only what the points can buy, with the rules' words folded away
    has_odds = True  # a brief picker leaves them out if the attack's foe is only a stand-in

    @classmethod
    def after_a_roll(cls, choice: BoonChoice, bought: Sequence[str] = ()) -> Self:
        """Return a picker to embed, with as much of an earlier purchase as is still legal."""
        for id in bought:
            with suppress(InputError):
                choice = choice.plus(id)
        picker = cls(choice)
        picker.has_footer = False
        return picker

    def ask(self, question: BoonChoice) -> None:
        """Show a question. If its margin and points disagree, the one that was just set wins."""
        before, margin = self.value, question.margin
        if margin is not None and question.dealt is None:
            earned = question.replace(bought=()).at_margin(margin)
            if question.points != earned.points and question.points != before.points:
                question = question.replace(margin=None)
            elif question.points != earned.points and question.rules != before.rules:
                question = earned
        super().ask(question)

    def example(self) -> BoonChoice:
        return BoonChoice(attack=Attack(), margin=12)

    def form(self) -> Content:
        fields = fields_resetting(self.value, "bought", self.ask)
        return [fields("table", options=TABLES, style="tabs"), self._points(fields)]

    def _points(self, fields: Fields[BoonChoice]) -> Content:
        """Return the controls that set the points, directly or through an attack's margin."""
        choice = fields.value
        if choice.table != "combat" or choice.dealt is not None:
            return Row([fields("points"), choice.table == "snags" and fields("use", options=USES)])

        def aim(is_on: bool) -> None:
            fields.edit({"attack": Attack(rules=choice.rules) if is_on else None, "margin": None})

        known = Toggle("Work it out for an attack", choice.attack is not None, aim)
        if choice.attack is None:
            return Row([fields("points"), known])
        margin = Number(
            "Margin", choice.hit_margin, lambda m: fields.on(choice.at_margin(m)), MARGIN
        )
        return Chips([margin, known, Fold("The fighters", fighters_form(fields.inside("attack")))])

    def _take(self, suggestion: Suggestion) -> Control:
        return Button(
            "Take",
            lambda: self.ask(self.value.replace(bought=suggestion.bought)),
            name=f"Take the best buy for: {GOALS[suggestion.goal]}",
            key=f"Take {suggestion.goal}",
        )

    def _tick(self, id: str, is_on: bool) -> None:
        self.value = self.value.plus(id) if is_on else self.value.minus(id)

    def _control(self, option: BoonOption, text: str) -> Control:
        cost = str(option.cost) if self.is_brief else counted(option.cost, "point")
        reason = option.refusal and f"{capital(option.refusal)}. {text}"
        disabled = "" if option.times else reason
        if option.repeatable:
            return Number(
                f"{option.name} · {cost}",
                option.times,
                lambda times: self.ask(self.value.with_times(option.id, times)),
                Whole(0, MOST_BOUGHT if not option.refusal else option.times),
                disabled=disabled,
                hint=text,
                key=option.id,
            )
        tick = partial(self._tick, option.id)
        return Toggle(
            option.name, bool(option.times), tick, cost, disabled=disabled, hint=text, key=option.id
        )

    def _table(self) -> Blocks:
        """Yield the table. Combat Boons are too many for a phone, so they are folded by purpose."""
        choice = self.value
        groups: dict[str, list[Control]] = {name: [] for name in ("", *PURPOSES, DEARER)}
        for option, text in choice_view.effects(choice):
            group = option.purpose if choice.dealt is None else ""
            groups[DEARER if option.cost > choice.points else group].append(
                self._control(option, text)
            )
        yield Cards(groups.pop(""))
        # Inside an attack, an open list would push its own button screens away.
        opened = PURPOSES[0] if self.has_footer else None
        yield Chips(
            Fold(name, Cards(controls), name == opened, on=_ticked(controls))
            for name, controls in groups.items()
        )

    def _briefly(self) -> Blocks:
        choice = self.value
        plain = ((option, option.text) for option in choice.options)
        every = choice_view.effects(choice) if self.has_odds else plain
        effects = [pair for pair in every if pair[0].cost <= choice.points]
        controls = [self._control(option, "") for option, _ in effects]
        headline = choice_view.headline if self.has_odds else choice_view.points_left
        yield Section("", headline(choice))
        yield Section("", Columns(controls), key="Boons")
        meanings = Items(
            [
                f"{option.name}: {text}"
                + (f" It {option.refusal}." if option.refusal and not option.times else "")
                for option, text in effects
            ]
        )
        if not self.has_odds:
            yield Fold("What each does", meanings)
            return
        waiting = self.work.waiting(choice.replace(bought=()), "the best buys take")
        best = waiting or choice_view.suggestions(choice, self._take)
        yield Fold("Best buys, and what each does", [best, meanings, choice_view.footnotes(choice)])

    def compose(self) -> Blocks:
        if self.is_brief:
            yield from self._briefly()
            return
        choice, stands_alone = self.value, self.has_footer
        yield stands_alone and Text(choice.describe(), quiet=True)
        yield Section("", choice_view.answer(choice))
        yield stands_alone and self.form()
        waiting = self.work.waiting(choice.replace(bought=()), "the best buys take")
        yield waiting or choice_view.suggestions(choice, self._take)
        yield self._table()
        chart = choice_view.chart(choice) if stands_alone and not waiting else None
        yield self.details(
            Report(None, chart, choice_view.footnotes(choice), choice_view.cards(choice))
        )
        yield stands_alone and self.footer()


def _ticked(controls: Sequence[Control]) -> list[str]:
    return [each.label for each in controls if isinstance(each, Toggle | Number) and each.value]
