"""D-Bus calls, many at a time: on a busy machine it is the round trips that cost."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gi.repository import Gio, GLib

from .waiting import TIMEOUT


class Call(NamedTuple):
    destination: str
    path: str
    method: str
    """With its interface: `org.freedesktop.DBus.ListNames`."""
    signature: str = "()"
    arguments: tuple[Any, ...] = ()


class Bus:
    def __init__(self, address: str) -> None:
        self.address = address
        flags = Gio.DBusConnectionFlags
        self._connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
        )

    def call(self, call: Call) -> Any:
        """The values that the call returns, as a tuple. Raises `GLib.Error`."""
        return self._connection.call_sync(*_parameters(call)).unpack()

    def call_all(self, calls: Sequence[Call]) -> list[Any]:
        """The first value that each call returns, or None where it failed."""
        replies: dict[int, Any] = {}

        def finished(connection: Any, result: Any, index: int) -> None:
            try:
                replies[index] = connection.call_finish(result).get_child_value(0).unpack()
            except GLib.Error:
                replies[index] = None

        for index, call in enumerate(calls):
            self._connection.call(*_parameters(call), finished, index)
        while len(replies) < len(calls):
            GLib.MainContext.default().iteration(True)
        return [replies[index] for index in range(len(calls))]


def _parameters(call: Call) -> tuple[Any, ...]:
    interface, _, method = call.method.rpartition(".")
    arguments = GLib.Variant(call.signature, call.arguments) if call.arguments else None
    target = (call.destination, call.path, interface, method)
    return (*target, arguments, None, Gio.DBusCallFlags.NONE, int(TIMEOUT * 1000), None)
