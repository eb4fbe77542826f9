import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.language.text.money import find_money, parse_money


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("$28M", 28e6, "USD"),
        ("US$1.2 billion", 1.2e9, "USD"),
        ("$4.1B", 4.1e9, "USD"),
        ("$1,200.50", 1200.5, "USD"),
        ("$0.002", 0.002, "USD"),
        ("$1.250 billion", 1.25e9, "USD"),
        ("$750K", 750e3, "USD"),
        ("20 Mio. €", 20e6, "EUR"),
        ("1.2 billion won", 1.2e9, "KRW"),
        ("one hundred and twenty-five million dollars", 125e6, "USD"),
        ("$30-million", 30e6, "USD"),
        ("$5 million CAD", 5e6, "CAD"),
        ("A$12m", 12e6, "AUD"),
        ("R$ 1.500,50", 1500.5, "BRL"),
        ("€9,50", 9.5, "EUR"),
        ("1.500 €", 1500, "EUR"),
        ("1 500 €", 1500, "EUR"),
        ("2.3B€", 2.3e9, "EUR"),
        ("EUR 40 million", 40e6, "EUR"),
        ("40 million euros", 40e6, "EUR"),
        ("£3bn", 3e9, "GBP"),
        ("CHF 1'200", 1200, "CHF"),
        ("Rs 500 crore", 5e9, "INR"),
        ("₹1,50,000", 150_000, "INR"),
        ("12 billion yen", 12e9, "JPY"),
        ("half a billion dollars", 5e8, "USD"),
        ("twenty-five million dollars", 25e6, "USD"),
        ("two hundred million euros", 2e8, "EUR"),
        ("99 cents", 0.99, "USD"),
    ],
)
def test_usual_spellings(written, amount, currency):
    text = f"It came to {written}, they said."
    [money] = find_money(text)
    assert (money.amount, money.currency, text[money.start : money.end]) == (amount, currency, written)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("from $10 to $12", [10, 12]),
        ("$5-10 million", [5e6]),
        ("from $500,000 to $2 million", [5e5, 2e6]),
        ("a $5 t-shirt and $20 monthly", [5, 20]),
        ("in 2024 $5M was raised", [5e6]),
        ("5M users, PHP 8, a 20 pound robot, 50 per cent, a dollar sign", []),
    ],
)
def test_neighbouring_words_are_not_part_of_a_sum(text, amounts):
    assert [money.amount for money in find_money(text)] == amounts


def test_a_lone_value_must_be_alone():
    assert parse_money(" $9/month ").amount == 9
    assert parse_money("$9 or $90") is None
    assert parse_money("Free") is None


@given(
    st.lists(st.sampled_from([*"$€£0159.,' -mMbk", "million", "euros", "half a", "Rs", "İ", "٣"])).map(
        "".join
    )
)
def test_sums_never_overlap(text):
    spans = [place for money in find_money(text) for place in (money.start, money.end)]
    assert spans == sorted(spans)
