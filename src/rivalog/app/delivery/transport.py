"""One message to one address."""

import os
import re
import smtplib
import socket
import ssl
import traceback
from dataclasses import dataclass
from typing import Any

from apprise import NotifyFormat
from apprise.attachment.memory import AttachMemory

from rivalog.app.delivery.addresses import must_be_public, service_for
from rivalog.app.delivery.guard import SendLog, guarded
from rivalog.app.settings import Settings
from rivalog.domain.errors import InputError
from rivalog.reports.messages import Message

_CHAT_LENGTH = 3_000
_CONNECT_SECONDS = 15
_WEBHOOKS = ("NotifyJSON", "NotifyXML", "NotifyForm")
_AWAITING_THE_ANSWER = ("getresponse", "data")  # in http.client and smtplib, once all has been handed over
_CAUSES: dict[type[Exception], str] = {
    ssl.SSLCertVerificationError: (
        "The service's certificate is not trusted. Add its authority to the system's store, or to a file "
        "that SSL_CERT_FILE names."
    ),
    smtplib.SMTPAuthenticationError: "The mail server turned the login down. Check the user and password.",
    smtplib.SMTPRecipientsRefused: "The mail server refused the recipient. Check the address.",
    smtplib.SMTPSenderRefused: "The mail server refused the sender. Check its address, and the login.",
    smtplib.SMTPNotSupportedError: "The mail server offers no TLS or no login on that port. Check the port.",
    socket.gaierror: "The service's host name is unknown. Check the channel's address.",
}


@dataclass(frozen=True)
class SendFailure:
    why: str
    """In words that give nothing of the address away."""
    may_have_arrived: bool = False


def send(url: str, trusted: bool, message: Message, settings: Settings) -> SendFailure | None:
    """None once it is accepted."""
    try:
        service = service_for(url, trusted, settings)
    except InputError as error:
        return SendFailure(str(error))
    _set_up(service, settings)
    with guarded(must_be_public(url, trusted, settings)) as log:
        try:
            # The plugin itself, not Apprise.notify, which would send from a thread that is not guarded.
            if service.notify(**_parcel(service, message)):
                return None
        # Plugins share no family of errors, and the text of one may hold the address.
        except Exception as error:
            return SendFailure(f"Sending failed ({type(error).__name__}).")
    if any(map(_is_unanswered, log.errors)):
        waited = (
            f"The service took the message, and had not answered after {service.socket_read_timeout:g} s."
        )
        return SendFailure(f"{waited} It has probably arrived.", may_have_arrived=True)
    return SendFailure(_why(log))


def _set_up(service: Any, settings: Settings) -> None:
    """Apprise's own 4 seconds would call a slow receiver a failed one."""
    if service.socket_read_timeout == type(service).socket_read_timeout:
        service.socket_read_timeout = settings.send_seconds
    if service.socket_connect_timeout == type(service).socket_connect_timeout:
        is_mail = type(service).__name__ == "NotifyEmail"  # which has the one limit for every step
        service.socket_connect_timeout = service.socket_read_timeout if is_mail else _CONNECT_SECONDS
    if service.verify_certificate and not os.environ.keys() & {"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}:
        service.verify_certificate = ssl.get_default_verify_paths().cafile or True


def _is_unanswered(error: BaseException) -> bool:
    """The wait is in the error's own frames, or in those of the one that it caused."""
    timed_out = isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)
    frames = traceback.extract_tb(error.__traceback__)
    return timed_out and any(frame.name in _AWAITING_THE_ANSWER for frame in frames)


def _parcel(service: Any, message: Message) -> dict[str, Any]:
    kind = type(service).__name__
    dialect = NotifyFormat(service.resolve_format(None))
    if kind == "NotifySlack":
        # Its Markdown has no escapes, so only plain text keeps outside words as they are.
        dialect = NotifyFormat(service.resolve_format(NotifyFormat.TEXT))
    if kind == "NotifyEmail":
        title, body = message.title, message.whole(dialect.value)
    elif kind in _WEBHOOKS:
        # Whatever is behind a webhook may well render what it gets, so even its plain text is escaped.
        title, body = message.inert_title, message.whole("html" if dialect.value == "html" else "markdown")
    else:
        title, body = message.for_chat(dialect.value, min(_CHAT_LENGTH, service.body_maxlen))
    parcel: dict[str, Any] = {"title": title, "body": body, "body_format": dialect}
    if kind == "NotifyEmail" and message.briefing:
        from rivalog.reports.pdf import to_pdf

        name = f"briefing-{message.briefing.as_of}.pdf"
        pdf = to_pdf(message.briefing)
        parcel["attach"] = [AttachMemory(pdf, name, "application/pdf")]  # type: ignore[no-untyped-call]
    return parcel


def _why(log: SendLog) -> str:
    logged = " ".join(log.lines)
    if log.refused:
        return (
            "The address leads to a private host. Add the channel with `rivalog channels add`, "
            "or set RIVALOG_ALLOW_PRIVATE_ADDRESSES."
        )
    if status := re.search(r"\berror=([1-5]\d\d)\b", logged):
        return f"The service answered with HTTP status {status[1]}."
    for cause, why in _CAUSES.items():
        if any(isinstance(error, cause) for error in log.errors):
            return why
    if "connection error" in logged.lower():
        return "The service could not be reached. Check the channel's address."
    return "The service did not accept the message. Check the channel's address and its recipients."
