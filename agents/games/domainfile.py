"""A domain as a YAML file, with each mistake named by its line and field."""

from collections.abc import Mapping
from typing import Any

import yaml
from pydantic import ValidationError

from agents import datafile
from agents.datafile import Place
from agents.games.domain import Domain, Issue, Option, Range, Scorecard

_FIELDS = [name for kind in (Domain, Issue, Option, Range, Scorecard) for name in kind.model_fields]


def mistakes_in(error: ValidationError) -> list[tuple[Place, str]]:
    return datafile.mistakes_in(error, _FIELDS)


def parse_domain(data: object, source: str = "", lines: Mapping[Place, int] = {}) -> Domain:
    """The domain in this plain data. Raises InputError, with a line for each mistake."""
    try:
        return Domain.model_validate(data)
    except ValidationError as error:
        raise datafile.refusal(mistakes_in(error), source, lines) from None


def read_domain(text: str, source: str) -> Domain:
    data, lines = datafile.plain_data(text, source, "a domain")
    return parse_domain(data, source, lines)


def domain_yaml(domain: Domain) -> str:
    return yaml.safe_dump(
        _without_point_zero(domain.to_json()),
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def _without_point_zero(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_point_zero(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_without_point_zero(value) for value in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data
