"""Edits to a pricing page that change no offer, beside the real changes that they resemble."""

import pytest

from tests.sources.pricing.test_changes import Watcher, page

TOGGLE = "<div><button>Monthly</button><button>Annual</button></div>"
UP_TO = f"{TOGGLE}<p>Save up to 30% with annual billing</p>"


def cards(*rows):
    """Each row is "name|price~more of the price|feature|feature…"."""
    boxes = (
        f"<div><h3>{name}</h3><div>{price.replace('~', '</div><div>')}</div>"
        f"<ul><li>{'</li><li>'.join([*rest, 'Email support', 'Exports'])}</li></ul><a>Get started</a></div>"
        for name, price, *rest in (row.split("|") for row in rows)
    )
    return f"<div>{''.join(boxes)}</div>"


def two(solo="$20/mo", crew="$50/mo", above="", below=""):
    return page(f"<main><h1>Pricing</h1>{above}{cards(f'Solo|{solo}', f'Crew|{crew}')}{below}</main>")


def both(form, *amounts, **around):
    return two(*(form.format(amount) for amount in amounts or (20, 50)), **around)


def chosen(control):
    """A page showing each side of a control."""
    monthly, annual = control.format(" selected", ""), control.format("", " selected")
    return two(above=monthly), both("${}/mo", 16, 40, above=annual)


@pytest.fixture
def pricing(httpserver):
    return Watcher(httpserver, "pricing")


NO_CHANGE = {
    "a toggle with no position or discount": (two(above=TOGGLE), both("${}/mo", 15, 42, above=TOGGLE)),
    "a discount of up to so much": (two(above=UP_TO), both("${}/mo", 17, 35, above=UP_TO)),
    "a drop-down": chosen("<select><option{}>Monthly</option><option{}>Yearly</option></select>"),
    "tabs": chosen('<nav><a class="tab{}">Monthly</a><a class="tab{}">Yearly</a></nav>'),
    "a number of months": chosen('<div><a class="tab{}">1 month</a><a class="tab{}">12 months</a></div>'),
    "a footnote": (two(), both("${}/mo*", 16, 40, below="<p>* When billed annually.</p>")),
    "a commitment": (two(), both("${}/mo~with a 1-year commitment", 16, 40)),
    "a deep annual discount": (two(), both("${}/mo~billed annually", 8, 20)),
    "by the day": (both("${}/mo", 30, 60), both("${}/day", 1, 2)),
    "other dollars in a note": (two(), both("${}/mo", 27, 68, below="<p>All prices in CAD.</p>")),
    "other dollars on the next line": (two(), both("${}~AUD / month", 27, 68)),
    "tax": (both("€{}/mo~excl. VAT"), both("€{}/mo~incl. VAT", 23.8, 59.5)),
    "the unit in the slogan": (both("${}/user/mo"), two(above="<p>Simple per-user pricing</p>")),
    "another word for a person": (both("${}/user/mo"), both("${} per active editor a month")),
    "the terms go unread": (both("${}/user/mo"), both("${}~for each of you")),
    "an introductory price": (two(), both("$1/mo for the first 3 months~then ${}/mo")),
    "a trial": (two(), both("$0~for 30 days, then ${}/mo")),
    "a box a digit": (two(), both("<span>$</span><span>{}</span><span>0</span>/mo", 2, 5)),
    "a banner": (two(), two(above="<div><h2>Black Friday</h2><p>$99/yr</p><p>for early birds</p></div>")),
    "a lone add-on": (two(), two(below="<div><h3>Priority support</h3><p>$500/mo</p></div>")),
    "a row of add-ons": (two(), two(below="<h2>Need more?</h2>" + cards("Fixed IP|$30/mo", "HIPAA|$90/mo"))),
    "a calculator": (two(), two(below="<div><h3>Estimate your cost</h3><h4>Total</h4><p>$120/mo</p></div>")),
    "a card begins to ask for contact": (two(crew="Built for scale"), two(crew="Contact us")),
    "a card begins to say free": (two(solo="Yours to keep"), two(solo="$0")),
    "a year's worth": (two("$20/mo|1,000 credits"), two("$200/yr|12,000 credits")),
    "months for a year": (two("$20/mo|1 year of history"), two("$20/mo|12 months of history")),
    "boasts and years": (
        two("$20/mo|100+ integrations|12 spots available|2025 roadmap access"),
        two("$20/mo|120+ integrations|9 spots available|2026 roadmap access"),
    ),
    "cut off in a price": (two(), two().rpartition("0/mo")[0]),
}


@pytest.mark.parametrize("edit", NO_CHANGE)
def test_no_alarm_there_or_back(pricing, edit):
    before, after = NO_CHANGE[edit]
    assert pricing.titles(before, after, after, before) == []


@pytest.mark.parametrize(
    ("before", "after", "title"),
    [
        (two(above=TOGGLE), two("$16/mo", above=TOGGLE), "Solo $20 to $16 a month"),
        (two(above=TOGGLE), both("${}/mo", 25, 60, above=TOGGLE), "Solo $20 to $25 a month"),
        (two(), both("${}/mo", 16, 42), "Solo $20 to $16 a month"),
        (
            two(below="<p>Save 20% with annual billing</p>"),
            both("${}/mo", 25, 62, below="<p>Save 20% with annual billing</p>"),
            "Solo $20 to $25 a month",
        ),
        (
            two(),
            two(below="<div><h3>Enterprise</h3><p>$900/mo</p></div>"),
            "New Enterprise plan, $900 a month",
        ),
        (two(crew="Coming soon"), two(), "New Crew plan, $50 a month"),
        (two("From $20/mo"), two("Contact us"), "Solo at least $20 a month to price on request"),
        (two("$10–$40/mo"), two("$12–$40/mo"), "Solo $10 to $12 a month"),
        (two("$20 for 3 users/month"), two("$25 for 3 users/month"), "Solo $20 to $25 a month"),
        (
            two("$20/mo|30 days of history"),
            two("$20/mo|1 year of history"),
            "Solo plan goes from 30 days of history to 1 year of history",
        ),
        (
            two("$20/mo|10 GiB storage"),
            two("$20/mo|1 TiB storage"),
            "Solo plan goes from 10 GiB storage to 1 TiB storage",
        ),
    ],
    ids=lambda value: "page" if "<" in value else value,
)
def test_a_real_change_is_still_found(pricing, before, after, title):
    assert pricing.titles(before, after) == [title]


def test_a_guess_about_the_billing_is_told_once(pricing):
    before, after = NO_CHANGE["a toggle with no position or discount"]
    pricing.titles(before, after)
    assert "Solo $20 to $15 a month" in pricing.reading.notes[0]
    pricing.look(after)
    assert pricing.reading.notes == []
