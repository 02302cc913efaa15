//! Where matches are kept, and reading and writing them.

use std::io::Read;
use std::path::{Path, PathBuf};

use backgammon_engine::formats::{MAX_FILE_BYTES, ids, mat, packed, saved, sgf, transcript};
use backgammon_engine::rules::{Match, Phase, Side};
use gio::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::locale::format_time;
use shell::{files, task};

use super::unrecorded::PlayersResult;
use super::{MatchState, Opponent, format_words};

pub const EXTENSION: &str = "backgammon";
/// Those of all the files that [`read`] takes.
pub const EXTENSIONS: [&str; 6] = ["mat", "txt", "sgf", "xg", "xgp", EXTENSION];

/// The game's own folder, inside the `data` folder.
pub fn folder(data: &Path) -> PathBuf {
    data.join("backgammon")
}

pub fn saved_folder(data: &Path) -> PathBuf {
    folder(data).join("saved")
}

pub fn default_log_folder(data: &Path) -> PathBuf {
    folder(data).join("logs")
}

pub(super) fn current(data: &Path) -> PathBuf {
    folder(data).join(format!("current.{EXTENSION}"))
}

/// Where a match over the network is kept.
pub(super) fn network(data: &Path) -> PathBuf {
    folder(data).join("network-match")
}

/// Deletes the files that kills have left half written. It blocks.
pub(super) fn sweep(data: &Path, log: Option<&Path>) {
    let is_ours = |name: &str| name.ends_with(EXTENSION) || name.ends_with(".mat");
    for folder in [folder(data), saved_folder(data), default_log_folder(data)] {
        files::sweep_drafts(&folder, is_ours);
    }
    // A folder of the player's choice holds other files too.
    if let Some((folder, log)) = log.and_then(|log| log.parent().zip(log.file_name())) {
        files::sweep_drafts(folder, |name| log == name);
    }
}

/// The bytes of a match file, or of a saved game, which may be larger. It blocks.
pub(super) fn read_file(file: &gio::File) -> Result<Vec<u8>, files::FileError> {
    files::read_blocking(file, MAX_FILE_BYTES as u64).or_else(|error| {
        // A pipe cannot be read twice.
        if !file.path().is_some_and(|path| path.is_file()) {
            return Err(error);
        }
        let mut start = Vec::new();
        let stream = file.read(gio::Cancellable::NONE)?.into_read();
        stream.take(1024).read_to_end(&mut start)?;
        match saved::is_saved_game(&start) {
            true => files::read_blocking(file, saved::MAX_BYTES as u64),
            false => Err(error),
        }
    })
}

/// The match that was on the table last time, and the results that it carries. One that cannot be read is set aside, and
/// the error says why and where. It blocks.
pub fn restore(data: &Path) -> Result<Option<(MatchState, Vec<PlayersResult>)>, String> {
    let path = current(data);
    let cause = match read_file(&gio::File::for_path(&path)) {
        Ok(bytes) => match MatchState::read_with_results(&bytes) {
            Ok(state) => return Ok(Some(state)),
            Err(error) => format_words::file_error(&error),
        },
        Err(_) if !path.exists() => return Ok(None),
        Err(error) => error.to_string(),
    };
    let aside = folder(data).join(format!("unreadable-{}.{EXTENSION}", glib::real_time()));
    let kept = std::fs::rename(&path, &aside).map_or(path, |()| aside);
    Err(gettext_f(
        "{cause}\n\nThe file is kept as {path}.",
        &[("cause", &cause), ("path", &kept.to_string_lossy())],
    ))
}

/// The position with this identifier, against the computer and with the player on roll.
pub fn from_id(id: &str) -> Result<MatchState, String> {
    let setup = ids::parse(id).map_err(|error| match ids::is_opengammon(id) {
        true => gettext("OpenGammon IDs cannot be read. Copy the position as an XGID instead."),
        false => format_words::id_error(&error),
    })?;
    let play = Match::from_setup(setup).map_err(|error| format_words::id_error(&error.into()))?;
    let near = play.game().on_roll().unwrap_or(Side::White);
    Ok(MatchState::adopt(play, Opponent::Computer, near))
}

/// A match that has been read from a file.
pub struct Loaded {
    pub state: MatchState,
    /// Which games could not be followed and why, if there are any.
    pub left_out: Option<String>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Loaded, String> {
    if saved::is_saved_game(bytes) {
        let state = MatchState::read(bytes).map_err(|error| format_words::file_error(&error))?;
        return Ok(Loaded {
            state: state.branched(),
            left_out: None,
        });
    }
    let transcript = transcript::read(bytes).map_err(|error| format_words::read_error(&error))?;
    let (left_out, play) = (format_words::left_out(&transcript), transcript.play);
    let opponent = if play.phase() == Phase::Over {
        Opponent::Person
    } else {
        Opponent::Computer
    };
    // The decision in a file of one position is the player's to make.
    let is_position = packed::play_count(&play) == 0;
    let near = play.phase().actor().filter(|_| is_position);
    let state = MatchState::adopt(play, opponent, near.unwrap_or(Side::White));
    // It has to fit into a saved game, with room to play on.
    match state.write().len() <= saved::MAX_BYTES / 2 {
        true => Ok(Loaded { state, left_out }),
        false => Err(gettext("The match is too long.")),
    }
}

/// Reads a saved game or a match file.
pub async fn load(file: &gio::File) -> Result<Loaded, String> {
    let file = file.clone();
    task::run(move || read(&read_file(&file).map_err(|error| error.to_string())?)).await
}

/// The match as a .mat file, with the time at which each game began. There is none
/// if it would be too large to be read again.
pub fn match_file(state: &MatchState) -> Result<Vec<u8>, String> {
    let mut tags = Vec::new();
    if let Some((_, time)) = state.beginnings().next() {
        tags.push(("EventDate".to_owned(), format_time(time, "%Y.%m.%d")));
        tags.push(("EventTime".to_owned(), format_time(time, "%H.%M")));
    }
    tags.extend(
        state
            .beginnings()
            .map(|(game, time)| (format!("Began{game}"), format_time(time, "%F %T %z"))),
    );
    let tags: Vec<_> = tags
        .iter()
        .map(|(key, value)| (key.as_str(), value.as_str()))
        .collect();
    readable(mat::write(state.play(), &tags))
}

/// The match as GNU Backgammon's .sgf file, unless it would be too large to be read again.
pub fn sgf_file(state: &MatchState) -> Result<Vec<u8>, String> {
    let date = state
        .beginnings()
        .next()
        .map(|(_, time)| format_time(time, "%F"));
    readable(sgf::write(state.play(), date.as_deref()))
}

fn readable(text: String) -> Result<Vec<u8>, String> {
    match text.len() <= MAX_FILE_BYTES {
        true => Ok(text.into()),
        false => Err(gettext("The match is too long.")),
    }
}
