"""Eight phones tap at once at a real server, lose their sockets, and send their taps twice."""

from collections import Counter
from random import Random

from bs4 import BeautifulSoup

from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.fight import Fight
from tests.length import repeats
from tests.serving import playing
from tests.socket_driver import Device
from tests.table.room import write_campaign

NAMES = [f"Hero {letter}" for letter in "ABCDEFGH"]
PARTY = [f"{name},900,12,20,5,4,10,0,slashing," for name in NAMES]
FOES = ["Ogre,9000,12,18,5,4,10,0,bashing,"]
# The labels of buttons, with the event that each causes. Nobody else can make the first two moot.
SURE = {"Roll initiative": events.InitiativeRolled, "Roll Dex Save": events.CheckRolled}
OTHERS = {
    "Move": events.ActionTaken,
    "Dodge": events.DodgeRolled,
    "End my turn": events.TurnEnded,
    "Attack": events.AttackRolled,
    "Deal the damage": events.AttackRolled,
    "Take the snags": events.AttackRolled,
}


def saved_fight(table):
    [path] = table.saves.glob("fight-*")
    return Fight.read(Fight.kind, path.read_bytes())


def deeds(fight):
    """How often each character has done each thing."""
    names = {each.id: each.name for each in fight.scene.fighters}
    happened = (event for step in fight.steps for event in step.events)
    return Counter((names.get(getattr(event, "who", None)), type(event)) for event in happened)


def has_fought(table):
    total = Counter(event for _, event in deeds(saved_fight(table)).elements())
    return total[events.InitiativeRolled] > len(NAMES) and any(map(total.get, OTHERS.values()))


def choose_a_tap(phone, random):
    """Return a button's id and label, or None if the phone has nothing to tap."""
    offered = [
        (id, label)
        for id, control in phone.controls.items()
        for label in SURE | OTHERS
        if control.label.startswith(label) and not (control.disabled or control.options)
    ]
    sure = [each for each in offered if each[1] in SURE]
    usual = [each for each in offered if each[1] != "Dodge" or random.random() < 0.05]
    return random.choice(sure or usual or [None])


def send_badly(phone, id, random):
    """Send a tap, and perhaps send it again, tap again, or lose the socket on the way."""
    tap = phone.aim(id)
    frame, mishap = phone.frame(tap), random.choice(["none", "resend", "tap twice", "drop", "lose"])
    if mishap != "lose":
        phone.socket.write(frame)
    if mishap in ("drop", "lose"):
        phone.drop()
        phone.resume()
    if mishap != "none":
        phone.socket.write(phone.frame(tap) if mishap == "tap twice" else frame)


def shared_part(screen):
    """The order of acting, which has everyone's hits and conditions."""
    return BeautifulSoup(screen.html, "html.parser").select_one('[data-key="group:Order"]').text


def gm_moves_on(gm, scene, random):
    if scene.up is None and all(each.count is not None for each in scene.party):
        gm.press("Initiative/Roll")
    elif scene.up is not None and scene[scene.up].name == "Ogre":
        gm.press("Plain turn")
    elif random.random() < 0.15 and not any(each.waiting for each in scene.requests):
        gm.set("Tracker", "Rolls").press("The party").press("Ask the players")
        gm.set("Tracker", "Turn")


def test_every_command_happens_once_and_all_screens_agree(tmp_path):
    random = Random(7)
    campaign = write_campaign(tmp_path / "campaign", PARTY, FOES)
    with playing(tmp_path, "--campaign", campaign) as table:
        gm, tv = Device(table.gm_address).open(), Device(table.tv_address).open()
        phones = {name: Device(table.address).open().press(name) for name in NAMES}
        gm.press("Ask for initiative")
        least = repeats(12, 60)
        for count in range(5 * least):
            # The server's dice decide how long initiative takes, with its ties.
            if count >= least and has_fought(table):
                break
            for phone in phones.values():
                phone.open_tab(random.choice(["Me", "Turn"]))
            before = deeds(saved_fight(table))
            taps = {n: tap for n, phone in phones.items() if (tap := choose_a_tap(phone, random))}
            for name, (id, _) in taps.items():
                send_badly(phones[name], id, random)
            for phone in phones.values():
                phone.answered()

            fight = saved_fight(table)
            done = deeds(fight) - before
            for name in NAMES:
                label = taps[name][1] if name in taps else ""
                for event in set((SURE | OTHERS).values()):
                    is_asked = (SURE | OTHERS).get(label) is event
                    assert (is_asked and label in SURE) <= done[name, event] <= is_asked
            order = shared_part(tv.return_to_it())
            for each in fight.scene.party:
                assert f"{each.hits}\xa0/\xa0900" in order
            for phone in phones.values():
                phone.wait_until(lambda: shared_part(phone) == order)  # noqa: B023
            gm_moves_on(gm.return_to_it(), fight.scene, random)
        assert has_fought(table)
