"""Invented pages in the usual layouts, and the plans that each must give."""

# ruff: noqa: E501 (markup reads best unbroken)

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.errors import SourceError
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.pricing.allowances import allowances
from rivalog.sources.pricing.reader import read_plans

AROUND = """<html><head><title>Pricing</title></head><body>
<header><a href="/">Kelpwork</a><nav><a>Product</a><a>Enterprise</a><a>Contact us</a></nav></header>
<main><h1>Simple pricing</h1><p>Join 4,000 teams who saved $2M last year.</p>{}
<section><h2>Frequently asked questions</h2><h3>Is there a discount?</h3><p>Students pay $3 a month.</p></section>
</main><footer><h3>Company</h3><a>Contact sales</a></footer>
<div class="cookie-bar"><p>We use cookies.</p><button>Accept</button></div></body></html>"""
TOGGLE = "<div><button{}>Monthly</button><button{}>Yearly <span>Save 20%</span></button></div>"
BOTH_WAYS = [
    "Solo: $10 a month or $8 a month, billed annually",
    "Crew: $30 a month or $24 a month, billed annually",
]
USUAL = ["Solo: $10 a month", "Crew: $30 a month"]


def each(template, *rows, around="<div>{}</div>"):
    return around.format(
        "".join(template.format(*row) for row in rows or (("Solo", 10, 8), ("Crew", 30, 24)))
    )


def cards(*prices):
    rows = zip(("Solo", "Crew", "Fleet"), prices, strict=False)
    return each("<div><h3>{}</h3>{}<ul><li>Email support</li><li>Exports</li></ul><a>Buy</a></div>", *rows)


def table(*rows):
    return each(
        "<tr><td>{}</td></tr>",
        *[(row.replace("|", "</td><td>"),) for row in rows],
        around="<table>{}</table>",
    )


def read(body):
    return read_plans(parse_html(AROUND.format(body)))


LAYOUTS = {
    "cards": (
        cards("<p>Free</p>", "<p>$30/month</p>", "<p>Contact sales</p>"),
        ["Solo: free", "Crew: $30 a month", "Fleet: contact sales"],
    ),
    "only a button asks for contact": (
        "<div><div><h3>Solo</h3><p>$10/mo</p><a>Buy</a></div><div><h3>Fleet</h3><p>For large firms</p>"
        "<ul><li>Audit log</li></ul><a>Talk to sales</a></div></div>",
        ["Solo: $10 a month", "Fleet: contact sales"],
    ),
    "free and custom as names, last": (
        each("<div><h3>{}</h3><p>{}</p></div>", ("Crew", "$30/mo"), ("Free", "$0"), ("Custom", "Let's talk")),
        ["Crew: $30 a month", "Free: free", "Custom: contact sales"],
    ),
    "free twice": (
        each("<h2>{}</h2><p>{}</p><p>Email support</p>", ("Free", "Free"), ("Crew", "$30/mo"), around="{}"),
        ["Free: free", "Crew: $30 a month"],
    ),
    "plain boxes": (
        each("<div><div>{}</div><div>${}</div><div>per month</div><div>Email support</div></div>"),
        USUAL,
    ),
    "two plain lines": (each("<div><p>{}</p><p>${}/mo</p></div>"), USUAL),
    "badge and blurb": (
        each(
            '<div><span>Most popular</span><p class="font-semibold">{}</p><p>Small teams</p><p>${}/mo</p></div>'
        ),
        USUAL,
    ),
    "badge in the heading": (
        each('<div><h3>{} <span class="badge">Top pick</span></h3><p>${}/mo</p></div>'),
        USUAL,
    ),
    "price as the heading": (each('<div><p class="name">{}</p><h2>${}<small>/mo</small></h2></div>'), USUAL),
    "price above the name": (
        each("<div><p>${}/mo</p><h3>{}</h3><p>Email support</p></div>", (10, "Solo"), (30, "Crew")),
        USUAL,
    ),
    "price under the features": (
        each(
            "<div><h3>{}</h3><h4>Hosting</h4><ul><li>Shared</li></ul><h4>Payment</h4><div><b>${}</b> a month</div></div>"
        ),
        USUAL,
    ),
    "cards as list items": (
        each("<li><h3>{}</h3><p>${}/mo</p><ul><li>Exports</li></ul></li>", around="<ul>{}</ul>"),
        USUAL,
    ),
    "a list for each plan": (
        each('<ul><li>{}</li><li class="grey">$ {} / month</li><li>5 boards</li></ul>'),
        USUAL,
    ),
    "header and footer in a card": (
        each("<article><header>{}</header><p>Exports</p><footer>${}/mo</footer></article>"),
        USUAL,
    ),
    "headings in sequence": (
        each("<h2>{}</h2><p>Our plan.</p><p>${} per month</p><ul><li>5 boards</li></ul>", around="{}"),
        USUAL,
    ),
    "headings and sentences": (
        each("<h2>{0}</h2><p>The {0} plan costs ${1} per month and has 5 boards.</p>"),
        USUAL,
    ),
    "headings and prose": (
        each("<h2>{0}</h2><p>Everything a small firm needs, for ${1} per month.</p>"),
        USUAL,
    ),
    "price in the heading": (each("<h3>{} – ${}/month</h3><p>Email support</p>"), USUAL),
    "definition list": (
        each("<dt>{}</dt><dd>${} a month</dd><dd>5 boards</dd>", around="<dl>{}</dl>"),
        USUAL,
    ),
    "bold and breaks": (each("<p><strong>{}</strong><br>${}/mo<br>5 boards</p>"), USUAL),
    "one line each": (
        "<ul><li>Hobby: free</li><li><b>Solo</b> – $10/month, 5 boards</li><li>Crew ($30 per month)</li>"
        "<li>Fleet: contact us</li></ul>",
        ["Hobby: free", *USUAL, "Fleet: contact sales"],
    ),
    "spans only": (
        each("<div><span>{}</span><span>${}</span><span>/mo</span><span>5 boards</span></div>"),
        USUAL,
    ),
    "sentences only": (each("<p>The {} plan is ${} a month.</p>"), USUAL),
    "split spans": (
        cards(
            "<p><sup>$</sup><span>9</span><sup>99</sup><i>/mo</i></p>",
            "<div><p>$</p><p>29</p><p>.50</p><p>/</p><p>mo</p></div>",
        ),
        ["Solo: $9.99 a month", "Crew: $29.50 a month"],
    ),
    "footnote": (cards("<p>$10<sup>1</sup>/mo</p>", "<p>$30/mo*</p>"), USUAL),
    "struck through": (
        cards("<p><s>$15</s> $10/mo</p>", '<p class="line-through">$45</p><p>$30</p><p>/month</p>'),
        USUAL,
    ),
    "was and now": (
        cards("<p>Was $15, now $10/mo</p>", "<p>$30/mo <del>$90/mo</del></p><p>Save $60</p>"),
        USUAL,
    ),
    "per seat": (
        cards(
            "<p>$10 per user / month</p>",
            "<p>$30</p><p>/seat/mo</p><p>billed yearly</p>",
            "<p>From US$1,200 a year</p>",
        ),
        [
            "Solo: $10 per user a month",
            "Crew: $30 per seat a month, billed annually",
            "Fleet: from $1,200 a year",
        ],
    ),
    "usage": (
        cards(
            "<p>$0.004 per 1,000 requests</p>",
            "<p>$2.50 / 1M tokens</p>",
            "<p>Starting at</p><p>$0.12/hour</p>",
        ),
        ["Solo: $0.004 per 1,000 requests", "Crew: $2.50 per 1M tokens", "Fleet: from $0.12 an hour"],
    ),
    "extras among the features": (
        each(
            "<div><h3>{}</h3><p>${}/mo</p><h4>Metering</h4><ul><li>$0.10 per GB</li><li>$5 credit</li>"
            "<li>Extra seats $8/mo</li><li>Phone help $9/mo</li></ul></div>"
        ),
        USUAL,
    ),
    "European": (
        cards("<p>9,99 € / Monat</p>", "<p>1.299,00 € pro Jahr</p>", "<p>Auf Anfrage</p>"),
        ["Solo: €9.99 a month", "Crew: €1,299 a year", "Fleet: contact sales"],
    ),
    "other currencies": (
        cards("<p>£7 a month + VAT</p>", "<p>CHF 1'200 per year</p>", "<p>¥3,000/month</p>"),
        ["Solo: £7 a month", "Crew: CHF 1,200 a year", "Fleet: ¥3,000 a month"],
    ),
    "paid once": (cards("<p>$49 one-time</p>", "<p>$199</p>"), ["Solo: $49 once", "Crew: $199"]),
    "toggle with both in a card": (
        TOGGLE.format("", "")
        + each("<div><h3>{}</h3><p><span>${}</span><span hidden>${}</span>/mo</p></div>"),
        BOTH_WAYS,
    ),
    "toggle with two panels": (
        TOGGLE.format("", "")
        + each("<div><h3>{0}</h3><p>${2}/mo</p></div>")
        + each("<div><h3>{0}</h3><p>${1}/mo</p></div>"),
        BOTH_WAYS,
    ),
    "toggle set to annual": (
        TOGGLE.format("", ' aria-pressed="true"') + each("<div><h3>{0}</h3><p>${2}/mo</p></div>"),
        ["Solo: $8 a month, billed annually", "Crew: $24 a month, billed annually"],
    ),
    "annual beside the struck monthly price": (
        TOGGLE.format("", ' class="on active"') + each("<div><h3>{}</h3><p><s>${}</s> ${}/mo</p></div>"),
        BOTH_WAYS,
    ),
    "both ways in words": (
        each("<div><h3>{0}</h3><p>${2}/mo</p><p>billed annually, or ${1} billed monthly</p></div>"),
        BOTH_WAYS,
    ),
    "both ways on a line": (
        each("<div><h3>{}</h3><p>${} per month (${}/mo if paid annually)</p></div>"),
        BOTH_WAYS,
    ),
    "both ways with labels": (
        each("<div><h3>{}</h3><p>Monthly: ${}/mo</p><p>Annual: ${}/mo</p></div>"),
        BOTH_WAYS,
    ),
    "month and year": (
        each("<div><h3>{0}</h3><p>${1}/month or ${1}0/year</p></div>"),
        ["Solo: $10 a month or $100 a year", "Crew: $30 a month or $300 a year"],
    ),
    "a yearly total": (
        cards("<p>$8/mo</p><p>$96 billed annually</p>", "<p>$24/mo</p><p>Billed annually at $288</p>"),
        [
            "Solo: $8 a month, billed annually or $96 a year",
            "Crew: $24 a month, billed annually or $288 a year",
        ],
    ),
    "a note for all prices": (
        cards("<p>$8/mo</p>", "<p>$24/mo</p>") + "<p>All prices are per user, billed annually.</p>",
        ["Solo: $8 per user a month, billed annually", "Crew: $24 per user a month, billed annually"],
    ),
    "a plan in each column": (
        table(
            "|Free|Solo|Crew|Fleet",
            "Price per month|$0|$10|$30|Custom",
            "Extra storage|-|$2/GB|$1/GB|Contact us",
        ),
        ["Free: free", *USUAL, "Fleet: contact sales"],
    ),
    "columns with both ways": (
        table("Plan|Solo|Crew", "Monthly|$10/mo|$30/mo", "Billed annually|$8/mo|$24/mo"),
        BOTH_WAYS,
    ),
    "columns with prices in the head": (
        table("Feature|Solo<br>$10/mo|Crew <small>$30/mo</small>", "Boards|5|50"),
        USUAL,
    ),
    "columns without labels": (table("Solo|Crew", "$10/mo|$30/mo", "5 boards|50 boards"), USUAL),
    "a plan in each row": (
        table(
            "Plan|Boards|Monthly price",
            "Hobby|1|Free",
            "Solo|5|$10",
            "Crew|50|$30",
            "Fleet|Unlimited|Contact us",
        ),
        ["Hobby: free", *USUAL, "Fleet: contact sales"],
    ),
    "rows without a head": (table("Solo|$10/mo|5 boards", "Crew|$30/mo|50 boards"), USUAL),
    "a table of rates": (
        table("Model|Input / 1M tokens|Output / 1M tokens", "Wren 2|$1|$4", "Heron|$3|$9"),
        [
            "Wren 2 input: $1 per 1M tokens",
            "Wren 2 output: $4 per 1M tokens",
            "Heron input: $3 per 1M tokens",
            "Heron output: $9 per 1M tokens",
        ],
    ),
    "a table of boxes": (
        each(
            "<div><div>{}</div><div>{}</div><div>{}</div></div>",
            ("", "Solo", "Crew"),
            ("Price", "$10/mo", "$30/mo"),
        ),
        USUAL,
    ),
    "cards in table cells": (
        each("<td><h3>{}</h3><p>${}/mo</p></td>", around="<table><tr>{}</tr></table>"),
        USUAL,
    ),
    "add-ons are not plans": (
        cards("<p>$10/mo</p>", "<p>$30/mo</p>")
        + "<section><h2>Add-ons</h2><div><h3>Backups</h3><p>$5/mo</p></div></section>",
        USUAL,
    ),
    "a closing invitation": (
        cards("<p>$10/mo</p>", "<p>$30/mo</p>") + "<section><h3>Still unsure</h3><a>Contact us</a></section>",
        USUAL,
    ),
    "no names": (
        each(
            "<div><p>{}</p><ul><li>5 boards</li><li>Exports</li></ul></div>",
            ("$9/mo",),
            ("free",),
            ("$90/mo",),
        ),
        ["Entry plan: $9 a month", "Free: free", "Top plan: $90 a month"],
    ),
    "one plan": (
        "<section><h2>One tool for all</h2><div><h3>Solo</h3><p>$10/mo</p><p>Exports</p></div></section>",
        USUAL[:1],
    ),
    "a price in passing": (
        "<div><h3>Track rankings</h3><p>Fast.</p><h2>The most complete tool there is for the job</h2><p>From $7 a month</p></div>",
        [],
    ),
    "placeholders": (cards("<p>$0/mo</p>", "<p>$--/mo</p>", "<p>Contact sales</p>"), []),
    "names that read like phrases": (
        each("<div><h3>{}</h3><p>${}/mo</p></div>", ("Pay as you go", 1), ("For teams", 2), ("100 GB", 3)),
        ["Pay as you go: $1 a month", "For teams: $2 a month", "100 GB: $3 a month"],
    ),
    "a card with no price lends no name": (cards("<p>Ask a friend</p>", "<p>$30/mo</p>"), USUAL[1:]),
    "rates in boxes on a card": (
        each("<div><h3>{}</h3><p>${}/mo</p><div><div><b>Disk</b><div>$0.10 per GB</div></div></div></div>"),
        USUAL,
    ),
    "two products": (
        "<h2>Cloud</h2>" + cards("<p>$10/mo</p>") + "<h2>On-site</h2>" + cards("<p>$15/mo</p>"),
        ["Cloud Solo: $10 a month", "On-site Solo: $15 a month"],
    ),
    "a section for each way to pay": (
        "<h2>Annual billing</h2>"
        + cards("<p>$8/mo</p>", "<p>$24/mo</p>")
        + "<h2>Monthly billing</h2>"
        + cards("<p>$10/mo</p>", "<p>$30/mo</p>"),
        BOTH_WAYS,
    ),
    "an introductory offer": (
        cards("<p>$5/mo for the first 3 months, then $10/mo</p>", "<p>$30/mo</p>"),
        USUAL,
    ),
    "rows with both ways": (
        table("Plan|Billed monthly|Billed annually", "Solo|$10|$8", "Crew|$30|$24"),
        BOTH_WAYS,
    ),
    "rows with a unit": (table("Plan|Price|Unit", "Solo|$10|per month", "Crew|$30|per month"), USUAL),
    "the currency in the head": (table("Plan|Price (USD/month)", "Solo|10", "Crew|30"), USUAL),
    "tiers by size": (
        table("Contacts|Price per month", "1,000|$9", "5,000|$19"),
        ["1,000 contacts: $9 a month", "5,000 contacts: $19 a month"],
    ),
    "other companies' prices": (
        cards("<p>$10/mo</p>", "<p>$30/mo</p>") + table("|Kelpwork|Reedly", "Price|$10/mo|$50/mo"),
        USUAL,
    ),
    "a saving": (cards("<p>$10/mo</p>", "<p>$30/mo</p>") + "<h2>Reedly</h2><p>$900 a year saved</p>", USUAL),
    "radio buttons": (each("<label><input type=radio><span>{}</span><span>${}/mo</span></label>"), USUAL),
    "one paragraph": (each("<b>{}</b><br>${}/mo<br>5 boards<br>", around="<p>{}</p>"), USUAL),
    "folded": (each("<details><summary>{}</summary><p>${}/mo</p></details>"), USUAL),
    "preformatted": ("<pre>Solo   $10/mo\nCrew   $30/mo</pre>", USUAL),
    "a card for each way to pay": (
        each(
            "<div><h3>{}</h3><p>{}</p><p>Exports</p><a>Buy</a></div>",
            ("Monthly", "$12/mo"),
            ("Yearly", "$99/yr"),
        ),
        ["Monthly: $12 a month", "Yearly: $99 a year"],
    ),
    "a grid of sibling cells": (
        each("<div>{}</div>", *zip(["", "Solo", "Crew", "Price", "$10/mo", "$30/mo", "Seats", "1", "5"])),
        USUAL,
    ),
    "no prices": ("", []),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    body, expected = LAYOUTS[layout]
    page = read(body)
    assert list(map(str, page.prices.plans)) == expected
    assert all(quote and quote in page.text for quotes in page.quotes.values() for quote in quotes.values())


@pytest.mark.parametrize(
    "body",
    [
        each(
            "<div><h3>{0}</h3><p>${1}/mo</p><ul><li>Up to <b>{2}</b> boards</li><li><s>9 guests</s></li></ul></div>"
        ),
        each("<h2>{}</h2><p>${}/mo</p><p>{} boards</p>") + "<h2>Our story</h2><p>12 offices</p>",
        each("<dt>{}</dt><dd>${} a month, {} boards</dd>", around="<dl>{}</dl>"),
        each("<li>{}: ${} a month for {} boards</li>", around="<ul>{}</ul>"),
        each("<div><h3>{}</h3><p>${}/mo</p><dl><dt>Boards</dt><dd>{}</dd></dl></div>"),
        each("<div><h3>{}</h3><p>${}/mo</p><div><div>{}</div><div>boards</div></div></div>"),
        each("<div><h3>{}</h3><p>${}/mo</p><table><tr><td>Boards</td><td>{}</td></tr></table></div>"),
        table("|Solo|Crew", "Price|$10/mo|$30/mo", "Boards|8|24"),
        table("Plan|Price|Boards", "Solo|$10/mo|8", "Crew|$30/mo|24"),
        cards("<p>$10/mo</p>", "<p>$30/mo</p>") + table("|Solo|Crew", "Boards|8|24"),
    ],
)
def test_each_plan_gets_its_own_allowances(body):
    plans = read(body).prices.plans
    assert [(plan.name, *map(str, plan.allowances)) for plan in plans] == [
        ("Solo", "8 boards"),
        ("Crew", "24 boards"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("✓ Up to 25 Projects", ["25 projects"]),
        ("50k API calls/mo", ["50,000 API calls a month"]),
        ("10GB storage", ["10 GB storage"]),
        ("Storage: 1 TB", ["1 TB of storage"]),
        ("30-day history", ["30 day history"]),
        ("Version history for 90 days", ["90 days of version history"]),
        ("Unlimited guests and 3 editors", ["unlimited guests", "3 editors"]),
        ("2.000 Kontakte", ["2,000 kontakte"]),
        ("Two seats included", ["2 seats"]),
        ("24/7 support", []),
        ("99.9% uptime", []),
        ("14-day free trial", []),
        ("2 months free", []),
        ("$50 of credit", []),
        ("Works with Postgres 16", []),
        ("3,100 teams chose this", []),
    ],
)
def test_allowances(text, expected):
    assert list(map(str, allowances(text))) == expected


def test_offers_are_read_only_when_the_text_has_no_prices():
    monthly = {"@type": "UnitPriceSpecification", "price": "12.00", "priceCurrency": "EUR", "unitCode": "MON"}
    offers = [
        {"@type": "Offer", "name": "Solo", "priceSpecification": monthly},
        {"@type": "Offer", "price": "soon"},
    ]
    script = (
        f'<script type="application/ld+json">{json.dumps({"name": "Kelpwork", "offers": offers})}</script>'
    )
    assert list(map(str, read(script).prices.plans)) == ["Solo: €12 a month"]
    assert list(map(str, read(script + cards("<p>$10/mo</p>", "<p>$30/mo</p>")).prices.plans)) == USUAL


def test_an_endless_page_is_refused():
    with pytest.raises(SourceError, match="more than 20,000 lines"):
        read("<p>word</p>" * 20_001)


SCRAPS = ["<div>", "</div>", "<h3>", "</h3>", "<ul><li>", "<li>", "</ul>", "<table><tr>", "<tr>", "<td>", "</table>",
          "<br>", "<s>", "<dt>", "Solo", "Crew", "Free", "Custom", "$10/mo", "$0", "€8", "Price", "Monthly Yearly",
          "billed annually", "5 boards", "Solo: $4 a year", "Contact us", " "]  # fmt: skip


@given(st.lists(st.sampled_from(SCRAPS), min_size=15, max_size=60))
def test_any_markup_gives_plans_with_true_quotes(scraps):
    page = read_plans(parse_html("".join(scraps)))
    for plan in page.prices.plans:
        assert plan.name and page.quotes[plan.name]
        assert all(quote and quote in page.text for quote in page.quotes[plan.name].values())
