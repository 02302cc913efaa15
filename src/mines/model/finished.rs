//! Finished games as the records have them.

use mines_engine::playback::Figures;
use mines_engine::{Change, Game, Origin, Recording, Setup, Size, Spec};
use records::mines::{self as stored, Category, Day, FinishedGame, GameUid, Summary};

use super::saved::Saved;
use super::{Session, Way};

/// The comment that a game was given up with. Only the comment on a win is ever shown.
const GIVEN_UP: &str = "given up";

/// A finished game, taken from the session. Adding it up and encoding it take
/// time on a large board, and are left to the records' thread.
pub struct Finished {
    uid: GameUid,
    recording: Recording,
    ranked: bool,
    send: bool,
    nickname: String,
    comment: String,
    /// Seconds since 1970.
    time: i64,
}

impl Finished {
    pub fn of(session: &Session, send: bool) -> Self {
        let [nickname, comment] = session.settings().signature();
        Self {
            uid: session.uid(),
            recording: session.recording().clone(),
            ranked: session.is_ranked(),
            send,
            nickname,
            comment,
            time: shell::locale::now(),
        }
    }

    /// A ranked game that was left. It counts as lost.
    pub fn given_up(session: &Session, Saved { uid, recording }: Saved) -> Self {
        let [nickname, _] = session.settings().signature();
        Self {
            uid,
            recording,
            ranked: true,
            send: false,
            nickname,
            comment: GIVEN_UP.into(),
            time: shell::locale::now(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.recording.setup
    }

    pub fn to_stored(&self) -> FinishedGame {
        FinishedGame {
            uid: self.uid,
            summary: self.summary(),
            recording: self.recording.to_bytes(),
            day: match self.recording.setup.origin {
                Origin::Daily { day } => Some(Day(day.into())),
                _ => None,
            },
            send: self.send,
        }
    }

    fn summary(&self) -> Summary {
        let (setup, figures) = (self.recording.setup, Figures::of(&self.recording));
        Summary {
            category: category(setup.spec, Way::of(&setup)),
            finished_at: self.time,
            won: figures.won,
            ranked: self.ranked,
            paused: self.recording.was_paused(),
            nickname: self.nickname.clone(),
            comment: self.comment.clone(),
            figures: stored::Figures {
                time_ms: figures.time_ms.into(),
                bbbv: figures.bbbv,
                solved_bbbv: figures.solved_bbbv,
                left: figures.left,
                right: figures.right,
                chords: figures.chords,
                no_flags: figures.no_flags,
            },
        }
    }
}

pub fn was_given_up(game: &Summary) -> bool {
    !game.won && game.comment == GIVEN_UP
}

/// Whether cells were opened after the first click, which only deals the board.
pub fn is_real_play(recording: &Recording) -> bool {
    let mut game = Game::new(recording.setup.spec);
    let changes = recording.events.iter().map(|it| it.kind.apply(&mut game));
    changes
        .filter(|it| matches!(it, Ok(Change::Opened(_))))
        .nth(1)
        .is_some()
}

/// The records' name for a board and a way to play.
pub fn category(spec: Spec, way: Way) -> Category {
    Category {
        width: spec.size().width().into(),
        height: spec.size().height().into(),
        mines: spec.mines() as u32,
        mode: way.id().into(),
    }
}

/// The inverse of [`category`]; `None` for one that this version cannot play.
pub fn board_of(category: &Category) -> Option<(Spec, Way)> {
    let size = Size::new(category.width as usize, category.height as usize).ok()?;
    let spec = Spec::new(size, category.mines as usize).ok()?;
    Some((spec, Way::from_id(&category.mode)?))
}

/// A stored game's figures, as far as its speed and its efficiency need them.
pub fn figures_of(game: &Summary) -> Figures {
    let stored = game.figures;
    Figures {
        time_ms: stored.time_ms.try_into().unwrap_or(u32::MAX),
        bbbv: stored.bbbv,
        solved_bbbv: stored.solved_bbbv,
        left: stored.left,
        right: stored.right,
        chords: stored.chords,
        won: game.won,
        ..Figures::default()
    }
}
