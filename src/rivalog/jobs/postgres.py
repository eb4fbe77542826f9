"""Any number of workers on one PostgreSQL database, through Procrastinate.

The schedule says what is due, and the queue only hands it out. So a lost job is simply queued again.
"""

import asyncio
from contextlib import suppress

import procrastinate
import psycopg
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from psycopg import sql

from rivalog.app.schedules import due_topics
from rivalog.app.settings import label_of
from rivalog.domain.base import digest
from rivalog.domain.errors import StoreError
from rivalog.jobs.worker import Worker, logger

# Named after its layout: a newer Procrastinate starts a queue of its own, and needs no migration.
_SCHEMA = f"rivalog_queue_{digest(SchemaManager.get_schema(), length=8)}"
_MISSED_HEARTBEATS = 4


def run_from_queue(worker: Worker, url: str) -> None:
    try:
        _create_queue(url)
        # psycopg cannot run on the proactor loop, which is the default on Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_work(worker, url))
    except (psycopg.Error, ConnectorException) as error:
        raise StoreError(
            f"The work queue in {label_of(worker.store)} failed ({type(error).__name__}). Check that the "
            "server is running and that this user may create a schema, then start the worker again."
        ) from error


def _create_queue(url: str) -> None:
    with psycopg.connect(url) as connection:
        connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [_SCHEMA])
        if not connection.execute("SELECT 1 FROM pg_namespace WHERE nspname = %s", [_SCHEMA]).fetchall():
            connection.execute(
                sql.SQL("CREATE SCHEMA {0}; SET LOCAL search_path = {0}").format(sql.Identifier(_SCHEMA))
            )
            connection.execute(SchemaManager.get_schema())


async def _work(worker: Worker, url: str) -> None:
    options = {"options": f"-c search_path={_SCHEMA}"}
    connector = procrastinate.PsycopgConnector(conninfo=url, kwargs=options, min_size=1, max_size=3)
    app = procrastinate.App(connector=connector)
    silence = _MISSED_HEARTBEATS * max(worker.poll_seconds, 1)

    @app.task(name="brief")
    def brief(topic: str) -> None:
        worker.brief(topic)
        worker.deliver()

    async def hand_out() -> None:
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=silence):
            with suppress(ConnectorException):  # another worker has just done so
                await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
        for topic in await asyncio.to_thread(due_topics, worker.store):
            # The run takes its own lock. The queue's would outlast a killed worker by several heartbeats.
            with suppress(AlreadyEnqueued):
                await brief.configure(queueing_lock=digest(topic)).defer_async(topic=topic)
        await asyncio.to_thread(worker.deliver)

    async def keep_handing_out() -> None:
        while True:
            await asyncio.sleep(worker.poll_seconds)
            try:
                await hand_out()
            except (StoreError, ConnectorException) as error:
                logger.warning("%s", error)

    async with app.open_async():
        await hand_out()
        clock = asyncio.create_task(keep_handing_out())
        try:
            await app.run_worker_async(
                wait=not worker.once,
                delete_jobs="always",
                fetch_job_polling_interval=worker.poll_seconds,
                update_heartbeat_interval=worker.poll_seconds,
                stalled_worker_timeout=silence,
            )
        finally:
            clock.cancel()
