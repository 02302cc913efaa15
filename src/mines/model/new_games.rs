//! The ways to begin a game.

use std::time::Duration;

use gio::prelude::*;
use glib::subclass::prelude::*;
use mines_engine::code::{self, CodeError};
use mines_engine::{Origin, Recording, Setup, Status, dealer};
use records::mines::GameUid;

use super::daily::board_of;
use super::finished::is_real_play;
use super::saved::Saved;
use super::{Session, Update, Way, level_id};

/// A game that has run this long is worth offering back. Quick players give
/// up many shorter ones, and a toast each time would be in their way.
const WORTH_KEEPING: Duration = Duration::from_secs(15);

impl Session {
    /// Plays on from the end of `recording`, in place of the present game.
    pub fn start(&self, recording: Recording) {
        self.give_up();
        let left = match self.status() {
            Status::Playing => Some(self.save()),
            // A second click on New must not cost the chance to undo the first.
            Status::Ready => self.imp().left.take(),
            Status::Won | Status::Lost => None,
        };
        self.load(Saved::new(recording), false);
        left.into_iter().for_each(|left| self.keep(left));
    }

    /// Starts a random game at the chosen level, in the chosen way to play.
    pub fn deal(&self) {
        self.start(Recording::new(
            self.settings().new_setup(self.settings().spec()),
        ));
    }

    pub fn start_daily(&self) {
        let setup = dealer::daily(today());
        // Asking again for the board in play must not throw its one ranked attempt away.
        if self.setup() != setup || self.over() {
            self.start(Recording::new(setup));
        }
    }

    pub fn restart(&self) {
        let Some(layout) = self.game().layout().cloned() else {
            return;
        };
        let first = self.first_click().filter(|&cell| !layout.is_mine(cell));
        let setup = Setup {
            origin: Origin::Restarted,
            start: self.setup().start.or(first),
            ..self.setup()
        };
        self.give_up();
        // Undo can bring this game back, after its mines have been seen.
        if self.status() == Status::Playing {
            self.part_from_result();
        }
        self.note_help();
        self.start(match self.day() {
            // A later attempt still earns the day its tick.
            Some(day) => Recording::new(board_of(day)),
            None => Recording::with_layout(setup, layout),
        });
    }

    /// The board's code. Pasted into another window it shows the mines, so it counts as help.
    pub fn share_code(&self) -> String {
        let code = code::encode(&self.setup(), self.game().layout(), self.first_click());
        self.note_help();
        code
    }

    pub fn start_from_code(&self, text: &str) -> Result<(), CodeError> {
        let code::Board { mut setup, layout } = code::decode(text)?;
        // A marked cell is a promise that the first click is safe.
        setup
            .start
            .take_if(|start| layout.as_ref().is_some_and(|it| it.is_mine(*start)));
        self.start(match layout {
            Some(layout) => Recording::with_layout(setup, layout),
            None => Recording::new(setup),
        });
        Ok(())
    }

    /// Takes up the game that was left last time. If another than `first` has
    /// begun by now, it is kept for [`Self::bring_back`] instead.
    pub fn take_up(&self, left: Saved, first: GameUid) {
        if self.uid() == first && self.is_untouched() {
            self.load(left, true);
        } else {
            self.count_as_given_up(&left);
            self.keep(left);
        }
    }

    /// Returns to the game of the last [`Update::LeftBehind`].
    pub fn bring_back(&self) {
        if let Some(left) = self.imp().left.take() {
            if left.recording.setup.origin == Origin::Random {
                self.settings().store_spec(left.recording.setup.spec);
            }
            self.give_up();
            self.emit_by_name::<()>("brought-back", &[&left.uid.0]);
            self.load(left, true);
        }
    }

    pub fn forget_left_game(&self) {
        self.imp().left.take();
    }

    /// The setting's name for the present level; empty for a board from elsewhere.
    pub fn level_id(&self) -> &'static str {
        match self.setup().origin {
            Origin::Random | Origin::Seed | Origin::Restarted => level_id(self.setup().spec),
            Origin::Daily { .. } | Origin::Code | Origin::Imported => "",
        }
    }

    /// Chooses the `level`, the `mode` or the `difficulty`. Only a level ends a game in
    /// progress; for the others, this says whether they wait for the next.
    pub fn choose(&self, key: &str, value: &str) -> bool {
        if !shell::settings::allows(self.settings(), key, &value.into()) {
            return false;
        }
        shell::settings::store(self.settings(), key, value);
        if key == "level" || self.over() {
            self.deal();
        }
        let next = self.settings().new_setup(self.setup().spec);
        !self.is_untouched() && Way::of(&next) != Way::of(&self.setup())
    }

    /// Gives a game that has not begun the present settings. One that has is left alone.
    pub(super) fn follow_settings(&self) {
        let wanted = self.settings().new_setup(self.settings().spec());
        if self.is_untouched()
            && self.setup()
                != (Setup {
                    seed: self.setup().seed,
                    ..wanted
                })
        {
            self.start(Recording::new(wanted));
        }
    }

    fn give_up(&self) {
        if self.status() == Status::Playing && self.is_ranked() {
            self.count_as_given_up(&self.save());
        }
    }

    fn count_as_given_up(&self, left: &Saved) {
        if left.recording.is_ranked() && is_real_play(&left.recording) {
            self.emit_by_name::<()>("given-up", &[left]);
        }
    }

    fn keep(&self, left: Saved) {
        if Duration::from_millis(left.recording.end_ms().into()) >= WORTH_KEEPING {
            self.imp().left.replace(Some(left));
            self.emit_by_name::<()>("update", &[&Update::LeftBehind]);
        }
    }

    /// Whether the board is a random one that the player has done nothing to.
    fn is_untouched(&self) -> bool {
        self.setup().origin == Origin::Random
            && self.status() == Status::Ready
            && !self.game().can_undo()
    }
}

/// The local date, in days since 1 January 1970.
pub fn today() -> u32 {
    const SECONDS_A_DAY: i64 = 24 * 60 * 60;
    let now = glib::DateTime::now_local().expect("the present should be within the calendar");
    u32::try_from((now.to_unix() + now.utc_offset().as_seconds()) / SECONDS_A_DAY)
        .unwrap_or_default()
}
