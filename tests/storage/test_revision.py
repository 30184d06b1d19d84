"""Revisions are checked against the full set of changes that each version has seen."""

from random import Random

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.storage.revision import Revision


@pytest.mark.parametrize("seed", range(20))
def test_a_revision_includes_exactly_the_versions_that_it_came_from(seed):
    random = Random(seed)
    pages = dict.fromkeys("abcd", (Revision(), frozenset()))
    versions = []
    for change in range(40):
        writer, source = random.choice("abcd"), random.choice("abcd")
        revision, seen = pages[writer]
        if random.random() < 0.3:
            revision, seen = revision.merged(pages[source][0]), seen | pages[source][1]
        pages[writer] = revision.next(writer), seen | {change}
        versions.append(pages[writer])
    for one, its_changes in versions:
        for other, the_others in versions:
            assert one.includes(other) == (its_changes >= the_others)


@pytest.mark.parametrize("data", [None, [1], {"a": 0}, {"a": "1.5"}, {"a" * 99: 1}])
def test_a_damaged_revision_is_refused(data):
    with pytest.raises(InputError):
        Revision.from_data(data)
