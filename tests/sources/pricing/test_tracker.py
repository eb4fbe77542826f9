"""Prices as a visitor sees them: tests, currencies, sliders, tabs, and prices that cannot be read."""

import datetime as dt
from itertools import cycle

import pytest

from rivalog.app.competitors import pricing
from rivalog.domain.price_changes import compare
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.pricing.reader import read_plans
from tests.sources.fetching.web import reply


def cards(solo, fleet, per="per month"):
    return "".join(
        f"<div class='card'><h3>{name}</h3><p>{price} <small>{per}</small></p><ul><li>Email support</li>"
        "</ul></div>"
        for name, price in (("Solo", solo), ("Fleet", fleet))
    )


def page(solo="$10", fleet="$40", above="", below=""):
    main = f"<main><h1>Pricing</h1>{above}<div>{cards(solo, fleet)}</div></main>"
    return f"<html><body>{main}{below}</body></html>"


def read(markup):
    return read_plans(parse_html(markup))


USUAL, DEARER, EUROS = page(), page("$12", "$49"), page("€9", "€39")


@pytest.fixture
def weeks(reader, site):
    """The titles of each briefing's news, for a page a week."""
    reader.watch("pricing:/pricing")
    days = (dt.date(2026, 1, 5) + dt.timedelta(weeks=n) for n in range(99))

    def told(*pages, apart=1):
        titles = []
        for site["/pricing"] in pages:
            day = [next(days) for _ in range(apart)][-1]
            titles.append([event.title for event in reader.news(str(day))])
        return titles

    return told


TEST = "Fleet at $40 or $49 a month; Solo at $10 or $12 a month"


def test_prices_that_alternate_are_one_line_and_no_move(weeks, reader, store):
    assert weeks(USUAL, DEARER, USUAL) == [[], ["Fleet $40 to $49 a month"], [TEST]]
    assert any("Orvane appears to be testing prices" in text for text in reader.said())
    assert "so this was a test" in reader.said("correction")[0]
    assert weeks(DEARER, USUAL, DEARER, DEARER, USUAL) == [[]] * 5
    assert not store.get_history(event_type="pricing_change")
    (shown,) = pricing(store, "Orvane", dt.date.today())
    assert (shown.history, shown.plans[0].price.amount) == ([], 10)


def test_a_test_by_visitor_is_seen_in_one_run_and_its_outcome_is_told(weeks):
    draws = cycle([reply(DEARER), reply(USUAL)])
    assert weeks(USUAL, lambda request: next(draws)(request)) == [[], [TEST]]
    assert weeks(*[DEARER] * 5) == [[], [], [], ["Fleet $40 to $49 a month"], []]


def test_a_slow_return_is_a_move_and_a_second_one_is_a_test(weeks, store):
    told = weeks(USUAL, DEARER, USUAL, DEARER, apart=5)
    assert told[2:] == [["Fleet $49 to $40 a month"], [TEST]]
    assert not store.get_history(event_type="pricing_change")


def test_the_end_of_a_sale_is_no_test(weeks):
    assert weeks(USUAL, page("<s>$10</s> $8"), USUAL)[2] == ["Solo $8 to $10 a month"]


def test_a_regional_currency_is_no_move(weeks):
    canadian = page(
        "$14", "$55", below="<footer role='contentinfo'>© Orvane. Prices in Canadian dollars.</footer>"
    )
    assert weeks(USUAL, canadian, canadian, USUAL, EUROS, USUAL) == [[]] * 6


@pytest.mark.parametrize(
    ("note", "currency"),
    [
        ("<p>All prices are shown in Australian dollars and include GST.</p>", "AUD"),
        ("<p>Prices in <b>CAD</b></p>", "CAD"),
        ("<select><option>USD</option><option selected>NZD ($)</option></select>", "NZD"),
        ("<p>Currency: SGD</p>", "SGD"),
        ("<p>Customers in Toronto can pay in Canadian dollars.</p>", "USD"),
        ("<p>Prices are in US dollars. Billed in CAD on request.</p>", "USD"),
    ],
)
def test_what_a_bare_dollar_stands_for(note, currency):
    assert read(page(below=f"<footer>{note}</footer>")).prices.currencies == [currency]


def test_a_lasting_change_of_currency_is_told_once(weeks, store):
    assert weeks(USUAL, EUROS) == [[], []]
    assert pricing(store, "Orvane", dt.date.today())[0].plans[0].price.currency == "USD"
    assert weeks(EUROS, EUROS, EUROS) == [[], ["Prices now in EUR, not USD"], []]
    (event,) = store.get_history()
    assert event.direction is None and "Solo is €9 a month (it was $10)" in event.description
    assert event.description.endswith("The page has shown this since 12 January 2026.")
    (shown,) = pricing(store, "Orvane", dt.date.today())
    assert (shown.unchanged_since, shown.plans[0].price.currency) == (event.date, "EUR")


@pytest.mark.parametrize(
    "control",
    [
        "<input type='range' value='{}'>",
        "<span role='slider' aria-valuenow='{}'></span>",
        "<select><option selected>{} views</option></select>",
    ],
)
def test_a_slider_that_opens_elsewhere_is_no_change(control):
    low, high = (
        read(page(*prices, control.format(at))).prices
        for at, *prices in ((10, "$10", "$40"), (50, "$19", "$69"))
    )
    assert not compare(low, high)
    assert compare(low, read(page("$19", "$69", control.format(10))).prices)


def test_a_change_is_found_when_the_slider_is_back(weeks, reader):
    def at(position, solo):
        return page(solo, above=f"<input type='range' value='{position}'>")

    assert weeks(at(1, "$10"), at(5, "$19")) == [[], []]
    assert any("slider" in notice for notice in reader.briefing.notices)
    assert weeks(at(1, "$11")) == [["Solo $10 to $11 a month"]]


@pytest.mark.parametrize(
    "solo",
    [
        "<s>$15</s> $10",
        "<span style='text-decoration:line-through'>$15</span> $10",
        "<span class='x1'>$15</span> $10",
        "$10 <del>$15</del>",
        "<span class='styled-elsewhere'>$15</span> <span>$10</span>",
        "<span hidden>$15</span> $10",
        "<span style='display: none'>$8</span> <span>$10</span>",
    ],
)
def test_a_price_that_is_struck_out_or_hidden_is_not_the_price(solo):
    shown = read(
        page(solo, above="<style>p{margin:0}.card h3,.x1{text-decoration:line-through}</style>")
    ).prices
    assert shown.plans[0].price.amount == 10 and not compare(read(USUAL).prices, shown)


TABS = [
    ("<button role='tab' aria-controls='{0}'>{1}</button>", "<div role='tabpanel' id='{0}'>{1}</div>"),
    ("<button role='tab' id='t{0}'>{1}</button>", "<div role='tabpanel' aria-labelledby='t{0}'>{1}</div>"),
    ("<a href='#{0}'>{1}</a>", "<div class='tab-pane' id='{0}'>{1}</div>"),
    ("<button data-tab='{0}'>{1}</button>", "<section data-panel='{0}'>{1}</section>"),
    ("<button class='tab'>{1}</button>", "<div class='tab-panel'>{1}</div>"),
]


@pytest.mark.parametrize(("tab", "panel"), TABS)
def test_plans_under_every_tab_are_read(tab, panel):
    def tabbed(price):
        tabs = tab.format("a", "Individual") + tab.format("b", "Family")
        panels = panel.format("a", cards("$10", "$40")) + panel.format("b", cards("$16", price))
        return read(f"<main><h1>Pricing</h1><div>{tabs}</div><div>{panels}</div></main>").prices

    assert [plan.name for plan in tabbed("$60").plans] == [
        "Individual Solo",
        "Individual Fleet",
        "Family Solo",
        "Family Fleet",
    ]
    assert [change.title for change in compare(tabbed("$60"), tabbed("$70"))] == [
        "Family Fleet $60 to $70 a month"
    ]
    # The released version read the first tab only.
    assert not compare(read(USUAL).prices.model_copy(update={"tabs": None}), tabbed("$60"))


@pytest.mark.parametrize(("price", "amount"), [("49,- €", 49), ("€ 1.299,–", 1299), ("CHF 49.–", 49)])
def test_a_dash_for_cents(price, amount):
    assert read(page("9,90 €", price)).prices.plans[1].price.amount == amount


@pytest.mark.parametrize("price", ["490 kr", "$--", "<img src='/price.png'>", "${{ price }}", "Rp 99.000"])
def test_a_price_that_cannot_be_read_is_named(price):
    found = read(
        page(fleet=price).replace("</ul></div></div>", "</ul><a href='/s'>Contact sales</a></div></div>")
    )
    assert (found.unreadable, [plan.name for plan in found.prices.plans]) == (["Fleet"], ["Solo"])


def test_a_price_that_cannot_be_read_is_a_warning_and_no_move(weeks, reader):
    assert weeks(USUAL, page(fleet="490 kr")) == [[], []]
    assert reader.briefing.status == "partial"
    assert any("the price of Fleet could not be read" in notice for notice in reader.briefing.notices)
    assert weeks(page(fleet="$45")) == [["Fleet $40 to $45 a month"]]
