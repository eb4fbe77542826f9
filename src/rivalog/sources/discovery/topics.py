"""Whether a text is about a topic, which tells a company from its namesakes."""

import re

from rivalog import lexicon
from rivalog.domain.names import without_legal_suffix
from rivalog.language.text.words import STOP_WORDS, stem, stems, words


def topic_words(topic: str) -> list[str]:
    empty = set(map(stem, lexicon.ENTRIES["any_topic"].words))
    telling = (word for word in words(topic) if word not in STOP_WORDS and stem(word) not in empty)
    return [word for word in dict.fromkeys(telling) if not re.fullmatch(r"[qh]?\d+|.", word)]


def topic_share(topic: str, text: str) -> float:
    """The share of the topic's words that the text uses. A topic with no telling word gives 0."""
    wanted = set(map(stem, topic_words(topic)))
    used = set(stems(" ".join(set(words(text[:50_000])))))
    return len(wanted & used) / len(wanted) if wanted else 0


def may_have_namesakes(name: str) -> bool:
    """True for one plain word, such as "Vespa"; false for "OpenAI", "Auth0" or "Hugging Face"."""
    name = without_legal_suffix(name)
    return name.isalpha() and (name.istitle() or name.islower() or name.isupper())
