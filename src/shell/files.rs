//! Reading files up to a limit and writing them atomically, off the main loop.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, mpsc};
use std::{fmt, fs, thread};

use gtk::prelude::*;

use crate::config::PACKAGE;
use crate::i18n::gettext_f;
use crate::{task, text, toast, toolkit};

/// Why a file could not be read or written. It displays as a translated cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileError {
    /// There is no such file. It holds the system's words for that.
    NotFound(String),
    /// The file has more bytes than the limit.
    TooLarge {
        /// The most that would have been read.
        limit: u64,
    },
    /// Any other failure, in the system's words.
    Other(String),
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFound(cause) | Self::Other(cause) => formatter.write_str(cause),
            Self::TooLarge { limit } => {
                let size = glib::format_size_full(*limit, glib::FormatSizeFlags::IEC_UNITS);
                let arguments = [("size", size.as_str())];
                formatter.write_str(&gettext_f("The file is larger than {size}.", &arguments))
            }
        }
    }
}

impl std::error::Error for FileError {}

impl From<glib::Error> for FileError {
    fn from(error: glib::Error) -> Self {
        if error.matches(gio::IOErrorEnum::NotFound) {
            Self::NotFound(error.to_string())
        } else {
            Self::Other(error.to_string())
        }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or(&text);
        Self::Other(cause.to_owned())
    }
}

/// The folder for what the player keeps. Writing a file there creates it.
pub fn data_dir() -> PathBuf {
    glib::user_data_dir().join(PACKAGE)
}

/// A file's name without its folder, for messages.
pub fn display_name(file: &gio::File) -> String {
    file.basename()
        .map_or_else(|| file.uri().into(), |name| name.to_string_lossy().into())
}

/// A file's name, as [`text::confined`] shows it.
pub fn confined_name(name: &str) -> String {
    text::confined(name, 255)
}

/// Reads a file of at most `limit` bytes, off the main loop.
pub async fn read(file: &gio::File, limit: u64) -> Result<Vec<u8>, FileError> {
    let file = file.clone();
    task::run(move || read_blocking(&file, limit)).await
}

/// Like [`read`], for another thread or for before the window opens.
pub fn read_blocking(file: &gio::File, limit: u64) -> Result<Vec<u8>, FileError> {
    // Counted as it is read: a device or a pipe does not tell its size.
    let stream = file.read(gio::Cancellable::NONE)?.into_read();
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(FileError::TooLarge { limit });
    }
    Ok(bytes)
}

/// Replaces a file atomically, off the main loop, creating its folder if need be.
///
/// The write is queued at once, whether or not the result is awaited. Writes
/// happen in the order of the calls, and the program waits for them on exit.
pub fn write(
    file: &gio::File,
    bytes: Vec<u8>,
) -> impl Future<Output = Result<(), FileError>> + use<> {
    let file = file.clone();
    in_order(move || write_blocking(&file, &bytes))
}

/// Writes a file that the player asked for, and says how it went. In place of
/// `contents` there may be the reason why there are none.
pub async fn save(
    parent: &impl IsA<gtk::Widget>,
    file: &gio::File,
    contents: Result<Vec<u8>, String>,
) -> bool {
    let outcome = match contents {
        Ok(bytes) => write(file, bytes).await.map_err(|error| error.to_string()),
        Err(cause) => Err(cause),
    };
    let name = confined_name(&display_name(file));
    let name = [("file", name.as_str())];
    match &outcome {
        Ok(()) => toast::show(parent, &gettext_f("Saved “{file}”", &name)),
        Err(cause) => {
            toolkit::show_error(parent, &gettext_f("Could Not Save “{file}”", &name), cause)
        }
    }
    outcome.is_ok()
}

/// Tells the player why a file that they asked for did not open.
pub fn refuse(parent: &impl IsA<gtk::Widget>, file: &gio::File, cause: &str) {
    let heading = gettext_f(
        "Could Not Open “{file}”",
        &[("file", &confined_name(&display_name(file)))],
    );
    toolkit::show_error(parent, &heading, cause);
}

/// Has `win.open-file` open the files that are dropped on `target`.
pub fn accept_drops(target: &impl IsA<gtk::Widget>) {
    let drops = gtk::DropTarget::new(gio::File::static_type(), gtk::gdk::DragAction::COPY);
    drops.connect_drop(|drops, dropped, _, _| {
        let uri = dropped
            .get::<gio::File>()
            .ok()
            .map(|file| file.uri().to_variant());
        let target = drops.widget().filter(|_| uri.is_some());
        target.is_some_and(|it| it.activate_action("win.open-file", uri.as_ref()).is_ok())
    });
    target.add_controller(drops);
}

fn write_blocking(file: &gio::File, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(path) = file.path().filter(|_| file.is_native()) {
        return replace(&path, bytes);
    }
    let flags = gio::FileCreateFlags::NONE;
    file.replace_contents(bytes, None, false, flags, gio::Cancellable::NONE)?;
    Ok(())
}

/// Queues other disk work, such as appending or deleting, among the writes.
pub fn in_order<T, F>(work: F) -> impl Future<Output = T> + use<T, F>
where
    T: Send + 'static,
    F: FnOnce() -> T + Send + 'static,
{
    let result = enqueue(work);
    async move { result.recv().await.expect("the writer answers every job") }
}

/// Like [`write`], for work that runs [`in_order`].
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // Through a symbolic link, so that the link itself survives.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(glib::file_set_contents(path, bytes)?)
}

/// Deletes what a kill in the middle of [`write`] left in `folder`, of the files whose
/// names `is_ours` accepts. It blocks.
pub fn sweep_drafts(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    // GLib adds a dot and six of these to the name.
    let is_random = |letter: u8| letter.is_ascii_uppercase() || letter.is_ascii_digit();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some((name, end)) = entry.file_name().to_string_lossy().rsplit_once('.')
            && end.len() == 6
            && end.bytes().all(is_random)
            && is_ours(name)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Blocks until all that is queued has been written.
pub fn finish_writing() {
    if WRITER.get().is_some() {
        enqueue(|| ()).recv_blocking().ok();
    }
}

type Job = Box<dyn FnOnce() + Send>;

static WRITER: OnceLock<mpsc::Sender<Job>> = OnceLock::new();

fn enqueue<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> async_channel::Receiver<T> {
    let writer = WRITER.get_or_init(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        sender
    });
    let (sender, receiver) = async_channel::bounded(1);
    // Sending the result fails only when nobody waits for it.
    let job = Box::new(move || drop(sender.try_send(work())));
    writer.send(job).expect("the writer runs until exit");
    receiver
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_write_wins_even_when_none_is_awaited() {
        let folder = tempfile::tempdir().unwrap();
        let file = gio::File::for_path(folder.path().join("new/game"));
        for round in 0..20 {
            drop(write(&file, vec![round; 3]));
        }
        finish_writing();
        assert_eq!(read_blocking(&file, 3), Ok(vec![19; 3]));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = read_blocking(&gio::File::for_path("/dev/zero"), 1024);
        assert_eq!(error, Err(FileError::TooLarge { limit: 1024 }));
    }

    #[test]
    fn a_missing_file_is_told_from_an_unreadable_one() {
        let folder = tempfile::tempdir().unwrap();
        let read = |path: &Path| read_blocking(&gio::File::for_path(path), 9);
        let missing = folder.path().join("none");
        assert!(matches!(read(&missing), Err(FileError::NotFound(_))));
        assert!(matches!(read(folder.path()), Err(FileError::Other(_))));
    }
}
