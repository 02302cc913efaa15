//! Matches on their way into the library. Each waits in a file until the database has it.

use std::path::Path;

use records::backgammon::{MatchId, NewMatch, PlayerId, Store};
use shell::waiting::{self, WaitingFile};

const PREFIX: &str = "backgammon-match-";

pub struct Unstored {
    owner: Option<PlayerId>,
    new: NewMatch,
    file: WaitingFile,
}

impl Unstored {
    pub fn new(owner: Option<PlayerId>, new: NewMatch, folder: &Path) -> Self {
        let file = WaitingFile::new(folder, PREFIX, rand::random());
        Self { owner, new, file }
    }

    pub fn store(&self, store: &Store) -> records::Result<Option<MatchId>> {
        let added = store.library(self.owner).add(&self.new)?;
        self.file.mark_stored();
        Ok(added)
    }

    /// It blocks.
    pub fn write_file(&self) {
        self.file.write(|| (self.owner, &self.new));
    }
}

/// Moves the matches that wait in `folder` into the database, and says whether there were any.
pub fn take_in(folder: &Path, store: &Store) -> records::Result<bool> {
    let mut has_added = false;
    waiting::take_in(folder, PREFIX, |_, item| -> records::Result<()> {
        if let Some((owner, new)) = item {
            has_added |= store.library(owner).add(&new)?.is_some();
        }
        Ok(())
    })?;
    Ok(has_added)
}
