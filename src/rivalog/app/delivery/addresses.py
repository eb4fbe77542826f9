"""From a channel's address, as a person gave it, to its Apprise plugin. No message quotes an address."""

import ipaddress
import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, unquote_plus, urlencode, urlsplit

from rivalog.app.delivery.guard import guarded
from rivalog.app.settings import Settings
from rivalog.domain.errors import InputError

_LONGEST = 4_000
_FROM_ENVIRONMENT = "env:"
# What someone other than the operator may use: nothing that runs on this machine or reads its files.
_REMOTE_SERVICES = (
    "slack",
    "workflow",
    "workflows",
    "discord",
    "gchat",
    "json",
    "jsons",
    "mailto",
    "mailtos",
)
_HARMLESS_OPTIONS = (
    "to", "cc", "bcc", "from", "name", "reply", "user", "pass", "smtp", "mode", "format", "overflow",
    "image", "footer", "blocks", "wrap", "pa", "route", "ver", "api-version", "sp", "sv", "sig",
    "key", "token",
)  # fmt: skip
_ONLY_THE_OPERATOR = "Only the operator can add such a channel, with `rivalog channels add`."
_MAILBOX = r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+"
_MAILBOXES = re.compile(rf"(?:mailto:)?{_MAILBOX}(?:[,; ]+{_MAILBOX})*")
_WHAT_TO_TYPE = (
    "Give an e-mail address, a webhook's address (https://…) as Slack, Teams or your own service shows it, "
    "or a service's address as the Apprise notification library writes it, such as discord://ID/TOKEN."
)


def check(url: str, trusted: bool, settings: Settings) -> str:
    """Refuse an address that cannot or may not be used. Returns its masked form."""
    service = service_for(url, trusted, settings)
    if must_be_public(url, trusted, settings):
        hosts = (getattr(service, name, None) or "" for name in ("host", "smtp_host"))
        if any(map(_is_plainly_private, hosts)):
            raise InputError(f"The address leads to a private host. {_ONLY_THE_OPERATOR}")
    return url if url.startswith(_FROM_ENVIRONMENT) else f"{_scheme(service)}://…"


def must_be_public(url: str, trusted: bool, settings: Settings) -> bool:
    """An e-mail address names no host: the operator chose the mail server."""
    return not (trusted or settings.allow_private_addresses or _MAILBOXES.fullmatch(url))


def service_for(url: str, trusted: bool, settings: Settings) -> Any:
    """The Apprise plugin that would send there."""
    from apprise import Apprise, AppriseAsset

    if trusted and url.startswith(_FROM_ENVIRONMENT):
        url = _from_environment(url.removeprefix(_FROM_ENVIRONMENT))
    if len(url) > _LONGEST:
        raise InputError(f"The address is over {_LONGEST:,} characters long. {_WHAT_TO_TYPE}")
    with guarded(public_only=not trusted):
        if _MAILBOXES.fullmatch(url):
            url = _by_mail_server(re.findall(_MAILBOX, url), settings)
        elif not (found := re.fullmatch(r"([A-Za-z0-9]{1,32})://[^\x00-\x1f\x7f]+", url)):
            raise InputError(f"That is not an address. {_WHAT_TO_TYPE}")
        elif found[1].lower() in ("http", "https") and not _is_a_known_service(url):
            url = _as_webhook(url)
        elif not trusted:
            # Before Apprise sets it up, since some plugins open files then.
            _require_remote(found[1].lower(), also=("https",))
            _require_harmless_options(url)
        asset = AppriseAsset(app_id="rivalog", app_desc="rivalog", async_mode=False, image_url_mask="")
        service = Apprise.instantiate(url, asset=asset)
    if service is None:
        raise InputError(f"The address is incomplete, or of no known service. {_WHAT_TO_TYPE}")
    if not trusted:
        _require_remote(_scheme(service))
    return service


def _is_a_known_service(url: str) -> bool:
    from apprise.plugins import url_to_dict

    if url_to_dict(url):  # type: ignore[no-untyped-call]
        return True
    # These would take a plain webhook's JSON, and show nothing.
    if re.match(r"(?i)https?://[^/]*\b(?:webhook|outlook)\.office(?:365)?\.com/", url):
        raise InputError(
            "Microsoft has retired that kind of Teams webhook. In the channel's Workflows, choose "
            "“Send webhook alerts to a channel”, and paste the address that it gives."
        )
    if re.match(r"(?i)https?://[^/]*\b(?:slack\.com|logic\.azure\.|powerplatform\.|teams\.microsoft\.)", url):
        raise InputError("That is not a whole Slack or Teams webhook address. Copy it again, to its end.")
    return False


def _as_webhook(url: str) -> str:
    """Apprise would read the query as its own options. With a "-" before it, a parameter is passed on."""
    scheme, _, rest = url.partition("#")[0].partition("://")
    place, _, query = rest.partition("?")
    passed = urlencode([(f"-{name}", value) for name, value in parse_qsl(query, True)], quote_via=quote)
    return f"{'jsons' if scheme.lower() == 'https' else 'json'}://{place}{passed and '?'}{passed}"


def _by_mail_server(recipients: list[str], settings: Settings) -> str:
    given = settings.mail_server.get_secret_value() if settings.mail_server else ""
    if not re.fullmatch(r"smtps?://(?:[^/?#\[\]]*@)?[\w.-]+(?::\d{1,5})?/?", given):
        raise InputError(
            "Mail needs a server. Set RIVALOG_MAIL_SERVER to smtp://USER:PASSWORD@HOST:587 wherever rivalog "
            "runs, or give this channel its own: mailtos://USER:PASSWORD@DOMAIN?smtp=HOST&to=RECIPIENT."
        )
    server = urlsplit(given)
    user, password = unquote(server.username or ""), unquote(server.password or "")
    if not re.fullmatch(_MAILBOX, sender := settings.mail_from or user):
        raise InputError("Mail needs a sender. Set RIVALOG_MAIL_FROM to the address that it comes from.")
    # A password never travels in the clear. Only a relay that needs none may do without TLS.
    mode = "ssl" if server.scheme == "smtps" else "starttls" if user else "insecure"
    options = {"smtp": server.hostname, "mode": mode, "from": sender, "to": ",".join(recipients)}
    login = {"user": user, "pass": password} if user else {}
    query = urlencode(options | login, quote_via=quote)
    return f"mailto://{server.netloc.rpartition('@')[2]}?{query}"


def _from_environment(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w{0,100}", name):
        raise InputError("After env:, give the name of an environment variable that holds the address.")
    if not (url := os.environ.get(name, "").strip()):
        raise InputError(f"The environment variable {name} is not set. Set it to the channel's address.")
    return url


def _scheme(service: Any) -> str:
    return str(service.url(privacy=True)).partition("://")[0]


def _require_remote(scheme: str, also: tuple[str, ...] = ()) -> None:
    if scheme not in (*_REMOTE_SERVICES, *also):
        raise InputError(
            f"The address must start with one of {', '.join(_REMOTE_SERVICES)}. {_ONLY_THE_OPERATOR}"
        )


def _require_harmless_options(url: str) -> None:
    for option in filter(None, re.split("[?&;]", url.partition("?")[2])):
        if unquote_plus(option.partition("=")[0]).lower() not in _HARMLESS_OPTIONS:
            raise InputError(
                f"The address has an option other than {', '.join(_HARMLESS_OPTIONS)}. {_ONLY_THE_OPERATOR}"
            )


def _is_plainly_private(host: str) -> bool:
    """A name is judged later, by the address that it has when connecting."""
    from rivalog.sources.fetch.addresses import is_public

    try:
        return not is_public(str(ipaddress.ip_address(host.strip("[]"))))
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
