"""One process that works through what is due. On PostgreSQL, see `postgres.py`."""

import logging
import time
from dataclasses import dataclass

from rivalog import HindsightStore, Settings, StoreError
from rivalog.app.delivery import send_due
from rivalog.app.schedules import due_topics, run_if_due

logger = logging.getLogger("rivalog.worker")


@dataclass
class Worker:
    store: HindsightStore
    settings: Settings
    poll_seconds: float
    once: bool

    def run(self) -> None:
        while True:
            try:
                for topic in due_topics(self.store):
                    self.brief(topic)
                self.deliver()
            except StoreError as error:
                if self.once:
                    raise
                logger.warning("%s", error)
            if self.once:
                return
            time.sleep(self.poll_seconds)

    def brief(self, topic: str) -> None:
        if outcome := run_if_due(self.store, self.settings, topic):
            logger.info("%s, %s", topic, outcome)

    def deliver(self) -> None:
        for delivery in send_due(self.store, self.settings):
            logger.info("Delivery %s: %s", delivery.id, delivery.standing)
