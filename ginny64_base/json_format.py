"""The envelope of every JSON format that we store: an object with a `version`, and in some a `format`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ginny64_base.errors import InputError

Document = dict[str, Any]
T = TypeVar("T")


class FormatError(InputError):
    """The data is not of this format, or is damaged."""


class NewerFormatError(InputError):
    """The data is of a later version than this release reads."""


@dataclass(frozen=True)
class JsonFormat:
    what: str
    """For messages, as in "a saved session"."""

    version: int
    """The one that is written. Earlier ones are read too."""

    name: str | None = None

    def wrap(self, fields: Mapping[str, object]) -> Document:
        return ({"format": self.name} if self.name else {}) | {"version": self.version, **fields}

    def encode(self, content: object, indent: int | None = None) -> bytes:
        """A mapping, dataclass or msgspec Struct in its envelope."""
        import msgspec  # slow to import

        # Unlike msgspec's own encoder, json keeps a file name that is not valid Unicode.
        return json.dumps(self.wrap(msgspec.to_builtins(content)), indent=indent).encode() + b"\n"

    def unwrap(self, data: bytes, source: str = "it") -> Document:
        """The whole object, once its format and version are known to be right."""
        try:
            document: Document = json.loads(data)
            version = document["version"]
            known = type(version) is int and version > 0 and self.name in (None, document.get("format"))
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            fault = "it is not UTF-8" if isinstance(error, UnicodeDecodeError) else _place(error)
            raise FormatError(f"{source} is not {self.what}, or is damaged or cut short ({fault})") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            known = False
        if not known:
            raise FormatError(f"{source} is not {self.what}, or is damaged")
        if version > self.version:
            raise NewerFormatError(
                f"{source} was written by a newer ginny64:"
                f" it has format version {version!r:.20}, and this release reads up to {self.version}"
            )
        return document

    def decode(self, data: bytes, kind: type[T], source: str = "it") -> T:
        return typed(self.unwrap(data, source), kind, source)


def _place(error: json.JSONDecodeError) -> str:
    return f"its JSON breaks off at line {error.lineno}, column {error.colno}"


def typed(document: object, kind: type[T], source: str = "it") -> T:
    """Decoded JSON as a dataclass, msgspec Struct or other annotated type, with every value checked."""
    import msgspec

    try:
        return msgspec.convert(document, kind)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise FormatError(f"{source} is damaged ({error!s:.100})") from None
