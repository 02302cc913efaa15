//! The commands with their keys, and the menus.

use shell::i18n::{gettext, pgettext};
use shell::shortcuts::{Command, Group};
use shell::{Game, Menu};

use crate::model::settings;

pub fn game() -> Game {
    Game {
        name: gettext("Backgammon"),
        summary: gettext("Play backgammon against the computer or a friend"),
        size: (1020, 720),
        commands: vec![playing(), games(), positions(), general()],
        menus: menubar(),
    }
}

fn playing() -> Group {
    let commands = vec![
        Command::play("roll", pgettext("dice", "Roll"), &["space"]),
        Command::play(
            "confirm",
            pgettext("move", "Confirm"),
            &["Return", "KP_Enter"],
        ),
        Command::new("win.type-move", gettext("Type a _Move"), &["m"]),
        // Translators: take back a step of one's own move.
        Command::new("win.back-up", gettext("_Back Up"), &["<Control>z", "b"]),
        Command::new(
            "win.restart-turn",
            gettext("Back Up the _Whole Turn"),
            &["<Control><Shift>z"],
        ),
        Command::new(
            "win.take-back",
            gettext("Take Back _Last Move"),
            &["<Control>u"],
        ),
        Command::new("win.double", pgettext("cube", "_Double"), &["d"]),
        Command::new("win.take", pgettext("cube", "_Take"), &["t"]),
        Command::new("win.pass", pgettext("cube", "_Pass"), &["p"]),
        Command::new("win.hint", gettext("_Hint"), &["<Control>i"]),
        Command::new(
            "win.play-hint",
            gettext("Play the Hint"),
            &["<Control>Return"],
        ),
        // Translators: make the move that the tutor has warned of.
        Command::new("win.go-on", gettext("_Go On Anyway"), &["g"]),
        // Translators: have the game bear off, or finish a decided race.
        Command::new("win.play-out", gettext("Play _Out the Race"), &["a"]),
        Command::new("win.resign", gettext("_Resign…"), &[]),
        Command::new("win.forfeit", gettext("_Forfeit…"), &["f"]),
        Command::new("win.next-game", gettext("_Next Game"), &["n"]),
    ];
    Group::new(pgettext("shortcut group", "Playing"), commands)
}

fn games() -> Group {
    let commands = vec![
        Command::new("win.new", gettext("Start Over"), &["<Control>n"]),
        Command::new("win.tournament", gettext("_New Match…"), &["<Control>t"]),
        Command::new("win.network", gettext("Play over the Net_work…"), &[]),
        Command::new("win.learn", gettext("Learn _to Play"), &[]),
        Command::new("win.next-style", gettext("Next Style"), &["s"]),
        Command::new("win.open", gettext("_Open…"), &["<Control>o"]),
        Command::new("win.save", gettext("_Save…"), &["<Control>s"]),
        Command::new("win.export", gettext("E_xport Match…"), &[]),
        Command::new(
            "win.print",
            gettext("_Print…"),
            &["<Control><Shift>p", "<Control>p"],
        ),
        Command::new(
            "win.players",
            gettext("P_layers and History"),
            &["<Control>h"],
        ),
        // Translators: look over the moves of a match for mistakes.
        Command::new("win.review", gettext("Re_view"), &["<Control>r"]),
        // Translators: the collection of a player's matches.
        Command::new("win.library", gettext("Li_brary"), &["<Control>l"]),
        Command::new("win.dice", gettext("_Dice Statistics"), &["<Control>d"]),
    ];
    Group::new(pgettext("shortcut group", "Game"), commands)
}

fn positions() -> Group {
    let commands = vec![
        Command::new("win.edit", gettext("_Analysis Board"), &["<Control>e"]),
        Command::new(
            "win.copy-id",
            gettext("Copy as _GNU Backgammon ID"),
            &["<Control>c"],
        ),
        Command::new(
            "win.copy-xgid",
            gettext("Copy as _XGID"),
            &["<Control><Shift>c"],
        ),
        Command::new("win.copy-diagram", gettext("Copy as _Diagram"), &[]),
        Command::new("win.paste", gettext("_Paste Position"), &["<Control>v"]),
    ];
    Group::new(pgettext("shortcut group", "Position"), commands)
}

/// The standard commands that have a single key as well.
fn general() -> Group {
    let commands = vec![
        Command::new(
            "win.preferences",
            gettext("Pr_eferences"),
            &["<Control>comma", "o"],
        ),
        Command::new("win.handbook", gettext("_Handbook"), &["F1", "h"]),
        Command::new("win.redraw", gettext("Redraw"), &["r"]),
        Command::new("win.quit", gettext("_Quit"), &["<Control>q", "q"]),
    ];
    Group::new(pgettext("shortcut group", "Window"), commands)
}

pub fn primary_menu() -> Menu {
    let files = Menu::new(gettext("Open and _Save")).section(&[
        "win.open",
        "win.save",
        "win.export",
        "win.print",
    ]);
    let this_game = Menu::new(gettext("This _Game"))
        .section(&["win.take-back", "win.dice"])
        .section(&["win.resign", "win.forfeit"]);
    // Translators: a menu with the review, the library and the analysis board.
    let study = Menu::new(gettext("St_udy")).section(&["win.review", "win.library", "win.edit"]);
    Menu::new(gettext("Main Menu"))
        .section(&["win.tournament", "win.network", "win.learn"])
        .section(&["win.players"])
        .submenu(study)
        .section(&[])
        .submenu(this_game)
        .submenu(files)
        .submenu(position_menu())
}

fn position_menu() -> Menu {
    Menu::new(pgettext("menu", "Pos_ition"))
        .section(&["win.edit"])
        .section(&[
            "win.copy-id",
            "win.copy-xgid",
            "win.copy-diagram",
            "win.paste",
        ])
}

fn menubar() -> Vec<Menu> {
    vec![
        Menu::new(gettext("_Game"))
            .section(&["win.tournament", "win.network", "win.learn"])
            .section(&["win.open", "win.save", "win.export", "win.print"])
            .section(&["win.players", "win.review", "win.library", "win.dice"]),
        Menu::new(pgettext("menu", "_Move"))
            .section(&[
                "win.type-move",
                "win.back-up",
                "win.restart-turn",
                "win.take-back",
            ])
            .section(&["win.hint", "win.play-out"])
            .section(&["win.double", "win.take", "win.pass"])
            .section(&["win.resign", "win.forfeit"]),
        opponent_menu(),
        position_menu(),
    ]
}

pub fn opponent_menu() -> Menu {
    let menu = gio::Menu::new();
    let add = |title: Option<String>, action: &str, choices: &[(&str, String)]| {
        let section = gio::Menu::new();
        for (id, label) in choices {
            section.append(Some(label), Some(&format!("{action}::{id}")));
        }
        menu.append_section(title.as_deref(), &section);
    };
    add(
        None,
        "win.opponent",
        &[
            ("computer", gettext("Computer")),
            ("person", gettext("Two Players")),
        ],
    );
    add(Some(gettext("Level")), "win.level", &settings::levels());
    add(
        Some(pgettext("of play", "Style")),
        "win.style",
        &settings::styles(),
    );
    Menu::new(pgettext("menu", "Opponen_t")).model(&menu)
}
