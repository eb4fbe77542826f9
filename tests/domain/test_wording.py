import pytest

from rivalog.domain import wording


@pytest.mark.parametrize(
    ("count", "noun", "said"),
    [
        (0, "launch", "no launches"),
        (1, "launch", "one launch"),
        (10, "day", "ten days"),
        (2, "company", "two companies"),
        (2, "change in open roles", "two changes in open roles"),
        (1_200, "move", "1,200 moves"),
    ],
)
def test_counts_take_their_plural(count, noun, said):
    assert wording.counted(count, noun) == said
