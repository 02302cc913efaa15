//! The chat and the state of the connection, in the panel beside the board.

use backgammon_net::MAX_CHAT_CHARS;
use gtk::Orientation::Vertical;
use gtk::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::{a11y, toolkit};

use crate::window::Window;

/// Older messages are dropped, so that a flood cannot fill the window.
const MOST_MESSAGES: usize = 200;
/// The transcript grows up to this height, and then scrolls.
const TALLEST: i32 = 150;

pub struct Chat {
    group: gtk::Box,
    state: gtk::Label,
    scroller: gtk::ScrolledWindow,
    messages: gtk::Box,
}

impl Chat {
    /// `send` gets each message that the player enters.
    pub fn new(send: impl Fn(&str) + 'static) -> Self {
        let messages = gtk::Box::builder()
            .orientation(Vertical)
            .css_classes(["moves"])
            .build();
        let scroller = gtk::ScrolledWindow::builder()
            .child(&messages)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .propagate_natural_height(true)
            .max_content_height(TALLEST)
            .overflow(gtk::Overflow::Hidden)
            .css_classes(["card"])
            .visible(false)
            .build();
        a11y::set_name(&scroller, &gettext("Chat"));
        // Later, because the viewport does not follow a change made while it is being laid out.
        scroller.vadjustment().connect_changed(|position| {
            let position = position.clone();
            glib::idle_add_local_once(move || position.set_value(position.upper()));
        });
        let state = gtk::Label::builder().xalign(0.0).wrap(true).build();
        let group = a11y::group(Vertical, &gettext("Chat"));
        group.set_spacing(6);
        group.append(&scroller);
        group.append(&entry(send));
        group.append(&state);
        let chat = Self {
            group,
            state,
            scroller,
            messages,
        };
        chat.set_connected(true);
        chat
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.group.upcast_ref()
    }

    pub fn set_connected(&self, is_connected: bool) {
        let (text, style) = if is_connected {
            (gettext("Connected"), "dim-label")
        } else {
            (
                gettext("Connection lost. Waiting for it to come back…"),
                "warning",
            )
        };
        self.state.set_text(&text);
        self.state.set_css_classes(&["caption", style]);
        if self.group.is_mapped() {
            toolkit::announce(&self.group, &text);
        }
    }

    pub fn add(&self, name: &str, text: &str, is_own: bool) {
        let line = gettext_f("{name}: {text}", &[("name", name), ("text", text)]);
        let label = gtk::Label::builder()
            .label(&line)
            .xalign(0.0)
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .max_width_chars(1)
            .build();
        self.messages.append(&label);
        self.scroller.set_visible(true);
        if is_own {
            label.add_css_class("dim-label");
        } else {
            toolkit::announce(&self.group, &line);
        }
        if toolkit::children(&self.messages).count() > MOST_MESSAGES {
            self.messages
                .first_child()
                .inspect(|oldest| self.messages.remove(oldest));
        }
    }
}

/// The entry gives the keyboard back to the board after Enter or Escape, so that the next
/// Space rolls the dice.
fn entry(send: impl Fn(&str) + 'static) -> gtk::Entry {
    let return_to_board = |entry: &gtk::Widget| {
        entry
            .root()
            .and_downcast::<Window>()
            .inspect(Window::focus_board);
        glib::Propagation::Stop
    };
    let name = gettext("Chat message");
    let entry = gtk::Entry::builder()
        .placeholder_text(&name)
        .max_length(MAX_CHAT_CHARS as i32)
        .build();
    a11y::set_name(&entry, &name);
    entry.connect_activate(move |entry| {
        send(&entry.text());
        entry.set_text("");
        return_to_board(entry.upcast_ref());
    });
    let keys = gtk::ShortcutController::new();
    let action = gtk::CallbackAction::new(move |entry, _| return_to_board(entry));
    keys.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("Escape"),
        Some(action),
    ));
    entry.add_controller(keys);
    entry
}
