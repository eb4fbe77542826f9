"""The user's model, set up as its provider requires. Every call is counted, timed and classed if it fails."""

import contextvars
import json
import logging
import os
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar
from urllib.parse import urlsplit

from crewai import LLM, BaseLLM
from crewai.events import event_context
from crewai.llms.providers.openai.completion import OpenAICompletion
from crewai.llms.retry import run_with_rate_limit_retry
from crewai.utilities.pydantic_schema_utils import generate_model_description
from crewai_core.printer import set_suppress_console_output
from pydantic import BaseModel

from rivalog.crew.failures import ModelFailure, classify
from rivalog.domain.base import digest
from rivalog.domain.errors import InputError
from rivalog.pipeline.engine import ModelError
from rivalog.pipeline.settings import ModelSettings

T = TypeVar("T")

_TRIES_WHEN_BUSY = 3
_LONGEST_PAUSE = 65.0
_CHARACTERS_A_TOKEN = 4
_MOST_ROOM = 32_000
_PROMPT_TOKENS = 2_000
_AZURE_ENDPOINTS = ("AZURE_ENDPOINT", "AZURE_OPENAI_ENDPOINT", "AZURE_API_BASE")
_REASONING_MODEL = re.compile(r"(?:^|/)(?:gpt-[5-9]|o\d)")
_ours: contextvars.ContextVar[bool] = contextvars.ContextVar("rivalog_model_call", default=False)

# CrewAI logs a provider's complaint word for word, and some complaints repeat the key.
for _name in ["", *(name for name in logging.root.manager.loggerDict if name.startswith("crewai"))]:
    logging.getLogger(_name).addFilter(lambda record: not _ours.get())


class LanguageModel:
    def __init__(self, settings: ModelSettings, spend: Callable[[int, int], None] = lambda *_: None) -> None:
        self.settings, self._spend = settings, spend
        self.tokens, self.seconds = 0, 0.0
        self.takes_tools = True
        self.cancelled = threading.Event()
        self.reply_tokens = min(settings.model_reply_tokens, settings.model_context // 2)
        self.room = min(3 * (settings.model_context - self.reply_tokens - _PROMPT_TOKENS), _MOST_ROOM)
        """How many characters of material a task may start with."""
        self._name, self._url, self._key = _address(settings)
        self._cap = "max_tokens"
        client = self._connect()
        if type(client) is OpenAICompletion:
            if not settings.model_url or _REASONING_MODEL.search(self._name):
                self._cap = "max_completion_tokens"
        elif client.provider in ("gemini", "google"):
            self._cap = "max_output_tokens"
        self._client = self._connect(**{"max_retries": 0} if hasattr(client, "max_retries") else {})
        self.may_truncate = bool(settings.model_url) or client.provider.startswith("ollama")
        host = urlsplit(settings.model_url).hostname
        self.fingerprint = digest(settings.model, host, client.api_key, length=8)
        """Changes with the name, host or key. It is too short to give the key away."""

    def spent(self) -> float:
        """The share of the tighter budget that has gone."""
        return max(self.tokens / self.settings.model_tokens, self.seconds / self.settings.model_seconds)

    def error(self, failure: ModelFailure) -> ModelError:
        return ModelError(f"The model {self.settings.model} cannot be used: {failure.message}.")

    def ask(self, messages: Any, tools: Any = None, schema: type[BaseModel] | None = None) -> Any:
        tries = 1
        while isinstance(reply := self._ask_once(messages, tools, schema), ModelFailure):
            pause = tries if reply.retry_after is None else reply.retry_after
            if reply.wants_newer_cap and self._cap == "max_tokens":
                self._cap = "max_completion_tokens"
                self._client = self._connect(max_retries=0)
            elif reply.cause == "name" and self._url and self._name.startswith("openai/"):
                self._name = self._name.removeprefix("openai/")  # only a gateway wants it
                self._client = self._connect(max_retries=0)
            elif reply.cause == "busy" and tries < _TRIES_WHEN_BUSY and 0 <= pause <= _LONGEST_PAUSE:
                tries += 1
                self.seconds += pause
                self.cancelled.wait(pause)
            else:
                raise reply
        return reply

    def _ask_once(self, messages: Any, tools: Any, schema: type[BaseModel] | None) -> Any:
        limits, client = self.settings, self._client
        size = len(json.dumps([messages, tools], default=str, ensure_ascii=False)) // _CHARACTERS_A_TOKEN
        if self.tokens + size > limits.model_tokens:
            return ModelFailure("budget", f"the budget of {limits.model_tokens:,} tokens was reached")
        if (left := limits.model_seconds - self.seconds) <= 0 or self.cancelled.is_set():
            return ModelFailure("budget", f"the budget of {limits.model_seconds:g} seconds was reached")
        before, started = client.get_token_usage_summary(), time.monotonic()
        deadline = started + min(left, limits.model_call_seconds)
        # A client's own time-out restarts with every byte, and cannot be cancelled.
        pending = in_background(lambda: self._call(messages, tools, schema))
        while not (pending.done() or self.cancelled.is_set() or time.monotonic() > deadline):
            wait([pending], 0.1)
        self.seconds += time.monotonic() - started
        if not pending.done():
            return ModelFailure("slow", f"the model did not answer within {deadline - started:.3g} seconds")
        reply, after = pending.result(), client.get_token_usage_summary()
        if isinstance(reply, ModelFailure) and reply.cause not in ("garbled", "cut"):
            return reply
        # A server that reports no usage must not escape the budget.
        read = max(0, after.prompt_tokens - before.prompt_tokens) or size
        written = max(0, after.completion_tokens - before.completion_tokens)
        written = written or len(str(reply or "")) // _CHARACTERS_A_TOKEN
        self.tokens += read + written
        self._spend(read, written)
        # Ollama silently cuts a request to its context, which is a round number.
        is_round = any(0.97 * 2**power <= read <= 2**power for power in range(11, 15))
        if self.may_truncate and is_round and size > 1.25 * read:
            return ModelFailure("context", f"its server read only {read:,} tokens of a longer request")
        return reply

    def _call(self, messages: Any, tools: Any, schema: type[BaseModel] | None) -> Any:
        """The reply, or a `ModelFailure`. It is returned, since CrewAI would retry one that was raised."""
        client, endings = self._client, []
        if isinstance(client, OpenAICompletion):
            # Given the class, a client throws away a reply in a code fence, and makes every field required
            # and never null. The other providers go by the schema in the prompt.
            form: Any = generate_model_description(schema, strip_null_types=False) if schema else None
            client.response_format = form
        # CrewAI tells only its event bus why a reply ended.
        vars(client)["_emit_call_completed_event"] = lambda **told: endings.append(told.get("finish_reason"))

        def once() -> Any:
            try:
                return client.call(messages, tools=tools)
            except Exception as error:
                return classify(error)

        reply = run_with_rate_limit_retry(once)
        if re.search("(?i)length|max_tokens", str(endings)):
            return ModelFailure("cut", f"its reply was cut off at the limit of {self.reply_tokens:,} tokens")
        return reply

    def _connect(self, **options: Any) -> BaseLLM:
        options |= {self._cap: self.reply_tokens, "timeout": self.settings.model_call_seconds + 1}
        if self._url:  # naming the provider sends the model's name as it was typed
            options |= {"base_url": self._url, "provider": "openai"}
        try:
            return LLM(model=self._name, api_key=self._key, **options)
        except (ImportError, ValueError) as error:
            said = " ".join(str(error).replace(self._key or "\0", "[key]").split())[:400]
            raise ModelError(f"CrewAI cannot set up the model {self.settings.model}: {said}") from None


def _address(settings: ModelSettings) -> tuple[str, str, str | None]:
    """The model's name, and its server and key where they are not its provider's usual ones."""
    name, url = settings.model, settings.model_url
    key = settings.model_key.get_secret_value().strip() if settings.model_key else None
    if url:
        key = key or os.environ.get("OPENAI_API_KEY") or "not-needed"
    elif name.startswith("azure/"):
        # By the v1 API, since CrewAI's Azure client cannot send the cap that newer models need.
        endpoint = urlsplit(next(filter(None, map(os.environ.get, _AZURE_ENDPOINTS)), ""))
        key = key or os.environ.get("AZURE_API_KEY") or os.environ.get("AZURE_OPENAI_API_KEY")
        if not endpoint.netloc:
            raise InputError("Set AZURE_ENDPOINT to the resource's address: https://NAME.openai.azure.com.")
        if not key:
            raise InputError("Set AZURE_API_KEY or RIVALOG_MODEL_KEY to a key of the Azure resource.")
        deployment = re.search(r"/deployments/([^/]+)", endpoint.path)
        name = deployment[1] if deployment else name.removeprefix("azure/")
        url = f"{endpoint.scheme}://{endpoint.netloc}/openai/v1"
    if url and not re.match(r"https?://[\w\[]", url):
        raise InputError("--model-url must be a web address, such as http://127.0.0.1:8080/v1.")
    if key and not (key.isascii() and key.isprintable()):
        raise InputError("The model's key holds characters that no key has. Copy it again.")
    return name, url, key


def in_background(work: Callable[[], T]) -> Future[T]:
    """On a thread that never holds up the program's exit, and that no event loop is running on."""
    future: Future[T] = Future()

    def run() -> None:
        _ours.set(True)
        # CrewAI prints to standard output, which belongs to the briefing.
        set_suppress_console_output(True)
        quiet = event_context.MismatchBehavior.SILENT
        config = event_context.EventContextConfig(mismatch_behavior=quiet, empty_pop_behavior=quiet)
        event_context._event_context_config.set(config)
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
    return future
