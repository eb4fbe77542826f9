"""Audit trails, and the answers of a model that a rerun need not buy again."""

import datetime as dt
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, Table, delete, insert, select

from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import name_key
from rivalog.domain.runs import Run, Step
from rivalog.memory.database import Database, upsert
from rivalog.memory.schema.runs import model_answers, run_steps, runs
from rivalog.memory.watching.watchlists import topic_key


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, run: Run, new_steps: Sequence[tuple[Step, Collection[str]]]) -> None:
        """Replace the run's totals and add steps, each with the competitors that it is about."""
        body = run.model_dump_json()
        row = {"id": run.id, "topic_key": topic_key(run.topic), "known_on": run.as_of, "body": body}
        keep = upsert(runs).values(row).on_conflict_do_update(index_elements=["id"], set_={"body": body})
        with self._database.writing() as connection:
            run_seq = connection.scalar(keep.returning(runs.c.seq))
            for step, names in new_steps:
                _chain(connection, run_steps, step.model_dump_json(), names, run_seq=run_seq)

    def latest(self, as_of: dt.date, topic: str | None, limit: int | None) -> list[Run]:
        query = select(runs.c.body).where(runs.c.known_on <= as_of).order_by(runs.c.seq.desc()).limit(limit)
        if topic is not None:
            query = query.where(runs.c.topic_key == topic_key(topic))
        with self._database.reading() as connection:
            return [Run.model_validate_json(body) for body in connection.scalars(query)]

    def get(self, run_id: str) -> Run:
        with self._database.reading() as connection:
            row = connection.execute(select(runs.c.seq, runs.c.body).where(runs.c.id == run_id)).first()
            if row is None:
                raise NotFoundError(f"There is no run {run_id!r}. `rivalog runs` lists the ids.")
            bodies = connection.scalars(
                select(run_steps.c.body).where(run_steps.c.run_seq == row.seq).order_by(run_steps.c.seq)
            )
            steps = [Step.model_validate_json(body) for body in bodies if body]
        return Run.model_validate_json(row.body).model_copy(update={"steps": steps})


class AnswerCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, question: str) -> str | None:
        answer = model_answers.c
        query = select(answer.body).where(answer.question == question, answer.body.is_not(None))
        with self._database.reading() as connection:
            return connection.scalars(query.order_by(answer.seq.desc())).first()

    def keep(self, question: str, answer: str, about: Collection[str] = ()) -> None:
        with self._database.writing() as connection:
            _chain(connection, model_answers, answer, about, question=question)

    def drop(self, question: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(model_answers).where(model_answers.c.question == question))


def _chain(
    connection: Connection, table: Table, text: str, about: Collection[str], **columns: object
) -> None:
    keys, follows = sorted(set(map(name_key, about))) or [""], None
    for key in keys:
        link = {"competitor_key": key, "follows": follows, "body": text if key == keys[-1] else None}
        follows = connection.scalar(insert(table).returning(table.c.seq), columns | link)
