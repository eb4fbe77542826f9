import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.language.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Widgets 1.2.3 is out.", "It costs $4.50 a month!", "Why wait?"],
        ["Acme Inc. bought Dr. Lee's lab in the U.S. on Jan. 5.", "Nobody knew."],
        ["It is called Acme Inc.", "The founder is J. Doe."],
        ["Pick a format, e.g. CSV or JSON.", "See acme.example for more."],
        ["She said “it works.”", "Then she left."],
        ["We shipped version 2.", "iOS follows."],
    ],
)
def test_full_stops(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_headings_and_list_items_stand_alone():
    text = "## What is new\nFaster export:\n- CSV files\n* more speed\n\n1. Open it\n2. Save it."
    expected = ["What is new", "Faster export:", "CSV files", "more speed", "Open it", "Save it."]
    assert split_sentences(text) == expected


def test_a_wrapped_line_continues():
    first = "Today we are opening the service to everybody who\nasked for it, starting in\nEurope."
    assert split_sentences(f"{first}\nMore soon.") == [first, "More soon."]


@given(st.text(alphabet="aB1 .!?\n-”"))
def test_sentences_are_verbatim_and_lose_no_letter(text):
    sentences = split_sentences(text)
    assert all(sentence in text and sentence == sentence.strip() for sentence in sentences)
    assert sum(map(str.isalpha, "".join(sentences))) == sum(map(str.isalpha, text))
