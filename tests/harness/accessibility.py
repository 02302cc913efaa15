"""A program's accessibility tree, read afresh over AT-SPI. Only roles are remembered."""

import functools
import importlib
import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import gi
from gi.repository import GLib

from .bus import Bus, Call
from .screen import Rect

gi.require_version("Atspi", "2.0")
Atspi = importlib.import_module("gi.repository.Atspi")

ROOT_PATH = "/org/a11y/atspi/accessible/root"
WINDOW_COORDINATES = 1
# What GTK 4.8 calls a widget that has no name.
TYPE_NAME = re.compile(r"(Gtk|Adw|Parlour|Shell|Mines|Backgammon)[A-Z]\w*")

# The tests use the names of GTK 4.8 and its AT-SPI.
SAME_ROLES = {"button": "push button", "grouping": "panel"}
SWITCH = 130

Name = str | re.Pattern[str] | None

_roles: dict[tuple[str, str], int] = {}
"""By bus name and path. A widget keeps its role, and no other gets its path."""


@functools.cache
def accessibility_bus() -> Bus:
    session = Bus(os.environ["DBUS_SESSION_BUS_ADDRESS"])
    (address,) = session.call(Call("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"))
    return Bus(address)


def applications(start: str = "") -> set[str]:
    """The bus names of the programs that a screen reader can see, and whose names start so."""
    registry = Node("org.a11y.atspi.Registry", ROOT_PATH)
    roots = [Node(*child) for child in registry.call("Accessible.GetChildren")]
    names = accessibility_bus().call_all([r.property_request("Accessible", "Name") for r in roots])
    pairs = zip(roots, names, strict=True)
    return {root.bus_name for root, name in pairs if (name or "").startswith(start)}


@dataclass(eq=False)
class Node:
    """A widget. Its name, role and children are as they were when it was found; the rest is live."""

    bus_name: str
    path: str
    parent: "Node | None" = field(default=None, repr=False)
    name: str = ""
    role: str = ""
    type_name: str = ""
    """Known only for a widget that has no name."""
    children: list["Node"] = field(default_factory=list, repr=False)

    def __str__(self) -> str:
        return f"{self.role} {self.name!r}"

    def request(self, method: str, signature: str = "()", *arguments: Any) -> Call:
        return Call(self.bus_name, self.path, f"org.a11y.atspi.{method}", signature, arguments)

    def property_request(self, interface: str, name: str) -> Call:
        arguments = (f"org.a11y.atspi.{interface}", name)
        method = "org.freedesktop.DBus.Properties.Get"
        return Call(self.bus_name, self.path, method, "(ss)", arguments)

    def call(self, method: str, signature: str = "()", *arguments: Any) -> Any:
        """Calls an AT-SPI method, such as `Selection.SelectChild`."""
        return accessibility_bus().call(self.request(method, signature, *arguments))[0]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def find_all(self, name: Name = None, role: str | None = None) -> list["Node"]:
        """This node and those below it that have that exact name (or match it) and that role."""
        return [node for node in self.walk() if node._matches(name, role)]

    def _matches(self, name: Name, role: str | None) -> bool:
        if role is not None and role != self.role:
            return False
        if isinstance(name, re.Pattern):
            return bool(name.search(self.name))
        return name is None or name == self.name

    def labels(self) -> list[str]:
        return [node.name for node in self.find_all(role="label") if node.name]

    @property
    def window(self) -> "Node":
        *_, window, _application = self, *self.ancestors()
        return window

    def dialogs(self) -> list["Node"]:
        """The dialogs inside a window, the front one last. Toasts are nameless alerts."""
        return [
            n for n in self.walk() if n is not self and n.name and n.role in ("dialog", "alert")
        ]

    @property
    def states(self) -> set[str]:
        """Such as "focused", "sensitive", "checked", "pressed" and "selected"."""
        return _state_names(self.call("Accessible.GetState"))

    @property
    def description(self) -> str:
        return str(accessibility_bus().call(self.property_request("Accessible", "Description"))[0])

    @property
    def text(self) -> str:
        """What an entry, label or text view holds."""
        (length,) = accessibility_bus().call(self.property_request("Text", "CharacterCount"))
        return str(self.call("Text.GetText", "(ii)", 0, length))

    @property
    def value(self) -> float:
        """Where a slider or spin button stands."""
        return float(accessibility_bus().call(self.property_request("Value", "CurrentValue"))[0])

    @property
    def extents(self) -> Rect:
        """Relative to the window. GTK 4.22 leaves out the padding of the widgets around it."""
        return Rect(*self.call("Component.GetExtents", "(u)", WINDOW_COORDINATES))

    def set_text(self, text: str) -> None:
        assert self.call("EditableText.SetTextContents", "(s)", text), f"{self} is not editable"

    def set_value(self, value: float) -> None:
        arguments = ("org.a11y.atspi.Value", "CurrentValue", GLib.Variant("d", value))
        method = "org.freedesktop.DBus.Properties.Set"
        accessibility_bus().call(Call(self.bus_name, self.path, method, "(ssv)", arguments))

    def activate(self) -> None:
        """Presses a button or switch as a screen reader does, even when it is scrolled away."""
        assert self.call("Action.DoAction", "(i)", 0), f"{self} cannot be activated"

    def dump(self, depth: int = 0) -> str:
        """The named nodes and the controls, indented."""
        shown = bool(self.name) or self.role not in ("panel", "filler", "image")
        line = f"{'  ' * depth}{self}\n" if shown else ""
        return line + "".join(child.dump(depth + shown) for child in self.children)


def read_tree(top: Node, depth: float = math.inf) -> Node:
    """A fresh copy of `top` and all below it. Widgets that vanish meanwhile are left empty."""
    root = Node(top.bus_name, top.path, top.parent)
    level = [root]
    while level and depth >= 0:
        depth -= 1
        new = [node for node in level if (node.bus_name, node.path) not in _roles]
        calls = [node.request("Accessible.GetRole") for node in new]
        calls += [call for node in level for call in _requests(node)]
        replies = iter(accessibility_bus().call_all(calls))
        _roles.update({(node.bus_name, node.path): role for node in new if (role := next(replies))})
        for node, name, children in zip(level, replies, replies, strict=True):
            role = None if name is None else _roles.get((node.bus_name, node.path))
            node.name = _plain_name(name or "")
            node.type_name = "" if node.name else name or ""
            node.role = _role_name(role)
            node.children = [Node(bus_name, path, node) for bus_name, path in children or []]
        level = [child for node in level for child in node.children]
    return root


def read_descriptions(nodes: list[Node]) -> list[str]:
    calls = [node.property_request("Accessible", "Description") for node in nodes]
    return [text for text in accessibility_bus().call_all(calls) if text]


def read_extents(nodes: list[Node]) -> dict[Node, Rect]:
    calls = [node.request("Component.GetExtents", "(u)", WINDOW_COORDINATES) for node in nodes]
    pairs = zip(nodes, accessibility_bus().call_all(calls), strict=True)
    return {node: Rect(*reply or (0, 0, 0, 0)) for node, reply in pairs}


def with_state(nodes: list[Node], state: str) -> list[Node]:
    replies = accessibility_bus().call_all([node.request("Accessible.GetState") for node in nodes])
    pairs = zip(nodes, replies, strict=True)
    return [node for node, words in pairs if words and state in _state_names(words)]


def _requests(node: Node) -> list[Call]:
    return [node.property_request("Accessible", "Name"), node.request("Accessible.GetChildren")]


def _state_names(words: list[int]) -> set[str]:
    bits = words[0] | words[1] << 32
    known = range(Atspi.StateType.LAST_DEFINED)
    return {Atspi.StateType(bit).value_nick for bit in known if bits >> bit & 1}


@functools.cache
def _role_name(role: int | None) -> str:
    if role == SWITCH:
        return "check box"
    name = Atspi.role_get_name(Atspi.Role(role)) if role else ""
    return SAME_ROLES.get(name, str(name))


def _plain_name(name: str) -> str:
    if TYPE_NAME.fullmatch(name):
        return ""
    # GTK 4.8 names a button with a mnemonic twice over: "_Cancel Cancel".
    second = name[len(name) // 2 + 1 :]
    return second if "_" in name and name.replace("_", "", 1) == f"{second} {second}" else name
