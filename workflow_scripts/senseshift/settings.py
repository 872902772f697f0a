"""The base of every config section."""

import codecs
import difflib
import os
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from senseshift.files import UTF8


class Settings(BaseModel):
    """Frozen settings that refuse unknown keys."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, populate_by_name=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in known and key not in cls.model_fields:
                raise ValueError(f"unknown key `{key}`; {_key_hint(str(key), known)}")
        # A key left empty, as when all its lines are commented out, takes its default.
        return {key: value for key, value in data.items() if value is not None}

    def differs(self, key: str) -> bool:
        """Whether a key has another value than its default."""
        return bool(getattr(self, key) != type(self).model_fields[key].get_default(call_default_factory=True))


def _key_hint(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key, known, n=1)
    return f"did you mean `{close[0]}`?" if close else f"the keys here are {', '.join(known)}"


def describe_problem(error: ValidationError) -> str:
    """The first problem that pydantic found, on one line, with its key."""
    first = error.errors()[0]
    key = ".".join(str(part) for part in first["loc"])
    if first["type"] == "value_error":
        message = str(first["ctx"]["error"])
    elif first["type"] == "missing":
        message = "this key is required"
    elif first["type"] == "model_type":
        message = f"expected keys and values, such as {{key: value}}, not {first['input']!r}"
    else:
        message = f"{first['msg']}, not {first['input']!r}"
    return f"`{key}`: {message}" if key else message


def _codec(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
    except LookupError:
        raise ValueError(f"unknown encoding {name!r}; try utf-8, cp1252, latin-1 or utf-16") from None
    return UTF8 if codec == "utf-8" else codec


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _one_path(value: Any) -> Any:
    if isinstance(value, list):
        raise ValueError("expected the name of a file or folder, not a list")
    return value


class _Paths(tuple[str, ...]):
    """Reads well in a message."""

    def __str__(self) -> str:
        return ", ".join(self)


def _some_paths(value: Any) -> Any:
    paths = [str(path) if isinstance(path, int | os.PathLike) else path for path in _listed(value)]
    if not paths or not all(isinstance(path, str) and path for path in paths):
        raise ValueError(f"expected a file, a folder or a glob, or a list of them, not {value!r}")
    return tuple(map(os.path.expanduser, paths))


def _one_or_many(paths: tuple[str, ...]) -> str | tuple[str, ...]:
    return paths[0] if len(paths) == 1 else _Paths(paths)


def language_code(typed: str) -> str:
    """`en`, also for `EN`, `en-GB` and `en_US`."""
    return typed.strip().lower().replace("_", "-").partition("-")[0]


def _language(value: object) -> str:
    # `--config language=no` reaches us as False.
    code = "no" if value is False else language_code(str(value))
    if not (code.isalpha() and len(code) in (2, 3)):
        raise ValueError(f"expected a language code such as en, es or de, not {value!r}")
    return code


Language = Annotated[str, BeforeValidator(_language)]
Name = Annotated[str, Field(pattern=r"^\w[\w.+-]*$")]  # becomes part of a file's name
Encoding = Annotated[str, AfterValidator(_codec)]
UserPath = Annotated[str, Field(min_length=1), BeforeValidator(_one_path), AfterValidator(os.path.expanduser)]
UserPaths = Annotated[str | tuple[str, ...], BeforeValidator(_some_paths), AfterValidator(_one_or_many)]
OneOrMore = BeforeValidator(_listed)
