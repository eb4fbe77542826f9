"""Every setting, read once from `RIVALOG_…` environment variables."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_dir
from pydantic import BaseModel, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from rivalog.domain.errors import InputError
from rivalog.domain.profiles import WINDOW_DAYS
from rivalog.memory.mirror.settings import MirrorSettings
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.settings import ModelSettings
from rivalog.sources.settings import SourceSettings


class ServerSettings(BaseModel):
    """The web server."""

    public_url: str = Field(default="", pattern=r"^(https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?)?$")
    """Where people reach the server through a reverse proxy, such as https://intel.example.com."""
    login_days: int = Field(default=14, ge=1, le=365)
    """How long a browser stays signed in."""
    max_body_bytes: int = Field(default=10_000_000, gt=0)
    """The largest request body that the server takes."""
    body_seconds: float = Field(default=60, gt=0)
    """The deadline for one request's body to arrive."""
    requests_per_minute: int = Field(default=12_000, gt=0)
    """Requests to the server, for each token, or for each address where there is no token."""
    writes_per_minute: int = Field(default=600, gt=0)
    """Requests that change something, for each token, or for each address where there is no token."""
    wrong_tokens_per_minute: int = Field(default=10, gt=0)
    """Wrong access tokens that one address may try."""


class DeliverySettings(BaseModel):
    """Delivery."""

    mail_server: SecretStr | None = None
    """For channels that are e-mail addresses: smtp://USER:PASSWORD@HOST:587, or smtps:// for port 465."""
    mail_from: str = ""
    """The address that mail comes from. Unset, it is the mail server's user."""
    send_seconds: float = Field(default=60, gt=0, le=120)
    """How long a channel may take to answer."""


class Settings(BaseSettings, SourceSettings, ModelSettings, ServerSettings, DeliverySettings, MirrorSettings):
    """The store."""

    model_config = SettingsConfigDict(env_prefix="RIVALOG_", env_ignore_empty=True)

    db: str = Field(default_factory=lambda: str(_default_store()))
    """A path or a database URL."""
    encoder: str = "auto"
    """ "auto" downloads it once; "cached" never downloads; "off"; or a folder that holds the model."""
    reranker: str | None = None
    """The model that picks a question's passages. As the encoder; but if that is a folder, "cached"."""
    profile_days: int = Field(default=WINDOW_DAYS, ge=0)
    """How far back trend and risk look. 0 means all time."""
    wait_seconds: float = Field(default=15, ge=0)
    """How long to wait for a database that another program is writing to."""


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"RIVALOG_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        raise InputError(" ".join(problems)) from None


def open_store(location: str | None = None, settings: Settings | None = None) -> HindsightStore:
    settings = settings or load_settings()
    location = location or settings.db
    if Path(location) == (default := _default_store()):
        _make_private(default)
    mirror = None
    if settings.hindsight_url:
        from rivalog.memory.mirror.vectorize import VectorizeMirror

        key = settings.hindsight_key and settings.hindsight_key.get_secret_value()
        mirror = VectorizeMirror(
            settings.hindsight_url, api_key=key or None, seconds=settings.hindsight_seconds
        )
    return HindsightStore(
        location,
        encoder=settings.encoder,
        reranker=settings.reranker,
        profile_days=settings.profile_days,
        wait_seconds=settings.wait_seconds,
        mirror=mirror,
    )


def label_of(store: HindsightStore) -> str:
    """Where it is, without any password."""
    return store.database.label


def postgres_url_of(store: HindsightStore) -> str | None:
    return None if store.database.backend == "sqlite" else store.database.url


def _default_store() -> Path:
    return Path(user_data_dir("rivalog", appauthor=False), "rivalog.db")


def _make_private(store: Path) -> None:
    """A store that someone has placed elsewhere may be shared on purpose, but not this one."""
    for path in (store.parent, *store.parent.glob(f"*{store.name}*")):
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)
