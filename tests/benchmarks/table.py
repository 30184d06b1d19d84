"""`novus-workbook play` with a campaign: how soon a page opens and a step spreads, and memory."""

import itertools
import statistics
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from urllib.parse import urlencode

from novus_widgets import novus
from novus_widgets.whatif.links import question_query
from tests.benchmarks import play
from tests.benchmarks.measure import Figure
from tests.browser.jupyter import PHONE, chromium, new_page, serve
from tests.campaigns import campaign_without_handouts
from tests.heaviest import HEAVIEST
from tests.serving import playing
from tests.socket_driver import Device

STEPS = 25
PAUSE = 0.15  # seconds before a step, so that every page has finished with the last one
PARTY = [f"Hero {letter}" for letter in "ABCDEFGH"]
ROLL = urlencode(question_query(novus.Check(bonus=5, tn=15)))
# It makes `painted` a promise of the wall clock's time at the first frame after the next redraw.
WATCH = """window.watchedAt = Date.now(), window.painted = new Promise((done) => {
  const root = document.querySelector("[data-serial]");
  const changes = new MutationObserver(() => {
    changes.disconnect();
    requestAnimationFrame(() => done(Date.now()));
  });
  changes.observe(root, { attributeFilter: ["data-serial"] });
})"""


def campaign(folder):
    """Eight against four. Everyone has so many hits that a forecast outlasts several steps."""
    with redirect_stdout(StringIO()):
        campaign_without_handouts(folder)
    for file, names in (("party.csv", PARTY), ("foes.csv", [f"Ogre {x}" for x in "ABCD"])):
        rows = "".join(f"{name},{9000 + n},{8 + n},18,8,4,5\n" for n, name in enumerate(names))
        (folder / file).write_text(f"Name,Hits,AB,DEF,Base Damage,AR,Skill: Climbing\n{rows}")
    return folder


def costly_link(seed):
    """Each seed makes a new question, whose answer the server has not cached."""
    battle = HEAVIEST["Battle, 100,000 fights at 10,000 hits"]()
    return urlencode(question_query(battle.replace(seed=seed)))


def opening(home):
    def seconds(browser, address):
        page = new_page(browser, **PHONE)
        start = time.perf_counter()
        page.goto(address)
        play.roll_answers(page)
        taken = time.perf_counter() - start
        page.context.close()
        return taken

    with serve(home / "lab") as lab, playing(home) as table, chromium() as browser:
        play.write_bare_page(lab)
        rounds = [
            (
                play.seconds(browser, lab, "bare", play.slider_answers),
                seconds(browser, table.address),
            )
            for _ in range(play.ROUNDS + 1)
        ]
    bare, ours = map(statistics.median, zip(*rounds[1:], strict=True))
    name, detail = "From the address to Roll's answer", f"{ours:.2f} s against {bare:.1f} s"
    return Figure(name, ours / bare, "× a bare slider", 0.25, detail=detail)


def step_ms(actor, message, watchers):
    """Return the time from a tap until the last of `watchers` has its new screen."""
    time.sleep(PAUSE)
    counts = [len(each.socket.frames) for each in watchers]
    frame, start, actor.tapped_at = actor.frame(message), time.perf_counter(), time.time()
    actor.socket.write(frame)
    for each, count in zip(watchers, counts, strict=True):
        assert each.socket.wait(lambda each=each, count=count: len(each.socket.frames) > count)
    last = max(each.socket.times[count] for each, count in zip(watchers, counts, strict=True))
    assert not actor.answered().error, actor.error
    return 1000 * (last - start)


def gms_step(gm, watchers):
    return step_ms(gm, gm.aim(f"Damage to {PARTY[0]}", 1), watchers)


def phones_step(phone, gm, watchers, gm_is_away=False):
    """The phone rolls initiative. The GM then undoes that, so that it can be rolled again."""
    message = phone.wait_for("Roll initiative").aim("Roll initiative")
    if gm_is_away:
        gm.drop()
    taken = step_ms(phone, message, watchers)
    (gm.resume() if gm_is_away else gm).return_to_it().press("Undo")
    phone.return_to_it()
    return taken


def spreading(gm, phones):
    """Take turns between a lone page and a full table, which spreads any noise over both."""
    first, times = phones[0], []
    for _ in range(STEPS):
        for each in phones:
            each.drop()
        gm_alone = gms_step(gm, [gm])
        phone_alone = phones_step(first.resume(), gm, [first], gm_is_away=True)
        for each in phones[1:]:
            each.resume()
        full = gms_step(gm, phones), phones_step(first, gm, [gm, *phones[1:]])
        times.append((gm_alone, phone_alone, *full))
    *alone, by_gm, by_phone = map(statistics.median, zip(*times, strict=True))
    for who, ours, lone in zip(("The GM's", "A phone's"), (by_gm, by_phone), alone, strict=True):
        name, detail = (
            f"{who} step, until the last other socket has it",
            f"{ours:.0f} ms against {lone:.0f} ms",
        )
        yield Figure(name, ours / lone, "× a lone page", detail=detail)


def on_screens(table, gm, phones):
    """The last phone is a page in Chromium. The others stay sockets, as they would need cores."""
    *sockets, seated = phones
    with chromium() as browser:
        page = new_page(browser, **PHONE)
        cookies = (each.split("=", 1) for each in seated.device.cookies.split("; "))
        page.context.add_cookies(
            [{"name": name, "value": text, "url": table.address} for name, text in cookies]
        )
        seated.drop()
        page.goto(table.address)
        button, times = page.get_by_role("button", name="Roll initiative"), []
        for _ in range(STEPS):
            for each in (gm, *sockets):
                each.drop()
            time.sleep(PAUSE)
            start = button.evaluate(f"button => ({WATCH}, button.click(), window.watchedAt)")
            alone = page.evaluate("painted") - start
            gm.resume().return_to_it().press("Undo")
            for each in sockets:
                each.resume().return_to_it()
            button.wait_for()
            time.sleep(PAUSE)
            page.evaluate(f"void ({WATCH})")
            elsewhere = step_ms(sockets[0], sockets[0].aim("Roll initiative"), [gm, *sockets[1:]])
            full = max(page.evaluate("painted") - 1000 * sockets[0].tapped_at, elsewhere)
            gm.return_to_it().press("Undo")
            times.append((alone, full))
    seated.resume()
    alone, full = map(statistics.median, zip(*times, strict=True))
    name, detail = "A phone's step on every other screen", f"{full:.0f} ms against {alone:.0f} ms"
    return Figure(name, full / alone, "× a lone page", 2, detail=detail)


def beside_costly_work(table, gm, phone):
    def is_busy(page):
        return "% done" in page.text

    def start(page, button):
        page.waits_for_work = False
        page.press(button)

    def busy_link():
        page = Device(table.address).open(costly_link(next(seeds)))
        start(page, "Simulate")
        assert is_busy(page)
        return page

    def ask_for_more(page):
        if page.screen["isWorking"]:
            page.socket.write(page.frame({}))

    calm = statistics.median(phones_step(phone, gm, [phone]) for _ in range(STEPS))
    forecast = gm.device.open().set("Tracker", "Odds")
    seeds, times = itertools.count(), []
    link = busy_link()
    while len(times) < STEPS:
        if not is_busy(forecast):  # a new wound makes it a new question
            start(forecast.set(f"Damage to {PARTY[1]}", 1), "The party's chance")
        was_busy = is_busy(forecast)
        for page in (link, forecast):
            ask_for_more(page)
        taken = phones_step(phone, gm, [phone])
        forecast.answered()
        if not is_busy(link.answered()):  # its simulation ended, so this step does not count
            link.close()
            link = busy_link()
        elif was_busy:
            times.append(taken)
    forecast.close()
    link.close()
    busy = statistics.median(times)
    detail = f"{busy:.0f} ms against {calm:.0f} ms; the slowest took {max(times):.0f} ms"
    name = "A phone's step beside a forecast and a costly link"
    return Figure(name, busy / calm, "× the step alone", detail=detail)


def memory(table, gm, phones):
    """Eight phones have seats, and the others have each rolled in a calculator."""
    others = [Device(table.address).open(ROLL).press("Roll") for _ in range(30 - len(phones))]
    for _ in range(STEPS):
        gms_step(gm, phones)
    processes = [table.process, *table.process.children(recursive=True)]
    used = sum(each.memory_info().rss for each in processes) / 1e6
    for each in others:
        each.close()
    return Figure("Thirty open phones and the GM's page, in all", used, "MB", 300)


def run():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield opening(home)
        with playing(home, "--campaign", campaign(home / "campaign")) as table:
            gm = Device(table.gm_address).open()
            phones = [Device(table.address).open().press(name) for name in PARTY]
            gm.press("Ask for initiative")
            yield on_screens(table, gm, phones)
            yield from spreading(gm, phones)
            yield memory(table, gm, phones)
            yield beside_costly_work(table, gm, phones[0])
