"""The secrets of a book. They are kept beside it, so that no backup or export passes them on."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Container, Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from bowlgame.bowlexception import BowlBookError
from bowlgame.files.disk import exists
from bowlgame.locale import Text, os_cause

FEWEST_HOSTED_CHARACTERS = 20


class Role(IntEnum):
    NOBODY = 0
    VIEWER = 1
    MEMBER = 2
    SCORER = 3


class Visitor(NamedTuple):
    role: Role
    person: int = 0
    name: str = ""
    """Of a member, as it was when their link was made."""


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class _Links(msgspec.Struct):
    salt: str = msgspec.field(default_factory=new_secret)
    club: str = ""
    members: dict[int, tuple[str, str]] = {}
    """By person, their name and their secret."""


def key_file(book: Path) -> Path:
    return book.with_name(book.name + ".key")


def scorer_key(book: Path, given: str | None, renew: bool) -> str:
    stored = "" if renew else _read(key_file(book)).decode("ascii", "ignore").strip()
    key = given or stored or new_secret()
    if key != stored:
        _write(key_file(book), key.encode() + b"\n")
    return key


class Keys:
    def __init__(self, scorer: str, book: Path | None = None, is_hosted: bool = False) -> None:
        """A phone alone has no files for them."""
        self.scorer, self.is_hosted, self._book, self._links = scorer, is_hosted, book, _Links()
        if book and (stored := _read(self._file)):
            try:
                self._links = msgspec.json.decode(stored, type=_Links)
            except msgspec.DecodeError:
                raise BowlBookError(Text("links.damaged"))._in_file(self._file) from None
        if is_hosted and not self.club:
            self.renew(Visitor(Role.VIEWER))
        self._index()

    @property
    def club(self) -> str:
        return self._links.club

    def secrets(self) -> Iterator[tuple[Visitor, str]]:
        yield Visitor(Role.SCORER), self.scorer
        if self.club:
            yield Visitor(Role.VIEWER), self.club
        for person, (name, secret) in self._links.members.items():
            yield Visitor(Role.MEMBER, person, name), secret

    def cookie_for(self, secret: str) -> str:
        """Hosted it is salted, or cookies would be a way to try keys without a limit."""
        text = secret.encode(errors="replace")
        if self.is_hosted:
            return hmac.new(self._links.salt.encode(), text, "sha256").hexdigest()
        return hashlib.sha256(text).hexdigest()

    def holder_of(self, cookie: str) -> Visitor | None:
        """By a digest of it, so that the time of the search tells nothing."""
        return self._holders.get(_digest(cookie))

    def renew(self, holder: Visitor) -> None:
        """The old one ends, but only once the new one is on the disk."""
        assert self._book
        if holder.role is Role.SCORER:
            self.scorer = scorer_key(self._book, None, renew=True)
            self._index()
        elif holder.role is Role.MEMBER:
            self._keep(members=self._links.members | {holder.person: (holder.name, new_secret())})
        else:
            self._keep(club=new_secret())

    def end(self, people: Container[int]) -> None:
        self._keep(members={p: own for p, own in self._links.members.items() if p not in people})

    def _keep(self, **changed: object) -> None:
        links = msgspec.structs.replace(self._links, **changed)
        _write(self._file, msgspec.json.encode(links))
        self._links = links
        self._index()

    @property
    def _file(self) -> Path:
        assert self._book
        return self._book.with_name(self._book.name + ".links")

    def _index(self) -> None:
        self._holders = {
            _digest(self.cookie_for(secret)): holder for holder, secret in self.secrets()
        }


def _digest(cookie: str) -> bytes:
    return hashlib.sha256(cookie.encode(errors="replace")).digest()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes() if exists(path) else b""
    except OSError as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, and only for its owner to read."""
    draft = path.with_name(path.name + ".new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None
