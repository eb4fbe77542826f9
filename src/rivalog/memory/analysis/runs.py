"""Audit trails, and the answers of a model that a rerun need not buy again."""

import datetime as dt
from collections.abc import Collection, Sequence

from sqlalchemy import Table, select

from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import name_key
from rivalog.domain.runs import Run, Step
from rivalog.memory.database import Database, Repository
from rivalog.memory.schema import model_answers, run_steps, runs
from rivalog.memory.watching.watchlists import of_topic, topic_key


class Runs(Repository):
    def save(self, run: Run, new_steps: Sequence[tuple[Step, Collection[str]]]) -> None:
        """Replace the run's totals and add steps, each with the competitors that it is about."""
        body = run.model_dump_json()
        row = {"id": run.id, "topic_key": topic_key(run.topic), "known_on": run.as_of, "body": body}
        with self._db.writing():
            self._db.upsert(runs, row, ["id"], body=body)
            run_seq = self._db.scalar(select(runs.c.seq).where(runs.c.id == run.id))
            for step, names in new_steps:
                _chain(self._db, run_steps, step.model_dump_json(), names, run_seq=run_seq)

    def latest(self, as_of: dt.date, topic: str | None, limit: int | None) -> list[Run]:
        query = select(runs.c.body).where(runs.c.known_on <= as_of, of_topic(runs, topic))
        return self._db.models(Run, query.order_by(runs.c.seq.desc()).limit(limit))

    def get(self, run_id: str) -> Run:
        if not (found := self._db.models(Run, select(runs.c.body).where(runs.c.id == run_id))):
            raise NotFoundError(f"There is no run {run_id!r}. `rivalog runs` lists the ids.")
        steps = select(run_steps.c.body).join(runs).where(runs.c.id == run_id, run_steps.c.body.is_not(None))
        return found[0].model_copy(update={"steps": self._db.models(Step, steps.order_by(run_steps.c.seq))})


class AnswerCache(Repository):
    def get(self, question: str) -> str | None:
        answer = model_answers.c
        query = select(answer.body).where(answer.question == question, answer.body.is_not(None))
        return next(iter(self._db.scalars(query.order_by(answer.seq.desc()))), None)

    def keep(self, question: str, answer: str, about: Collection[str] = ()) -> None:
        with self._db.writing():
            _chain(self._db, model_answers, answer, about, question=question)

    def drop(self, question: str) -> None:
        self._db.delete(model_answers, model_answers.c.question == question)


def _chain(db: Database, table: Table, text: str, about: Collection[str], **columns: object) -> None:
    keys, follows = sorted(set(map(name_key, about))) or [""], None
    for key in keys:
        link = {"competitor_key": key, "follows": follows, "body": text if key == keys[-1] else None}
        follows = db.add(table, columns | link)
