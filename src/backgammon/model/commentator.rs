//! The computer's remarks, and when it makes them.

use std::cell::{Cell, OnceCell, RefCell};

use backgammon_engine::Win;
use backgammon_engine::rules::{Entry, Event};
use gio::prelude::SettingsExt;
use glib::prelude::*;
use glib::subclass::prelude::*;

use super::customise::messages::{self, Cue};
use super::{CustomFiles, MatchState, Opponent, Session, Update, words};

/// How often the computer remarks on an everyday event.
const CHATTINESS: f64 = 0.5;
/// The lowest doubles that the computer finds suspicious.
const LUCKY_DOUBLES: u8 = 5;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Commentator)]
    pub struct Commentator {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, construct_only)]
        files: OnceCell<CustomFiles>,
        /// Empty while the computer says nothing.
        #[property(get, set)]
        remark: RefCell<String>,
        pub(super) is_unspoken: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Commentator {
        const NAME: &str = "BackgammonCommentator";
        type Type = super::Commentator;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Commentator {}
}

glib::wrapper! {
    pub struct Commentator(ObjectSubclass<imp::Commentator>);
}

impl Commentator {
    pub fn new(session: &Session, files: &CustomFiles) -> Self {
        let commentator: Self = glib::Object::builder()
            .property("session", session)
            .property("files", files)
            .build();
        session.watch(&commentator, |commentator, update| match update {
            Update::Played { entries, .. } => entries
                .last()
                .into_iter()
                .for_each(|it| commentator.remark_on(it)),
            Update::Replaced(_) | Update::OpponentChanged => commentator.set_remark(""),
            _ => {}
        });
        shell::settings::watch(
            session.settings(),
            Some("remarks"),
            &commentator,
            |it, _| it.set_remark(""),
        );
        commentator
    }

    /// The remark, if a screen reader has not been given it yet.
    pub fn take_unspoken(&self) -> Option<String> {
        Some(self.remark()).filter(|remark| self.imp().is_unspoken.take() && !remark.is_empty())
    }

    fn remark_on(&self, entry: &Entry) {
        let session = self.session();
        let state = session.state();
        if state.opponent() != Opponent::Computer
            || session.is_lent()
            || !session.settings().boolean("remarks")
        {
            return;
        }
        if let Some(cue) = cue(&state, entry, rand::random_bool(CHATTINESS)) {
            let (name, pick) = (
                words::name(state.play(), state.near()),
                rand::random::<u16>(),
            );
            self.set_remark(
                self.files()
                    .messages()
                    .text(cue, pick.into(), &[("name", &name)]),
            );
            self.imp().is_unspoken.set(true);
        } else if state.is_local(entry.side) && matches!(entry.event, Event::Played { .. }) {
            self.set_remark("");
        }
    }
}

/// The occasion for a remark that `entry`, the latest of the match, gives. Everyday events
/// count only when the computer feels `chatty`.
fn cue(state: &MatchState, entry: &Entry, chatty: bool) -> Option<Cue> {
    if let Some(outcome) = state.game().outcome() {
        return Some(match outcome.win {
            _ if !state.is_computer(outcome.winner) => messages::LOSES,
            _ if state.play().winner().is_some() => messages::WINS_MATCH,
            Win::Single => messages::WINS,
            Win::Gammon | Win::Backgammon => messages::WINS_GAMMON,
        });
    }
    let own = state.is_computer(entry.side);
    let is_first = state.play().games().len() == 1 && state.game().history().len() == 1;
    match &entry.event {
        Event::OpeningRoll { .. } if is_first => Some(messages::GREETING),
        Event::Doubled if own => Some(messages::DOUBLES),
        Event::Took if own => Some(messages::TAKES),
        Event::DeclinedResignation if own => Some(messages::PLAYS_ON),
        _ if !chatty => None,
        Event::Rolled(dice) if !own && dice.is_double() && dice.high() >= LUCKY_DOUBLES => state
            .game()
            .turn()
            .filter(|turn| !turn.is_complete())
            .map(|_| messages::PLAYER_LUCKY),
        Event::Played { steps, .. } if steps.is_empty() && !own => Some(messages::PLAYER_STUCK),
        Event::Played { steps, .. } => {
            let before = entry.board.position(entry.side);
            let hit = steps.iter().any(|&step| before.hits(step));
            hit.then_some(if own {
                messages::HITS
            } else {
                messages::IS_HIT
            })
        }
        _ => None,
    }
}
