"""Model-written questions, all asked on Wednesday 20 May 2026."""

import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rivalog import HindsightStore, Prediction
from rivalog.app.questions import ask
from rivalog.domain.errors import InputError, NotFoundError
from tests.factories import event

TODAY = "2026-05-20"

# question | kind | the events, in order
QUESTIONS = """
every pricing change in the last 90 days | list | rise cut
how many hiring events this quarter | count | cfo layoff
who raised the most since March | ranking | b a euro
what did Acme launch in Q1 | list | gpu sso
What did ACME ship in Q1 2025? | list | old
show me all price cuts | list | cut
price increases this year | list | rise
who raised prices | who | rise
did Borealis raise its prices | check | rise
has Acme lowered its prices | check | cut
whose prices went up | list | rise
any new plans | check | plan
who launched a new tier | who | plan
layoffs | list | layoff
job cuts at Borealis | list | layoff
who laid people off last month | who | layoff
how many people did Borealis lay off | total | layoff
how many jobs did Borealis cut | total | layoff
layoffs of more than 100 people | list | layoff
layoffs of at least 500 employees | list |
who is hiring | who | cfo
executive hires | list | cfo
leadership changes | list | cfo quit
executive departures in January | list | quit
who left Dunlin | list | quit
who has a new CFO | who | cfo
funding rounds | list | b talks euro a seed
confirmed funding rounds this year | list | b euro a
funding, excluding rumours | list | b euro a seed
any rumours? | list | talks
rumored fundraising | list | talks
how much did Acme raise | total | b a
how much has Borealis raised in total | total | euro
total funding in 2026 | total | b euro a
how many rounds has Acme raised | count | b a
who raised the most rounds | ranking | b a euro seed
who raised the least this year | ranking | euro b a
who raised more, Acme or Borealis | ranking | b a euro
rounds over $100M | list | talks euro
rounds over 65 million | list | b talks euro
rounds under $70M | list | a
rounds of $70M or more | list | b talks euro
funding between $50M and $70M | list | b a
who raised at least €100 million | who | talks euro
price changes of more than 20% | list | cut
largest funding round | pick | euro
the biggest acquisition | pick | sale
top 2 rounds | pick | euro b
smallest round this year | pick | a
biggest price change | pick | cut
Acme's latest launch | pick | gpu
when did Acme last raise | pick | b
when did Acme first launch something | pick | old
Acme's last two launches | pick | gpu sso
most recent pricing change | pick | rise
when did Borealis raise | list | euro
when was Acme's Series B | list | b
seed rounds | list | seed
who bought Cobalt Labs | list | sale
who acquired Tinyco | list | buy
who did Acme buy | list | buy
who bought Acme | list |
what has Cobalt Labs acquired | list |
was Cobalt acquired | check | sale
did Acme buy Tinyco | check | buy
did Acme buy Nimbus | check |
what did Hugecorp buy | list | sale
companies acquired by Acme | list | buy
how much did Acme pay for Tinyco | total | buy
who got acquired | who | sale
M&A this year | list | sale buy
who made the most acquisitions | ranking | buy
deals | list | sale buy pact
did Acme launch audit logs or GPU indexing | check | gpu sso
did Acme launch single signon | check | sso
did Acme raise as expected | check | b a
who did Borealis partner with | list | pact
who partnered with Nimbus | list | pact
partnerships and acquisitions in 2025 | list | pact
outages | list | outage
did Acme have any downtime last week | check | outage
lawsuits | list | suit
who was sued | who | suit
data breaches | list |
betas | list | gpu
major launches | list | old
who launched the most | ranking | gpu sso old dark
which competitor was most active in April | ranking | rise layoff cfo
compare Acme and Borealis launches this year | ranking | gpu sso dark
launches per competitor in 2025 | ranking | old
launches by Acme or Borealis since April | list | dark
launches except Acme | list | dark
everything from Borealis other than funding and launches | list | rise layoff pact
Sandpiper news | list | talks quit suit
what has dunlin been up to | list | talks quit suit
what happened yesterday | list | dark
what happened on 2026-03-31 | list | gpu
how many events in H1 2025 | count | seed old
number of launches year to date | count | dark gpu sso
how many launches in Q1 vs Q2 | count | dark gpu sso
how many companies raised in March | who | euro a
security launches by Acme | list | sso
Kubernetes launches | list | old
launches mentioning "dark theme" | list | dark
Zephyr launches | list |
who has not raised | absence | talks
who cut prices the most | pick | cut
has Acme not raised | list | b a
launches, not betas | list | dark sso old
who invested in Acme | list | b a
what did Cobalt Labs sell for | list | sale
zephyr funding | list |
what features did Borealis add this month | list | dark
how many days since Acme raised | pick | b
confirmed or rumoured rounds in April | list | talks
the most important event in May | pick | sale
"""


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.fixture
def asked(memory):
    return lambda question: ask(memory[0], question, as_of=TODAY)


@pytest.mark.parametrize(("question", "kind", "keys"), rows(QUESTIONS))
def test_questions(memory, asked, question, kind, keys):
    answer = asked(question)
    assert (answer.kind, [memory[1][each.id] for each in answer.events]) == (kind, keys.split()), (
        answer.reading
    )
    assert answer.count == len(keys.split())


PERIODS = """
in the last 30 days | 2026-04-20 | 2026-05-20
over the past two weeks | 2026-05-06 | 2026-05-20
last 3 months | 2026-02-20 | 2026-05-20
in the past year | 2025-05-20 | 2026-05-20
in the last month | 2026-04-20 | 2026-05-20
last 7d | 2026-05-13 | 2026-05-20
recently | 2026-02-19 | 2026-05-20
this week | 2026-05-18 | 2026-05-24
last week | 2026-05-11 | 2026-05-17
last month | 2026-04-01 | 2026-04-30
last quarter | 2026-01-01 | 2026-03-31
last year | 2025-01-01 | 2025-12-31
in Q4 | 2025-10-01 | 2025-12-31
in 2024 Q2 | 2024-04-01 | 2024-06-30
in the first quarter of last year | 2025-01-01 | 2025-03-31
in H2 | 2025-07-01 | 2025-12-31
in the first half of 2024 | 2024-01-01 | 2024-06-30
in May | 2026-05-01 | 2026-05-31
last May | 2025-05-01 | 2025-05-31
in Sept | 2025-09-01 | 2025-09-30
in February 2024 | 2024-02-01 | 2024-02-29
on March 3rd | 2026-03-03 | 2026-03-03
since 3 March 2025 | 2025-03-03 |
since Monday | 2026-05-18 |
since the start of the year | 2026-01-01 |
after March | 2026-04-01 |
before 2026 | | 2025-12-31
until April | | 2026-04-30
between November and February | 2025-11-01 | 2026-02-28
between January and March 2024 | 2024-01-01 | 2024-03-31
between 3 and 9 April | 2026-04-03 | 2026-04-09
from 2026-01-05 to 2026-02-01 | 2026-01-05 | 2026-02-01
Jan-Mar | 2026-01-01 | 2026-03-31
after January but before April | 2026-02-01 | 2026-03-31
in the week of May 13 | 2026-05-11 | 2026-05-17
YTD | 2026-01-01 | 2026-05-20
two months ago | 2026-03-01 | 2026-03-31
"""


@pytest.mark.parametrize(("phrase", "since", "until"), rows(PERIODS))
def test_periods(asked, phrase, since, until):
    answer = asked(f"launches {phrase}")
    assert [(str(p.since or ""), str(p.until or "")) for p in answer.query.periods] == [(since, until)]
    assert answer.exact and answer.kind == "list"


SENTENCES = """
who raised the most | Acme has the largest total in funding rounds on record: $130M. Then Borealis with €100M
who raised the most since March | The currencies differ
who raised the most since March | leaves out one rumour (Dunlin)
total funding | $130M plus €100M in four funding rounds
total funding | No figure is on record for one of them
how much did Cobalt Labs raise | No amount is on record for one funding round
how many funding rounds | That includes one rumour
did Dunlin raise | Only rumoured on record
did Acme have layoffs | None on record. Memory holds no layoffs for Acme.
who bought Cobalt Labs | agreed to be acquired by Hugecorp for $400M
who bought Tinyco | Tinyco is not watched
who hasn't launched anything this year | Cobalt Labs and Dunlin have no launches
which competitors have never raised | Dunlin has no funding rounds in memory. Only rumoured: Dunlin.
who launched the least | Cobalt Labs and Dunlin tie for the fewest launches
price cuts | one pricing change with no known direction
rounds over $10M | one event with no known figure
security launches by Acme | “security”
Zephyr launches | no competitor's name
launches next month | has not begun
did Acme and Dunlin launch anything | Yes for Acme: three launches
did Acme and Dunlin launch anything | None on record for Dunlin.
launches by Acme and Borealis | Acme: 3. Borealis: 1.
did everyone raise | Dunlin has no funding rounds in memory
who is the biggest threat | The risk level is
who is the cheapest | Price levels are not compared
what is Borealis' pricing strategy | pricing stance is raising (one pricing change, on
what is Acme's hiring trend | Acme's hiring trend is
what will Dunlin do next | No open prediction is on record for Dunlin. `rivalog predictions`
what is Dunlin's strategy | Dunlin: Too early to say.
"""


@pytest.mark.parametrize(("question", "words"), rows(SENTENCES))
def test_the_answer_says(asked, question, words):
    assert words in asked(question).answer


@pytest.mark.parametrize(
    ("question", "hint"),
    [
        ("what did Borealsi launch", "Did you mean Borealis"),
        ("borelis pricing changes", "Did you mean Borealis"),
        ("what did zephyr launch in Q1", "'zephyr'"),
        ("how much did Zephyr Works raise", "'Zephyr Works'"),
        ("launches by Acme and Zephyr", "'Zephyr'"),
        ("Zephyr's layoffs", "'Zephyr'"),
        ("who bought Zephyr", "'Zephyr'"),
        ("what is Zephyr's strategy", "'Zephyr'"),
        ("what has Zephyr been up to", "'Zephyr'"),
    ],
)
def test_a_company_we_do_not_hold_is_refused(asked, question, hint):
    with pytest.raises(NotFoundError, match=hint):
        asked(question)


@pytest.mark.parametrize(
    "question",
    [
        "",
        " ?! ",
        "x" * 501,
        "launches on 2026-02-30",
        "since 3/4/2026",
        "launches in FY25",
        "average round size",
        "launches in the second week of April",
        "what was Acme's second launch",
        "who launched something after Acme raised",
        "from 2026-03-01 to 2026-01-01",
    ],
)
def test_bad_questions_are_refused(asked, question):
    with pytest.raises(InputError):
        asked(question)


def test_what_is_not_typed_is_searched_for(memory, asked):
    answer = asked("patent dispute")
    assert (answer.kind, answer.exact, memory[1][answer.events[0].id]) == ("search", False, "suit")
    assert "Not a typed question" in answer.reading
    assert asked("sourdough recipes").count == 0


def test_what_is_only_near_in_meaning_is_not_counted(asked):
    answer = asked("did Acme launch two-factor authentication")
    assert answer.answer.startswith("None on record.") and answer.count == 0


@pytest.mark.parametrize(
    "question",
    [
        "is anyone going after Acme's customers",
        "did anyone improve the average latency",
        "did Acme launch the third party login",
        "what did Acme say it will launch",
        "what did Acme announce about its strategy",
    ],
)
def test_everyday_words_are_not_taken_for_another_kind_of_question(asked, question):
    assert asked(question).kind != "assessment"


def test_a_threat_to_a_company_is_another_company(asked):
    assert "Acme" not in asked("who is the biggest threat to Acme").answer


def test_a_launch_is_found_by_its_title_whatever_its_subtype(store):
    store.store_event(event("The Nimbus integration is GA", date="2026-05-04", subtype="major"))
    for question in ("did Acme launch a Nimbus integration", "when did Acme become generally available"):
        assert ask(store, question, as_of=TODAY).count == 1


def test_a_prediction_answers_only_for_its_own_kind_of_move(store):
    cause = store.store_event(event(date="2026-05-04"))
    cut = {"event_type": "pricing_change", "direction": "down", "probability": 0.6, "event_ids": [cause.id]}
    store.add_prediction(
        Prediction(competitor="Acme", statement="Acme will cut", deadline="2026-07-01", **cut), as_of=TODAY
    )
    assert "60%" in ask(store, "will Acme cut prices", as_of=TODAY).answer
    assert "No such prediction" in ask(store, "will Acme raise prices", as_of=TODAY).answer


def test_routine_launches_are_counted_apart(store):
    store.store_event(event("Acme launches Widgets", date="2026-05-04"))
    store.store_event(event("Acme 2.3.1", date="2026-05-11", subtype="routine"))

    assert "one of them notable" in ask(store, "how many launches", as_of=TODAY).answer
    assert ask(store, "did Acme launch anything notable last week", as_of=TODAY).count == 0
    assert [each.title for each in ask(store, "notable launches", as_of=TODAY).events] == [
        "Acme launches Widgets"
    ]


def test_a_negation_that_is_not_understood_gives_no_exact_answer(asked):
    assert asked("launches that are not about security").kind == "search"


def test_the_day_hides_what_came_later(memory):
    assert ask(memory[0], "how much did Acme raise", as_of="2026-04-01").answer.startswith("$60M in one")


def test_a_deal_between_two_competitors_is_paid_for_once(tmp_path, no_encoder):
    with HindsightStore(tmp_path / "deal.db", encoder=no_encoder) as store:
        for who, other in [("Acme", "Borealis"), ("Borealis", "Acme")]:
            deal = {"competitor": who, "counterparty": other, "amount": 5e6, "currency": "USD"}
            store.store_event(event("Acme buys Borealis", "acquisition", **deal))
        total, listing, buyer = (
            ask(store, question, as_of=TODAY)
            for question in ("total value of acquisitions", "acquisitions", "who bought Borealis")
        )
    assert total.answer.startswith("$5M in one acquisition")
    assert listing.count == 2 and "Both sides" in listing.answer
    assert [each.competitor for each in buyer.events] == ["Borealis"]


WORDS = sorted({word for line in (QUESTIONS + PERIODS).splitlines() for word in line.split()})


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=9).map(" ".join),
    st.sampled_from([dt.date.min, dt.date(2026, 5, 20), dt.date(2028, 2, 29), dt.date.max]),
)
def test_any_text_gets_an_answer_or_a_clear_error(memory, question, day):
    try:
        answer = ask(memory[0], question, as_of=day)
    except InputError as error:
        assert str(error)
    else:
        assert answer.count == len(answer.events) and answer.model_dump_json()
