"""Why a call to the model brought no answer, and which setting would fix it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

Cause = Literal[
    "key", "credit", "name", "unreachable", "cut", "cap", "context",  # a setting is wrong
    "busy", "slow", "refused", "garbled", "budget",
]  # fmt: skip

FIXES: dict[Cause, str] = {
    "key": "Check RIVALOG_MODEL_KEY, or the provider's own variable, such as OPENAI_API_KEY.",
    "credit": "Add credit with the provider, or set RIVALOG_MODEL_KEY to another account's key.",
    "name": "Check the name given to --model, and that --model-url ends as it should, often in /v1.",
    "unreachable": "Check --model-url, and that the server is running.",
    "cut": "Raise RIVALOG_MODEL_REPLY_TOKENS, which reasoning counts towards, and RIVALOG_MODEL_CONTEXT "
    "to at least twice that.",
    "cap": "Lower RIVALOG_MODEL_REPLY_TOKENS to the most that this model can write.",
    "context": "Set RIVALOG_MODEL_CONTEXT to the model's true context, which must be 8,000 tokens or more. "
    "Ollama takes a larger one from OLLAMA_CONTEXT_LENGTH.",
}
GARBLED = "the model's answer was not in the form asked for"

_NO_CREDIT = re.compile(
    r"insufficient[_ ](?:quota|credits?)|credit balance|QuotaFailure.*PerDay", re.I | re.S
)
_WRONG_KEY = re.compile(r"api[ _-]?key|credentials", re.IGNORECASE)
_WRONG_NAME = re.compile(
    r"(?:invalid|unknown|no such|not a valid) model|model.{0,80}(?:not found|not exist)|model_not_found", re.I
)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window|limit)|prompt is too long|input token count", re.I)
_CAP = re.compile(r"max_?(?:completion_|output_?)?tokens", re.IGNORECASE)
_UNSUPPORTED = re.compile(r"\btools?\b|tool_choice|tool use|response_format|schema|grammar", re.IGNORECASE)
_WAIT_IN_THE_BODY = re.compile(r"retryDelay\W+([\d.]+)s")


@dataclass
class ModelFailure(Exception):
    """The provider's own words are never passed on, since some repeat the key."""

    cause: Cause
    reason: str
    retry_after: float | None = None
    wants_newer_cap: bool = False

    @property
    def message(self) -> str:
        return f"{self.reason}. {FIXES.get(self.cause, '')}".rstrip(". ")


def classify(error: Exception) -> ModelFailure:
    chain = list(_causes(error))
    codes = (getattr(each, name, None) for each in chain for name in ("status_code", "code"))
    status = next((code for code in codes if isinstance(code, int)), 0)
    kinds = " ".join(type(each).__name__ for each in chain)
    said = " ".join(str(each)[:3_000] for each in chain)
    is_unsupported = status == 501 or (status in (404, 500) and _UNSUPPORTED.search(said))
    if status == 402 or _NO_CREDIT.search(said):
        return ModelFailure("credit", f"the account has no credit or quota left ({status})")
    if status in (401, 403) or "MissingAPIKey" in kinds or (status == 400 and _WRONG_KEY.search(said)):
        return ModelFailure("key", f"the key was refused ({status})" if status else "no key is set")
    if (status == 404 and not is_unsupported) or (status == 400 and _WRONG_NAME.search(said)):
        return ModelFailure("name", f"the server does not know that model ({status})")
    if status in (408, 409, 429) or (status >= 500 and not is_unsupported):
        return ModelFailure("busy", f"the model's server kept answering {status}", _pause(chain, said))
    if status == 413 or "ContextLength" in kinds or _TOO_LONG.search(said):
        return ModelFailure("context", "a request did not fit the model's context")
    if status and _CAP.search(said):
        is_renamed = "max_tokens" in said and "max_completion_tokens" in said
        return ModelFailure("cap", "the server refused the limit on a reply's length", None, is_renamed)
    if status:
        return ModelFailure("refused", f"the model's server refused the request ({status})")
    if "Timeout" in kinds:
        return ModelFailure("slow", "the model did not answer in time")
    if re.search("RemoteProtocol|ReadError", kinds):
        return ModelFailure("busy", "the model's server kept hanging up")
    if "Connect" in kinds:
        return ModelFailure("unreachable", "its server could not be reached")
    return ModelFailure("garbled", GARBLED)


def _pause(chain: list[BaseException], said: str) -> float | None:
    for each in chain:
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            return float(each.response.headers["retry-after"])  # type: ignore[attr-defined]
    return float(wait[1]) if (wait := _WAIT_IN_THE_BODY.search(said)) else None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(8):
        if error is not None:
            yield error
            error = error.__context__ if error.__cause__ in (None, error) else error.__cause__
