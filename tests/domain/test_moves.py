"""Events supplied with only the four required fields."""

import pytest

from rivalog import Prediction
from rivalog.domain.moves import noun_of
from rivalog.domain.strategy import assess_strategy
from tests.domain.streams import TODAY, ago, move


@pytest.mark.parametrize(
    ("event_type", "title", "noun"),
    [
        ("hiring", "Acme lays off 200 engineers", "workforce cut"),
        ("hiring", "Acme to cut 20% of its staff", "workforce cut"),
        ("hiring", "CTO steps down", "senior departure"),
        ("hiring", "Acme hires a team let go in Globex layoffs", "staffing move"),
        ("acquisition", "Acme acquired by Globex", "sale"),
        ("acquisition", "Globex to buy Acme for $2B", "sale"),
        ("acquisition", "Acme is joining Globex", "sale"),
        ("acquisition", "Datalens acquired by Acme", "acquisition"),
        ("acquisition", "Datalens joins Acme", "acquisition"),
        ("funding", "Acme files for IPO", "IPO move"),
        ("funding", "Acme closes a pre-IPO round", "funding round"),
        ("pricing_change", "Acme lowers Pro plan prices", "price cut"),
        ("pricing_change", "Price increase for teams", "price rise"),
        ("pricing_change", "Acme cuts Pro prices and raises Team prices", "pricing change"),
    ],
)
def test_the_title_says_which_way_a_move_goes(event_type, title, noun):
    assert noun_of(move(1, event_type, title)) == noun


def test_a_field_outranks_the_title():
    assert noun_of(move(1, "acquisition", "Acme joins Globex", role="buyer")) == "acquisition"
    assert noun_of(move(1, "pricing_change", "Price cut ends", direction="up")) == "price rise"


def test_layoffs_are_not_read_as_growth():
    history = [move(40, "funding", "Series B"), *(move(day, "hiring", "Acme cuts jobs") for day in (20, 5))]

    assert assess_strategy("Acme", history, TODAY).name == "retrenching"


def test_two_prices_confirm_a_predicted_cut():
    claim = {"statement": "A cut", "probability": 0.5, "made_on": ago(9), "deadline": TODAY}
    cut = Prediction(competitor="Acme", event_type="pricing_change", direction="down", **claim)

    assert cut.is_met_by(move(1, "pricing_change", "New terms", amount=19, previous_amount=30))
    assert not cut.is_met_by(move(1, "pricing_change", "New terms", amount=30, previous_amount=19))
