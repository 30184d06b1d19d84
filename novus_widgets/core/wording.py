"""Formats numbers, names and lists for the sentences that users read."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import count


def percent(chance: float, digits: int = 0) -> str:
    """Format a chance as a percentage. It reads 0% or 100% only when it is exactly that."""
    if chance <= 0 or chance >= 1:
        return "0%" if chance <= 0 else "100%"
    if (rounded := round(float(chance), 12)) < 0.001:
        return "<0.1%"
    if rounded > 0.999:
        return ">99.9%"
    if not 0.01 <= rounded <= 0.99:
        digits = max(digits, 1)
    return f"{decimal(chance * 100, digits)}%"


def decimal(number: float, digits: int = 1) -> str:
    """Format a number, rounding halves away from zero.

    Floating-point noise does not change the result.
    """
    nudged = round(float(number) * (1 + 1e-11), digits) + 0.0
    return f"{nudged:,.{digits}f}".replace("-", "−")


def frequency(chance: float) -> str:
    """Format a chance as people say it, such as "about 2 in 5"."""
    if chance <= 0 or chance >= 1:
        return "impossible" if chance <= 0 else "certain"
    rare = min(chance, 1 - chance)
    if rare < 1e-6:
        return "less than 1 in a million" if chance < 0.5 else "all but certain"
    if rare < 0.095:
        digits = 2 if chance < 0.5 or rare > 0.02 else 1  # "299 in 300" reads better than 289
        times = int(float(f"{(1 + 1e-9) / rare:.{digits}g}"))
        return f"about {1 if chance < 0.5 else times - 1:,} in {times:,}"
    # The simplest fraction that is close: "2 in 3" says 64% better than "5 in 8" does.
    fractions = [Fraction(round(chance, 9)).limit_denominator(most) for most in range(2, 11)]
    leeway = min(0.0305, 0.102 * rare)
    near = next((each for each in fractions if abs(each - chance) < leeway), fractions[-1])
    return f"about {near.numerator} in {near.denominator}"


def signed(number: int) -> str:
    """Format a number with a plus sign or a true minus sign."""
    return f"{number:+d}".replace("-", "−")


def plain(number: int) -> str:
    """Format a number with a true minus sign if it is negative, and with no plus sign."""
    return str(number).replace("-", "−")


def capital(text: str) -> str:
    """Capitalize the first letter. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def in_a_sentence(title: str) -> str:
    """Lower a label's first letter, unless it starts with a term such as "AB" or "Base Damage"."""
    first, _, rest = title.partition(" ")
    return (
        first.lower() + title[len(first) :] if first.istitle() and not rest[:1].isupper() else title
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun: "1 Boon Point", "2 Boon Points"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Join items as a sentence lists them: "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


# Labels that differ from the name. "Mean hits" would be misread as a fighter's health.
SHOWN_AS = {"mean_hits": "mean blows landed"}


def label(name: str) -> str:
    """Turn a field's or an option's name into a label: "mean_damage" gives "Mean damage"."""
    words = SHOWN_AS.get(name, name)
    return capital(words.replace("_", " ").replace("-", " ").replace(".", " "))


def next_name(stem: str, taken: Collection[str]) -> str:
    """Return a name that is not yet taken for a list's new entry, such as "Fighter 3"."""
    names = (f"{stem} {number}" for number in count(len(taken) + 1))
    return next(name for name in names if name not in taken)


def points(share: float) -> str:
    """Format the error margin of a chance in percentage points. It never reads as 0."""
    return decimal(max(100 * share, 0.1))


def gain_text(gain: float, margin: float | None) -> str:
    """Format a change in a chance in percentage points, with any margin: "+1.2 ± 0.4"."""
    size = decimal(100 * abs(gain))
    sign = "" if size == "0.0" else "+" if gain > 0 else "−"
    return f"{sign}{size}" + ("" if margin is None else f"\u00a0±\u00a0{points(margin)}")


def with_margin(name: str, number: float, margin: float | None) -> str:
    """Format a figure, with its error margin if it is simulated: "96.1% ± 0.4"."""
    if margin is None:
        return figure(name, number)
    spread = points(margin) if name.endswith("chance") else decimal(max(margin, 0.01), 2)
    return f"{figure(name, number)}\u00a0±\u00a0{spread}"


def figure(name: str, number: float) -> str:
    """Format one of a question's `figures()`, as a percentage if its name ends in "chance"."""
    if name.endswith("chance"):
        return percent(number, 1)
    return decimal(number, 0 if float(number).is_integer() else 2)


def numbered_duplicates(names: Sequence[str]) -> list[str]:
    """Add a number to each name that repeats, since equal names would share a bar in a chart."""
    return [
        f"{name} #{names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
