import pytest

from rivalog.domain.watchlist import Competitor
from rivalog.language.text.mentions import find_mentions

WATCHED = [
    Competitor(name="NeuraCode AI", aliases=["Reviewbot"]),
    "Datalens Inc.",
    "Quince",
    "Quince Cloud",
    "Zoë & Co",
    "Lift AI",
    "ARC",
    "Q",
]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("NeuraCode AI's plans", [("NeuraCode AI", "NeuraCode AI")]),
        ("A note on NeuraCode", [("NeuraCode AI", "NeuraCode")]),
        ("Reviewbot gets faster", [("NeuraCode AI", "Reviewbot")]),
        ("DATALENS GmbH and Data Lens", [("Datalens Inc.", "DATALENS GmbH"), ("Datalens Inc.", "Data Lens")]),
        ("Quince Cloud leaves Quince", [("Quince Cloud", "Quince Cloud"), ("Quince", "Quince")]),
        ("Zoe raises $5M", [("Zoë & Co", "Zoe")]),
        ("quince raises $5m", [("Quince", "quince")]),
        ("Lift raises $5M", [("Lift AI", "Lift")]),
        ("Q hires a CFO", [("Q", "Q")]),
    ],
)
def test_names_as_they_are_written(text, found):
    assert [(m.competitor, text[m.start : m.end]) for m in find_mentions(text, WATCHED)] == found


@pytest.mark.parametrize(
    "text",
    [
        "NeuroCode AI raises $5M",
        "Datalenses are cheap",
        "a jar of quince jam",
        "Quince growers fear frost",
        "Dr. Quince opens a clinic on Quince Street",
        "through a data lens",
        "Lift your game",
        "The Arc of history",
        "Series Q, and the model-Q",
    ],
)
def test_look_alikes_namesakes_and_ordinary_words(text):
    assert find_mentions(text, WATCHED) == []


def test_a_long_watchlist():
    names = [f"Firm{number}" for number in range(600)]
    assert [m.competitor for m in find_mentions("Firm59 buys Firm599", names)] == ["Firm59", "Firm599"]
