//! Brings match files into the library, and whole folders of them.

use std::cell::RefMut;
use std::sync::atomic::{AtomicBool, Ordering};

use backgammon_engine::formats::transcript;
use gio::prelude::*;
use gio::{Cancellable, FileQueryInfoFlags, FileType};
use glib::subclass::prelude::*;
use records::backgammon::NewMatch;
use shell::i18n::gettext;
use shell::{files, locale, task};

use super::{Library, new_match};
use crate::model::storage::{self, EXTENSIONS, Loaded};

const DAY: i64 = 24 * 60 * 60;

/// What came of an import.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub added: usize,
    pub duplicates: usize,
    /// The name of each file that was refused, and why.
    pub refused: Vec<(String, String)>,
    /// The same for those that were added without some of their games.
    pub incomplete: Vec<(String, String)>,
}

/// A file to read, or a folder that cannot be listed and why.
type Found = (gio::File, Option<String>);

impl Library {
    /// Imports files and folders, unless an import is running.
    pub fn import(&self, chosen: Vec<gio::File>) {
        if self.import_progress().is_some() {
            return;
        }
        let (library, owner) = (self.clone(), self.owner());
        self.imp().report.replace(Some(Report::default()));
        self.set_import_progress(Some((0, 0)));
        self.imp().importing.start(async move {
            let found = task::run_cancellable(move |cancelled| find(chosen, cancelled)).await;
            let total = found.len();
            for (done, found) in found.into_iter().enumerate() {
                if library.owner() != owner {
                    break;
                }
                library.set_import_progress(Some((done, total)));
                library.import_one(found).await;
            }
            library.end_import();
        });
    }

    /// What has been imported so far stays.
    pub fn stop_import(&self) {
        if self.imp().importing.cancel() {
            self.end_import();
        }
    }

    /// How many files of how many are done, while an import runs.
    pub fn import_progress(&self) -> Option<(usize, usize)> {
        self.imp().imported.get()
    }

    /// The report of the last import, once, when it has ended.
    pub fn take_report(&self) -> Option<Report> {
        self.import_progress()
            .is_none()
            .then(|| self.imp().report.take())?
    }

    async fn import_one(&self, (file, trouble): Found) {
        let name = files::confined_name(&files::display_name(&file));
        let owner = self.owner();
        let (found, mut left_out) =
            match task::run(move || trouble.map_or_else(|| read(&file), Err)).await {
                Ok(read) => read,
                Err(cause) => return self.report().refused.push((name, cause)),
            };
        // The report is kept up to date, since the import can be stopped at any game.
        for new in found.into_iter().take_while(|_| self.owner() == owner) {
            match self.run(move |it| it.add(&new)).await {
                Ok(Some(_)) => {
                    let mut report = self.report();
                    report.added += 1;
                    report
                        .incomplete
                        .extend(left_out.take().map(|games| (name.clone(), games)));
                }
                Ok(None) => self.report().duplicates += 1,
                Err(_) => {
                    let cause = gettext("The library could not store it.");
                    return self.report().refused.push((name, cause));
                }
            }
        }
    }

    fn report(&self) -> RefMut<'_, Report> {
        RefMut::map(
            self.imp().report.borrow_mut(),
            Option::get_or_insert_default,
        )
    }

    fn end_import(&self) {
        self.set_import_progress(None);
        self.take_in();
    }

    fn set_import_progress(&self, progress: Option<(usize, usize)>) {
        self.imp().imported.set(progress);
        self.tell("progressed");
    }
}

/// The chosen files, and the match files in and below the chosen folders. It blocks.
fn find(chosen: Vec<gio::File>, cancelled: &AtomicBool) -> Vec<Found> {
    let (mut folders, files): (Vec<_>, Vec<_>) = chosen
        .into_iter()
        .partition(|it| kind(it) == FileType::Directory);
    let mut found: Vec<Found> = files.into_iter().map(|file| (file, None)).collect();
    while let Some(folder) = folders.pop().filter(|_| !cancelled.load(Ordering::Relaxed)) {
        // A link to a folder could lead in a circle.
        let flags = FileQueryInfoFlags::NOFOLLOW_SYMLINKS;
        let children =
            folder.enumerate_children("standard::name,standard::type", flags, Cancellable::NONE);
        let children = match children.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(children) => children,
            Err(error) => {
                found.push((folder, Some(error.to_string())));
                continue;
            }
        };
        for info in children {
            let (file, name) = (
                folder.child(info.name()),
                info.name().to_string_lossy().to_lowercase(),
            );
            let is_match_file = name
                .rsplit_once('.')
                .is_some_and(|(_, end)| EXTENSIONS.contains(&end));
            match info.file_type() {
                _ if name.starts_with('.') => {}
                FileType::Directory => folders.push(file),
                _ if is_match_file && kind(&file) == FileType::Regular => found.push((file, None)),
                _ => {}
            }
        }
    }
    found.sort_by_cached_key(|(file, _)| file.uri());
    found
}

fn kind(file: &gio::File) -> FileType {
    file.query_file_type(FileQueryInfoFlags::NONE, Cancellable::NONE)
}

/// The match or the single games, and which games were left out. It blocks.
fn read(file: &gio::File) -> Result<(Vec<NewMatch>, Option<String>), String> {
    let bytes = storage::read_file(file).map_err(|error| error.to_string())?;
    let Loaded { state, left_out } = storage::read(&bytes)?;
    let began = state.beginnings().next().map(|(_, time)| time);
    let played_at = (began.or_else(|| local_noon(transcript::day_played(&bytes)?)))
        .or_else(|| modified(file))
        .unwrap_or_else(locale::now);
    // Single games are kept one by one as they are played, so a file of them has to be too.
    let found: Vec<_> = match state.play().rules().is_match() {
        true => new_match(state.play(), played_at).into_iter().collect(),
        false => (state.play().single_games())
            .filter_map(|game| new_match(&game, played_at))
            .collect(),
    };
    match found.is_empty() {
        true => Err(gettext("The file has no moves.")),
        false => Ok((found, left_out)),
    }
}

fn local_noon(day: i64) -> Option<i64> {
    let (year, month, day) = glib::DateTime::from_unix_utc(day * DAY).ok()?.ymd();
    Some(
        glib::DateTime::from_local(year, month, day, 12, 0, 0.0)
            .ok()?
            .to_unix(),
    )
}

fn modified(file: &gio::File) -> Option<i64> {
    let info = file.query_info(
        "time::modified",
        FileQueryInfoFlags::NONE,
        Cancellable::NONE,
    );
    Some(info.ok()?.modification_date_time()?.to_unix())
}
