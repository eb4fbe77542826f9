"""What is kept of the capability matrix."""

import datetime as dt
from collections.abc import Sequence

from sqlalchemy import select

from rivalog.domain.capabilities import Cell, Ruling, capability_key
from rivalog.domain.names import name_key
from rivalog.memory.database import Repository
from rivalog.memory.record import directory
from rivalog.memory.removals import Removals
from rivalog.memory.schema import capabilities, cells, competitor_names, competitors, rulings
from rivalog.memory.watching.watchlists import of_topic, topic_key


class Capabilities(Repository):
    def rows(self, topic: str) -> list[str]:
        query = select(capabilities.c.text).where(of_topic(capabilities, topic))
        texts = self._db.scalars(query.order_by(capabilities.c.id))
        # Undoing a removal may bring back a row that has been added again since.
        return list({capability_key(text): text for text in texts}.values())

    def set_rows(self, topic: str, texts: Sequence[str]) -> None:
        """New rows go last. One that is left out can be put back, and its rulings are kept meanwhile."""
        held = select(capabilities).where(of_topic(capabilities, topic))
        wanted = {capability_key(text): text for text in texts}
        with self._db.writing():
            for row in self._db.rows(held.order_by(capabilities.c.id)):
                its = capabilities.c.id == row.id
                if text := wanted.pop(capability_key(row.text), None):
                    self._db.update(capabilities, its, text=text)
                else:
                    Removals(self._db).remove(f"the capability {row.text}", capabilities, its)
            added = [{"topic_key": topic_key(topic), "text": text} for text in wanted.values()]
            self._db.insert(capabilities, added)

    def rulings(self, as_of: dt.date) -> dict[tuple[str, str], Ruling]:
        """Those that stand on the day, by competitor and `capability_key`."""
        ruling = rulings.c
        named = rulings.join(competitor_names, ruling.competitor_key == competitor_names.c.key).join(
            competitors
        )
        query = select(competitors.c.name, ruling.capability_key, ruling.body).select_from(named)
        rows = self._db.rows(query.where(ruling.known_on <= as_of).order_by(ruling.known_on, ruling.seq))
        latest = {(name, key): body for name, key, body in rows}
        return {key: Ruling.model_validate_json(body) for key, body in latest.items() if body}

    def rule(self, competitor: str, capability: str, ruling: Ruling | None, day: dt.date) -> None:
        row = {"competitor_key": name_key(competitor), "capability_key": capability_key(capability)}
        self._db.insert(rulings, row | {"known_on": day, "body": ruling and ruling.model_dump_json()})

    def kept(self, competitor: str, mark: str) -> dict[str, Cell]:
        """The cells that were worked out under this mark, by `capability_key`."""
        query = select(cells).where(cells.c.competitor_key == name_key(competitor), cells.c.mark == mark)
        return {row.capability_key: Cell.model_validate_json(row.body) for row in self._db.rows(query)}

    def keep(self, cell: Cell, mark: str) -> None:
        key = {"competitor_key": name_key(cell.competitor), "capability_key": capability_key(cell.capability)}
        held = {"mark": mark, "body": cell.model_dump_json()}
        with self._db.writing():
            # It may have been forgotten while the cell was worked out.
            if directory.find(self._db, cell.competitor):
                self._db.upsert(cells, key | held, **held)
