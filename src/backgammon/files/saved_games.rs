//! The list of saved games to pick from.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use adw::prelude::*;
use glib::clone;
use shell::i18n::{gettext, gettext_f};
use shell::toolkit::{self, Alert};
use shell::{SecondaryWindow, a11y, files, locale};

use super::{EXTENSION, load};
use crate::window::Window;
use crate::words;
use crate::words::score_line;

/// The one character that a file's name cannot hold, and a look-alike that it can.
const SLASH: (&str, &str) = ("/", "∕");

pub fn folder() -> PathBuf {
    super::folder().join("saved")
}

/// The name of the file for a game saved as `name`.
pub fn file_name(name: &str) -> String {
    format!("{}.{EXTENSION}", name.replace(SLASH.0, SLASH.1))
}

fn title(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(SLASH.1, SLASH.0)
}

/// The saved games with the times at which they were written, newest first.
fn list() -> Vec<(PathBuf, i64)> {
    let dated = |entry: std::fs::DirEntry| {
        let written = entry
            .metadata()
            .ok()?
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .ok()?;
        (entry.path().extension()? == EXTENSION).then(|| (entry.path(), written.as_secs() as i64))
    };
    let mut games: Vec<_> = std::fs::read_dir(folder())
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(dated)
        .collect();
    games.sort_by_key(|&(_, written)| Reverse(written));
    games
}

pub fn present(window: &Window) {
    SecondaryWindow::present_unique("saved-games", || {
        let picker = SecondaryWindow::new(window, &gettext("Saved Games"), 480, 520);
        picker.set_modal(true);
        let browse = gtk::Button::with_mnemonic(&gettext("Open a _File…"));
        browse.connect_clicked(clone!(
            #[weak]
            window,
            #[weak]
            picker,
            move |_| {
                picker.close();
                glib::spawn_future_local(choose_file(window));
            }
        ));
        picker.header_bar().pack_start(&browse);
        glib::spawn_future_local(fill(window.clone(), picker.clone()));
        picker
    });
}

async fn choose_file(window: Window) {
    let filters = [
        toolkit::file_filter(
            &gettext("Saved Games and Match Files"),
            &[EXTENSION, "mat", "txt"],
        ),
        toolkit::file_filter(&gettext("All Files"), &[]),
    ];
    if let Some(file) = toolkit::open_file(&window, &gettext("Open Game"), &filters).await {
        super::open(&window, file);
    }
}

async fn fill(window: Window, picker: SecondaryWindow) {
    let games = files::in_order(list).await;
    if games.is_empty() {
        let empty = adw::StatusPage::builder()
            .icon_name("document-open-symbolic")
            .title(gettext("No Saved Games"));
        return picker.set_body(&empty.vexpand(true).build());
    }
    let rows: Vec<_> = games
        .iter()
        .map(|(path, _)| row(&window, &picker, path))
        .collect();
    let page = adw::PreferencesPage::builder().vexpand(true).build();
    page.add(&shell::preferences::group("", rows.clone()));
    picker.set_body(&page);
    rows[0].grab_focus();
    for (row, (path, written)) in rows.iter().zip(games) {
        let summary = match load(&gio::File::for_path(path)).await {
            Ok(session) => format!(
                "{}\n{}",
                score_line(session.play()),
                words::contest(session.play())
            ),
            Err(cause) => cause,
        };
        row.set_subtitle(&format!("{summary}\n{}", locale::date_time(written)));
    }
}

fn row(window: &Window, picker: &SecondaryWindow, path: &Path) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .use_markup(false)
        .activatable(true)
        .build();
    row.set_title(&title(path));
    let file = gio::File::for_path(path);
    row.connect_activated(clone!(
        #[weak]
        window,
        #[weak]
        picker,
        #[strong]
        file,
        move |_| {
            picker.close();
            super::open(&window, file.clone());
        }
    ));
    let delete = a11y::icon_button("user-trash-symbolic", &gettext("Delete"));
    delete.set_valign(gtk::Align::Center);
    delete.add_css_class("flat");
    let path = path.to_owned();
    delete.connect_clicked(clone!(
        #[weak]
        window,
        #[weak]
        picker,
        move |_| {
            glib::spawn_future_local(ask_to_delete(window, picker, path.clone()));
        }
    ));
    row.add_suffix(&delete);
    row
}

async fn ask_to_delete(window: Window, picker: SecondaryWindow, path: PathBuf) {
    let heading = gettext_f("Delete “{name}”?", &[("name", &title(&path))]);
    let alert = Alert::new(&heading, &gettext("This cannot be undone."))
        .cancel()
        .destructive("delete", &gettext("_Delete"));
    if alert.choose(&picker).await != "delete" {
        return;
    }
    if let Err(error) = files::in_order(move || std::fs::remove_file(path)).await {
        shell::toast::show(&picker, &files::FileError::from(error).to_string());
    }
    fill(window, picker).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_reads_back() {
        for name in [
            "24/18 or not",
            "../up",
            "..",
            ".hidden",
            "a.b",
            "<b>&",
            "五目",
        ] {
            let path = Path::new("saved").join(file_name(name));
            assert_eq!(
                (path.parent(), title(&path)),
                (Some(Path::new("saved")), name.to_owned())
            );
        }
    }
}
