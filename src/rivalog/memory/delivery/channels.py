"""Channels and their alert rules."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from rivalog.domain.alerts import AlertRule, Channel
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.names import name_key, unknown
from rivalog.memory.database import Repository, from_row, row_number
from rivalog.memory.record import directory, log
from rivalog.memory.removals import Removals
from rivalog.memory.schema import alert_rules, channels


class Channels(Repository):
    def all(self) -> list[Channel]:
        return [from_row(Channel, row) for row in self._db.rows(select(channels).order_by(channels.c.key))]

    def with_address(self, name: str) -> tuple[Channel, str]:
        row = self._require(name)
        return from_row(Channel, row), row.url

    def add(self, channel: Channel, url: str, replace: bool) -> None:
        row = channel.model_dump() | {"key": channel.name.casefold(), "url": url}
        if not self._db.upsert(channels, row, ["key"], **(row if replace else {})):
            raise InputError(f"There is a channel named {channel.name!r} already. Replace it, or rename.")

    def remove(self, name: str) -> None:
        row = self._require(name)
        Removals(self._db).remove(f"the channel {row.name}", channels, channels.c.id == row.id)

    def rules(self) -> list[AlertRule]:
        return [rule for rule, _, _ in self.marked_rules()]

    def marked_rules(self) -> Iterator[tuple[AlertRule, int, int]]:
        """Each rule, with its channel's number and its record mark."""
        for row in self._db.rows(
            select(alert_rules, channels.c.name).join(channels).order_by(alert_rules.c.id)
        ):
            known = row.competitor_key and directory.find(self._db, row.competitor_key)
            competitor = known.name if known else row.competitor_key
            yield (
                from_row(AlertRule, row, channel=row.name, competitor=competitor),
                row.channel_id,
                row.record_mark,
            )

    def add_rule(self, rule: AlertRule) -> AlertRule:
        """A rule that is there already is not added again."""
        with self._db.writing():
            channel = self._require(rule.channel)
            competitor = rule.competitor and directory.require(self._db, rule.competitor).name
            rule = rule.model_copy(update={"id": 0, "channel": channel.name, "competitor": competitor})
            for kept in self.rules():
                if kept.model_copy(update={"id": 0}) == rule:
                    return kept
            row = rule.model_dump(mode="json", include={"event_types", "min_impact", "rumours"}) | {
                "channel_id": channel.id,
                "competitor_key": competitor and name_key(competitor),
                "record_mark": log.newest_seq(self._db),
            }
            return rule.model_copy(update={"id": self._db.add(alert_rules, row)})

    def remove_rule(self, rule_id: int) -> None:
        its = alert_rules.c.id == row_number(rule_id)
        if not Removals(self._db).remove(f"alert rule {rule_id}", alert_rules, its):
            raise NotFoundError(f"There is no alert rule {rule_id}. `rivalog alerts list` numbers them.")

    def _require(self, name: str) -> Any:
        if row := self._db.first(select(channels).where(channels.c.key == name.strip().casefold())):
            return row
        # Someone may give the address in place of the name, and that must not be repeated.
        shown = "…" if "/" in name else name
        hint = "Add one with `rivalog channels add NAME URL`."
        raise NotFoundError(unknown("channel", shown, self._db.scalars(select(channels.c.name)), hint))
