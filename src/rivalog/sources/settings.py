"""Limits, keys and the addresses of outside services. Each is also a `RIVALOG_…` environment variable."""

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, SecretStr, create_model, field_validator

from rivalog.sources.registry import BUILT_IN, Setting


def _field(setting: Setting) -> Any:
    if setting.name.endswith("_url"):
        return str, Field(setting.default, description=setting.description)
    return SecretStr | None, Field(None, description=setting.description)


_FIELDS = {setting.name: _field(setting) for kind in BUILT_IN.values() for setting in kind.settings}
if TYPE_CHECKING:
    ServiceSettings = BaseModel
else:
    ServiceSettings = create_model("ServiceSettings", __doc__="Outside services.", **_FIELDS)


class SourceSettings(ServiceSettings):
    """Fetching."""

    fetch_seconds: float = Field(default=30, gt=0)
    """The deadline for one whole reply."""
    run_seconds: float = Field(default=600, gt=0)
    """The deadline for all the fetching of one run."""
    max_bytes: int = Field(default=10_000_000, gt=0)
    """The largest page or feed, after decompression. A service's API may send five times as much."""
    allow_private_addresses: bool = False
    """Let any address, not only a typed one, reach a private network."""
    contact: str = ""
    """An e-mail address for the User-Agent. SEC EDGAR answers nobody without one."""
    browser_path: str = ""
    """Chromium, if it is not on PATH."""

    @field_validator("hackernews_url", "gdelt_url")
    @classmethod
    def _none_when_off(cls, url: str) -> str:
        """An empty variable counts as not set, so switching a service off takes a word."""
        return "" if url.strip().lower() == "off" else url

    @property
    def service_urls(self) -> list[str]:
        """The operator chose these, so they are trusted like a typed host."""
        return [value for name, value in self if name in _FIELDS and name.endswith("_url") and value]

    def url(self, service: str) -> str:
        """The setting `SERVICE_url`, without a last slash. Empty when the service is off."""
        return str(getattr(self, f"{service}_url")).rstrip("/")

    def secret(self, name: str) -> str:
        """Empty when it is not set."""
        secret = getattr(self, name)
        return secret.get_secret_value().strip() if secret else ""
