"""Replaces a kernel in the browser. It runs a page's cells and relays their widgets' messages."""

import ast
import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from novus_widgets.hosts.transport import Transport
from novus_widgets.novus.ruleset.rules import use_rules
from novus_widgets.views.page import Page

PostToPage = Callable[[str, bytes | None], object]  # JSON, and a file that goes with it


class CellRunner:
    """Runs cells, and keeps their widgets by id. The id "4-0" is the first widget of cell 4."""

    def __init__(self, rules: Any = None) -> None:
        self.widgets: dict[str, Any] = {}
        self.errors: dict[int, str] = {}  # the first error of each cell, by its number
        self.names: dict[str, Any] = {"__name__": "__main__"}
        if campaign := os.environ.get("NOVUS_CAMPAIGN"):
            os.chdir(campaign)
        elif rules:
            use_rules(rules)

    def run(self, number: int, source: str) -> list[str]:
        """Run a cell and return its widgets' ids.

        It continues after a statement fails, since a widget may not depend on that statement.
        """
        shown: list[object] = []
        self.names["display"] = lambda *values: shown.extend(values)
        statements = ast.parse(source).body
        for statement in statements:
            try:
                if isinstance(statement, ast.Expr) and statement is statements[-1]:
                    last = compile(ast.Expression(statement.value), f"cell {number}", "eval")
                    shown.append(eval(last, self.names))
                else:
                    exec(compile(ast.Module([statement], []), f"cell {number}", "exec"), self.names)
            except Exception as error:
                self.errors.setdefault(number, f"{type(error).__name__}: {error}")
        widgets = (each for each in shown if isinstance(each, Transport))
        made = {f"{number}-{place}": each for place, each in enumerate(widgets)}
        self.widgets |= made
        return list(made)

    def serve(self, id: str, post: PostToPage) -> None:
        def post_update(ids: list[str], update: Mapping[str, Any], data: bytes | None) -> None:
            post(json.dumps({"widgets": ids, **update}), data)

        widget = self.widgets[id]  # which may be shown in several places
        widget.open_on(
            partial(post_update, [key for key, each in self.widgets.items() if each is widget])
        )

    def receive(self, id: str, message: str, data: Any) -> None:
        self.widgets[id].receive(json.loads(message), [data.to_bytes()] if data else [])


def trial(cells: list[tuple[int, str]], rules: Any) -> str:
    """Run the cells, and return JSON with each widget's static HTML and each cell's first error."""
    Page.draws_charts = True
    page = CellRunner(rules)
    html: dict[str, str] = {}
    for number, source in cells:
        html |= {id: page.widgets[id]._without_controls() for id in page.run(number, source)}
    return json.dumps({"widgets": html, "errors": page.errors})
