"""A store with one of everything that is hard to carry."""

from sqlalchemy import func, select

from rivalog.domain.events import Evidence
from rivalog.memory.schema import metadata
from tests.factories import event


def fill(store):
    for day, outlet, title in (
        (3, "alpha", "Acme buys Datalens for $28M"),
        (4, "beta", "Acme acquires Datalens in $28M deal"),
        (6, "gamma", "Acme to acquire analytics firm Datalens for $28 million"),
    ):
        said = Evidence(
            url=f"https://{outlet}.example/a",
            quote=f"{title}, it said.",
            title=title,
            published=f"2026-03-0{day}",
        )
        bought = store.store_event(
            event(
                title,
                "acquisition",
                "2026-03-03",
                amount=28e6,
                currency="USD",
                counterparty="Datalens",
                evidence=[said],
            )
        )
    assert len(bought.evidence) == 3 and bought.confidence > 0.9
    store.correct_event(bought.id, amount=29e6, as_of="2026-03-09")
    twice = store.store_event(event(evidence_urls=["https://acme.example/a,b", "note: call notes.txt"]))
    store.split_event(twice.id, [2], as_of="2026-03-09")
    store.retract_event(
        store.store_event(event("Acme opens in Oslo", "market_signal")).id, as_of="2026-03-09"
    )
    store.store_events(
        [
            event(
                "=SUM(A1)", competitor="@Bølt", description='-1, "so"\n\t+2 _x000D_', subject="#N/A", unit="k"
            ),
            event(
                "Price is 1.234",
                "pricing_change",
                amount=1.234,
                previous_amount=0,
                currency="EUR",
                direction="up",
            ),
            event(
                "Acme may cut jobs", "hiring", status="rumoured", percent=12.5, impact_score=9.25, role="none"
            ),
            event(
                "Cog ships Gears",
                competitor="Cog",
                impact_score=5,
                impact_basis="model",
                date_basis="first_seen",
            ),
            event("Cog is founded", "market_signal", "1899-05-01", competitor="Cog", id="17"),
        ],
        merge=False,
    )


def everything(store):
    return sorted(store.get_history(include_retracted=True), key=lambda each: each.id)


def sizes(store):
    with store.database.reading() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(t))
            for name, t in metadata.tables.items()
        }
