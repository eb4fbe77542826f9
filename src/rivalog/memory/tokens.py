"""Access tokens and logins. A secret is hashed on its way in, and cannot be read back."""

import datetime as dt
import hashlib
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from rivalog.domain.base import Line, Model
from rivalog.domain.errors import InputError
from rivalog.memory.database import Repository, Where, from_row
from rivalog.memory.schema import access_tokens, logins

_token = access_tokens.c
_ACTIVE = _token.revoked_at.is_(None)


class Token(Model):
    id: str
    name: Annotated[Line, Field(min_length=1, max_length=100)]
    can_write: bool
    created_at: dt.datetime
    revoked_at: dt.datetime | None = None


class Tokens(Repository):
    def add(self, token: Token, secret: str) -> None:
        with self._db.writing():
            if self._db.exists(_ACTIVE, _token.name == token.name):
                raise InputError(f"A token is named {token.name!r} already. Revoke it, or use another name.")
            self._db.insert(access_tokens, token.model_dump() | {"hash": _hash(secret)})

    def all(self, *conditions: Where) -> list[Token]:
        """Oldest first, the revoked included."""
        rows = self._db.rows(select(access_tokens).where(*conditions).order_by(_token.created_at))
        return [from_row(Token, row) for row in rows]

    def any_active(self) -> bool:
        return self._db.exists(_ACTIVE)

    def revoke(self, token_id: str, now: dt.datetime) -> None:
        self._db.update(access_tokens, _token.id == token_id, revoked_at=now)

    def with_secret(self, secret: str) -> Token | None:
        return next(iter(self.all(_ACTIVE, _token.hash == _hash(secret))), None)

    def add_login(self, token: Token, secret: str, now: dt.datetime, lasts: dt.timedelta) -> None:
        self._db.delete(logins, logins.c.expires_at <= now)
        self._db.insert(logins, {"hash": _hash(secret), "token_id": token.id, "expires_at": now + lasts})

    def with_login(self, secret: str, now: dt.datetime) -> Token | None:
        login = select(logins.c.token_id).where(logins.c.hash == _hash(secret), logins.c.expires_at > now)
        return next(iter(self.all(_ACTIVE, _token.id.in_(login))), None)

    def remove_login(self, secret: str) -> None:
        self._db.delete(logins, logins.c.hash == _hash(secret))


def _hash(secret: str) -> str:
    """A secret is 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
