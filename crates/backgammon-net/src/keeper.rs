//! Where a session keeps what it needs to outlive its program.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

/// Durable room for one blob. A session calls it on its own thread, apart from
/// [`kept`](Self::kept), and sends nothing that depends on a blob before it is kept.
///
/// The blob holds the join code and the secret of a roll under way.
pub trait Keeper: Send + 'static {
    /// The blob that was last kept, if any.
    fn kept(&self) -> Option<Vec<u8>>;

    /// Replaces the blob, entirely or not at all, and returns once it is on disk.
    fn keep(&mut self, blob: &[u8]) -> io::Result<()>;

    /// Removes the blob: the session is over, or has moved on and could not be kept.
    fn forget(&mut self) -> io::Result<()>;
}

/// Keeps the blob in a file that only its owner can read.
#[derive(Clone, Debug)]
pub struct FileKeeper(PathBuf);

impl FileKeeper {
    /// The file and its folder are made when there is something to keep.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    fn folder(&self) -> &Path {
        let parent = self.0.parent().filter(|it| !it.as_os_str().is_empty());
        parent.unwrap_or(Path::new("."))
    }
}

impl Keeper for FileKeeper {
    fn kept(&self) -> Option<Vec<u8>> {
        fs::read(&self.0).ok()
    }

    fn keep(&mut self, blob: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.folder())?;
        // Always the same name, so that kills leave no pile of drafts.
        let mut draft = self.0.clone().into_os_string();
        draft.push(".new");
        let mut options = File::options();
        options.write(true).create(true).truncate(true).mode(0o600);
        let mut file = options.open(&draft)?;
        file.write_all(blob)?;
        file.sync_data()?;
        fs::rename(draft, &self.0)?;
        // Not every file system can, and only a power cut would show it.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn forget(&mut self) -> io::Result<()> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match fs::remove_file(&self.0) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(()),
            removed => removed,
        }
    }
}
