"""D-Bus calls, many at a time: on a busy machine it is the round trips that cost."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gi.repository import Gio, GLib

from .waiting import TIMEOUT, wait_until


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

    def send(self, call: Call) -> None:
        """Makes the call, and does not wait for its answer."""
        self._connection.call(*_parameters(call), None)
        self._connection.flush_sync()

    def call_all(self, calls: Sequence[Call]) -> list[Any]:
        """The first value that each call returns, or None where it failed."""
        replies: dict[int, Any] = {}

        def finished(connection: Any, result: Any, index: int) -> None:
            try:
                replies[index] = _unpack(connection.call_finish(result).get_child_value(0))
            except GLib.Error:
                replies[index] = None

        for index, call in enumerate(calls):
            self._connection.call(*_parameters(call), finished, index)
        context = GLib.MainContext.default()
        while len(replies) < len(calls):
            context.iteration(True)
        return [replies[index] for index in range(len(calls))]

    def offer(self, owner: str, path: str, interface: str, name: str, value: Any) -> list[str]:
        """Serves one property, while `call_all` waits. The list fills with those who read it."""
        readers: list[str] = []

        def read(_: Any, sender: str, *__: Any) -> Any:
            readers.append(sender)
            return value

        member = f'<property name="{name}" type="{value.get_type_string()}" access="read"/>'
        xml = f'<node><interface name="{interface}">{member}</interface></node>'
        (info,) = Gio.DBusNodeInfo.new_for_xml(xml).interfaces
        self._connection.register_object(path, info, None, read, None)
        bus = "org.freedesktop.DBus"
        self.call(Call(bus, "/", f"{bus}.RequestName", "(su)", (owner, 0)))
        return readers

    def wait_for_signal(self, path: str, name: str, cause: Callable[[], object]) -> Any:
        """The values of the signal that `cause` brings about."""
        heard: list[Any] = []
        number = self._connection.signal_subscribe(
            None, None, name, path, None, 0, lambda *signal: heard.append(signal[-1].unpack())
        )
        cause()
        wait_until(lambda: GLib.MainContext.default().iteration(False) and heard, name)
        self._connection.signal_unsubscribe(number)
        return heard[0]


def _parameters(call: Call) -> tuple[Any, ...]:
    interface, _, method = call.method.rpartition(".")
    pack = _pack_names if call.signature == "(ss)" else GLib.Variant
    arguments = pack(call.signature, call.arguments) if call.arguments else None
    target = (call.destination, call.path, interface, method)
    return (*target, arguments, None, Gio.DBusCallFlags.NONE, int(TIMEOUT * 1000), None)


@functools.cache
def _pack_names(signature: str, names: tuple[str, ...]) -> Any:
    """Every widget is asked for the same property, and packing costs more than asking."""
    return GLib.Variant(signature, names)


def _unpack(value: Any) -> Any:
    """A list of children is the commonest answer, and slow to unpack by the general rule."""
    if value.get_type_string() != "a(so)":
        return value.unpack()
    pairs = map(value.get_child_value, range(value.n_children()))
    return [
        (it.get_child_value(0).get_string(), it.get_child_value(1).get_string()) for it in pairs
    ]
