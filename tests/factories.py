from rivalog import CompetitorEvent
from rivalog.domain.documents import Document, Finding
from rivalog.language.text.passages import passage_spans


def event(title="Acme launches Widgets", event_type="feature_launch", date="2026-03-02", **fields):
    return CompetitorEvent(title=title, event_type=event_type, date=date, **{"competitor": "Acme", **fields})


def post(title, text, published="2026-03-02", publisher="Acme"):
    url = f"https://{publisher.lower()}.example/{published}/{len(title)}"
    return Document(title=title, text=text, url=url, published=published, publisher=publisher)


def keep(store, *documents):
    """As a run does with documents that hold no move."""
    for document in documents:
        store.store_findings([Finding(document=document)], document.publisher)


def split_passages(document):
    """As the store cuts it."""
    spans = passage_spans(document.snapshot, document.title)
    return [document.passage(document.snapshot[span.start : span.end], span.heading) for span in spans]
