//! The commands, menus and actions that both games have.

use adw::prelude::*;

use super::Menu;
use crate::SecondaryWindow;
use crate::help::{bug_report, versions, whats_this};
use crate::i18n::{gettext, pgettext};
use crate::shortcuts::{Command, Group, Keymap, editor, overview};
use crate::toolkit;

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

/// The first of the game's menus spread out, and the others as submenus.
pub fn primary_menu(menus: &[Menu]) -> Menu {
    let mut menus = menus.iter().cloned();
    let first = menus.next().expect("a game has a Game menu");
    menus
        .fold(first.section(&[]), Menu::submenu)
        .followed_by(settings_menu())
        .submenu(help_menu())
        .section(&["win.quit"])
}

pub fn menubar_menus(menus: &[Menu]) -> Vec<Menu> {
    let mut menus = menus.to_vec();
    menus[0] = menus[0].clone().section(&["win.quit"]);
    menus.extend([settings_menu(), help_menu()]);
    menus
}

pub fn add_actions(
    window: &adw::ApplicationWindow,
    keymap: &Keymap,
    overlay: &gtk::Overlay,
    name: String,
    summary: String,
) {
    add_action(window, "quit", gtk::Window::close);

    let overlay = overlay.clone();
    add_action(window, "whats-this", move |_| whats_this::start(&overlay));

    let keys = keymap.clone();
    add_action(window, "configure-shortcuts", move |window| {
        SecondaryWindow::present_unique("configure-shortcuts", || editor::window(window, &keys));
    });
    let keys = keymap.clone();
    add_action(window, "shortcuts", move |window| {
        SecondaryWindow::present_unique("shortcuts", || overview::window(window, &keys));
    });
    add_action_with_versions(window, "report-bug", name.clone(), |window, versions| {
        SecondaryWindow::present_unique("report-bug", || bug_report::window(window, versions));
    });
    add_action_with_versions(window, "about", name.clone(), move |window, versions| {
        toolkit::show_about(window, &name, &summary, &versions);
    });
}

/// The desktop tells its version over the bus, so `show` runs a moment later.
fn add_action_with_versions(
    window: &adw::ApplicationWindow,
    name: &str,
    game: String,
    show: impl Fn(&gtk::Window, String) + Clone + 'static,
) {
    add_action(window, name, move |window| {
        let (window, game, show) = (window.clone(), game.clone(), show.clone());
        glib::spawn_future_local(async move { show(&window, versions::describe(&game).await) });
    });
}

fn add_action(window: &adw::ApplicationWindow, name: &str, run: impl Fn(&gtk::Window) + 'static) {
    let entry = gio::ActionEntry::builder(name)
        .activate(move |window: &adw::ApplicationWindow, _, _| run(window.upcast_ref()));
    window.add_action_entries([entry.build()]);
}
