//! The pages of the preferences window.

use adw::prelude::*;
use glib::clone;
use shell::i18n::{gettext, pgettext};
use shell::preferences::{self, Rows, group};
use shell::{a11y, toolkit};

use crate::board::{self, Scene, Theme};
use crate::customise::messages::Messages;
use crate::customise::{self, Parse, keys};
use crate::settings;
use crate::window::Window;

const PREVIEW_HEIGHT: i32 = 220;

pub fn present(parent: &Window) {
    preferences::present(parent, |window| {
        let rows = window.rows(&settings::store());
        window.add_page(
            &gettext("Game"),
            "input-gaming-symbolic",
            [computer(&rows), moving(&rows), rules(&rows)],
        );
        window.add_page(
            &gettext("Appearance"),
            "applications-graphics-symbolic",
            appearance(&rows),
        );
        window.add_page(
            &gettext("Files"),
            "folder-symbolic",
            [log(&rows), custom_files(&rows)],
        );
    });
}

fn computer(rows: &Rows) -> adw::PreferencesGroup {
    group(
        &gettext("Computer"),
        [
            rows.choice("level", &gettext("Level"), "", settings::levels()),
            rows.choice(
                "style",
                &pgettext("of play", "Style"),
                "",
                settings::styles(),
            ),
            rows.switch(
                "remarks",
                &gettext("Remarks"),
                &gettext("The computer comments on the game"),
            ),
            rows.switch(
                "tutor",
                &gettext("Tutor"),
                &gettext("Warn before a blunder is confirmed"),
            ),
        ],
    )
}

fn moving(rows: &Rows) -> adw::PreferencesGroup {
    let dice = [
        ("automatic", pgettext("dice", "Automatic")),
        ("typed", pgettext("dice", "Typed In")),
    ];
    let auto_move = [
        (0, pgettext("Auto Move", "0: Off")),
        (1, pgettext("Auto Move", "1: Last Die")),
        (2, pgettext("Auto Move", "2: Also Bearing Off")),
        (3, pgettext("Auto Move", "3: Also Doubles")),
    ];
    group(
        &pgettext("shortcut group", "Playing"),
        [
            rows.choice(
                "dice",
                &gettext("Dice"),
                &gettext("Type in real ones"),
                dice,
            ),
            rows.choice(
                "auto-move",
                &gettext("Auto Move"),
                &gettext("When one click moves a checker"),
                auto_move,
            ),
            rows.switch(
                "confirm-turn",
                &gettext("Confirm each turn"),
                &gettext("Until then, moves can be taken back"),
            ),
            rows.switch("sound", &gettext("Sound"), ""),
        ],
    )
}

fn rules(rows: &Rows) -> adw::PreferencesGroup {
    let section = group(
        &gettext("Rules"),
        [
            rows.number(
                "match-length",
                &gettext("Points to win"),
                &gettext("For the next tournament; 0 for single games"),
            ),
            rows.switch(
                "automatic-doubles",
                &gettext("Automatic doubles"),
                &gettext("A tied opening roll doubles the cube"),
            ),
            rows.switch(
                "jacoby",
                &gettext("Jacoby rule"),
                &gettext("In single games, gammons count only after a double"),
            ),
        ],
    );
    section.set_description(Some(&glib::markup_escape_text(&gettext(
        "A game that has begun keeps its rules.",
    ))));
    section
}

fn appearance(rows: &Rows) -> [adw::PreferencesGroup; 2] {
    let quadrants = [
        ("bottom-right", gettext("Bottom Right")),
        ("bottom-left", gettext("Bottom Left")),
        ("top-left", gettext("Top Left")),
        ("top-right", gettext("Top Right")),
    ];
    let numberings = [
        ("down", gettext("From 24 Down")),
        ("up", gettext("From 1 Up")),
    ];
    let speeds = [
        ("instant", pgettext("animation speed", "Instant")),
        ("fast", pgettext("animation speed", "Fast")),
        ("normal", pgettext("animation speed", "Normal")),
        ("slow", pgettext("animation speed", "Slow")),
    ];
    let choices = [
        rows.choice(
            "theme",
            &gettext("Theme"),
            "",
            Theme::ALL.map(|theme| (theme.id(), theme.title())),
        ),
        rows.choice("quadrant", &gettext("Corner of point 1"), "", quadrants),
        rows.choice("numbering", &gettext("Numbering"), "", numberings),
        rows.choice("animation", &gettext("Animation speed"), "", speeds),
        rows.color_scheme(),
    ];
    [group("", [preview()]), group("", choices)]
}

fn preview() -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .content_height(PREVIEW_HEIGHT)
        .build();
    a11y::set_name(&area, &gettext("Preview"));
    area.set_draw_func(|_, cr, width, height| {
        board::draw(
            cr,
            &Scene::start(),
            settings::look(),
            width.into(),
            height.into(),
        );
    });
    shell::settings::watch(&settings::store(), None, &area, |area, _| area.queue_draw());
    area
}

fn log(rows: &Rows) -> adw::PreferencesGroup {
    let title = gettext("Log folder");
    let default = crate::files::default_log_folder()
        .to_string_lossy()
        .into_owned();
    group(
        &gettext("Game Log"),
        [
            rows.switch(
                "game-log",
                &gettext("Keep a game log"),
                &gettext("Who played, when, and all moves, as match files"),
            ),
            path_row(rows, "log-folder", &title, default, Choose::Folder).upcast(),
        ],
    )
}

fn custom_files(rows: &Rows) -> adw::PreferencesGroup {
    let file_row = |key, title: String, sample: &'static str, check| {
        let row = path_row(
            rows,
            key,
            &title,
            pgettext("file", "None"),
            Choose::File(check),
        );
        let save = flat_button("document-save-symbolic", &gettext("Save a Sample…"), &title);
        save.connect_clicked(move |button| {
            glib::spawn_future_local(save_sample(button.clone(), sample));
        });
        row.add_suffix(&save);
        row
    };
    let section = group(
        &gettext("Keys and Messages"),
        [
            file_row("key-file", gettext("Key file"), "keys.txt", |bytes| {
                keys::parse(bytes).map(drop)
            }),
            file_row(
                "message-file",
                gettext("Message file"),
                "messages.txt",
                |bytes| Messages::parse(bytes).map(drop),
            ),
        ],
    );
    let description = gettext("To make your own, save a sample, edit it, and choose it here.");
    section.set_description(Some(&glib::markup_escape_text(&description)));
    section
}

#[derive(Clone, Copy)]
enum Choose {
    /// A file that passes this check.
    File(Parse<()>),
    Folder,
}

fn flat_button(icon: &str, name: &str, subject: &str) -> gtk::Button {
    let button = a11y::icon_button(icon, name);
    a11y::set_description(&button, subject);
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    button
}

/// A row that shows the path in `key`, or `unset`, with buttons to choose and to clear it.
fn path_row(
    rows: &Rows,
    key: &'static str,
    title: &str,
    unset: String,
    choose: Choose,
) -> adw::ActionRow {
    let row = rows.custom(key, title, "");
    let clear = flat_button("edit-clear-symbolic", &gettext("Reset"), title);
    clear.connect_clicked(move |_| settings::store().reset(key));
    let open = flat_button("folder-open-symbolic", &gettext("Choose…"), title);
    open.connect_clicked(clone!(
        #[weak]
        row,
        move |_| {
            glib::spawn_future_local(choose_path(row, key, choose));
        }
    ));
    row.add_suffix(&clear);
    row.add_suffix(&open);
    row.set_activatable_widget(Some(&open));
    shell::settings::watch(rows.settings(), Some(key), &row, move |row, settings| {
        let path = settings.string(key);
        clear.set_visible(!path.is_empty());
        row.set_subtitle(if path.is_empty() { &unset } else { &path });
    });
    row
}

async fn choose_path(row: adw::ActionRow, key: &str, choose: Choose) {
    let chosen = match choose {
        Choose::File(check) => match toolkit::open_file(&row, &row.title(), &[]).await {
            Some(file) => customise::load(&file, check).await.map(|()| file),
            None => None,
        },
        Choose::Folder => toolkit::select_folder(&row, &row.title()).await,
    };
    if let Some(path) = chosen.and_then(|file| file.path()) {
        // Choosing the same file again reads it again.
        settings::store().reset(key);
        shell::settings::store(&settings::store(), key, &*path.to_string_lossy());
    }
}

async fn save_sample(button: gtk::Button, name: &str) {
    let Some(file) = toolkit::save_file(&button, &gettext("Save a Sample…"), name, &[]).await
    else {
        return;
    };
    let sample = shell::resource(&format!("backgammon/samples/{name}"));
    shell::files::save(&button, &file, Ok(sample.to_vec())).await;
}
