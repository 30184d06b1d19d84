"""Uses a widget as its page would, without a browser."""

import json
import re
import sys
from functools import partial
from html import unescape
from unittest import mock
from urllib.parse import parse_qsl
from uuid import uuid4

from novus_widgets.widgets import transaction
from novus_widgets.widgets.controls import Choice, File


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def _note_error(faults, *_):
    faults.append(sys.exception())


class Storage(dict):
    """A browser's storage, less our prefix. The pages of one browser share one."""

    is_full = False


class Driver:
    """A control is named by its label or its key, after as many of its groups as it takes to tell
    it from the others: "Bonus", or "first/Bonus"."""

    waits_for_work = True  # whether each action lasts until the long work that it began is done

    def __init__(self, widget, storage=None, is_reload=False):
        self.widget = widget
        self.storage = Storage() if storage is None else storage
        self.downloaded = None
        self._view, self._number, self._is_reload = uuid4().hex, 0, is_reload
        self._known, self._made, self._refused, self._failed = {}, set(), [], []
        if not widget.is_shown:
            widget.model_id  # noqa: B018  (asking for it opens the widget, as showing it does)
        widget.send = self._receive
        widget.observe(self._store, "_screen")
        self._store()
        if widget._screen["isStored"]:
            self.return_to_it()

    @property
    def html(self):
        return self.widget._screen["html"]

    @property
    def text(self):
        return text_of(self.html)

    @property
    def error(self):
        return self.widget._page.error

    @property
    def wake_query(self):
        """What the link that wakes this page carries."""
        return dict(parse_qsl(self.widget._screen["wake"]["query"]))

    @property
    def address(self):
        """What the page keeps in its own address."""
        return {key: word for key, word in self.widget._screen["address"].items() if word}

    @property
    def controls(self):
        """By id."""
        return self.widget._page.controls

    def key(self, name):
        if name in self.controls:
            return name

        def paths(id):
            control, group_paths = self.controls[id], self.widget._page.group_paths[id]
            names = {control.label, *re.split(r" · | \(", control.label)[:1], control.key}
            names |= {getattr(control, "name", "")}
            return {group_paths + each for each in names if each}

        exact = [id for id in self.controls if name in paths(id)]
        ids = exact or [i for i in self.controls if any(p.endswith(f"/{name}") for p in paths(i))]
        assert len(ids) == 1, f"{name!r} matches {ids}; the controls are {list(self.controls)}"
        return ids[0]

    def control(self, name):
        return self.controls[self.key(name)]

    def aim(self, name, value=None):
        """The message for a control as the page now stands. A choice is a value or a label."""
        control = self.control(name)
        assert not control.disabled, control.disabled
        if isinstance(control, Choice):
            value = control.id_of(
                next(pair[0] for pair in control.options.items() if value in pair)
            )
        return {"control": self.key(name), "value": value, "seen": self.widget._screen["serial"]}

    def post(self, *messages):
        """Raises whatever fault of ours the widget logs."""
        for message in messages:
            self._number += 1
            message = {**message, "view": self._view, "number": self._number}
            message |= {"storage": self._news(), "isReload": self._is_reload}
            buffers = []
            if isinstance(file := message.get("value"), File):
                message, buffers = message | {"value": None, "file": file.name}, [file.data]
            faults = []
            with mock.patch.object(transaction.log, "exception", partial(_note_error, faults)):
                self.widget.receive(json.loads(json.dumps(message)), buffers)
            if self._refused or self._failed:
                self.return_to_it()
            if faults:
                raise faults[0]
        return self.go_on() if self.waits_for_work else self

    def go_on(self):
        """Ask for more of the page's long work until it is done, as hosts/static/join.js does."""
        was, self.waits_for_work = self.waits_for_work, False
        while self.widget._screen["isWorking"]:
            self.return_to_it()
        self.waits_for_work = was
        return self

    def send(self, id, sent):
        return self.post({"control": id, "value": sent, "seen": self.widget._screen["serial"]})

    def set(self, name, value):
        """Type into, tick or choose."""
        return self.post(self.aim(name, value))

    def press(self, name):
        return self.set(name, None)

    def open_tab(self, name):
        """Go to a tab of the play page, through More if it is there."""
        if any(name in pair for pair in self.control("Play page").options.items()):
            return self.set("Play page", name)
        return self.set("Play page", "More").set("More", name)

    def upload(self, name, filename, data):
        return self.set(name, File(filename, data))

    def return_to_it(self):
        """As when its tab gets the focus."""
        return self.post({})

    def _receive(self, message, buffers):
        self.downloaded = File(message["download"], buffers[0])

    # What hosts/static/storage.js does. The browser tests check the real thing.

    def _store(self, change=None):
        for name, order in self.widget._screen["storage"]["writes"].items():
            text, there = order["text"], self.storage.get(name)
            if (name, text or order["over"]) in self._made:
                continue
            self._made.add((name, text or order["over"]))
            is_ours = there is None or (name, there) in self._made
            if not (is_ours or (order["over"] and there.startswith(order["over"]))):
                self._refused.append(name)
            elif self.storage.is_full and text is not None:
                self._failed.append(name)
            else:
                self.storage.pop(name, None) if text is None else self.storage.update({name: text})
                self._known[name] = text

    def _news(self):
        names = {*self.storage, *self._known}
        found = {n: self.storage.get(n) for n in names if self.storage.get(n) != self._known.get(n)}
        news = {"found": found, "refused": self._refused, "failed": self._failed}
        self._known, self._refused, self._failed = dict(self.storage), [], []
        return news
