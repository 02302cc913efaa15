//! Results on their way into the database. One that cannot get in waits for the next start.

use std::path::{Path, PathBuf};

use mines_engine::{Recording, Setup};
use records::mines::{Day, FinishedGame, GameUid, Placing, Store};
use shell::waiting::{self, WaitingFile};

use super::daily::past_day;
use super::finished::Finished;
use super::saved::Saved;

const PREFIX: &str = "mines-result-";

pub struct Unstored {
    game: Finished,
    file: WaitingFile,
}

impl Unstored {
    pub fn new(game: Finished, uid: GameUid, folder: &Path) -> Self {
        let file = WaitingFile::new(folder, PREFIX, uid.0);
        Self { game, file }
    }

    pub fn is_stored(&self) -> bool {
        self.file.is_stored()
    }

    pub fn store(&self, store: &Store, ends_saved_game: bool) -> records::Result<Placing> {
        let game = self.game.to_stored();
        note_if_late_win(store, &game, self.game.setup())?;
        let placing = match ends_saved_game {
            true => store.finish_game(&game),
            false => store.add_game(&game),
        }?;
        self.file.mark_stored();
        Ok(placing)
    }

    /// It blocks.
    pub fn write_file(&self) {
        self.file.write(|| self.game.to_stored());
    }
}

/// The games whose results wait in `folder`, each with its file.
pub fn waiting(folder: &Path) -> Vec<(GameUid, PathBuf)> {
    let files = waiting::list(folder, PREFIX).into_iter();
    files.map(|(uid, path)| (GameUid(uid), path)).collect()
}

/// Moves the results that wait in `folder` into the database. Even an empty one ends its game.
pub fn take_in(folder: &Path, store: &Store) -> records::Result<()> {
    waiting::take_in(folder, PREFIX, |uid, game: Option<FinishedGame>| {
        if store.current_game()?.and_then(|it| Saved::uid_in(&it)) == Some(GameUid(uid)) {
            store.clear_current_game()?;
        }
        let Some(game) = game else { return Ok(()) };
        if let Ok(recording) = Recording::from_bytes(&game.recording) {
            note_if_late_win(store, &game, &recording.setup)?;
        }
        store.add_game(&game).map(drop)
    })
}

/// It comes before storing the game, since it is safe to repeat if that fails.
fn note_if_late_win(store: &Store, game: &FinishedGame, setup: &Setup) -> records::Result<()> {
    match past_day(setup).filter(|_| game.summary.won) {
        Some(day) => store.note_late_win(Day(day.into()), game.uid),
        None => Ok(()),
    }
}
