import datetime as dt

import pytest

from rivalog.domain.deadlines import due_day
from rivalog.domain.predictions import grade
from rivalog.domain.promises import ledger, predict_promises, record
from tests.factories import event

day = dt.date.fromisoformat


def move(date, stage, subject="Bulk edit", quote="", **fields):
    evidence = [{"quote": quote or f"{subject} is {stage}."}]
    given = {"id": f"{subject} {date}", "subject": subject, "stage": stage, "evidence": evidence}
    return event(f"{subject} {stage}", date=date, **given | fields)


PLAN = move("2025-11-10", "planned", quote="Bulk edit will be generally available in Q1.")


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("It ships in Q1.", "2026-03-31"),
        ("It ships in the second quarter of 2026.", "2026-06-30"),
        ("From 1 March the plan costs more.", "2026-03-01"),
        ("Starting January 10, 2026, it is gone.", "2026-01-10"),
        ("It is coming in December.", "2025-12-31"),
        ("Expect it next month.", "2025-12-31"),
        ("Expect it early next year.", "2026-03-31"),
        ("It is due in early 2026.", "2026-03-31"),
        ("It is coming later this year.", "2025-12-31"),
        ("We opened the beta in September.", None),
        ("We opened the beta in Jan. 2019.", None),
        ("It ships on Sept. 5, 2026.", "2026-09-05"),
        ("You may try it soon.", None),
        ("It ships on 31 February 2026.", "2026-02-28"),
    ],
)
def test_a_period_is_due_on_its_last_day(text, due):
    assert due_day(text, day("2025-11-10")) == (due and day(due))


@pytest.mark.parametrize(
    ("later", "as_of", "status"),
    [
        ([], "2026-03-01", "open"),
        ([move("2026-01-15", "preview")], "2026-03-01", "open"),
        ([move("2026-03-20", "available", "Acme bulk editing")], "2026-06-01", "kept"),
        ([move("2026-03-20", "available", "Tags and bulk edit")], "2026-06-01", "kept"),
        ([move("2026-05-20", "available")], "2026-06-01", "late"),
        ([move("2026-05-20", "available")], "2026-03-01", "open"),
        ([], "2026-06-01", "late"),
        ([move("2026-02-01", "retired", event_type="market_signal")], "2026-06-01", "dropped"),
        ([move("2026-02-01", "available", "Bulk export")], "2026-03-01", "open"),
        ([move("2026-02-01", "available", status="retracted")], "2026-03-01", "open"),
        ([move("2026-02-01", "available", competitor="Birchly")], "2026-03-01", "open"),
    ],
)
def test_a_promise_is_settled_by_a_later_move_on_its_subject(later, as_of, status):
    [promise] = ledger([PLAN, *later], day(as_of))
    assert (promise.due, promise.status) == (day("2026-03-31"), status)


def test_silence_says_nothing_of_a_new_price_or_an_undated_beta():
    price = move("2026-01-05", "planned", "Pro", "From 1 March, Pro costs $30.", event_type="pricing_change")
    assert record(ledger([price, move("2025-01-05", "preview")], day("2026-09-01"))) == "two open"


@pytest.mark.parametrize(
    ("quote", "due"),
    [("It will not ship in June, but in October.", "2026-10-31"), ("It won't ship until May.", "2026-05-31")],
)
def test_a_day_that_is_denied_is_not_promised(quote, due):
    assert ledger([move("2026-03-02", "planned", quote=quote)], day("2026-03-09"))[0].due == day(due)


def test_odds_follow_the_record_and_only_that_subject_settles_them():
    def odds(delivered):
        past = [move("2024-01-10", "preview", name) for name in ("Maps", "Polls", "Tags")]
        past += [move("2024-03-01", "available", name) for name in ("Maps", "Polls", "Tags") if delivered]
        [made] = predict_promises([*past, move("2026-01-05", "preview")], day("2026-01-09"))
        return made

    reliable, slow = odds(delivered=True), odds(delivered=False)
    assert reliable.statement == "Acme's Bulk edit will leave preview by 5 May."
    assert slow.probability < 0.2 < 0.6 < reliable.probability
    other, same = move("2026-02-01", "available", "Exports"), move("2026-03-01", "available")
    assert grade(reliable, [other], day("2026-04-01")).status == "pending"
    assert grade(reliable, [other, same], day("2026-04-01")).event_id == same.id
    assert predict_promises([move("2026-01-05", "preview")], day("2026-01-16"), [reliable]) == []
