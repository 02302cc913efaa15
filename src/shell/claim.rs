//! Which of several copies of a game, in different desktop sessions, keeps the game in progress.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::path::Path;

use crate::i18n::gettext;

/// A lock on a file, which ends with the program however that ends.
#[derive(Debug)]
pub struct Claim {
    file: RefCell<Option<File>>,
    is_granted: bool,
}

impl Claim {
    /// Asks to keep `game` in the data `folder`. Where nothing can be locked, it is granted.
    pub fn new(folder: &Path, game: &str) -> Self {
        let path = folder.join(format!("{game}.lock"));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(path));
        let locked = file.as_ref().map(File::try_lock);
        Self {
            is_granted: !matches!(locked, Ok(Err(TryLockError::WouldBlock))),
            file: file.ok().into(),
        }
    }

    /// Whether this copy may read and write the game in progress.
    pub fn is_granted(&self) -> bool {
        self.is_granted
    }

    /// What to tell the player, if it is not granted.
    pub fn refusal(&self) -> Option<String> {
        (!self.is_granted).then(|| {
            gettext("The game is also open in another session. Here, results are saved but an unfinished game is not.")
        })
    }

    /// Lets the next copy have it.
    pub fn release(&self) {
        self.file.take();
    }
}
