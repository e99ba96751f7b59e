"""Rulesets, bots and studies that installed packages offer through entry points."""

import logging
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Generic, TypeVar

from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import find

T = TypeVar("T")


class Plugins(Generic[T]):
    """One group of entry points. Nothing is imported until it is asked for."""

    def __init__(self, group: str, what: str, check: Callable[[T], None] = lambda plugin: None) -> None:
        """`what` is as in "ruleset". `check` raises if what was loaded cannot serve."""
        self._group, self._what, self._check = group, what, check
        # A failure is kept too, so that a broken module runs only once.
        self._loaded: dict[str, T | BaseException] = {}
        self._warnings: set[str] = set()

    @cached_property
    def points(self) -> dict[str, EntryPoint]:
        """The entry points by name, in alphabetical order."""
        found: dict[str, EntryPoint] = {}
        for point in sorted(entry_points(group=self._group), key=lambda point: (point.name, point.value)):
            if (used := found.setdefault(point.name, point).value) != point.value:
                self.warn(f"The {self._what} '{point.name}' is installed twice. {used} is used, and not {point.value}.")
        return found

    def get(self, name: str) -> T:
        """Load a plug-in by its name, however that is cased or spaced."""
        point = self.points[find(self._what, name, self.points)]
        if point.value not in self._loaded:
            try:
                self._check(plugin := point.load())
            except (Exception, SystemExit) as error:
                plugin = error
            self._loaded[point.value] = plugin
        if isinstance(found := self._loaded[point.value], BaseException):
            kind = "" if isinstance(found, InputError) else f"{type(found).__name__}: "
            raise InputError(
                f"The {self._what} '{point.name}' is installed, but {point.value} cannot be loaded. "
                f"{kind}{shorten(found, 300).rstrip('.')}."
            ) from found
        return found

    def working(self, names: Iterable[str] | None = None) -> dict[str, T]:
        """The plug-ins that load. The rest are logged, so that one broken package does not take the others with it."""
        loaded = {}
        for name in self.points if names is None else names:
            try:
                loaded[name] = self.get(name)
            except InputError as error:
                self.warn(str(error))
        return loaded

    def warn(self, message: str) -> None:
        """Each message is logged once."""
        if message not in self._warnings:
            self._warnings.add(message)
            logging.getLogger("hexfleet").warning("%s", message)
