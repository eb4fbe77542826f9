"""What an address says by itself, with no network: is it a site, whose, and which pages belong to it."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, unquote, urlsplit

from rivalog import lexicon
from rivalog.domain.addresses import quotable
from rivalog.domain.errors import InputError
from rivalog.domain.names import name_key

_RESERVED = ("example", "test", "localhost", "local", "internal", "invalid")
_BARE_ADDRESS = re.compile(r"(?P<host>[\w.-]{1,253}|\[[0-9a-f:]+\])(?::\d{1,5})?(?:[/?#]\S*)?", re.IGNORECASE)
_MEANT_AS_ADDRESS = re.compile(r"^\w*[:;]/|^h[tp]{2,4}s?(?:[:;]\S|:$|[ :]*/)|^www[.,]", re.IGNORECASE)
# A part of any company's site, as opposed to the folder of one company on a shared host.
_SECTION = re.compile(
    r"blogs?|news(room)?|press|changelog|pricing|about(-us)?|home(page)?|careers|jobs|docs|welcome|feeds?|rss"
    r"|.*\.(html?|php|aspx?|xml|rss|atom|json)",
    re.IGNORECASE,
)
# "/en/" and "/products/" are the whole site, but "/en/products/gears/" is one product's.
_EMPTY_ENDING = re.compile(
    r"(?<=/)((products?|(en|de|fr|es|it|pt|nl|ja|jp|ko|zh|sv|da|fi|no|pl|us|uk|gb|eu)([-_][a-z]{2})?)/){1,3}$",
    re.IGNORECASE,
)
_PLATFORM = re.compile(
    r"(github|gitlab|medium|substack|wordpress|tumblr|feedburner|twitter|x|linkedin|facebook|instagram|youtube"
    r"|reddit|ycombinator|quora|stackoverflow|stackexchange|producthunt|crunchbase|g2|capterra|discord)\.com"
    r"|(wikipedia|arxiv|archive)\.org|youtu\.be|dev\.to|discord\.gg|bsky\.app|feedpress\.me"
)
_SECTION_HOST = re.compile(r"^(?:www\d?|blog|news|newsroom|docs|app|en|about|home)\.")
_PREFIXES = ("", *lexicon.ENTRIES["before_a_handle"].words)
_SUFFIXES = ("", *lexicon.ENTRIES["after_a_handle"].words)


def looks_like_site(text: str) -> bool:
    """True for "qdrant.tech" and any URL; false for a name, even one with a dot such as "Node.js"."""
    text = text.strip()
    if re.match(r"https?://\S", text, re.IGNORECASE):
        return True
    if not (match := _BARE_ADDRESS.fullmatch(text)):
        return False
    host = match["host"].lower()
    return host == "localhost" or _is_number(host) or _domain_label(host) is not None


def refuse_mistyped_site(name: str) -> None:
    """Such as "https//acme.com", which would otherwise pass for a company's name."""
    if _MEANT_AS_ADDRESS.search(name.strip()) and not looks_like_site(name):
        raise InputError(
            f"{quotable(name)!r} is not a web address. Give one such as acme.com, or the company's name."
        )


def name_from_address(url: str) -> str:
    """The best name that the address alone gives: "qdrant.tech" is "Qdrant"."""
    host = host_of(url)
    if not has_domain(url):
        label = unquote(_folder(url)).strip("/").rpartition("/")[2]
    else:
        label = (is_platform(url) and _account(url)) or _domain_label(host) or ""
    if not label:
        return host or url.strip()
    return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[-_\s]+", label) if word) or host


def host_of(url: str) -> str:
    """The host in lower case, without `www.`; empty when there is none."""
    return (_split(url).hostname or "").removeprefix("www.").rstrip(".")


def has_domain(url: str) -> bool:
    """False for a host that is a number or a machine's bare name."""
    return _domain_label(host_of(url)) is not None


def is_platform(url: str) -> bool:
    """Whether anyone can have a page there, so that the domain says nothing of whose it is."""
    return bool(_PLATFORM.fullmatch(domain_of(url)))


def domain_of(url: str) -> str:
    """The registered domain: "acme.co.uk" for "blog.acme.co.uk"."""
    host = host_of(url)
    if (label := _domain_label(host)) is None:
        return host
    return host[f".{host}".rindex(f".{label}.") :]


def spells(handle: str, name: str) -> bool:
    """Whether a domain label or an account is the name, give or take "get…", "…hq" and the like."""
    given, wanted = name_key(handle), name_key(name)
    stems = {wanted} | {wanted.removesuffix(end) for end in _SUFFIXES if len(wanted) - len(end) > 3}
    return bool(given) and any(
        given == start + stem + end for stem in stems for start in _PREFIXES for end in _SUFFIXES
    )


def is_named_after(url: str, name: str) -> bool:
    """Whether the domain spells the name, with its ending ("fly.io" for "Fly.io") or without."""
    label = _domain_label(host_of(url))
    return label is not None and (spells(label, name) or name_key(domain_of(url)) == name_key(name))


@dataclass(frozen=True)
class SiteScope:
    """The addresses that belong to one site: its host with the subdomains, or one folder of a shared host."""

    host: str
    port: int | None
    folder: str

    @classmethod
    def of(cls, url: str) -> "SiteScope":
        host = host_of(url)
        bare = _SECTION_HOST.sub("", host)
        return cls(bare if _domain_label(bare) else host, _port(url), _folder(url))

    def __contains__(self, url: str) -> bool:
        host = host_of(url)
        if self.folder != "/":
            return self.shares_host(url) and f"{_split(url).path}/".startswith(self.folder)
        return _port(url) == self.port and (host == self.host or host.endswith(f".{self.host}"))

    def shares_host(self, url: str) -> bool:
        return (_SECTION_HOST.sub("", host_of(url)), _port(url)) == (self.host, self.port)


def _account(url: str) -> str:
    """Whose page on a platform it is, by its subdomain or its path."""
    parts = [*host_of(url).split(".")[:-2], *unquote(_split(url).path).split("/")]
    generic = ("", "company", "orgs", "wiki", "en")
    names = (part for part in parts if part not in generic and not _SECTION.fullmatch(part))
    return next(names, "").lstrip("@")


def _split(url: str) -> SplitResult:
    """With or without a scheme. Every part is empty for what is no address."""
    url = url.strip()
    try:
        return urlsplit(url if re.match(r"[a-z]+://", url, re.IGNORECASE) else f"https://{url}")
    except ValueError:
        return urlsplit("")


def _port(url: str) -> int | None:
    try:
        port = _split(url).port
    except ValueError:
        return None
    return None if port in (80, 443) else port


def _folder(url: str) -> str:
    folder = "/"
    for segment in filter(None, _split(url).path.split("/")):
        if _SECTION.fullmatch(segment):
            break
        folder += f"{segment}/"
    return _EMPTY_ENDING.sub("", folder)


def _is_number(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def _domain_label(host: str) -> str | None:
    """The label before the public suffix, or None when the host has no such suffix."""
    from tld import Result, get_tld

    labels = host.split(".")
    if len(labels) < 2 or "" in labels or _is_number(host):
        return None
    if labels[-1] in _RESERVED:
        return labels[-2]
    found = get_tld(f"https://{host}", fail_silently=True, as_object=True)
    if not isinstance(found, Result) or found.tld == host:
        return None
    return found.domain or None
