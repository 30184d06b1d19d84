"""Shows a panel of this process in Chromium with the real scripts and styles, and no server."""

from novus_widgets.widgets import assets
from tests.browser.jupyter import settle

ADDRESS = "http://127.0.0.1/"  # Playwright answers it, so that the page may use storage
MODEL = """
const model = modelOf({
  send: (message) => toPython(message).then(hear),
  firstMessage: Promise.resolve(),
  onViewStates() {},
  pageOf: (stem) => stem,
  storagePrefix: "test:",
});
window.hear = (screens) => screens.forEach((screen) => model.hear({ screen }));
hear([await firstScreen()]);
render({ model, el: document.querySelector("main") });
"""


class Shown:
    def __init__(self, page, panel):
        self.page, self.panel, self._screens = page, panel, []
        panel.open_on(lambda message, _: self._screens.append(message["screen"]))
        html = (
            '<!doctype html><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>body {{ margin: 0 }} {assets.styles()}</style><main></main>"
            f'<script type="module">{assets.script("hosts/static/standalone.js")}{MODEL}</script>'
        )
        page.expose_function("firstScreen", lambda: self._take()[-1])
        page.expose_function("toPython", self._receive)
        page.route(ADDRESS, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(ADDRESS)
        settle(page)

    def _take(self):
        screens, self._screens = self._screens, []
        return screens

    def _receive(self, message):
        self.panel.receive(message, [])
        return self._take()

    def push(self):
        """Deliver the screens that the panel has drawn unasked."""
        self.page.evaluate("(screens) => hear(screens)", self._take())
