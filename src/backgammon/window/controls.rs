//! The strip below the board: the status line, two buttons, and the entry for moves and dice.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use backgammon_engine::rules::Side;
use gtk::Orientation::{Horizontal, Vertical};
use gtk::prelude::*;
use shell::i18n::{gettext, plain_label};
use shell::{StatusLine, a11y, toolkit};

/// What the entry is open for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Move,
    Dice(Side),
}

/// What a button offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub action: &'static str,
    pub enabled: bool,
}

type Typed = Rc<dyn Fn(&str)>;

pub struct Controls {
    strip: gtk::Box,
    status: StatusLine,
    button_box: gtk::Box,
    buttons: [(gtk::Button, Rc<Cell<&'static str>>); 2],
    /// Made when it is first needed, since an entry is slow to set up.
    entry: OnceCell<gtk::Entry>,
    typing: Cell<Option<Typing>>,
    typed: RefCell<Option<Typed>>,
}

impl Default for Controls {
    fn default() -> Self {
        let status = StatusLine::default();
        let button_box = gtk::Box::builder()
            .spacing(8)
            .homogeneous(true)
            .valign(gtk::Align::Center)
            .build();
        // The buttons are not bound to their actions, which stay enabled to explain a refusal.
        let buttons = [(); 2].map(|()| {
            let button = gtk::Button::builder()
                .focus_on_click(false)
                .css_classes(["pill"])
                .build();
            let action = Rc::new(Cell::new(""));
            let current = action.clone();
            button.connect_clicked(move |button| {
                button
                    .activate_action(current.get(), None)
                    .expect("the window has the action");
            });
            button_box.append(&button);
            (button, action)
        });
        let strip = gtk::Box::builder()
            .spacing(8)
            .css_classes(["controls"])
            .build();
        strip.append(status.widget());
        strip.append(&button_box);
        let controls = Self {
            strip,
            status,
            button_box,
            buttons,
            entry: OnceCell::new(),
            typing: Cell::default(),
            typed: RefCell::default(),
        };
        controls.set_narrow(false);
        controls
    }
}

impl Controls {
    pub fn widget(&self) -> &gtk::Box {
        &self.strip
    }

    pub fn set_narrow(&self, narrow: bool) {
        self.strip
            .set_orientation(if narrow { Vertical } else { Horizontal });
        if let Some(label) = toolkit::children(self.status.widget())
            .next()
            .and_downcast::<gtk::Label>()
        {
            label.set_xalign(if narrow { 0.5 } else { 0.0 });
            label.set_justify(if narrow {
                gtk::Justification::Center
            } else {
                gtk::Justification::Left
            });
        }
    }

    pub fn set_status(&self, text: &str) {
        self.status.set(text);
    }

    /// Says whether a button had the focus and now means something else.
    pub fn set_choices(&self, choices: [Choice; 2]) -> bool {
        let mut lost_focus = false;
        for (index, ((button, action), choice)) in self.buttons.iter().zip(choices).enumerate() {
            let changed = action.replace(choice.action) != choice.action;
            lost_focus |= button.is_focus() && (changed || !choice.enabled);
            button.set_label(&plain_label(&choice.label));
            button.set_sensitive(choice.enabled);
            // Neither answer to an offer is the usual one.
            if index == 1 && choice.enabled && choice.action != "win.take" {
                button.add_css_class("suggested-action");
            } else {
                button.remove_css_class("suggested-action");
            }
        }
        lost_focus
    }

    pub fn connect_typed(&self, typed: impl Fn(&str) + 'static) {
        self.typed.replace(Some(Rc::new(typed)));
    }

    pub fn typing(&self) -> Option<Typing> {
        self.typing.get()
    }

    /// Shows the entry in place of the buttons, or the buttons again.
    pub fn set_typing(&self, typing: Option<Typing>) {
        self.typing.set(typing);
        let entry = self.entry.get_or_init(|| self.add_entry());
        entry.set_visible(typing.is_some());
        self.button_box.set_visible(typing.is_none());
        let (name, example) = match typing {
            Some(Typing::Move) => (gettext("Your move"), "13/8 6/5"),
            Some(Typing::Dice(_)) => (gettext("Dice"), "53"),
            None => return,
        };
        a11y::set_name(entry, &name);
        entry.set_placeholder_text(Some(example));
        entry.set_text("");
        entry.grab_focus();
    }

    fn add_entry(&self) -> gtk::Entry {
        let entry = gtk::Entry::builder()
            .max_length(80)
            .width_chars(24)
            .valign(gtk::Align::Center)
            .build();
        entry.set_direction(gtk::TextDirection::Ltr);
        let typed = self.typed.borrow().clone();
        entry.connect_activate(move |entry| {
            // If the line is refused, the next one replaces it.
            entry.select_region(0, -1);
            typed.as_ref().inspect(|typed| typed(&entry.text()));
        });
        self.strip.append(&entry);
        entry
    }
}
