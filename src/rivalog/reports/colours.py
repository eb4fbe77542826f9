"""The colours of PDFs, decks and Word documents."""

from rivalog.domain.vocabulary import EventType

INK, SOFT, RULE, WASH, ACCENT, WARNING = "#1b2230", "#5b6576", "#d9dee7", "#f4f6fa", "#1f5bd0", "#fff5dc"
BLUE = "#e9f0fd"
TINTS = {"plain": WASH, "good": "#e1f3e6", "warning": WARNING}
TYPE_COLOURS = {
    EventType.FEATURE_LAUNCH: "#2f74e0",
    EventType.PRICING_CHANGE: "#e08a00",
    EventType.HIRING: "#12a08a",
    EventType.ACQUISITION: "#d6404f",
    EventType.FUNDING: "#8a4fd8",
    EventType.PARTNERSHIP: "#5c9a1b",
    EventType.MARKET_SIGNAL: "#7d8796",
}
