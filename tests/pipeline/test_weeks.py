"""What a reader is told from one briefing to the next."""

import pytest

from rivalog import HindsightStore, InputError, Prediction, run_briefing, unwatch, watch
from rivalog.app.ingest import reread
from rivalog.domain.documents import Document, Finding
from tests.factories import event
from tests.market import TOPIC, new_titles, section

RAISE = ("Birchly raises $40M Series B", "We have raised $40M in a Series B round.")


def test_the_most_important_change_leads_and_every_claim_is_borne_out(web, store):
    web.post("Birchly", "2026-03-01", *RAISE)
    briefing = web.brief(store, "2026-03-06")

    assert briefing.status == "complete"
    assert briefing.claims[0].text == "Birchly raised $40M in a Series B (1 March)."
    assert sorted(new_titles(briefing)) == ["Birchly raises $40M Series B", "Introducing Threads"]
    known = {each.id for each in briefing.events}
    assert all(claim.event_ids and known.issuperset(claim.event_ids) for claim in briefing.claims)
    for item in (item for each in briefing.events for item in each.evidence):
        assert item.quote and item.quote in store.get_snapshot(item.snapshot_id)


def test_news_is_told_once_and_a_quiet_week_takes_one_line(web, store):
    web.brief(store, "2026-03-06")
    quiet = web.brief(store, "2026-03-13")

    assert (quiet.sections, quiet.new_event_ids) == ([], [])
    assert quiet.notices == ["A quiet week: no new moves since 6 March."]


def test_earlier_weeks_come_back_as_context(web, store):
    first = web.brief(store, "2026-03-06")
    web.post("Acme", "2026-03-17", "Acme raises $12M Series A", "We have raised $12M in a Series A round.")
    later = web.brief(store, "2026-03-20")

    assert new_titles(later) == ["Acme raises $12M Series A"]
    context = [claim for claim in later.claims if claim.event_ids == first.new_event_ids]
    assert [claim.text for claim in context] == ["Earlier from Acme: “Introducing Threads” (3 March)."]


def test_a_second_run_on_one_day_returns_the_same_briefing_and_encodes_nothing(web, store):
    web.post("Acme", "2026-03-04", "Introducing Polls", "Today we are launching Polls for every channel.")
    web.post("Acme", "2026-03-05", "Introducing Huddles", "Today we are launching Huddles, for quick calls.")
    first = web.brief(store, "2026-03-06")
    encoded = store.encoder.encoded

    assert web.brief(store, "2026-03-06") == first
    assert len(store.get_history()) == 3
    assert store.encoder.encoded == encoded


def test_more_news_on_the_same_day_makes_a_fuller_edition(web, store):
    first = web.brief(store, "2026-03-06")
    web.post("Birchly", "2026-03-06", *RAISE)
    second = web.brief(store, "2026-03-06")

    assert second.edition == 2
    assert set(second.new_event_ids) > set(first.new_event_ids)
    assert store.briefings.get(first.id) == first


def test_what_is_later_than_the_day_is_kept_but_hidden(web, store):
    web.post("Birchly", "2026-03-10", *RAISE)
    web.watch_all(store)
    web.day = web.day.replace(day=13)

    early = run_briefing(TOPIC, store=store, as_of="2026-03-06", discover=False)
    assert "40M" not in early.model_dump_json()
    assert new_titles(web.brief(store, "2026-03-13")) == [RAISE[0]]


def test_old_finds_are_filed_in_one_line_and_a_late_find_is_still_news(web, store):
    web.post("Acme", "2025-10-01", "Introducing Huddles", "Today we are launching Huddles.")
    web.post("Acme", "2025-11-05", "Acme raises $3M seed round", "We have raised a $3M seed round.")
    first = web.brief(store, "2026-03-06")
    assert new_titles(first) == ["Introducing Threads"]
    assert section(first, "Filed as history") == [
        "Two older moves, going back to 1 October 2025, were added to memory. "
        "The most important: Acme raised $3M in a seed round (5 November 2025)."
    ]

    web.post("Birchly", "2026-03-01", *RAISE)
    second = web.brief(store, "2026-03-13")
    assert new_titles(second) == [RAISE[0]]
    assert section(second, "Filed as history") == []


def test_a_site_that_is_down_is_named_and_its_news_comes_later(web, store):
    web.brief(store, "2026-03-06")
    web.post("Acme", "2026-03-10", "Introducing Polls", "Today we are launching Polls.")
    web.post("Birchly", "2026-03-11", *RAISE)
    web.down.add("Birchly")
    partial = web.brief(store, "2026-03-13")

    assert partial.status == "partial"
    assert new_titles(partial) == ["Introducing Polls"]
    assert {source.competitor for source in partial.failed_sources} == {"Birchly"}
    assert partial.notices[0].startswith("Birchly could not be read at all")

    web.down.clear()
    assert new_titles(web.brief(store, "2026-03-20")) == [RAISE[0]]


def test_a_week_with_an_unread_source_is_not_called_quiet(web, store):
    web.brief(store, "2026-03-06")
    web.down.add("Acme")

    assert "not everything could" in web.brief(store, "2026-03-13").notices[0]


def test_the_run_fails_when_nothing_can_be_read_and_issues_nothing(web, store):
    web.down.update(["Acme", "Birchly"])
    failed = web.brief(store, "2026-03-06")

    assert failed.status == "failed"
    assert all("404" in source.detail for source in failed.sources)
    assert store.briefings.all(failed.as_of) == []


def test_supplied_events_are_briefed_without_any_source(store):
    store.store_event(event())
    briefing = run_briefing(TOPIC, ["ACME Inc."], store=store, as_of="2026-03-06", discover=False)

    assert (briefing.status, new_titles(briefing)) == ("partial", ["Acme launches Widgets"])
    assert briefing.notices[0].startswith("No source was read for Acme")


def test_a_site_gives_its_competitor_a_name(web, store):
    briefing = run_briefing(TOPIC, [web.site("Acme")], store=store, as_of="2026-03-06", discover=False)

    assert (briefing.competitors, new_titles(briefing)) == (["Acme"], ["Introducing Threads"])


def test_an_address_from_someone_else_cannot_reach_this_machine(web, store):
    watch(TOPIC, "Acme", store=store, sources=[f"site:{web.site('Acme')}"], trusted=False)

    assert run_briefing(TOPIC, store=store, as_of="2026-03-06", discover=False).status == "failed"
    assert web.asked == []


def test_without_the_encoder_it_runs_says_so_and_fills_vectors_in_later(web, tmp_path):
    with HindsightStore(tmp_path / "s.db", encoder="off") as store:
        briefing = web.brief(store, "2026-03-06")
    assert new_titles(briefing) == ["Introducing Threads"]
    assert "encoder was not used" in briefing.notices[-1]

    with HindsightStore(tmp_path / "s.db") as store:
        assert store.fill_in_vectors() == 1


def test_a_post_in_another_language_is_reported(web, store):
    text = "Wir haben heute eine neue Version veröffentlicht, die für alle Kunden ab sofort verfügbar ist."
    web.post("Birchly", "2026-03-04", "Wir stellen die neue Version für alle Kunden vor", text)
    briefing = web.brief(store, "2026-03-06")

    assert briefing.status == "partial"
    assert "one document in German could not be read" in briefing.notices[0]


def test_a_price_that_goes_back_and_forth_over_months_is_news_each_time(web, store):
    days = ["2026-03-06", "2026-03-13", "2026-05-22", "2026-08-28"]
    for day, price in zip(days, [10, 20, 10, 20], strict=True):
        web.price("Acme", day, Free=0, Pro=price)
    leads = [web.brief(store, day).claims[0].text for day in days]

    assert "raised the price of Pro by 100%, from $10 to $20" in leads[1]
    assert "cut the price of Pro by 50%, from $20 to $10" in leads[2]
    assert "raised the price of Pro by 100%, from $10 to $20" in leads[3]


def test_a_rumour_is_hedged_and_its_confirmation_is_news(web, store):
    deal = {"event_type": "acquisition", "counterparty": "Datalens", "role": "buyer"}
    store.store_event(event("Acme in talks to buy Datalens", status="rumoured", **deal))
    assert "unconfirmed report" in web.brief(store, "2026-03-06").claims[0].text

    store.store_event(event("Acme buys Datalens", date="2026-03-10", **deal))
    assert web.brief(store, "2026-03-13").claims[0].text == (
        "Acme announced the acquisition of Datalens (10 March). This confirms an earlier, unconfirmed report."
    )
    assert web.brief(store, "2026-03-20").is_quiet


def test_a_deal_between_two_watched_companies_is_told_once(web, store):
    deal = {"event_type": "acquisition", "title": "Acme buys Birchly"}
    bought = store.store_event(event(competitor="Birchly", counterparty="Acme", role="target", **deal))
    buyer = store.store_event(event(counterparty="Birchly", role="buyer", **deal))
    briefing = web.brief(store, "2026-03-06")

    assert set(briefing.claims[0].event_ids) == {bought.id, buyer.id}
    assert sum("acqui" in text for text in section(briefing, "Executive summary")[:2]) == 1


def test_figures_that_sources_dispute_are_both_shown(web, store):
    deal = {"event_type": "acquisition", "counterparty": "Datalens", "role": "buyer", "currency": "USD"}
    for url, amount in (("https://wire.example/a", 28e6), ("https://daily.example/b", 35e6)):
        store.store_event(event("Acme buys Datalens", amount=amount, evidence_urls=[url], **deal))

    told = web.brief(store, "2026-03-06").claims[0].text
    assert told.endswith("Sources differ on the figure: $28M (wire.example) and $35M (daily.example).")


def test_lesser_moves_are_named_once_in_a_list_and_the_overflow_is_counted(web, store):
    for n in range(40):
        small = event(
            f"Birchly adds filter {n}", competitor="Birchly", subject=f"filter {n}", subtype="routine"
        )
        store.store_event(small, merge=False)
    briefing = web.brief(store, "2026-03-06")
    *lists, rest = section(briefing, "Birchly")

    assert all(line.startswith("New: ") and len(line) <= 400 for line in lists)
    assert (sum(line.count("filter") for line in lists), rest) == (32, "And eight smaller moves.")
    cited = [
        id_
        for each in briefing.sections
        if each.kind == "competitor"
        for c in each.claims
        for id_ in c.event_ids
    ]
    assert len(cited) == len(set(cited)) == 40


def test_a_changelog_is_told_item_by_item_and_a_round_up_repeats_nothing(web, store):
    beta = "Bulk edit is now in public beta."
    web.post("Birchly", "2026-03-04", "Bulk edit is in beta", beta)
    assert "Birchly opened Bulk edit in beta (4 March)." in [
        c.text for c in web.brief(store, "2026-03-06").claims
    ]

    released = "Bulk edit is now generally available on the Team plan."
    web.post("Birchly", "2026-04-07", "Bulk edit is generally available", released)
    [told, *_] = web.brief(store, "2026-04-10").claims
    assert told.text.startswith("Birchly made Bulk edit generally available, for the Team plan (7 April)")

    summed_up = "Bulk edit is now generally available. You can now export any report as a PDF."
    web.post("Birchly", "2026-04-30", "What's new in April", summed_up)
    assert new_titles(web.brief(store, "2026-05-01")) == ["You can now export any report as a PDF."]
    stages = [
        (each.stage, len(each.evidence))
        for each in store.get_history("Birchly")
        if each.subject == "Bulk edit"
    ]
    assert stages == [("available", 2), ("preview", 1)]


def test_a_post_that_is_not_understood_is_kept_and_named(web, store, monkeypatch):
    def fail(document, *_, **__):
        raise ValueError(document.title)

    monkeypatch.setattr("rivalog.language.extract.extract_events", fail)
    briefing = web.brief(store, "2026-03-06")

    assert briefing.status == "partial"
    assert any("“Introducing Threads” could not be understood" in notice for notice in briefing.notices)
    assert "Introducing Threads" in [document.title for document in store.get_documents(TOPIC)]


def test_reading_stored_posts_again_finds_history_and_leaves_what_was_told(web, store):
    text = (
        "## Polls\nYou can now add a poll to any thread.\n## Pricing\nWe cut the price of Pro from $12 to $9."
    )
    post = Document(title="Changelog", text=text, published="2026-03-04", publisher="Acme")
    old = event("Changelog", date="2026-03-04", evidence=[post.cite("You can now add a poll to any thread.")])
    [kept] = store.store_findings([Finding(document=post, events=[old])])
    first = web.brief(store, "2026-03-06")

    assert [(each.event_type, each.amount) for each in reread(store, TOPIC).events] == [("pricing_change", 9)]
    assert reread(store, TOPIC).events == []
    assert store.get_event(kept.id) == kept and store.briefings.get(first.id) == first
    assert web.brief(store, "2026-03-06").new_event_ids == first.new_event_ids
    assert web.brief(store, "2026-03-13").new_event_ids == []


def test_a_competitor_we_hold_little_on_is_hedged(web, store):
    assert "We have little data on Acme" in web.brief(store, "2026-03-06").claims[-1].text


def test_the_next_briefing_lists_a_correction_once_and_research_does_not_undo_it(web, store):
    web.post("Birchly", "2026-03-01", *RAISE)
    first = web.brief(store, "2026-03-06")
    launch, funding = sorted(first.events, key=lambda each: each.competitor)
    store.correct_event(funding.id, amount=4e6, reason="The filing says so", as_of="2026-03-09")
    store.retract_event(launch.id, as_of="2026-03-09")
    store.watchlists.remove_topic(TOPIC)  # so that every post is read afresh

    second = web.brief(store, "2026-03-13")
    assert section(second, "Corrections") == [
        "In our report on Birchly, “Birchly raises $40M Series B”, the amount is $4M, not $40M. "
        "Reason: The filing says so.",
        "We withdraw our report on Acme, “Introducing Threads”.",
    ]
    assert [each.amount for each in store.get_history()] == [4e6]
    assert web.brief(store, "2026-03-20").sections == []


def test_off_topic_moves_are_only_counted_but_funding_always_counts(web, store):
    web.post("Acme", "2026-03-04", "Acme raises $12M Series A", "We have raised $12M in a Series A round.")
    watch(TOPIC, "Acme", store=store, include=["video call"])
    briefing = web.brief(store, "2026-03-06")

    assert new_titles(briefing) == ["Acme raises $12M Series A"]
    assert "Stored but left out as off topic: one move (one by Acme)." in briefing.notices
    assert len(store.get_history("Acme")) == 2


def test_a_rerun_judges_relevance_again_once_the_watch_has_changed(web, store):
    watch(TOPIC, "Acme", store=store, exclude=["Threads"])
    assert new_titles(web.brief(store, "2026-03-06")) == []

    unwatch(TOPIC, "Acme", store=store, exclude=["Threads"])
    assert new_titles(web.brief(store, "2026-03-06")) == ["Introducing Threads"]


@pytest.mark.parametrize(
    ("happens", "is_down", "verdict"),
    [(True, False, "Came true"), (False, False, "Did not come true"), (False, True, "Could not be checked")],
)
def test_a_run_grades_what_is_due_and_says_so_once(web, store, happens, is_down, verdict):
    cited = web.brief(store, "2026-03-06").new_event_ids
    claim = {"statement": "Acme will raise money", "probability": 0.3, "deadline": "2026-03-12"}
    prediction = Prediction(competitor="Acme", event_type="funding", event_ids=cited, **claim)
    store.add_prediction(prediction, as_of="2026-03-06")
    if happens:
        web.post(
            "Acme", "2026-03-10", "Acme raises $12M Series A", "We have raised $12M in a Series A round."
        )
    web.down.update(["Acme"] * is_down)

    assert section(web.brief(store, "2026-03-13"), "Predictions")[0].startswith(verdict)
    assert section(web.brief(store, "2026-03-20"), "Predictions") == []


def test_late_evidence_regrades(web, store):
    cited = web.brief(store, "2026-03-06").new_event_ids
    claim = {"statement": "Acme will raise money", "probability": 0.3, "deadline": "2026-03-12"}
    store.add_prediction(
        Prediction(competitor="Acme", event_type="funding", event_ids=cited, **claim), as_of="2026-03-06"
    )
    web.brief(store, "2026-03-13")
    store.store_event(event("Acme raises a seed round", "funding", "2026-03-11"))

    assert section(web.brief(store, "2026-03-20"), "Predictions")[0].startswith("Came true after all")
    assert [each.status for each in store.get_predictions(as_of="2026-03-13")] == ["refuted"]


def test_a_backfill_cannot_start_after_the_briefing(web, store):
    with pytest.raises(InputError, match="after the briefing's day"):
        web.brief(store, "2026-03-06", since="2026-04-01")


def test_a_lesser_market_signal_has_its_own_section(web, store):
    store.store_event(event("A new brand", "market_signal", competitor="Birchly"))
    for name in ("Acme", "Birchly"):
        store.store_event(event(f"{name} raises $9M", "funding", competitor=name))
    [found] = [each for each in web.brief(store, "2026-03-06").sections if each.kind == "signals"]

    assert (found.title, found.claims[0].text) == (
        "Market signals",
        "News of Birchly: “A new brand” (2 March).",
    )


def test_a_second_round_in_the_market_is_counted_once_in_the_summary(web, store):
    web.post("Acme", "2026-03-04", "Acme raises $12M Series A", "We have raised $12M in a Series A round.")
    web.brief(store, "2026-03-06")
    web.post("Birchly", "2026-03-11", *RAISE)
    web.post("Acme", "2026-03-12", "Introducing Polls", "Today we are launching Polls.")
    briefing = web.brief(store, "2026-03-13")

    assert "the second funding round in this market in eight days" in briefing.claims[0].text
    assert sum("second funding round" in claim.text for claim in briefing.claims) == 1


def test_the_quarter_is_summed_up_about_once_a_month(web, store):
    for day, product in (("01-12", "Polls"), ("01-26", "Huddles"), ("02-02", "Clips"), ("02-03", "Lists")):
        store.store_event(event(f"Birchly launches {product}", date=f"2026-{day}", competitor="Birchly"))
    first = web.brief(store, "2026-03-06")
    store.store_event(event("Acme launches Canvases", date="2026-03-10"))
    second = web.brief(store, "2026-03-13")

    sentence = (
        "The last 90 days brought five notable moves, from Birchly (four launches) and Acme (one launch)."
    )
    assert sentence in section(first, "Patterns")
    assert not any(claim.text.startswith("The last 90 days") for claim in second.claims)


def test_a_second_plan_at_the_same_price_is_not_taken_for_a_repeat(web, store):
    web.price("Acme", "2026-01-01", Free=0, Team=30, Business=90)
    web.brief(store, "2026-03-06")
    web.price("Acme", "2026-03-10", Free=0, Starter=30, Team=50, Business=90)

    assert "Starter" in " ".join(claim.text for claim in web.brief(store, "2026-03-13").claims)
