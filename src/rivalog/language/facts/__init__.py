"""Company facts, from sentences, company pages, prices and events."""
