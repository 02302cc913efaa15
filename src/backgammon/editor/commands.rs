//! The editor's commands, each with its key and its button.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::a11y;
use shell::i18n::{gettext, pgettext};

use super::prompt::Question;
use super::{Draft, Editor};

struct Command {
    key: &'static str,
    label: String,
    run: fn(&Editor),
}

fn tools() -> [Command; 8] {
    let tool = |key, label, run| Command { key, label, run };
    [
        tool("m", gettext("Place Checkers"), Editor::ask_for_counts),
        tool("i", pgettext("position editor", "Clear"), |editor| {
            editor.edit(Draft::clear)
        }),
        // Translators: the checkers as they stand when a game begins.
        tool("n", gettext("Starting Position"), |editor| {
            editor.edit(Draft::reset_checkers)
        }),
        tool("p", gettext("Change Turn"), |editor| {
            editor.edit(|draft| draft.on_roll = draft.on_roll.other())
        }),
        tool("c", gettext("Cube Value"), |editor| {
            editor.edit(Draft::turn_cube)
        }),
        tool("o", gettext("Cube Owner"), |editor| {
            editor.edit(Draft::pass_cube)
        }),
        tool("d", gettext("Set Dice"), |editor| {
            editor.ask(Some(Question::Dice))
        }),
        // Translators: switches between dice that have been rolled and dice that have not.
        tool("r", gettext("Rolled or Not"), |editor| {
            editor.edit(|draft| draft.is_rolled ^= true)
        }),
    ]
}

impl Editor {
    pub(super) fn add_commands(&self) {
        let grid = gtk::FlowBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .homogeneous(true)
            .min_children_per_line(2)
            .max_children_per_line(4)
            .build();
        for tool in tools() {
            let button = self.button_for(&tool);
            button.set_child(Some(&face_of(&tool)));
            a11y::set_name(&button, &tool.label);
            grid.append(
                &gtk::FlowBoxChild::builder()
                    .child(&button)
                    .focusable(false)
                    .build(),
            );
        }
        let help = super::note();
        help.set_text(&gettext("Drag checkers anywhere. Click the cube or a die to change its value. Right-click a checker to give its side the turn, the cube to change its owner, or a die (keys 1 to 4) to mark it as used."));
        self.imp().tools.append(&grid);
        self.imp().tools.append(&help);
        self.fill_header_bar();

        self.add_key("Escape", Self::cancel);
        for index in 0..4 {
            self.add_key(&(index + 1).to_string(), move |editor| {
                editor.edit(|draft| draft.toggle_used(index))
            });
        }
    }

    fn fill_header_bar(&self) {
        let header_bar = self.upcast_ref::<shell::SecondaryWindow>().header_bar();
        let button = |key, label: String, icon: Option<&str>, run| {
            let button = self.button_for(&Command {
                key,
                label: label.clone(),
                run,
            });
            match icon {
                Some(icon) => button.set_icon_name(icon),
                None => button.set_label(&label),
            }
            button.set_tooltip_text(Some(&format!("{label} ({})", key_label(key))));
            a11y::set_name(&button, &label);
            button
        };
        header_bar.pack_start(&button(
            "<Control>z",
            gettext("Undo"),
            Some("edit-undo-symbolic"),
            Self::undo,
        ));
        header_bar.pack_start(&button(
            "s",
            gettext("Save Game"),
            Some("document-save-symbolic"),
            Self::save,
        ));
        // Translators: stop editing the position, and play on from it.
        let finish = button("f", gettext("Finish"), None, Self::finish);
        finish.add_css_class("suggested-action");
        header_bar.pack_end(&finish);
    }

    /// An empty button for `command`, whose key works from now on.
    fn button_for(&self, command: &Command) -> gtk::Button {
        let (button, run) = (
            gtk::Button::builder().focus_on_click(false).build(),
            command.run,
        );
        button.connect_clicked(glib::clone!(
            #[weak(rename_to = editor)]
            self,
            move |_| run(&editor)
        ));
        button.update_property(&[gtk::accessible::Property::KeyShortcuts(&key_label(
            command.key,
        ))]);
        self.add_key(command.key, run);
        button
    }

    fn add_key(&self, key: &str, run: impl Fn(&Self) + 'static) {
        let action = gtk::CallbackAction::new(move |widget, _| {
            widget.downcast_ref().map(&run).is_some().into()
        });
        self.imp().keys.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string(key),
            Some(action),
        ));
    }
}

fn key_label(key: &str) -> String {
    let label = |(key, modifiers)| gtk::accelerator_get_label(key, modifiers).into();
    gtk::accelerator_parse(key).map(label).unwrap_or_default()
}

/// What a tool's button shows: its label, and its key.
fn face_of(tool: &Command) -> gtk::Box {
    let face = gtk::Box::builder().spacing(6).build();
    let label = gtk::Label::builder()
        .label(&tool.label)
        .hexpand(true)
        .xalign(0.0)
        .wrap(true);
    face.append(&label.wrap_mode(gtk::pango::WrapMode::WordChar).build());
    face.append(
        &gtk::Label::builder()
            .label(key_label(tool.key))
            .css_classes(["dim-label"])
            .build(),
    );
    face
}
