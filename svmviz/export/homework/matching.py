"""Which person of a platform's gradebook each hand-in belongs to. A doubt gives no match."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from svmviz.course.homework.own_numbers import tidy_id
from svmviz.course.homework.results import Row
from svmviz.course.homework.senders import Sender
from svmviz.export.homework.platform_books import Person, PlatformBook, letters_of
from svmviz.scene.scene import Refusal


@dataclass(frozen=True)
class Matches:
    files_of: dict[Person, list[Row]]
    unmatched: list[tuple[Row, str]]  # each with the reason


def matches(book: PlatformBook, rows: list[Row]) -> Matches:
    """A repeated file takes part, since the one that counts for its ID may be someone's copy."""
    files = [row for row in rows if row.marked]
    matcher = _Matcher(book, files)
    files_of, unmatched = defaultdict(list), []
    for file in files:
        try:
            files_of[matcher.owner_of(file)].append(file)
        except Refusal as doubt:
            unmatched.append((file, str(doubt)))
    return Matches(dict(files_of), unmatched)


class _Matcher:
    """Weighs the ID that a student typed against the sender that the platform named."""

    def __init__(self, book: PlatformBook, files: list[Row]) -> None:
        self._book = book
        self._people_with_id: dict[str, set[Person]] = defaultdict(set)
        for person in book.people:
            for cell in person.ids:
                whole = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
                for one in (whole, whole.partition("@")[0]):
                    self._people_with_id[one].add(person)
        self._senders_of_id: dict[str, set[Sender]] = defaultdict(set)
        self._senders_called: dict[str, set[Sender]] = defaultdict(set)
        self._ids_from: dict[Sender, set[str]] = defaultdict(set)
        for file in files:
            if file.sender:
                self._senders_of_id[tidy_id(file.student)].add(file.sender)
                self._senders_called[letters_of(file.sender.name)].add(file.sender)
                self._ids_from[file.sender].add(tidy_id(file.student))

    def owner_of(self, file: Row) -> Person:
        """Raises `Refusal`, with the doubt."""
        student, sender = tidy_id(file.student), file.sender
        with_id = self._people_with_id[student]
        if sender is None:
            return _only(with_id, "this ID")
        senders = self._people_who_may_be(sender)
        if senders is not None and with_id:
            if not senders & with_id:
                owners = ", ".join(sorted(person.label for person in with_id))
                raise Refusal(f"It came from {sender}, but has the ID of {owners}.")
            return _only(senders & with_id, "this ID")
        # There is only the ID or only the sender to go by, so the two must go together throughout.
        if len(self._senders_of_id[student]) > 1:
            raise Refusal("Different people handed in this ID.")
        if len(self._ids_from[sender]) > 1:
            raise Refusal("Its sender handed in different IDs.")
        if senders is None:
            return _only(with_id, "this ID")
        name = letters_of(sender.name)
        if not self._has_numbers_of(sender) and len(self._senders_called[name]) > 1:
            raise Refusal("Nobody in the gradebook has this ID, and two senders have this name.")
        # A number alone may be a group's, which Moodle counts apart from its participants.
        return _only({one for one in senders if name in one.names}, "this ID or its sender's name")

    def _people_who_may_be(self, sender: Sender) -> set[Person] | None:
        """None if the platform hides who it is."""
        if not sender.name:
            return None
        if self._has_numbers_of(sender):
            return {person for person in self._book.people if person.number == sender.number}
        name = letters_of(sender.name)
        called = {person for person in self._book.people if name in person.names}
        is_blind = not called and len(self._senders_called[name]) == len(self._ids_from) > 1
        return None if is_blind else called

    def _has_numbers_of(self, sender: Sender) -> bool:
        book = self._book
        return book.platform == sender.platform and any(person.number for person in book.people)


def _only(people: set[Person], what: str) -> Person:
    if len(people) != 1:
        raise Refusal(
            f"{'More than one person' if people else 'Nobody'} in the gradebook has {what}."
        )
    return next(iter(people))
