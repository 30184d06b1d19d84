"""The choice of ruleset, which every Novus calculator has."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakSet

from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import (
    BUILT_IN,
    HouseRules,
    Ruled,
    Rules,
    default_rules,
    rulebook,
)
from novus_widgets.page_context import current_context
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import RULES_MENUS
from novus_widgets.widgets.controls import Choice, File
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.text_upload import TextUpload

UPLOAD = "upload"
MOST_OFFERED = 12


class Latest(NamedTuple):
    """The option for whichever version of some house rules is on offer when it is picked."""

    name: str


class OfferedRules:
    """The house rules that were edited or uploaded on one page, which all its Rules menus list."""

    def __init__(self) -> None:
        self.by_name: dict[str, HouseRules] = {}
        self.menus: WeakSet[RulesChoice] = WeakSet()

    def offer(self, rules: HouseRules, instead_of: HouseRules | None = None) -> None:
        """List house rules in every menu. Whatever was under `instead_of` moves to these."""
        offered, names = self.by_name, set(self.by_name)
        if instead_of and offered.get(instead_of.name) == instead_of:
            del offered[instead_of.name]
        if rules.changes:
            offered[rules.name] = rules
        for name in list(offered)[:-MOST_OFFERED]:
            del offered[name]
        for menu in list(self.menus):
            menu.on_offer(rules, instead_of, is_listed_anew=names != set(offered))


class RulesChoice:
    """The Rules menu of `owner`. It remembers the house rules that it has shown, so none is lost.

    One that `follows` moves on by itself when the house rules in use are edited.
    """

    def __init__(self, owner: Panel, follows: bool = True) -> None:
        self._owner, self._follows = owner, follows
        self._offered = current_context().shared(OfferedRules)
        self._uploading = False
        self._upload = TextUpload(self._read)
        self._seen: dict[HouseRules, None] = {}
        self._now: Rules = "standard"
        self._on: Callable[[Rules], object] = lambda _: None

    def on_offer(self, rules: HouseRules, older: HouseRules | None, is_listed_anew: bool) -> None:
        if self._follows and self._now == older and self._now != rules:
            with suppress(InputError):  # it uses something that the new rules lack
                was, self._now = self._now, rules
                self._seen.pop(was, None)
                self._on(rules)
        elif not (is_listed_anew or getattr(self._now, "name", None) == rules.name):
            return
        self._owner.refresh()

    def controls(self, now: Rules, on: Callable[[Rules], object]) -> Content:
        self._now, self._on = now, on
        self._offered.menus.add(self)
        # A campaign's rules come last, where they count as the latest of their name.
        shown = [each for each in (now, default_rules()) if isinstance(each, HouseRules)]
        earlier = [each for each in self._seen if each != default_rules()]
        self._seen = dict.fromkeys([*earlier, *shown][-MOST_OFFERED:])
        options: dict[object, str] = {name: rulebook(name).title for name in BUILT_IN}
        options |= {Latest(name): name for name in self._offered.by_name}
        for each in reversed(self._seen):
            if each != self._offered.by_name.get(each.name):
                options[each] = _told_apart(each.title, list(options.values()))
        options[UPLOAD] = "House rules from a file…"
        is_latest = isinstance(now, HouseRules) and now == self._offered.by_name.get(now.name)
        chosen = Latest(now.name) if is_latest and isinstance(now, HouseRules) else now
        menu = Choice("Rules", options, chosen, self._choose)
        return [menu, self._uploading and self._upload_button(), self._upload.menu()]

    def _upload_button(self) -> Content:
        from novus_widgets.novus.house_rules.reading import (
            MOST_BYTES,  # few pages ever need this module
        )

        return self._upload.button("Upload house rules", ".toml,.txt", MOST_BYTES)

    def _choose(self, option: Rules | Latest) -> None:
        self._uploading = option == UPLOAD
        self._upload.forget()
        if isinstance(option, Latest):
            self._on(self._offered.by_name.get(option.name, self._now))
        elif not self._uploading:
            self._on(option)

    def _read(self, file: File, encoding: str | None) -> str | None:
        from novus_widgets.novus.house_rules.reading import parse_rules

        rules, guessed = parse_rules(file.data, file.name, encoding)
        self._on(rules)
        self._uploading = False
        self._offered.offer(rules)
        return guessed


RULES_MENUS.add([Ruled], RulesChoice)


def _told_apart(title: str, taken: list[str]) -> str:
    titles = (title, f"{title} (earlier version)")
    more = (f"{title} (earlier version {n})" for n in range(2, MOST_OFFERED + 2))
    return next(each for each in (*titles, *more) if each not in taken)
