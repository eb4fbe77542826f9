"""Facts from posts, events and prices, and how they follow repairs."""

import pytest

from rivalog import NotFoundError, dossier
from rivalog.domain.documents import Finding
from rivalog.language.facts.posts import post_facts
from rivalog.language.facts.sentences import own_name
from tests.factories import event, keep, post

DAY = "2026-06-01"


def held(store, day=DAY):
    return [f"{fact.kind}: {fact.value}" for fact in dossier(store, "Acme", day).facts]


def announce(store, title, said, day, event_type, **fields):
    document = post(title, said, day)
    told = event(title, event_type, day, evidence=[document.cite(said)], **fields)
    return store.store_findings([Finding(document=document, events=[told])])[0]


SAID = {
    "Acme is a managed queue service for fintech startups.": [
        "product: A managed queue service for fintech startups",
        "audience: fintech startups",
    ],
    "We are now SOC2 Type II and HIPAA compliant.": ["certification: SOC 2 Type 2", "certification: HIPAA"],
    "We have achieved SOC 2, and we expect ISO 27001 next year.": ["certification: SOC 2"],
    "Our customers include Globex, Initech and Fortune 500 banks.": ["customer: Globex", "customer: Initech"],
    "Our CEO, Ada Okafor, spoke there.": ["leader: Ada Okafor, CEO"],
    "We've partnered with Hooli to host it.": ["partner: Hooli"],
    "Acme now integrates with Slack and Microsoft Teams.": [
        "integration: Slack",
        "integration: Microsoft Teams",
    ],
    "Our Team plan costs $20 a month.": ["plan: Our Team plan costs $20 a month."],
    "Acme is a great tool for developers.": [],
    "Acme is the one, and Acme is an open queue engine for this.": [],
    "We have partnered with Hooli on a hackathon.": [],
    "We have partnered with Hooli on a free course.": [],
    "We have partnered with Hooli on event streaming.": ["partner: Hooli"],
    "We are not SOC 2 certified.": [],
    "We plan to become SOC 2 certified.": [],
    "Globex is SOC 2 certified.": [],
    "Our hosting provider is ISO 27001 certified.": [],
    "Run Acme on your own HIPAA-compliant servers.": [],
    "Is Acme HIPAA compliant?": [],
    "Tom Reyes, CEO of Globex, likes Acme.": [],
    "Our former CEO, Ada Okafor, spoke there.": [],
    "“Our customers include Hooli and Initech,” said Globex.": [],
    "Globex's Pro plan includes 10 projects.": [],
    "The Pro plan includes 10 projects.": [],
    "Our Slack integration is coming soon.": [],
}


@pytest.mark.parametrize("said", SAID)
def test_what_a_sentence_says_of_its_author(said):
    facts = post_facts(post("Acme vs Globex", said), own_name(("Acme",)))
    assert [f"{fact.kind}: {fact.value}" for fact in facts] == SAID[said]


def test_a_new_limit_ends_the_old_and_a_restated_one_does_not(store):
    store.store_event(event())
    limits = [
        "The Free plan includes 3 projects.",
        "You get 3 projects on the Free plan.",
        "The Free plan now includes 10 projects.",
    ]
    keep(store, *(post("Changelog", said, f"2026-0{month}-02") for month, said in enumerate(limits, 1)))
    found = dossier(store, "Acme", DAY)
    assert [(fact.value, str(fact.since), str(fact.until)) for fact in found.facts + found.ended] == [
        (limits[2], "2026-03-02", "None"),
        (limits[0], "2026-01-02", "2026-03-02"),
    ]
    assert held(store, "2026-02-15") == [f"limit: {limits[0]}"]
    assert held(store, "2027-06-01") == []


def test_facts_follow_repairs(store):
    said = "We have raised a $40M Series B led by Birch Capital."
    round_ = announce(
        store, "Our Series B", said, "2026-03-02", "funding", amount=40e6, currency="USD", subject="Series B"
    )
    deal = announce(
        store, "Hooli", "We have partnered with Hooli.", "2026-03-09", "partnership", counterparty="Hooli"
    )
    assert held(store) == ["partner: Hooli", "funding: Series B: $40M, led by Birch Capital"]
    store.correct_event(round_.id, amount=4e6, as_of="2026-04-01")
    store.correct_event(deal.id, counterparty="Hooli Cloud", as_of="2026-04-01")
    assert held(store) == ["partner: Hooli Cloud", "funding: Series B: $4M, led by Birch Capital"]
    store.retract_event(deal.id, as_of="2026-05-01")
    assert held(store) == ["funding: Series B: $4M, led by Birch Capital"]
    assert held(store, "2026-03-31") == ["partner: Hooli", "funding: Series B: $40M, led by Birch Capital"]


def test_a_round_is_counted_once_and_a_programme_is_no_capability(store):
    raised = {"event_type": "funding", "amount": 30e6, "currency": "USD"}
    store.store_event(event("We raised $30M", date="2026-01-05", **raised))
    store.store_event(event("Our Series A", subject="Series A", **raised), merge=False)
    store.store_event(
        event("Introducing the Partner Program", subject="Partner Program", stage="available", prominence=0.9)
    )
    store.store_event(event("Acme Partners With Hooli To Help", "partnership", counterparty="Hooli To Help"))
    assert held(store) == ["partner: Hooli", "funding: Series A: $30M"]


def test_a_major_launch_is_a_capability_until_it_is_retired(store):
    launch = {"subject": "Vault", "prominence": 0.9}
    store.store_event(event("Introducing Vault", date="2026-01-05", stage="preview", **launch))
    store.store_event(
        event("Vault is now generally available", date="2026-03-02", stage="available", **launch)
    )
    store.store_event(event("New icons", subject="icons", stage="available", prominence=0.1))
    store.store_event(
        event("Retiring Vault", "market_signal", "2026-05-04", subject="Vault", stage="retired")
    )
    days = ("2026-02-01", "2026-04-01", DAY)
    assert [held(store, day) for day in days] == [
        ["capability: Vault (in preview)"],
        ["capability: Vault"],
        [],
    ]


def test_leaders_come_and_go(store):
    lead = {"event_type": "hiring", "subtype": "leadership"}
    store.store_event(event("Acme appoints Ada Okafor as CEO", date="2025-01-06", **lead))
    store.store_event(event("Acme hires Tom Reyes as CFO", date="2025-06-02", **lead))
    store.store_event(event("Acme names Mira Solberg Chief Executive Officer", date="2026-02-02", **lead))
    store.store_event(event("Tom Reyes is leaving Acme", date="2026-04-06", direction="down", **lead))
    store.store_event(event("Acme hires Lena Marsh as CTO", date="2026-05-04", status="rumoured", **lead))
    found = dossier(store, "Acme", DAY)
    assert [fact.value for fact in found.facts] == ["Mira Solberg, Chief Executive Officer"]
    assert [(fact.subject, str(fact.until)) for fact in found.ended] == [
        ("Tom Reyes", "2026-04-06"),
        ("Ada Okafor", "2026-02-02"),
    ]


def test_what_is_not_known_is_said(store):
    store.store_event(event())
    found = dossier(store, "acme")
    assert not found.facts and "Not known from what was read: what it sells" in found.notices[-1]
    with pytest.raises(NotFoundError, match="Acme"):
        dossier(store, "Acmee")
