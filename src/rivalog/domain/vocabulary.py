"""The closed sets of words that describe an event."""

import re
from enum import StrEnum
from typing import Any, Self

from rivalog.domain.errors import InputError
from rivalog.domain.names import unknown


class LenientEnum(StrEnum):
    """Read whatever its case or separator; a miss names the nearest members."""

    @staticmethod
    def normalised(value: object) -> str:
        return re.sub(r"[\s-]+", "_", str(value).strip().lower()).replace("rumored", "rumoured")

    @classmethod
    def read(cls, value: Any) -> Self:
        """For validators. From Python 3.12 the class's own signature is one that Pydantic refuses."""
        return cls(value)

    @classmethod
    def _missing_(cls, value: object) -> Self:
        for member in cls:
            if member.value == cls.normalised(value):
                return member
        what = re.sub(r"(?<=.)([A-Z])", r" \1", cls.__name__).lower()
        raise InputError(unknown(what, str(value), [member.value for member in cls]))


class EventType(LenientEnum):
    FEATURE_LAUNCH = "feature_launch"
    PRICING_CHANGE = "pricing_change"
    HIRING = "hiring"
    ACQUISITION = "acquisition"
    FUNDING = "funding"
    PARTNERSHIP = "partnership"
    MARKET_SIGNAL = "market_signal"


class Status(LenientEnum):
    ANNOUNCED = "announced"
    RUMOURED = "rumoured"
    RETRACTED = "retracted"


class ReleaseStage(LenientEnum):
    """How far along the thing announced is."""

    PLANNED = "planned"
    PREVIEW = "preview"
    AVAILABLE = "available"
    RETIRED = "retired"


class Direction(LenientEnum):
    """Of a price or a headcount. A larger allowance at the same price counts as a price going down."""

    UP = "up"
    DOWN = "down"


class DateBasis(LenientEnum):
    STATED = "stated"
    PUBLISHED = "published"
    FIRST_SEEN = "first_seen"


class ImpactBasis(LenientEnum):
    RULE = "rule"
    MODEL = "model"
    PERSON = "person"


class Role(LenientEnum):
    """The competitor's side of a deal."""

    BUYER = "buyer"
    TARGET = "target"
    PARTNER = "partner"


class Subtype(LenientEnum):
    """The subtypes that code refers to. The lexicon may define more, and an event may carry any other."""

    # feature_launch
    MAJOR = "major"  # a new product, an enterprise feature, a platform
    ROUTINE = "routine"  # a small addition
    PREVIEW = "preview"
    INTEGRATION = "integration"
    # pricing_change
    NEW_PLAN = "new_plan"
    ALLOWANCE = "allowance"
    # hiring
    LEADERSHIP = "leadership"
    LAYOFF = "layoff"
    OPEN_ROLES = "open_roles"
    # funding
    IPO = "ipo"
    DEBT = "debt"
    # market_signal
    OUTAGE = "outage"
    BREACH = "breach"
    LEGAL = "legal"
    RESULTS = "results"
    CUSTOMER_WIN = "customer_win"
    RETIREMENT = "retirement"
    CALLED_OFF = "called_off"
    DEAL_PROGRESS = "deal_progress"  # an announced deal is agreed, approved or completed
    PAGE_CHANGE = "page_change"
    SITE_CHANGE = "site_change"  # a fact on a company page began or ended
    PRICE_TEST = "price_test"
