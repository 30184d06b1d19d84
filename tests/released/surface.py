"""Looks at the public names in the way that surface.json records them."""

import inspect
from pkgutil import resolve_name

from pydantic import BaseModel

from novus_widgets import nord, novus

NEEDED = {"low": 0, "chances": [1], "text": "d6", "attack": nord.Attack(damage_dice="1d8")}
NEEDED |= dict.fromkeys(["task", "first", "second", "check"], novus.Check())
NEEDED["rolls"] = [novus.Check()]


def instance(path, **given):
    """One made with only the given arguments and those that it cannot do without."""
    made = resolve_name(path)
    if issubclass(made, BaseModel):
        needed = [name for name, field in made.model_fields.items() if field.is_required()]
    else:
        needed = [each for each in arguments(made) if each.isidentifier()]
    return made(**{name: NEEDED[name] for name in needed} | given)


def arguments(function):
    """Each as it is written in a `def`, with no annotation: "seed=None", "**options"."""
    written = []
    for each in inspect.signature(function).parameters.values():
        by_name = "*, " * (each.kind is each.KEYWORD_ONLY)
        written.append(by_name + str(each.replace(annotation=each.empty)))
    return written
