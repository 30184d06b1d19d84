"""What the chapters answer under the live site's host. It runs natively and under Pyodide."""

import json
import re
from html import unescape
from random import Random

import novus_widgets as nw
from novus_widgets import dice, novus
from novus_widgets.app.live.cells import CellRunner
from novus_widgets.core.question import Question
from novus_widgets.dice import sources
from novus_widgets.novus.forecast.worth import BoonWorth
from tests.driver import Driver
from tests.monkey import something_for

STEPS = 10


def far_out():
    """Questions whose numbers would not fit in 32 bits on the way."""
    giant = novus.Fighter(hits=10_000, attack_bonus=900, base_damage=1000, initiative=1000)
    boons = ["stunning-blow", "lightning-attack", "daze-foe", "knock-prone", "bleeder"]
    yield novus.Battle(party=[giant] * 3, foes=[giant.replace(initiative=-1000)] * 3, fights=100)
    yield novus.Battle(seed=2**32, fights=500, surprised="both", party_boons=boons, foe_boons=boons)
    yield novus.Battle(fights=100).replace(foes__count=50, party__count=50)
    yield dice.Formula(text="d10 * 9000 + 1000000")
    yield dice.Formula(text="60d20kh30")
    yield novus.Attack(attacker=giant)


def _is_slow(control):
    work = getattr(getattr(control, "on", None), "func", None)
    return getattr(work, "__qualname__", "").startswith(("CostlyWork.", "Backward."))


def _screen(page):
    charts = [json.loads(unescape(each)) for each in re.findall("data-figure='(.*?)'", page.html)]
    return {"text": re.sub(r"\d\d:\d\d", "the time", page.text), "charts": charts}


def _used(widget, random):
    yield "without controls", re.sub("<[^>]*>", " ", widget._without_controls()).split()
    page = Driver(widget)
    yield "at first", _screen(page)
    for step in range(STEPS):
        usable = [id for id, c in page.controls.items() if not (c.disabled or _is_slow(c))]
        if usable:
            rolls = [id for id in usable if id.partition("@")[0].endswith("Roll")]
            id = random.choice(rolls if rolls and step % 5 == 0 else usable)
            sent = something_for(page.controls[id], random)
            yield f"step {step}: {id} {sent!r:.40}", _screen(page.send(id, sent))


def _chapter(stem, code):
    random, cells = Random(stem), CellRunner()
    sources.Random = lambda seed: Random(random.getrandbits(64) if seed is None else seed)
    for number, source in code:
        for id in cells.run(number, source):
            cells.serve(id, lambda *_: None)
    told = {name: x.figures() for name, x in cells.names.items() if isinstance(x, Question)}
    widgets = {}
    for id, widget in cells.widgets.items():
        if isinstance(question := getattr(widget, "value", None), Question):
            told[id] = question.figures()
    for id, widget in cells.widgets.items():
        widgets[id] = dict(_used(widget, Random(f"{stem} {id}")))
        random.seed(id)  # so that a widget which only one side has shifts no dice
    return {"questions": told, "widgets": widgets, "errors": cells.errors}


def transcript(chapters, links):
    worth = BoonWorth(battle=novus.Battle(fights=200), only=("daze-foe", "disarm-foe"))
    asked = [*map(nw.from_link, links), *far_out()]
    others = {f"{n}: {each.describe()}": each.figures() for n, each in enumerate(asked)}
    others["worth"] = list(worth.worths.boons.values())
    return json.dumps({"others": others} | {s: _chapter(s, code) for s, code in chapters.items()})
