"""The competitor's page opens with its dossier, and the API gives the same."""

from tests.factories import event, keep, post

SAID = "Acme is a managed <b>queue</b> service for fintech startups."


def test_a_fact_leads_to_its_quote(newcomer):
    newcomer.store.store_event(event())
    keep(newcomer.store, post("March updates", SAID))
    assert newcomer.open("/competitor", name="Acme").all("//dl/dt") == ["What it sells", "Who it sells to"]
    assert newcomer.follow("A managed <b>queue</b> service for fintech startups").all("//mark") == [SAID]
    fact = newcomer.client.get("/api/v1/dossiers/acme").json()["facts"][1]
    assert (fact["kind"], fact["since"], fact["passages"][0]["quote"]) == ("audience", "2026-03-02", SAID)
