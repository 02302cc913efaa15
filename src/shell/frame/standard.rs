//! The commands, menus and actions that both games have.

use super::{Frame, Menu};
use crate::help::bug_report::BugReport;
use crate::help::{versions, whats_this};
use crate::i18n::{gettext, gettext_f, pgettext};
use crate::shortcuts::{self, Command, Group};
use crate::toolkit;

/// What [`run`] does.
pub const ACTIONS: [&str; 6] = [
    "win.quit",
    "win.whats-this",
    "win.shortcuts",
    "win.configure-shortcuts",
    "win.report-bug",
    "win.about",
];
const SETTINGS: [&str; 3] = [
    "win.show-menubar",
    "win.configure-shortcuts",
    "win.preferences",
];

/// The game's groups, then a group of the standard commands that they lack.
pub fn with_commands(mut groups: Vec<Group>) -> Vec<Group> {
    let table: [(_, _, &[_]); 9] = [
        (
            "win.show-menubar",
            gettext("Show _Menubar"),
            &["<Control>m"],
        ),
        (
            "win.configure-shortcuts",
            gettext("Configure _Shortcuts"),
            &[],
        ),
        (
            "win.preferences",
            gettext("Pr_eferences"),
            &["<Control>comma"],
        ),
        ("win.handbook", gettext("_Handbook"), &["F1"]),
        ("win.whats-this", gettext("What's _This?"), &["<Shift>F1"]),
        (
            "win.shortcuts",
            gettext("_Keyboard Shortcuts"),
            &["<Control>question"],
        ),
        ("win.report-bug", gettext("_Report a Bug"), &[]),
        ("win.about", gettext("_About"), &[]),
        ("win.quit", gettext("_Quit"), &["<Control>q"]),
    ];
    let is_listed = |action| {
        let mut commands = groups.iter().flat_map(|group| &group.commands);
        commands.any(|command| command.action == action)
    };
    let commands = table
        .into_iter()
        .filter(|(action, ..)| !is_listed(*action))
        .map(|(action, label, keys)| Command::new(action, label, keys))
        .collect();
    groups.push(Group::new(pgettext("shortcut group", "General"), commands));
    groups
}

pub fn settings_menu() -> Menu {
    Menu::new(gettext("_Settings")).section(&SETTINGS)
}

fn help_menu() -> Menu {
    Menu::new(gettext("_Help"))
        .section(&["win.handbook", "win.whats-this", "win.shortcuts"])
        .section(&["win.report-bug", "win.about"])
}

/// The game's own items, and the four that end every primary menu.
pub fn primary_menu(own: Menu, game: &str) -> Menu {
    own.section(&["win.preferences", "win.shortcuts"])
        .labelled("win.handbook", gettext("_Help"))
        // Translators: {game} is Mines or Backgammon.
        .labelled("win.about", gettext_f("_About {game}", &[("game", game)]))
}

pub fn menubar_menus(menus: &[Menu]) -> Vec<Menu> {
    let mut menus = menus.to_vec();
    menus[0] = menus[0].clone().section(&["win.quit"]);
    menus.extend([settings_menu(), help_menu()]);
    menus
}

pub fn run(frame: &Frame, action: &str) {
    let (frame, Some(window)) = (frame.clone(), frame.window.upgrade()) else {
        return;
    };
    match action {
        "win.quit" => _ = toolkit::close_with_dialogs(&window),
        "win.whats-this" => whats_this::start(&frame.overlay),
        "win.shortcuts" => shortcuts::dialog::present(&window, &frame.keymap, false),
        "win.configure-shortcuts" => shortcuts::dialog::present(&window, &frame.keymap, true),
        _ => {
            let is_about = action == "win.about";
            glib::spawn_future_local(async move {
                // The desktop tells its version over the bus.
                let versions = versions::describe(&frame.name).await;
                match is_about {
                    true => toolkit::show_about(&window, &frame.name, &frame.summary, &versions),
                    false => BugReport::dialog(&versions).present(&window),
                }
            });
        }
    }
}
