//! The two drop-down lists that pick a table.

use adw::prelude::*;
use mines_engine::Mode;
use shell::a11y;
use shell::i18n::gettext;

use crate::words;

/// A list of boards beside the list of ways to play.
pub struct Chooser {
    pub row: gtk::Box,
    pub boards: gtk::DropDown,
    pub modes: gtk::DropDown,
}

impl Default for Chooser {
    fn default() -> Self {
        let row = gtk::Box::builder().spacing(6).homogeneous(true).build();
        let add = |name: &str| {
            let list = gtk::DropDown::builder()
                .factory(&labels(gtk::pango::EllipsizeMode::End))
                .list_factory(&labels(gtk::pango::EllipsizeMode::None))
                .tooltip_text(name)
                .build();
            a11y::set_name(&list, name);
            row.append(&list);
            list
        };
        let (boards, modes) = (add(&gettext("Level")), add(&gettext("Way to play")));
        let names: gtk::StringList = Mode::ALL.into_iter().map(words::mode).collect();
        modes.set_model(Some(&names));
        Self { row, boards, modes }
    }
}

impl Chooser {
    /// Lists `boards`, and selects one of them and a way to play.
    pub fn set(&self, boards: impl Iterator<Item = String>, board: usize, mode: Mode) {
        let place = Mode::ALL.iter().position(|&other| other == mode);
        self.modes.set_selected(place.unwrap_or_default() as u32);
        self.boards
            .set_model(Some(&boards.collect::<gtk::StringList>()));
        self.boards.set_selected(board as u32);
    }

    pub fn board(&self) -> usize {
        self.boards.selected() as usize
    }

    pub fn mode(&self) -> Mode {
        let mode = Mode::ALL.get(self.modes.selected() as usize);
        mode.copied().unwrap_or_default()
    }

    /// Calls `changed` after each choice, for as long as `owner` lives.
    pub fn watch<O: IsA<glib::Object>>(&self, owner: &O, changed: fn(&O)) {
        for list in [&self.boards, &self.modes] {
            let owner = owner.downgrade();
            list.connect_selected_notify(move |_| {
                if let Some(owner) = owner.upgrade() {
                    changed(&owner);
                }
            });
        }
    }
}

/// GTK's own labels never shorten, and a custom board's name is long.
fn labels(ellipsize: gtk::pango::EllipsizeMode) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        let item = item
            .downcast_ref::<gtk::ListItem>()
            .expect("a list has list items");
        let label = gtk::Label::builder()
            .xalign(0.0)
            .ellipsize(ellipsize)
            .build();
        item.property_expression("item")
            .chain_property::<gtk::StringObject>("string")
            .bind(&label, "label", gtk::Widget::NONE);
        item.set_child(Some(&label));
    });
    factory
}
