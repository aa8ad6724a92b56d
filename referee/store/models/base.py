"""The base of every model."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from sqlalchemy import Double, MetaData, Text
from sqlalchemy.orm import DeclarativeBase, registry

from referee.store.columns import Document, UtcDateTime


class Base(DeclarativeBase):
    registry = registry(
        # SQLite's migrations can only alter a constraint that has a name.
        metadata=MetaData(
            naming_convention={
                "ix": "ix_%(table_name)s_%(column_0_N_name)s",
                "uq": "uq_%(table_name)s_%(column_0_N_name)s",
                "fk": "fk_%(table_name)s_%(column_0_name)s",
                "pk": "pk_%(table_name)s",
            }
        ),
        type_annotation_map={
            str: Text,
            float: Double,
            datetime: UtcDateTime,
            dict[str, Any]: Document,
            list[int]: Document,
        },
    )
