//! The table of commands and play keys, and the menus made from it.

use mines_engine::{Level, Spec};
use shell::i18n::{gettext, pgettext};
use shell::shortcuts::{Command, Group};
use shell::{Game, Menu};

use crate::model::Way;
use crate::words;

pub fn game(name: String, first: Spec) -> Game {
    Game {
        name,
        summary: gettext("Clear the minefield, and never lose to a guess again"),
        size: first_size(first),
        commands: table(),
        menus: menubar(),
    }
}

/// The window's size until the player changes it: enough for the board at a comfortable zoom.
fn first_size(spec: Spec) -> (i32, i32) {
    const CELL: i32 = 30;
    const BESIDE: i32 = 30;
    const ABOVE_AND_BELOW: i32 = 225;
    let size = spec.size();
    (
        (i32::from(size.width()) * CELL + BESIDE).clamp(720, 1200),
        (i32::from(size.height()) * CELL + ABOVE_AND_BELOW).clamp(705, 1000),
    )
}

fn table() -> Vec<Group> {
    vec![
        Group::new(pgettext("shortcut group", "Game"), game_commands()),
        Group::new(pgettext("shortcut group", "Playing"), play_keys()),
        Group::new(pgettext("shortcut group", "Levels"), level_commands()),
        Group::new(
            pgettext("shortcut group", "Boards and Replays"),
            file_commands(),
        ),
        Group::new(pgettext("shortcut group", "View"), view_commands()),
    ]
}

fn game_commands() -> Vec<Command> {
    vec![
        Command::new("win.new", gettext("_New"), &["<Control>n", "F2"]),
        Command::new(
            "win.restart",
            gettext("_Restart This Board"),
            &["<Control>r"],
        ),
        Command::new("win.daily", gettext("Board of the _Day"), &["<Control>d"]),
        Command::new(
            "win.calendar",
            gettext("Dail_y Calendar"),
            &["<Control><Shift>d"],
        ),
        Command::new(
            "win.pause",
            gettext("_Pause"),
            &["<Control>p", "p", "Pause"],
        ),
        Command::new("win.undo", gettext("_Undo"), &["<Control>z"]),
        Command::new("win.hint", gettext("H_int"), &["h"]),
        Command::new("win.hint-back", gettext("Hint Step _Back"), &["<Shift>h"]),
        Command::new("win.odds", gettext("Show _Odds"), &["o"]),
        Command::new("win.cancel-deal", gettext("Stop Dealing"), &["Escape"]),
        Command::new("win.learn", gettext("L_earn"), &["<Control>l"]),
        Command::new("win.high-scores", gettext("High S_cores"), &["<Control>h"]),
        Command::new("win.statistics", gettext("S_tatistics"), &["<Control>t"]),
    ]
}

fn play_keys() -> Vec<Command> {
    vec![
        Command::play(
            "reveal",
            gettext("Reveal"),
            &["Return", "KP_Enter", "Shift_L"],
        ),
        Command::play("mark", gettext("Toggle Mark"), &["space"]),
        // Translators: Opens the neighbours of a number that has all its flags; players also say "chord".
        Command::play("autoreveal", gettext("Autoreveal"), &["c", "Control_L"]),
        Command::play("left", gettext("Move Left"), &["Left", "KP_Left"]),
        Command::play("right", gettext("Move Right"), &["Right", "KP_Right"]),
        Command::play("up", gettext("Move Up"), &["Up", "KP_Up"]),
        Command::play("down", gettext("Move Down"), &["Down", "KP_Down"]),
        Command::play("row-start", gettext("Start of the Row"), &["Home"]),
        Command::play("row-end", gettext("End of the Row"), &["End"]),
        Command::play("page-up", gettext("Page Up"), &["Page_Up"]),
        Command::play("page-down", gettext("Page Down"), &["Page_Down"]),
        Command::play("first-cell", gettext("First Cell"), &["<Control>Home"]),
        Command::play("last-cell", gettext("Last Cell"), &["<Control>End"]),
        Command::play("say-neighbours", gettext("Read Out the Neighbours"), &["n"]),
        Command::play(
            "say-status",
            gettext("Read Out Mines Left and Time"),
            &["s"],
        ),
    ]
}

fn level_commands() -> Vec<Command> {
    vec![
        Command::new("win.level::beginner", words::beginner(), &[]),
        Command::new(
            "win.level::easy",
            words::level(Level::Easy),
            &["<Control>1"],
        ),
        Command::new(
            "win.level::normal",
            words::level(Level::Normal),
            &["<Control>2"],
        ),
        Command::new(
            "win.level::expert",
            words::level(Level::Expert),
            &["<Control>3"],
        ),
        Command::new(
            "win.level::pocket",
            words::level(Level::Pocket),
            &["<Control>4"],
        ),
        Command::new(
            "win.level::custom",
            pgettext("level", "Custom"),
            &["<Control>5"],
        ),
        Command::new("win.custom-game", gettext("Set Up Custom _Game"), &[]),
        Command::new("win.mode::classic", words::way(Way::Classic), &[]),
        Command::new("win.mode::no-guess", words::way(Way::NoGuessing(None)), &[]),
        Command::new("win.mode::fair", words::way(Way::Fair), &[]),
        Command::new("win.mode::strict", words::way(Way::Strict), &[]),
    ]
}

fn file_commands() -> Vec<Command> {
    vec![
        Command::new("win.review", gettext("_Review Game"), &["r"]),
        Command::new(
            "win.watch-replay",
            gettext("_Watch Replay"),
            &["<Control><Shift>r"],
        ),
        Command::new("win.open", gettext("_Open…"), &["<Control>o"]),
        Command::new("win.save-replay", gettext("_Save Replay…"), &["<Control>s"]),
        Command::new("win.save-board", gettext("Save _Board…"), &[]),
        Command::new("win.save-picture", gettext("Save Pict_ure…"), &[]),
        Command::new(
            "win.copy-code",
            gettext("_Copy Board Code"),
            &["<Control>c"],
        ),
        Command::new(
            "win.paste-code",
            gettext("_Paste Board Code"),
            &["<Control>v"],
        ),
        Command::new("win.print", gettext("Pr_int…"), &["<Control><Shift>p"]),
    ]
}

fn view_commands() -> Vec<Command> {
    vec![
        Command::new(
            "win.zoom-in",
            gettext("Zoom _In"),
            &["<Control>plus", "<Control>equal", "<Control>KP_Add"],
        ),
        Command::new(
            "win.zoom-out",
            gettext("_Zoom Out"),
            &["<Control>minus", "<Control>KP_Subtract"],
        ),
        Command::new("win.zoom-fit", gettext("_Fit the Window"), &["<Control>0"]),
    ]
}

const LEVELS: [&str; 6] = [
    "win.level::beginner",
    "win.level::easy",
    "win.level::normal",
    "win.level::expert",
    "win.level::pocket",
    "win.level::custom",
];
const MODES: [&str; 4] = [
    "win.mode::classic",
    "win.mode::no-guess",
    "win.mode::fair",
    "win.mode::strict",
];

/// Levels and ways to play, for the Game menu.
fn level_menu() -> Menu {
    let grades = gio::Menu::new();
    for (label, grade) in [
        (pgettext("difficulty", "Any"), "any"),
        (pgettext("difficulty", "Easy"), "easy"),
        (pgettext("difficulty", "Medium"), "medium"),
        (pgettext("difficulty", "Hard"), "hard"),
        // Translators: Harder than Hard.
        (pgettext("difficulty", "Evil"), "evil"),
    ] {
        grades.append(Some(&label), Some(&format!("win.difficulty::{grade}")));
    }
    Menu::new(gettext("Choose _Level"))
        .section(&LEVELS)
        .items(&["win.custom-game"])
        .section(&MODES)
        .submenu(Menu::new(gettext("No-Guess _Difficulty")).model(&grades))
}

pub fn primary_menu() -> Menu {
    let files = Menu::new(gettext("Boards and Re_plays"))
        .section(&["win.calendar"])
        .section(&["win.review", "win.watch-replay", "win.open"])
        .section(&[
            "win.save-replay",
            "win.save-board",
            "win.save-picture",
            "win.print",
        ])
        .section(&["win.copy-code", "win.paste-code"]);
    Menu::new(gettext("Main Menu"))
        .labelled("win.new", gettext("_New Game"))
        .items(&["win.restart", "win.daily"])
        .section(&["win.odds"])
        .labelled("win.learn", gettext("_Learn"))
        .section(&["win.high-scores", "win.statistics"])
        .submenu(files)
}

fn menubar() -> Vec<Menu> {
    let game = Menu::new(gettext("_Game"))
        .section(&["win.new", "win.restart"])
        .submenu(level_menu())
        .items(&["win.daily", "win.calendar", "win.pause"])
        .section(&[
            "win.learn",
            "win.high-scores",
            "win.statistics",
            "win.print",
        ]);
    // Translators: The menu with Undo, Hint and Show Odds.
    let moves = Menu::new(pgettext("menu", "Mo_ve")).section(&[
        "win.undo",
        "win.hint",
        "win.hint-back",
        "win.odds",
    ]);
    let board = Menu::new(pgettext("menu", "_Board"))
        .section(&["win.review", "win.watch-replay", "win.open"])
        .section(&["win.save-replay", "win.save-board", "win.save-picture"])
        .section(&["win.copy-code", "win.paste-code"])
        .section(&["win.zoom-in", "win.zoom-out", "win.zoom-fit"]);
    vec![game, moves, board]
}
