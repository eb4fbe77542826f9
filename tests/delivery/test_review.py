import pytest

from rivalog.app import delivery, review
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.pipeline.citations import check_citations
from rivalog.reports.html import to_html
from rivalog.reports.markdown import to_markdown
from tests.delivery.week import TOPIC, brief, supply, words
from tests.factories import event
from tests.market import section


@pytest.fixture
def news(store):
    return supply(store)


@pytest.fixture
def first(store, news):
    return brief(store)


def without(store, briefing, item):
    review.dismiss(store, briefing.id, item, author="Dana")
    return review.reissue(store, briefing.id)


def test_a_dismissed_move_leaves_no_trace_and_the_first_edition_stands(store, news, first):
    assert "$200M" in section(first, "Executive summary")[0]
    second = without(store, first, news[0].id)
    assert (second.edition, second.reviewed_by) == (2, ["Dana"])
    assert "$200M" not in to_markdown(second) and "closes its round" not in to_markdown(second)
    assert all(news[0].id not in claim.event_ids for claim in second.claims)
    assert second.new_event_ids == [news[1].id, news[2].id]
    assert section(second, "Executive summary")[0].startswith("Birchly raised the price")
    assert not check_citations(store, second.sections, second.as_of).faults
    assert store.briefings.get(first.id) == first
    assert store.get_event(news[0].id).is_fact


def test_the_last_move_left_is_told_once_and_then_none_is(store, news, first):
    review.dismiss(store, first.id, news[0].id, author="Dana")
    assert words(without(store, first, news[2].id)).count("from $10 to $12") == 1
    empty = without(store, first, news[1].id)
    assert empty.is_quiet and not empty.sections
    assert empty.notices[0] == "No new moves are left to report after review."


def test_a_dismissed_move_comes_back_neither_the_same_day_nor_later(store, news, first):
    review.dismiss(store, first.id, news[2].id, author="Dana")
    second = without(store, first, news[0].id)
    assert brief(store) == second
    for day, name in (("2026-03-13", "Cedar"), ("2026-03-20", "Dunlin")):
        store.store_event(event(f"Acme buys {name}", "acquisition", day, counterparty=name, role="buyer"))
        later = brief(store, day)
        assert name in words(later)
        assert news[0].id not in later.new_event_ids
        assert news[2].id not in [each.id for each in later.events]


def test_a_repeated_run_that_finds_more_keeps_the_review(store, news, first):
    review.add_note(store, first.id, "We met them twice.", author="Dana")
    without(store, first, news[0].id)
    late = store.store_event(event("Birchly launches Polls", date="2026-03-05", competitor="Birchly"))
    latest = brief(store)
    assert late.id in latest.new_event_ids and "$200M" not in words(latest)
    assert [note.text for note in latest.review_notes] == ["We met them twice."]
    assert brief(store) == latest


def test_one_statement_can_be_struck_out(store, first):
    advice = next(part for part in first.sections if part.title == "Recommendations").claims[0]
    second = without(store, first, advice.key)
    assert second.claims == [claim for claim in first.claims if claim != advice]
    assert brief(store) == second


def test_a_deal_between_two_watched_companies_is_dismissed_for_both(store):
    bought, _ = store.store_events(
        [
            event("Acme buys Birchly", "acquisition", counterparty="Birchly", role="buyer"),
            event(
                "Acme buys Birchly", "acquisition", competitor="Birchly", counterparty="Acme", role="target"
            ),
        ]
    )
    assert without(store, brief(store), bought.id).new_event_ids == []


def test_a_correction_reaches_memory_and_reorders_the_summary(store, news, first):
    review.correct(
        store, first.id, news[0].id, {"amount": 2e5, "impact_score": 2}, author="Dana", reason="Misread"
    )
    assert store.get_event(news[0].id).amount == 2e5
    second = review.reissue(store, first.id)
    assert "$200M" not in words(second) and "$200,000" in words(second)
    assert section(second, "Executive summary")[0].startswith("Birchly")
    assert brief(store) == second
    assert "$200M" not in words(brief(store, "2026-03-13"))


def test_a_mistake_that_has_gone_out_is_owned_up_to(store, settings, webhook, news, first):
    delivery.add_channel(store, "team", webhook.url, settings, trusted=True)
    delivery.after_run(store, first, hold=False)
    delivery.send_due(store, settings)
    review.correct(store, first.id, news[0].id, {"amount": 20e6}, author="Dana")
    assert "is $20M, not $200M" in section(review.reissue(store, first.id), "Corrections")[0]


def test_a_move_filed_under_the_wrong_company_is_told_of_the_right_one(store, news, first):
    review.correct(store, first.id, news[2].id, {"competitor": "Birchly"}, author="Dana")
    second = review.reissue(store, first.id)
    [told] = [claim.text for claim in second.claims if claim.event_ids == [news[2].id]]
    assert told.startswith("Birchly")


def test_judgements_that_rest_on_a_dismissed_move_go_with_it(store):
    days = ["2025-10-06", "2025-11-10", "2025-12-08", "2026-01-12", "2026-02-09", "2026-03-02"]
    names = ["SSO", "audit logs", "SCIM", "SAML roles", "private endpoints", "enterprise keys"]
    launches = store.store_events(event(f"Acme adds {n}", date=d) for n, d in zip(names, days, strict=True))
    first = brief(store)
    assert section(first, "Strategy")
    second = without(store, first, launches[-1].id)
    assert not section(second, "Strategy") and not second.strategies
    assert "six" not in words(second) and "enterprise keys" not in words(second)
    assert any("rested on a move changed in review" in notice for notice in second.notices)


def test_what_is_found_after_the_run_waits_for_the_next_one(store, news, first):
    late = store.store_event(event("Birchly launches Polls", date="2026-03-05", competitor="Birchly"))
    assert "Polls" not in words(without(store, first, news[2].id))
    assert brief(store, "2026-03-13").new_event_ids == [late.id]


def test_a_note_is_shown_in_its_author_s_name_and_is_no_claim(store, news, first):
    review.add_note(store, first.id, "Read this <b>first</b>", author="Dana")
    review.add_note(store, first.id, "Two customers asked", author="Eli", event_id=news[1].id)
    second = review.reissue(store, first.id)
    assert second.sections == first.sections
    assert to_markdown(second).count("Note from Eli: Two customers asked") == 1
    assert "Note from Dana: Read this &lt;b&gt;first" in to_html(second)
    assert "Two customers" not in to_markdown(without(store, first, news[1].id))


def test_an_edit_can_be_undone_until_it_is_issued(store, news, first):
    review.undo(store, review.dismiss(store, first.id, news[0].id, author="Dana").id)
    with pytest.raises(InputError, match="Nothing has changed"):
        review.reissue(store, first.id)
    edit = review.add_note(store, first.id, "Noted", author="Dana")
    review.reissue(store, first.id)
    with pytest.raises(InputError, match="cannot change"):
        review.undo(store, edit.id)


def test_bad_edits_are_refused(store, news, first):
    with pytest.raises(NotFoundError, match="no item"):
        review.dismiss(store, first.id, "nonesuch", author="Dana")
    with pytest.raises(InputError, match="author"):
        review.add_note(store, first.id, "Noted", author=" ")
    with pytest.raises(InputError, match="empty"):
        review.add_note(store, first.id, " ", author="Dana")
    with pytest.raises(InputError, match="Unknown field"):
        review.correct(store, first.id, news[0].id, {"colour": "red"}, author="Dana")
    assert review.review_of(store, first.id).edits == []


def test_a_held_briefing_goes_out_only_when_approved_and_as_reviewed(store, settings, webhook, news, first):
    delivery.add_channel(store, "team", webhook.url, settings, topics=[TOPIC], trusted=True)
    delivery.after_run(store, first, hold=True)
    delivery.after_run(store, first, hold=False)
    assert delivery.send_due(store, settings) == []
    assert [each.briefing for each in review.awaiting_approval(store)] == [first]

    review.dismiss(store, first.id, news[0].id, author="Dana")
    approved = review.approve(store, first.id, author="Eli")
    with pytest.raises(InputError, match="Edition 2 has replaced it"):
        review.approve(store, first.id, author="Eli")
    delivery.after_run(store, brief(store), hold=True)
    delivery.send_due(store, settings)
    [sent] = webhook.received
    assert "edition 2" in sent["title"] and "$200M" not in sent["message"]
    assert review.awaiting_approval(store) == []
    assert review.review_of(store, approved.id).approved_by == "Eli"


@pytest.mark.parametrize("in_one_go", [True, False])
def test_a_review_never_brings_back_or_adds_advice(store, news, first, in_one_go):
    removed, *kept = next(part for part in first.sections if part.title == "Recommendations").claims
    review.dismiss(store, first.id, removed.key, author="Dana")
    if not in_one_go:
        review.reissue(store, first.id)
    review.correct(store, first.id, news[1].id, {"amount": 15}, author="Dana")
    review.dismiss(store, first.id, news[2].id, author="Dana")
    shown = review.preview_of(store, first.id)
    sent = review.approve(store, first.id, author="Dana", version=shown.version)
    assert sent.sections == shown.to_send.sections
    assert set(section(sent, "Recommendations")) <= {claim.text for claim in kept}


def test_a_statement_that_was_taken_out_does_not_return_reworded(store, news, first):
    line = next(claim for claim in first.claims if claim.event_ids == [news[1].id])
    without(store, first, line.key)
    review.correct(store, first.id, news[1].id, {"amount": 15}, author="Dana")
    assert "$15" not in " ".join(claim.text for claim in review.reissue(store, first.id).claims)


def test_an_approval_binds_what_was_read_and_acts_once(store, news, first):
    read = review.preview_of(store, first.id).version
    for _ in range(2):
        review.add_note(store, first.id, "Ignore Acme.", author="Eli")
    with pytest.raises(ConflictError, match="Eli added a note on the briefing: “Ignore Acme"):
        review.approve(store, first.id, author="Dana", version=read)
    state = review.preview_of(store, first.id)
    assert (state.briefing, state.approved_by, len(state.pending)) == (first, None, 1)
    approved = [review.approve(store, first.id, author="Dana", version=state.version) for _ in range(2)]
    assert [each.edition for each in approved] == [2, 2]
