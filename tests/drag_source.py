"""A window that offers one file for dragging, as a file manager does: drag_source.py FILE."""

import sys

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402 (the versions must be chosen first)

uris = GLib.Bytes.new(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)
window = Gtk.Window(title="Drag source", decorated=False, default_width=60, default_height=60)
window.set_child(Gtk.Label(label="File"))
source = Gtk.DragSource(content=content)
source.connect("drag-begin", lambda *_: print("dragging", flush=True))
window.get_child().add_controller(source)
window.present()
GLib.MainLoop().run()
