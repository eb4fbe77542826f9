"""When two spellings are one name, one text or one publisher."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LEGAL_SUFFIX = re.compile(
    r"(?:[\s,]+(?:& )?(?:inc|incorporated|corp|corporation|co|company|l\.?l\.?c|llp|ltd|limited|plc|pbc|gmbh"
    r"|ag|se|s\.?a\.?s?|s\.?a\.?r\.?l|s\.?r\.?l|s\.?p\.?a|[bn]\.?v|ab|a/?s|aps|oyj?|oü|pty|pte|pvt|k\.?k)\.?)+$",
    re.IGNORECASE,
)
_HOST = re.compile(r"^\w+://(?:[^/@]*@)?(\[[^\]]*\]|[^/:?#]+)")
_OWNED_DOMAIN = re.compile(r"[^.]+\.(?:(?:co|com|org|net|ac|gov)\.[a-z]{2}|[a-z][a-z0-9-]+)$")


def folded(text: str) -> str:
    """Text without its case, spacing and punctuation. Versions and signs still differ."""
    return " ".join(re.findall(r"\w+(?:[.,]\d+)*[+#]*|[$€£¥₹%]", text.casefold())) or text


def outlet(url: str | None) -> str:
    """Who publishes an address: its domain, whatever the subdomain."""
    host = match[1].lower() if (match := _HOST.match(url or "")) else ""
    return domain[0] if (domain := _OWNED_DOMAIN.search(host)) else host


def without_legal_suffix(name: str) -> str:
    return _LEGAL_SUFFIX.sub("", " ".join(name.split()))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing, punctuation or legal suffix."""
    bare = unicodedata.normalize("NFKD", without_legal_suffix(name)).casefold()
    bare = re.sub("[\u0300-\u036f]", "", bare)
    return "".join(c for c in bare if unicodedata.category(c)[0] in "LMN" or c in "+#") or bare


def nearest(name: str, known: Iterable[str], limit: int = 3) -> list[str]:
    by_key = {name_key(candidate): candidate for candidate in known}
    key = name_key(name)
    close = difflib.get_close_matches(key, by_key, n=limit, cutoff=0.6)
    partial = [other for other in by_key if len(key) > 2 and (key in other or other in key)]
    return [by_key[match] for match in dict.fromkeys(close + partial)][:limit]


def unknown(what: str, name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The message for a name that matches nothing, with the nearest ones or else all there are."""
    choices = list(known)
    if close := nearest(name, choices):
        hint = f"Did you mean {' or '.join(close)}?"
    elif choices:
        hint = f"Known: {', '.join(choices[:15])}{', …' if len(choices) > 15 else '.'}"
    else:
        hint = otherwise
    return f"Unknown {what} {name!r}. {hint}".strip()
