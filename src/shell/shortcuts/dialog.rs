//! Keyboard Shortcuts: the keys as they are bound now, and the way to change them.
//!
//! GTK's own shortcuts window does not fit a narrow screen, and is deprecated.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::Keymap;
use super::row::ShortcutRow;
use crate::i18n::gettext;
use crate::{Dialog, DialogImpl, toolkit};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::ShortcutsDialog)]
    pub struct ShortcutsDialog {
        #[property(get, construct_only)]
        keymap: OnceCell<Keymap>,
        #[property(get, set)]
        editing: Cell<bool>,
        #[template_child]
        page: TemplateChild<adw::PreferencesPage>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ShortcutsDialog {
        const NAME: &str = "ParlourShortcutsDialog";
        type Type = super::ShortcutsDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action_async("shortcuts.reset-all", None, async |dialog, _, _| {
                let heading = gettext("Give every command its default keys?");
                if toolkit::confirm(&dialog, &heading, None, &gettext("_Reset All")).await {
                    dialog.keymap().reset_all();
                }
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for ShortcutsDialog {
        fn constructed(&self) {
            self.parent_constructed();
            let (dialog, keymap) = (self.obj(), self.obj().keymap());
            for commands in keymap.groups() {
                let group = adw::PreferencesGroup::new();
                group.set_title(&glib::markup_escape_text(&commands.title));
                for command in &commands.commands {
                    let row = ShortcutRow::new(&keymap, command);
                    dialog.bind_property("editing", &row, "editing").build();
                    group.add(&row);
                }
                self.page.add(&group);
            }
        }
    }

    impl WidgetImpl for ShortcutsDialog {}
    impl BinImpl for ShortcutsDialog {}
    impl DialogImpl for ShortcutsDialog {}
}

glib::wrapper! {
    pub struct ShortcutsDialog(ObjectSubclass<imp::ShortcutsDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn present(parent: &gtk::Window, keymap: &Keymap, editing: bool) {
    let dialog: ShortcutsDialog = glib::Object::builder().property("keymap", keymap).build();
    dialog.set_editing(editing);
    dialog.upcast::<Dialog>().present(parent);
}
