"""Questions, and their round trip through JSON."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, Self

from pydantic import PlainValidator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.rules_inside import is_rules_path, rules_inside, to_all_rules
from novus_widgets.core.value import Value
from novus_widgets.core.work import Work, finish

KINDS: dict[str, type["Question"]] = {}
MOST_NESTED = 12


class Question(Value):
    """A small value whose odds can be asked for, such as "+5 against TN 18".

    `kind` tags it in links and files, so it never changes once released. It starts with the
    package that defines the question: "novus.check".
    """

    kind: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def at(self, path: str) -> Any:
        """Return the value at a path such as "helpers.0.bonus" or "rules.rolls.boon_step"."""
        if is_rules_path(path) and "rules" not in vars(self):
            path = next((place for place, _ in rules_inside(self)), "rules") + path[len("rules") :]
        return super().at(path)

    def _routed(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        return to_all_rules(self, changes)

    def describe(self) -> str:
        """Return the question in a few plain words."""
        raise NotImplementedError

    def figures(self) -> dict[str, float]:
        """Return the headline numbers by name, the main one first.

        The name of a probability ends in "chance".
        """
        raise NotImplementedError

    def error_margins(self) -> dict[str, float]:
        """Return the ± of each simulated figure, by name. It is a 95% confidence interval."""
        return {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """What a reader of the figures must be told, such as that the rules forbid the roll.

        Each is a sentence or two. The question's view shows them, and so do comparisons and sweeps.
        """
        return ()

    @property
    def is_costly(self) -> bool:
        """Whether the answer takes more than about a second. It is judged from the fields alone."""
        return False

    def describe_work(self) -> str:
        """Return how much work a costly answer takes, such as "250,000 simulated fights"."""
        return ""

    def figures_work(self) -> Work[object]:
        """Do the slow part of `figures()` in short steps, and cache it."""
        yield from ()
        return None

    def report_work(self) -> Work[object]:
        """Do the slow part of the figures and of the view in short steps, and cache it."""
        return self.figures_work()

    def work_out(self, progress: Callable[[float], object] | None = None) -> None:
        """Do the slow computation now and cache it, so that the figures and the view are quick.

        `progress` is called with the fraction that is finished, which never falls and ends at 1.
        """
        finish(self.report_work(), progress)

    @classmethod
    def is_always_quick(cls) -> bool:
        """Whether no question of this kind is costly."""
        return cls.is_costly is Question.is_costly

    @property
    def can_be_slow(self) -> bool:
        """Whether 50 such answers could take seconds. It is judged from the fields alone."""
        return not self.is_always_quick()

    @property
    def rough(self) -> Self:
        """A cheaper question with about the same figures, for a search to try first."""
        return self

    def _as_described(self, path: str) -> tuple[int, str] | None:
        """Return a field's number as `describe` shows it, and a sentence on any difference.

        It is None if no other field can change it. A nested question answers for its own fields.
        """
        steps = path.replace("__", ".").split(".")
        for end in range(1, len(steps)):
            with suppress(InputError):  # a path may be cut inside a name, such as "St. Orc"
                if isinstance(inner := self.at(".".join(steps[:end])), Question):
                    return inner._as_described(".".join(steps[end:]))
        return None


def class_name(kind: type) -> str:
    """Return a class's name after that of its game, as in "novus.Fighter"."""
    return f"{kind.__module__.removeprefix('novus_widgets.').partition('.')[0]}.{kind.__name__}"


def check_type(value: object, types: tuple[type, ...], field: str = "") -> object:
    """Return the value if it is of one of these types, and raise an InputError otherwise."""
    if isinstance(value, types):
        return value
    names, given = [option.__name__ for option in types], quoted(value)
    if type(value).__name__ in names:  # the other game's class of that name
        names, given = list(map(class_name, types)), f"a {class_name(type(value))}"
    raise InputError(f"must be a {' or a '.join(names)}, not {given}.", field=field)


def one_of(*types: type[Value]) -> PlainValidator:
    """Return a validator for a union of questions.

    A wrong value then gets one error message, instead of one for each type in the union.
    """
    return PlainValidator(lambda value: check_type(value, types))


def to_data(value: Any) -> Any:
    """Convert a value to plain JSON data, leaving out fields that equal a fixed default."""
    if isinstance(value, Value):
        data = {"kind": value.kind} if isinstance(value, Question) else {}
        return data | {name: to_data(part) for name, part in value.__repr_args__()}
    if isinstance(value, tuple):
        return [to_data(item) for item in value]
    return value


def from_data(data: Any, depth: int = 0) -> Any:
    """Undo `to_data`. It only builds questions, and only those whose modules are imported."""
    if depth > MOST_NESTED:
        raise InputError(f"The data is nested more than {MOST_NESTED} levels deep.")
    if isinstance(data, list):
        return [from_data(item, depth + 1) for item in data]
    if not isinstance(data, Mapping):
        return data
    fields = {name: from_data(part, depth + 1) for name, part in data.items()}
    if "kind" not in fields:
        return fields
    kind = fields.pop("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"{quoted(kind)} is not a question that this release knows.", field="kind")
    return KINDS[kind](**fields)
