"""Uses a widget as its page would, without a browser."""

import re
from html import unescape

from novus_widgets.widgets.controls import Choice, File


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Driver:
    """Controls are named by their key, or by its end: "Bonus", or "first/Bonus"."""

    def __init__(self, widget):
        self.widget = widget
        self.downloaded = None
        widget.model_id  # noqa: B018  (asking for it opens the widget, as showing it does)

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
    def controls(self):
        return self.widget._page.controls

    def key(self, name):
        if name in self.controls:
            return name
        keys = [k for k, c in self.controls.items() if k.endswith(f"/{name}") or c.label == name]
        assert len(keys) == 1, f"{name!r} matches {keys}; the controls are {list(self.controls)}"
        return keys[0]

    def control(self, name):
        return self.controls[self.key(name)]

    def send(self, key, sent):
        outcome = self.widget._act(key, sent)
        if isinstance(outcome, Exception) and not isinstance(outcome, ValueError):
            raise outcome
        if isinstance(outcome, File):
            self.downloaded = outcome
        return self

    def set(self, name, value):
        """Type into, tick or choose. A choice is given by its value or its label."""
        control = self.control(name)
        assert not control.disabled, control.disabled
        if isinstance(control, Choice):
            value = next(i for i, option in enumerate(control.options.items()) if value in option)
        return self.send(self.key(name), value)

    def press(self, name):
        return self.set(name, None)

    def upload(self, name, filename, data):
        return self.set(name, File(filename, data))
