from rivalog import Document, extract_events

WATCHED = ["Brightloom", "Datalens", "Orvex"]


def read(title, text="", **fields):
    document = Document(title=title, text=text, **{"published": "2026-03-05", **fields})
    events = extract_events(document, WATCHED)
    assert all(item.quote in document.snapshot for event in events for item in event.evidence)
    return events


def moves(events):
    return [(event.competitor, event.event_type) for event in events]


def test_the_body_supplies_the_counterparty_the_sum_and_the_day():
    lead = "Brightloom said on Tuesday that it has acquired Datalens, a Berlin start-up."
    price = "The deal is worth $28 million, according to the company."
    buyer, target = read("Brightloom buys an analytics firm | Daily Tech", f"{lead} {price}")
    assert (buyer.title, buyer.description) == ("Brightloom buys an analytics firm", lead)
    assert (buyer.counterparty, buyer.amount, str(buyer.date)) == ("Datalens", 28e6, "2026-03-03")
    assert [item.quote for item in buyer.evidence] == [buyer.title, lead, price]
    assert (target.competitor, target.role, target.amount) == ("Datalens", "target", 28e6)


def test_a_price_change_is_dated_when_announced_not_when_it_starts():
    [event] = read(
        "Brightloom raises prices",
        "Starting March 1, the Pro plan will cost $25 per month, up from $20, the company said on Monday.",
    )
    assert (event.amount, event.previous_amount, str(event.date)) == (25, 20, "2026-03-02")


def test_further_moves_follow_and_background_is_left_out():
    events = read(
        "Brightloom launches Vault",
        "Brightloom today launched Vault. Last year Brightloom raised $100M in a Series B. "
        "The company also cut the price of its Pro plan from $20 to $15 a month. "
        "Separately, it hired Jo Park as CFO. Orvex laid off 100 people in January. "
        "Rival Datalens has also cut jobs.",
    )
    assert moves(events) == [("Brightloom", kind) for kind in ("feature_launch", "pricing_change", "hiring")]
    assert events[2].title == "Brightloom hired Jo Park as CFO"


def test_a_total_is_not_the_round():
    [event] = read("Brightloom closes a new round", "Brightloom has raised $110M to date.")
    assert event.amount is None


def test_another_round_or_launch_lends_no_fields():
    [event] = read("Brightloom closes Series B", "Brightloom raised a $5M seed round.")
    assert (event.subject, event.amount) == ("Series B", None)
    [event] = read("Brightloom adds offline mode", "It works on planes. Brightloom launched Vault on Monday.")
    assert (event.subject, event.date_basis) == (None, "published")


def test_a_body_that_cites_unnamed_sources_makes_a_rumour():
    [event] = read(
        "Brightloom to buy Quillo",
        "Brightloom is in talks to buy Quillo, according to people familiar with it.",
    )
    assert event.status == "rumoured"


def test_a_note_whose_first_line_is_no_headline():
    events = read(
        "Call notes",
        "Spoke to a customer. Brightloom raised $20M last Tuesday. They also laid off 30 people.\n"
        "- Orvex launched Relay yesterday\n- We should keep an eye on Datalens",
    )
    assert moves(events) == [("Brightloom", "funding"), ("Brightloom", "hiring"), ("Orvex", "feature_launch")]
    assert [str(event.date) for event in events] == ["2026-03-03", "2026-03-05", "2026-03-04"]


def test_a_note_on_one_line():
    events = read("Brightloom raised $20M in a Series B. It also launched Vault.")
    assert [event.subject for event in events] == ["Series B", "Vault"]


def test_the_company_is_whoever_was_last_spoken_of():
    text = "Quillo, founded by former Brightloom engineers, has raised $10M. It also hired 20 people."
    assert read("Quillo raises $10M", text) == []


def test_opinion_and_anniversaries_retell_old_moves():
    assert read("Why Brightloom keeps winning", "Brightloom bought Quillo. It raised $50M.") == []
    assert read("Brightloom turns ten", "On 3 March 2016, Brightloom raised $2M.") == []


def test_an_undated_document_is_dated_when_first_seen():
    [event] = read("Brightloom launched Vault yesterday", published=None, first_seen="2026-04-01")
    assert (str(event.date), event.date_basis) == ("2026-04-01", "first_seen")


def test_a_huge_document_is_read_only_at_its_start():
    text = "Brightloom, and " * 5_000 + "\n\n" + "Filler. " * 50_000 + "Orvex raised $5M today."
    assert moves(read("Brightloom launches Vault", text)) == [("Brightloom", "feature_launch")]


def test_an_earlier_year_or_a_past_perfect_is_background():
    events = read(
        "Brightloom buys Datalens",
        "Terms were not disclosed, but Datalens had raised $40M. In 2021 it raised $5M.",
    )
    assert {event.event_type for event in events} == {"acquisition"}
