"""The house-rules editor: turn a knob or upload a file, and see what it does to play."""

import re
from collections.abc import Mapping
from typing import Any

import traitlets

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.wording import label
from novus_widgets.novus.check import Check
from novus_widgets.novus.house_rules.effect import BoonChanges, Trial
from novus_widgets.novus.house_rules.reading import MOST_BYTES, parse_rules, write_rules
from novus_widgets.novus.house_rules.settings import HOUSE_RULES, as_house_rules, changed, settings
from novus_widgets.novus.ruleset.rules import (
    BUILT_IN,
    HouseRules,
    Rules,
    rulebook,
    rules_or_default,
)
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus.house import house_report
from novus_widgets.views.page import Blocks, Content
from novus_widgets.whatif.links import question_query
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.fighter_form import fighter_form
from novus_widgets.widgets.novus.rules_choice import OfferedRules
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.share import Share
from novus_widgets.widgets.text_upload import TextUpload
from novus_widgets.widgets.view_state import ViewState

KNOBS = (
    {"rolls.base_tn": "Base TN", "rolls.boon_step": "Margin for each Boon Point"},
    {"dice.count": "Dice", "dice.sides": "Sides"},
    {"dice.explode": "The top face explodes", "dice.implode": "An opening 1 implodes"}
    | {"dice.nova": "Nova Rolls"},
)
TABLES = {
    "rolls": "TNs and margins",
    "help": "Helpers",
    "combat": "Combat modifiers",
    "round": "The round",
}
BOON = {"cost": "Cost", "amount": "Strength", "enabled": "In use"}


class HouseRulesEditor(Panel):
    """`value` is the house rules, which any Novus question takes as `rules=`.

    `changes` are made to them at the start, by the keys of a file: {"rolls.base_tn": 16}.
    """

    value = traitlets.Any()

    def __init__(
        self, value: Rules | None = None, changes: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self._trial = Trial()
        self._table, self._key = "rolls", ""
        self._upload = TextUpload(self._load)
        self._share = Share()
        self._weighing = CostlyWork("Weigh the changed boons", "Simulating")
        super().__init__(**options)
        rules = rules_or_default(value)
        self.value = changed(as_house_rules(rules), changes or {})
        self._on_offer = self.value
        self._history = HistoryControls(self, HOUSE_RULES, self.value, self._changed)
        self.observe(lambda change: self._history.set_from_code(change["new"]), "value")
        self._offered = self.context.shared(OfferedRules)
        self._offered.offer(self.value)
        self._history.show_value_in_address()
        self._history.resume_now()

    @traitlets.validate("value")
    def _are_house_rules(self, proposal: Any) -> Any:
        if not isinstance(rules := proposal["value"], HouseRules):
            raise InputError(f"must come from load_rules(), not {quoted(rules)}.", field="value")
        return rules

    def _changed(self) -> None:
        document = self._history.document
        was, rules = self._on_offer, document.value
        # Loading an earlier run's edits may change the name and the settings at once.
        is_same_set = was.name == rules.name or was.replace(name=rules.name) == rules
        is_same_set |= any(step.value == was for step in document.history.done)
        self._on_offer = rules
        self._upload.forget()
        self._offered.offer(rules, instead_of=was if is_same_set else None)
        self._history.show_as_value(rules)

    def _load(self, file: File, encoding: str | None) -> str | None:
        rules, guessed = parse_rules(file.data, file.name, encoding)
        self._history.take_upload(file, rules)
        return guessed

    def _setting(self, key: str, title: str) -> Content:
        """Return the control for one setting, with the limits that the rulebook gives it."""
        table, _, name = key.rpartition(".")
        owner: Any = rulebook(self.value)
        for step in table.split("."):
            owner = owner[step] if isinstance(owner, dict) else getattr(owner, step)

        def change(new: Any) -> None:
            self._history.document.step(changed(self.value, {key: getattr(new, name)}))

        return Fields(owner, change)(name, title, key=key)

    def _other_settings(self) -> Blocks:
        book = rulebook(self.value)
        tables = TABLES | {f"boons.{key}": f"Boon: {b.title}" for key, b in book.boons.items()}
        table = self._table if self._table in tables else "rolls"
        yield Row(Choice("Part of the rules", tables, table, setter(self, "_table")))
        if table in TABLES:
            keys = {
                key: re.sub(r"\btn\b", "TN", label(key.removeprefix(f"{table}.")))
                for key in settings(rulebook(self.value.extends))
                if key.rpartition(".")[0] == table
            }
            key = self._key if self._key in keys else next(iter(keys))
            menu = Choice("Setting", keys, key, setter(self, "_key"))
            yield Row([menu, self._setting(key, "Set to")])
        else:
            yield Row([self._setting(f"{table}.{name}", title) for name, title in BOON.items()])
        more = (
            "To add a boon, or to change which boons can be combined, download the file and edit "
            "it."
        )
        yield LiveOnly(Text(more, quiet=True))

    def _trial_form(self) -> Blocks:
        fields = Fields(self._trial, setter(self, "_trial"))
        yield fields.row("bonus")
        for side in ("first", "second"):
            form = fighter_form(fields.inside(side), rules=self.value)
            yield Section(self._trial.at(side).name, form, boxed=True, key=side)

    def _files(self) -> Blocks:
        rules, history = self.value, self._history
        yield Row(
            [
                history.undo_redo(),
                self._upload.button("Upload house rules", ".toml,.txt", MOST_BYTES),
                Button("Download", lambda: File("house-rules.toml", write_rules(rules).encode())),
                Button(
                    "Start again",
                    lambda: history.document.swap(HouseRules(extends=rules.extends)),
                ),
                self._share.button(),
            ]
        )
        yield [self._upload.menu(), Row(history.earlier("Earlier house rules"))]
        if self._share.is_open:
            roll = Check(bonus=self._trial.bonus, rules=rules)
            about = "It opens a roll under these rules."
            yield self._share.box_or_refusal(lambda: question_query(roll), about)

    def view_state(self) -> ViewState:
        return self._history.view_state()

    def compose(self) -> Blocks:
        boons = BoonChanges(trial=self._trial, rules=self.value)
        waiting = boons.is_costly and self._weighing.on_request(boons)
        told = house_report(self.value, self._trial, waiting)
        fields = Fields(self.value, self._history.document.step)
        built_in = {name: rulebook(name).title for name in BUILT_IN}
        yield [told.answer, self._history.notices(), LiveOnly(self._history.offer())]
        yield Row([fields("name", "Name"), fields("extends", "Start from", built_in)])
        yield [Row([self._setting(*knob) for knob in row.items()]) for row in KNOBS]
        yield Fold("More settings", self._other_settings())
        yield LiveOnly(Fold("The roll and the fighters in these figures", self._trial_form()))
        yield [self._files(), told.chart, told.working]
