"""Makes objects from JSON, going by the annotations of their classes."""

import json
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, NoReturn, Self, get_args, get_origin, get_type_hints

ITEMS_SHOWN = 6


class Bounds(NamedTuple):
    """A rectangle of cells, with its edges included."""

    left: int
    right: int
    bottom: int
    top: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.top - self.bottom + 1


class Record:
    """An object of JSON, with its fields as attributes. A field that the JSON leaves out is None."""

    @classmethod
    @cache
    def _conversions(cls) -> list[tuple[str, Callable[[Any], Any]]]:
        """For each field that is more than plain JSON, what makes its value."""
        conversions = ((name, _conversion(hint)) for name, hint in get_type_hints(cls).items())
        return [(name, convert) for name, convert in conversions if convert]

    @classmethod
    def _from_json(cls, text: str) -> Self:
        try:
            return cls._of(json.loads(text))
        except ValueError:
            # int() refuses a text of thousands of digits.
            return cls._of(json.loads(text, parse_int=lambda digits: int(Decimal(digits))))

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        for name, convert in cls._conversions():
            if fields.get(name) is not None:
                fields[name] = convert(fields[name])
        record = cls()
        object.__setattr__(record, "__dict__", fields)
        return record

    def to_dict(self) -> dict[str, Any]:
        """What `json.loads` makes of the command line's `--json`."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(tuple(value for value in self._fields().values() if not isinstance(value, list | dict)))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_shown(value)}" for name, value in self._fields().items())
        return f"{type(self).__name__}({fields})"


def _conversion(hint: Any) -> Callable[[Any], Any] | None:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return _conversion(next(argument for argument in arguments if argument is not NoneType))
    if origin is list and (convert := _conversion(arguments[0])):
        return lambda items: list(map(convert, items))
    if origin is dict and arguments[0] is int:
        return lambda items: {int(key): value for key, value in items.items()}
    if hint is Bounds:
        return lambda edges: Bounds(**edges)
    return hint._of if origin is None and issubclass(hint, Record) else None


def _plain(value: object) -> object:
    match value:
        case Record():
            return value.to_dict()
        case Bounds():
            return value._asdict()
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): item for key, item in value.items()}
    return value


def _shown(value: object) -> str:
    if isinstance(value, list) and len(value) > ITEMS_SHOWN:
        return f"{repr(value[:ITEMS_SHOWN])[:-1]}, and {len(value) - ITEMS_SHOWN} more]"
    return repr(value)
