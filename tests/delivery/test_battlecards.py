import io

import pytest
from rich.console import Console

from rivalog import Document, HindsightStore, Prediction, watch
from rivalog.app import battlecards as cards
from rivalog.app.battlecards import card_lines
from rivalog.app.battlecards.flags import touch
from rivalog.app.capabilities import track
from rivalog.domain.battlecard import CurrentPrices, NoteText
from rivalog.domain.documents import Finding
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.passages import Passage
from rivalog.reports.html import to_html
from rivalog.reports.markdown import to_markdown
from rivalog.reports.terminal import to_terminal
from tests.delivery.week import DAY, supply
from tests.factories import event
from tests.market import Web


def flags(store, as_of):
    return [flag.event_id for note in cards.battlecard(store, "Acme", as_of).notes for flag in note.flags]


def test_every_fact_is_dated_and_cited_and_a_thin_card_says_so(store):
    round_, _, launch = supply(store)
    forecast = {"statement": "Acme will hire", "probability": 0.6, "deadline": "2026-06-01"}
    store.add_prediction(
        Prediction(competitor="Acme", event_type="hiring", event_ids=[round_.id], **forecast), as_of=DAY
    )
    card = cards.battlecard(store, "acme", DAY)
    assert [claim.event_ids for claim in card.moves] == [[launch.id], [round_.id]]
    assert card.moves[1].text == "2 March: Acme raised $200M in a Series C."
    assert card.expect[0].text == "You gave this 60% on 6 March: Acme will hire. This is tentative."
    assert card.notices == ["Acme has only two confirmed moves on record, so this card is tentative."]
    assert "(https://acme.example/round)" in to_markdown([card])
    assert cards.battlecard(store, "Acme", "2026-06-02").expect == []


def test_it_follows_memory_and_the_day(store):
    round_, _, launch = supply(store)
    store.retract_event(launch.id, as_of="2026-03-09")
    assert [len(cards.battlecard(store, "Acme", day).moves) for day in ("2026-03-01", DAY)] == [0, 2]
    assert cards.battlecard(store, "Acme", "2026-03-09").events == [round_]
    assert "on record in the last 180 days" in cards.battlecard(store, "Acme", "2026-12-01").notices[1]


def test_prices_are_those_last_read_and_a_failing_page_is_pointed_out(store):
    with Web("Acme") as web:
        web.price("Acme", "2026-03-01", Starter=5, Team=10)
        web.price("Acme", "2026-03-10", Starter=5, Team=14)
        for day in (DAY, "2026-03-13", "2026-03-20"):
            web.brief(store, day)
        web.down.add("Acme")
        web.brief(store, "2026-03-27")
    before, after, failing = (
        cards.battlecard(store, "Acme", day) for day in (DAY, "2026-03-20", "2026-03-27")
    )
    assert [card.prices[0].plans[1].price.amount for card in (before, after)] == [10, 14]
    assert "from $10 to $14" in after.price_moves[0].text
    assert "- Team: $14 per user a month. (20 March) [1]" in to_markdown([after])
    assert not after.prices[0].warning and "not been read since 20 March" in failing.prices[0].warning
    assert "could not be read" in failing.notices[-1]


def say(store, name, day, text, *events):
    document = Document(
        url=f"https://{name.lower()}.example/{day}", title="News", text=text, published=day, publisher=name
    )
    store.store_findings([Finding(document=document, events=list(events))])


@pytest.fixture
def market(store):
    watch("widgets", "Acme", store=store)
    watch("widgets", "Birchly", own=True, store=store)
    track(store, "widgets", ["branching", "audit logs", "dark mode", "webhooks"])
    say(store, "Birchly", "2026-01-05", "Birchly now supports branching. Birchly now supports dark mode.")
    text = (
        "Acme now supports audit logs. Acme now supports dark mode. Acme does not yet support Windows hosts."
    )
    say(store, "Acme", "2026-01-06", text)
    return store


def said(store, part, as_of=DAY):
    return [line.text for line in cards.battlecard(store, "Acme", as_of).of(part)]


def test_a_card_needs_nothing_typed_in_and_silence_is_not_a_lack(market):
    card = cards.battlecard(market, "Acme", DAY)
    assert [[row.capability for row in rows] for rows in (card.we_have, card.they_have)] == [
        ["branching"],
        ["audit logs"],
    ]
    assert [line.text for line in card.lines] == [
        "Like us, they offer dark mode.",
        "Branching: we offer it; not found in their pages.",
        "Audit logs: they offer it; not found in our pages.",
        "Stated limit: “Acme does not yet support Windows hosts”.",
        "Do you need branching? Ask Acme to show it.",
    ]
    assert all(line.day and line.passages for line in card.lines) and card.notes == []
    assert [each.competitor for each in cards.battlecards(market, DAY)] == ["Acme"]
    console = Console(file=io.StringIO(), width=100)
    console.print(to_terminal([card]))
    assert f"{card.lines[1].id} Branching" in console.file.getvalue()


def test_a_company_of_which_nothing_was_read_is_not_compared(market):
    watch("widgets", "Cobalt", store=market)
    card = cards.battlecard(market, "Cobalt", DAY)
    assert card.we_have == [] and "No pages of Cobalt have been read" in card.notices[0]
    assert "Where we are ahead" not in to_markdown([card])


def test_plans_stand_beside_ours():
    def page(name, *plans):
        cited = Passage(quote="", url=f"https://{name}.example", snapshot_id="")
        return [CurrentPrices(url=cited.url, read_on=DAY, unchanged_since=DAY, plans=plans, passage=cited)]

    def plan(name, amount, projects, currency="USD"):
        prices = [{"amount": amount, "currency": currency, "period": "month"}]
        return {"name": name, "prices": prices, "allowances": [{"unit": "projects", "amount": projects}]}

    theirs = page("a", plan("Team", 20, 5), {"name": "Enterprise"})
    team, enterprise = card_lines.plans(theirs, page("b", plan("Pro", 15, 10), plan("Max", 90, None)))
    assert team.text == "Team: $20 a month, 5 projects. Our Pro: $15 a month, 10 projects (25% cheaper)."
    assert team.question.startswith("Will you need more than 5 projects?") and len(team.passages) == 2
    assert enterprise.text == "Enterprise: contact sales."
    team, _ = card_lines.plans(theirs, page("b", plan("Pro", 15, 2, "EUR")))
    assert "%" not in team.text and not team.question


def test_a_beta_is_a_weak_point_until_it_is_released(store):
    for day, stage in (("2026-02-01", "preview"), ("2026-04-01", "available")):
        store.store_event(event(f"Vaults: {stage}", date=day, subject="Vaults", stage=stage), merge=False)
    assert "Will you depend on Vaults?" in said(store, "questions")[0]
    assert len(said(store, "weaknesses")) == 1 and said(store, "moves") == []
    assert said(store, "weaknesses", "2026-04-02") == said(store, "questions", "2026-04-02") == []
    assert len(said(store, "moves", "2026-04-02")) == 1


def test_a_line_is_hidden_with_its_question_and_an_edit_is_flagged_when_its_source_changes(market):
    [gap] = cards.battlecard(market, "Acme", DAY).of("we_have")
    cards.edit_line(market, "Acme", gap.id, "hide", as_of=DAY)
    assert said(market, "we_have") == said(market, "questions") == []
    assert "Where we are ahead" not in to_markdown([cards.battlecard(market, "Acme", DAY)])
    assert said(market, "we_have", "2026-03-01") == [gap.text]
    cards.edit_line(market, "Acme", gap.id, "show", as_of=DAY)
    cards.edit_line(market, "Acme", gap.id, "edit", "Lead with branching", author="Dana", as_of=DAY)
    assert "Lead with branching (5 January, edited by Dana) [2]" in to_markdown(
        cards.battlecards(market, DAY)
    )
    say(market, "Acme", "2026-03-10", "Acme now supports branching in public beta.")
    assert "The sources now say: Branching" in to_markdown(cards.battlecards(market, "2026-03-11"))
    assert cards.edit_line(market, "Acme", gap.id, "reset", as_of="2026-03-11").text.endswith("in preview.")
    for wrong in ((gap.id, "edit"), (gap.id, "pin", "x"), (gap.id, "burn"), ("nothing", "pin")):
        with pytest.raises(InputError):
            cards.edit_line(market, "Acme", *wrong)


def test_a_pinned_move_outlasts_newer_ones(store):
    store.store_event(event("Acme adds Vaults", date="2026-01-01"))
    [old] = cards.battlecard(store, "Acme", DAY).lines
    for day in range(10, 16):
        store.store_event(event(f"Acme adds thing {day}", date=f"2026-03-{day}"), merge=False)
    assert old.text not in said(store, "moves", "2026-03-20")
    cards.edit_line(store, "Acme", old.id, "pin", as_of=DAY)
    assert said(store, "moves", "2026-03-20")[0] == old.text


@pytest.mark.parametrize(
    ("kind", "note", "who", "is_flagged"),
    [
        ("win", "Acme has no webhooks, so nothing is live", "Acme", True),
        ("win", "They don't support exports or webhooks", "Acme", True),
        ("win", "Only we offer webhooks", "Acme", True),
        ("win", "Their webhooks are still in beta", "Acme", True),
        ("lose", "We lack webhooks", "Birchly", True),
        ("objection", "You don't have webhooks", "Birchly", True),
        ("win", "Acme has no webhooks", "Birchly", False),
        ("win", "Acme has no mobile app", "Acme", False),
        ("win", "We need no webhooks", "Birchly", False),
    ],
)
def test_a_later_statement_flags_the_note_that_it_contradicts(market, kind, note, who, is_flagged):
    cards.add_note(market, "Acme", kind, note, as_of=DAY)
    say(market, who, "2026-03-10", f"{who} now supports webhooks.")
    [found] = cards.battlecard(market, "Acme", "2026-03-11").notes
    quotes = [flag.passages[0].quote for flag in found.flags]
    assert quotes == ([f"{who} now supports webhooks."] if is_flagged else [])


def test_a_note_keeps_its_history(store):
    supply(store)
    note = cards.add_note(
        store, "Acme", "objection", "Too new", answer="Five years", author="Dana", as_of=DAY
    )
    assert cards.add_note(store, "Acme", "objection", "Too new", answer="Five years", as_of=DAY) == note
    cards.edit_note(store, note.id, answer="Six years", as_of="2026-03-10")
    cards.remove_note(store, note.id, as_of="2026-03-20")
    days = ("2026-03-05", DAY, "2026-03-10", "2026-03-20")
    answers = [[each.answer for each in cards.battlecard(store, "Acme", day).notes] for day in days]
    assert answers == [[], ["Five years"], ["Six years"], []]
    assert [each.action for each in cards.note_history(store, note.id)] == ["added", "edited", "removed"]
    with pytest.raises(NotFoundError, match="was removed"):
        cards.check_note(store, note.id)


def test_notes_follow_a_rename_and_go_when_the_competitor_is_forgotten(store):
    supply(store)
    note = cards.add_note(store, "Acme", "win", "Simpler to run")
    store.rename_competitor("Acme", "Zenith")
    assert [each.text for each in cards.battlecard(store, "Zenith").notes] == ["Simpler to run"]
    store.forget("Zenith")
    with pytest.raises(NotFoundError):
        cards.note_history(store, note.id)


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (("Acne", "win", "x"), ""),
        (("Acme", "draw", "x"), ""),
        (("Acme", "win", " "), ""),
        (("Acme", "win", "x"), "y"),
    ],
)
def test_bad_notes_are_refused(store, arguments, answer):
    supply(store)
    with pytest.raises(InputError):
        cards.add_note(store, *arguments, answer=answer)


def test_only_a_newer_move_flags_a_note_until_it_is_checked(store):
    def price_cut(day):
        return store.store_event(event(f"Acme's new rates of {day}", "pricing_change", day), merge=False).id

    price_cut("2026-03-01")
    note = cards.add_note(store, "Acme", "win", "We are cheaper", as_of=DAY)
    price_cut("2025-06-01")
    assert flags(store, "2026-03-31") == []
    late_find, newer = price_cut("2026-03-04"), price_cut("2026-03-12")
    assert flags(store, DAY) == [late_find]
    assert set(flags(store, "2026-03-13")) == {late_find, newer}
    cards.check_note(store, note.id, as_of="2026-03-13")
    assert flags(store, "2026-03-31") == []


@pytest.mark.parametrize(
    ("note", "move", "reason"),
    [
        ("They charge per seat", event("New rates", "pricing_change"), "a pricing change"),
        ("They are unreliable", event("A bad night", "market_signal", subtype="outage"), "an outage"),
        ("Acme has no SAML", event("Single sign-on arrives"), "also about enterprise"),
        ("They lack guest rooms", event("Guest rooms are here"), "also mentions “guest” and “rooms”"),
        ("No link to Jira", event("Acme and Jira"), "also mentions “Jira”"),
        ("Acme has no SAML", event("Acme launches a new sticker pack"), None),
        ("Our support is better", event("Acme now supports dark mode"), None),
        ("We are cheaper", event("Acme hires a designer", "hiring"), None),
    ],
)
def test_what_touches_a_note(note, move, reason):
    assert touch(NoteText(kind="win", text=note), move, ["Acme"]) == reason


def test_a_move_can_touch_a_note_by_meaning_alone(tmp_path):
    with HindsightStore(tmp_path / "meaning.db") as store:
        store.store_event(event(date="2026-01-05"))
        cards.add_note(store, "Acme", "win", "Acme cannot be used without an internet connection", as_of=DAY)
        offline = store.store_event(event("Acme now works offline", date="2026-03-10"))
        store.store_event(event("Acme adds a sticker pack", date="2026-03-11"))
        assert flags(store, "2026-03-13") == [offline.id]


def test_outside_text_stays_text(store):
    store.store_event(event("<script>x</script> [a](b)", evidence_urls=["javascript:alert(1)"]))
    cards.add_note(store, "Acme", "win", "<img src=x> | **b**")
    card = cards.battlecard(store, "Acme")
    page, text = to_html([card]), to_markdown([card])
    assert "<script>" not in page and "<img" not in page and 'href="javascript' not in page
    assert r"\<img src=x\> \| \*\*b\*\*" in text and "[a](b)" not in text
