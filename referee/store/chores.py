"""What a running server does by itself every ten minutes, such as making the daily copy."""

import sqlite3
import threading
import time
from collections.abc import Callable, Sequence

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from referee.text.refusals import Refusal


class Chores:
    """Each worker has a thread for them, so a job must be safe to run twice at once."""

    def __init__(self, app: Flask, jobs: Sequence[Callable[[], None]]) -> None:
        self._app = app
        self._jobs = jobs
        self._started = threading.Lock()

    def start(self) -> None:
        if not self._app.testing and self._started.acquire(blocking=False):
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            for job in self._jobs:
                try:
                    with self._app.app_context():
                        job()
                except (OSError, sqlite3.Error, SQLAlchemyError, Refusal) as error:
                    message = "%s failed, and will be tried again: %s"
                    self._app.logger.error(message, job.__name__, error)
            time.sleep(600)
