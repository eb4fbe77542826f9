"""A repair of a price change reaches every page that tells of the price."""

import pytest

from rivalog.app import battlecards, competitors, dossiers
from rivalog.app.views.competitor import competitor_view
from rivalog.domain.event_log import corrections_in, net_change
from rivalog.pipeline.corrections import corrections
from tests.factories import event


@pytest.fixture
def cut(reader, briefed):
    [found] = [e for e in briefed.get_history("Lintelle", "pricing_change") if e.amount == 19]
    reader.open("/event", id=found.id)
    return found


def chart(store):
    points = competitor_view(store, "Lintelle", store.clock()).prices[0].monthly["Team"]
    return list(dict.fromkeys(price for _, price in points))


def everything(store):
    pages = competitors.pricing(store, "Lintelle", store.clock())
    return pages, chart(store), dossiers.dossier(store, "Lintelle"), battlecards.battlecard(store, "Lintelle")


def test_a_corrected_price_shows_in_the_history_the_chart_the_dossier_and_the_card(reader, briefed, cut):
    reader.submit("correct", amount="21").open("/competitor", name="Lintelle")
    assert "Team fell from $30 to $21" in reader.text and "to $19" not in reader.text
    assert chart(briefed) == [30, 21]
    note = "a person corrected it to $21"
    assert reader.text.count(note) == 2  # in the dossier, and under the plans
    assert note in reader.open("/battlecard", name="Lintelle").text
    assert "$21" not in reader.open("/competitor", name="Lintelle", as_of="2026-02-27").text


def test_a_corrected_former_price_is_history_too(reader, briefed, cut):
    reader.submit("correct", previous_amount="15").open("/competitor", name="Lintelle")
    assert "Team rose from $15 to $19" in reader.text and "is shown as read" not in reader.text
    assert chart(briefed) == [15, 19]


def test_a_dismissed_change_leaves_the_history_until_it_is_restored(reader, briefed, cut):
    before = everything(briefed)
    reader.submit("dismiss").open("/competitor", name="Lintelle")
    assert "Team fell" not in reader.text and "Team: $30" not in reader.text
    assert chart(briefed) == [30, None]
    assert "a person dismissed the change" in reader.open("/battlecard", name="Lintelle").text
    briefed.restore_event(cut.id)
    assert everything(briefed) == before


def test_our_wording_follows_the_figure_there_and_back(reader, briefed, cut):
    told, before = briefed.get_records(cut.id), everything(briefed)
    reader.submit("correct", amount="21").submit("correct", amount="39")
    now = briefed.get_event(cut.id)
    assert now.title.startswith("Team $30 to $39") and now.description.startswith("Team rose from $30 to $39")
    [claim] = corrections([net_change(told, now, briefed.get_records(cut.id))], briefed.clock())
    assert claim.text.endswith("the amount is $39, not $19; the direction is up, not down.")
    reader.submit("correct", amount="19")
    assert (briefed.get_event(cut.id), corrections_in(briefed.get_records(cut.id))) == (cut, {})
    assert everything(briefed) == before


def test_a_description_that_a_person_typed_stays(reader, briefed, cut):
    reader.submit("correct", description="Dana saw $19.\r\nSo did Eli.").submit("correct", amount="39")
    assert briefed.get_event(cut.id).description == "Dana saw $19.\nSo did Eli."
    assert "the wording still says $19" in reader.text
    assert reader.submit("correct", description="").status == 200
    reader.submit("correct", amount="19", description=cut.description)
    assert (briefed.get_event(cut.id), corrections_in(briefed.get_records(cut.id))) == (cut, {})


def test_a_headline_is_not_rewritten_but_its_old_figure_is_pointed_out(newcomer, store):
    kept = store.store_event(event("Acme raises $28M", "funding", amount=28e6, currency="USD"))
    newcomer.open("/event", id=kept.id).submit("correct", amount="$30M")
    assert newcomer.all("//h1") == ["Acme raises $28M"] and "the wording still says $28M" in newcomer.text
