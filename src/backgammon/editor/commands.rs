//! The editor's actions, each with its key.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::gettext;

use super::prompt::Question;
use super::{Draft, Editor};
use crate::onward;

type Run = fn(&Editor);

const COMMANDS: [(&str, &str, Run); 19] = [
    ("m", "editor.place", Editor::ask_for_counts),
    ("i", "editor.clear", |it| it.edit(Draft::clear)),
    ("n", "editor.start", |it| it.edit(Draft::reset_checkers)),
    ("p", "editor.turn", |it| {
        it.edit(|draft| draft.on_roll = draft.on_roll.other())
    }),
    ("c", "editor.cube-value", |it| it.edit(Draft::turn_cube)),
    ("o", "editor.cube-owner", |it| it.edit(Draft::pass_cube)),
    ("d", "editor.dice", |it| it.ask(Some(Question::Dice))),
    ("r", "editor.rolled", |it| {
        it.edit(|draft| draft.is_rolled ^= true)
    }),
    ("1", "editor.use-1", |it| it.edit(|it| it.toggle_used(0))),
    ("2", "editor.use-2", |it| it.edit(|it| it.toggle_used(1))),
    ("3", "editor.use-3", |it| it.edit(|it| it.toggle_used(2))),
    ("4", "editor.use-4", |it| it.edit(|it| it.toggle_used(3))),
    ("<Control>z", "editor.undo", Editor::undo),
    ("s", "editor.save", |it| {
        drop(glib::spawn_future_local(it.clone().save()))
    }),
    ("f", "editor.finish", |it| onward::play_as(it, it.near())),
    ("g", "editor.deeper", |it| it.imp().findings.go_deeper()),
    ("l", "editor.roll-out", |it| {
        it.imp().findings.toggle_rollout()
    }),
    ("<Control>v", "editor.paste", |it| {
        drop(glib::spawn_future_local(it.clone().paste()))
    }),
    ("Escape", "editor.cancel", Editor::cancel),
];

pub fn install(class: &mut <super::imp::Editor as ObjectSubclass>::Class) {
    for (_, action, run) in COMMANDS {
        class.install_action(action, None, move |editor, _, _| run(editor));
    }
}

pub fn menu() -> gio::Menu {
    let sections = onward::sections();
    sections[1].append(Some(&gettext("_Paste Position")), Some("editor.paste"));
    sections[2].append(Some(&gettext("_Save…")), Some("editor.save"));
    onward::menu(&sections)
}

/// Makes the keys work, and has each button tell its own.
pub fn add_keys(editor: &Editor) {
    shell::shortcuts::add_fixed_actions(editor, &COMMANDS.map(|(key, action, _)| (key, action)));
    shell::shortcuts::add_fixed_actions(editor, &onward::KEYS);
    for button in shell::toolkit::descendants::<gtk::Button>(editor) {
        let command = COMMANDS
            .iter()
            .find(|(_, it, _)| button.action_name().as_deref() == Some(it));
        let Some((key, modifiers)) = command.and_then(|(key, ..)| gtk::accelerator_parse(*key))
        else {
            continue;
        };
        let key = gtk::accelerator_get_label(key, modifiers);
        let label = shell::toolkit::descendants::<gtk::Label>(&button)
            .next()
            .map(|it| it.text());
        let name = label.or(button.tooltip_text()).unwrap_or_default();
        shell::a11y::set_name(&button, &name);
        button.set_tooltip_text(Some(&format!("{name} ({key})")));
        button.update_property(&[gtk::accessible::Property::KeyShortcuts(&key)]);
    }
}
