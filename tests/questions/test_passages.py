"""`ask` answers from what competitors wrote, or says that it cannot."""

import json

import pytest

from rivalog import HindsightStore, NotFoundError, ask, find_passages
from tests.factories import event, keep, post

DAY = "2026-05-20"
POSTS = [
    post("February notes", "## Machines\n\nThe largest Acme machine has 16 cores.", "2026-02-02"),
    post(
        "March notes",
        "## Machines\n\nThe largest Acme machine now has 64 cores. "
        "Backups do not yet work on machines larger than 32 cores.",
        "2026-03-02",
    ),
    post(
        "Introducing the Team plan",
        "Teams have asked for more.\n\nThe Team plan costs $40 a month. "
        "It includes single sign-on with SAML.\n\n"
        "## Moving in\n\nYou can import your boards from Initech in one step.",
        "2026-04-01",
    ),
    post("Our offsite", "We hiked up a volcano, and talked about our revenue goals.", "2026-04-02"),
    post("Globex 2.0", "Globex machines now go up to 8 cores.", "2026-04-03", "Globex"),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory, encoder):
    with HindsightStore(tmp_path_factory.mktemp("passages") / "read.db") as store:
        keep(store, *POSTS)
        store.store_event(event("Acme cuts its prices", "pricing_change", "2026-05-01"))
        yield store


def test_an_answer_leads_with_the_sentence_and_its_day(read):
    answer = ask(read, "What does Acme's Team plan cost per month?", as_of=DAY)
    assert answer.answer == "Acme, 1 April 2026: “The Team plan costs $40 a month.”"
    assert (answer.found, answer.exact, answer.passages[0].url) == (True, False, POSTS[2].url)
    assert {"competitor", "url", "published", "quote"} <= set(
        json.loads(answer.model_dump_json())["passages"][0]
    )


def test_a_newer_statement_outranks_the_one_it_replaced(read):
    question = "What is Acme's largest machine?"
    assert "64 cores" in ask(read, question, as_of=DAY).answer
    assert "16 cores" in ask(read, question, as_of="2026-03-01").answer


def test_a_comparison_quotes_each_company(read):
    answer = ask(read, "How many cores can a machine have at Acme and Globex?", as_of=DAY)
    assert [each.competitor for each in answer.passages[:2]] == ["Acme", "Globex"]
    assert "Globex: not known." in ask(read, "Do Acme and Globex have single sign-on?", as_of=DAY).answer


@pytest.mark.parametrize(
    "question",
    [
        "Does Acme comply with HIPAA?",
        "Does Acme have a machine marketplace?",
        "What is Acme's annual revenue?",
        "Does Acme give charities a discount?",
    ],
)
def test_what_was_never_said_is_declined(read, question):
    answer = ask(read, question, as_of=DAY)
    assert (answer.found, answer.passages, answer.events) == (False, [], [])
    assert answer.answer == (
        "No answer was found. "
        "The search covered four documents from or about Acme, dated 2 February to 2 April 2026."
    )


def test_a_figure_about_something_else_is_no_answer(store):
    keep(store, post("Two years in", "Our revenue is growing. We gave each intern a $50 book voucher."))
    assert not ask(store, "What is Acme's annual revenue?", as_of=DAY).found


def test_a_move_that_is_only_related_does_not_say_who_has_it(store):
    keep(store, POSTS[0])
    store.store_event(event("Acme launches a new sign-in page", "feature_launch", "2026-05-01"))
    assert not ask(store, "Who has single sign-on?", as_of=DAY).found
    store.store_event(event("Acme launches SSO for large teams", "feature_launch", "2026-05-10"))
    assert ask(store, "Who has single sign-on?", as_of=DAY).found


def test_the_largest_is_the_higher_of_two_limits(store):
    text = "## Shared\n\nThe largest shared machine has 8 cores.\n\n## Own\n\n"
    keep(store, post("May notes", f"{text}Our largest dedicated machine has 96 cores."))
    assert "96 cores" in ask(store, "What is Acme's largest machine?", as_of=DAY).answer


def test_an_exact_question_stays_exact(read):
    answer = ask(read, "every pricing change in the last 90 days", as_of=DAY)
    assert (answer.exact, answer.found, answer.count, answer.passages) == (True, True, 1, [])


def test_a_company_that_is_not_watched_may_be_named_in_a_post(read):
    assert "from Initech" in ask(read, "Can Acme import boards from Initech?", as_of=DAY).answer
    with pytest.raises(NotFoundError, match="Acme"):
        ask(read, "did Acmee cut prices", as_of=DAY)


def test_another_language_is_named(read):
    answer = ask(read, "Wie viele Kerne hat die größte Maschine von Acme und was ist der Preis?", as_of=DAY)
    assert not answer.found and "German" in answer.answer


def test_without_the_models_it_says_so_and_answers_by_keywords(read):
    with HindsightStore(read.database.url, encoder="off") as plain:
        answer = ask(plain, "What is Acme's largest machine?", as_of=DAY)
        assert "64 cores" in answer.answer and "by keywords only" in answer.answer
        assert find_passages(plain, "Does Acme rent out boats?", ["Acme"], as_of=DAY) == []


def test_a_caller_that_cannot_wait_is_told_what_was_left(store):
    keep(store, *POSTS)
    assert "not indexed by meaning yet" in ask(store, "Does Acme have single sign-on?", patience=0).answer
    steps = []
    answer = ask(store, "Does Acme have single sign-on?", progress=lambda *step: steps.append(step))
    assert "not indexed" not in answer.answer and steps == [("Indexing passages", 0, 6)]
