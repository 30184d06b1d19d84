"""A seeded monkey uses every widget of every chapter, driving its controls to their extremes."""

import gc
import os
import re
import sys
from collections import Counter
from itertools import product
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances

import novus_widgets as nw
from novus_widgets.core.question import Question
from novus_widgets.storage.kinds import Kind
from novus_widgets.views.page import Page
from novus_widgets.widgets import controls
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.panel import Panel
from tests.chapters import STEMS, widgets
from tests.driver import Driver, text_of
from tests.length import repeats
from tests.monkey import MARKUP, something_for
from tests.plots import check_plot

# For a longer hunt: MONKEY_STEPS=1000 MONKEY_SEED=2 pytest tests/widgets/test_monkey.py
STEPS = int(os.environ.get("MONKEY_STEPS", repeats(6, 60)))
SEED = os.environ.get("MONKEY_SEED", "1")


def check(page):
    widget = page.widget
    assert MARKUP not in page.html
    assert not {"nan", "nan%", "inf", "None%"} & set(page.text.split())
    assert not re.search(r"^[a-z_]+[._][\w.]+:", page.error, re.MULTILINE), "an internal name"
    if not page.error:
        shown = page.html
        widget.refresh()
        assert page.html == shown, "the page is behind the widget's state"
    if isinstance(widget, Calculator) and not widget.value.is_costly:
        assert widget.value.replace() == widget.value
        assert all(
            0 <= n <= 1 for name, n in widget.value.figures().items() if name.endswith("chance")
        )
        assert (
            widget.value.describe() in page.text
            or " ".join(widget.value.describe().split()) in page.text
        )


@pytest.mark.parametrize("stem", STEMS)
def test_no_use_breaks_a_widget(stem, monkeypatch, tmp_path, seeded_dice):
    monkeypatch.chdir(tmp_path)
    random = Random(f"{SEED} {stem}")
    seeded_dice(random)
    for widget in widgets(stem):
        page, used, done = Driver(widget), Counter(), []
        for _ in range(STEPS if page.controls else 0):
            keys = [key for key, control in page.controls.items() if not control.disabled]
            # Favor what it has not tried, so that it gets into every corner.
            [key] = random.choices(keys, [1 / (1 + used[key]) ** 3 for key in keys])
            used[key] += 1
            done.append((key, something_for(page.controls[key], random)))
            try:
                check(page.send(*done[-1]))
            except Exception as error:
                error.add_note(f"{widget!r} after {done[-5:]}")
                raise


def alive():
    gc.collect()
    panels = sum(isinstance(each, Panel) for each in gc.get_objects())
    return len(_instances), panels, sys.getallocatedblocks()


@pytest.mark.slow
def test_a_thousand_updates_over_all_chapters_leak_no_models_or_memory(monkeypatch):
    monkeypatch.setattr(Kind, "most_steps", 2)  # or Undo would take a while to fill up
    boxes = []
    for page in (Driver(widget) for stem in STEMS for widget in widgets(stem)):
        numbers = (each for each in page.controls.items() if isinstance(each[1], controls.Number))
        boxes += [(page, key, box.value) for key, box in numbers if box.value is not None][:1]

    def update(times):
        for _, (page, key, value) in product(range(times), boxes):
            page.send(key, value + 1).send(key, value)

    update(1)
    models, panels, blocks = alive()
    update(500 // len(boxes) + 1)
    models_now, panels_now, blocks_now = alive()
    assert models_now <= models
    assert panels_now <= panels
    assert blocks_now - blocks < 5000  # caches take a few hundred; a kept page takes that alone


@pytest.mark.parametrize("stem", STEMS)
def test_every_question_in_a_chapter_can_be_shared_plotted_and_compared(stem):
    for widget in widgets(stem):
        if isinstance(question := getattr(widget, "value", None), Question):
            link = nw.to_link(question, repo="owner/name")
            assert len(link) < 2000
            opened = nw.explore(nw.from_link(link))
            assert opened.value == question
            assert text_of(Page().whole(opened.report().answer)) in Driver(opened).text
            check_plot(question)
            assert nw.compare(question, question)._repr_html_()
