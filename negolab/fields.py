"""A JSON column that gives back what it was given, on either database."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.fields.json import HasAnyKeys, HasKey, HasKeys


class Searchable(models.Func):
    """An `OrderedJSONField` in the form that the database's JSON operators take."""

    template = "%(expressions)s"
    output_field = models.JSONField()

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s)::jsonb")


class OrderedJSONField(models.JSONField):
    """Stored as text. PostgreSQL's jsonb sorts keys, which would reorder a scenario's items and
    change an export's bytes."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)

    def get_transform(self, name: str) -> Any:
        transform: Any = super().get_transform(name)
        return lambda column: transform(Searchable(column))


class _OnSearchable:
    def __init__(self, column: Any, keys: Any) -> None:
        super().__init__(Searchable(column), keys)  # type: ignore[call-arg]


for _lookup in (HasKey, HasKeys, HasAnyKeys):
    OrderedJSONField.register_lookup(type(_lookup.__name__, (_OnSearchable, _lookup), {}))
