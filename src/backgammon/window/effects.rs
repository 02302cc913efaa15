//! What a player sees, hears and is told of each event.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::BAR;
use backgammon_engine::rules::{Board, Entry, Event};
use shell::toolkit;

use super::Window;
use crate::session::Opponent;
use crate::{remarks, settings, words};

/// How often the computer remarks on an everyday event.
const CHATTINESS: f64 = 0.5;

impl Window {
    /// Dice, sounds and remarks.
    pub(super) fn perform(&self, before: &Board, news: &[Entry]) {
        let after = self.session().game().board();
        let on_bar = |board: &Board, side| board.checkers(side)[usize::from(BAR)];
        let thrown = news.iter().any(|entry| entry.event.thrown().is_some());
        if thrown {
            self.imp().board.throw_dice();
        }
        let mover = news
            .first()
            .map(|entry| entry.side)
            .or(self.session().game().on_roll());
        let hit =
            mover.is_some_and(|side| on_bar(&after, side.other()) > on_bar(before, side.other()));
        let doubled = news.iter().any(|entry| entry.event == Event::Doubled);
        let sounds = [
            (hit, "hit"),
            (*before != after || doubled, "move"),
            (thrown, "dice"),
        ];
        if let Some((_, name)) = sounds.into_iter().find(|(happened, _)| *happened) {
            self.play_sound(name, if name == "dice" { 0 } else { 1 });
        }
        if let Some(entry) = news.last() {
            self.remark_on(entry);
        }
    }

    /// Plays a sound after the time of so many moves, so that a checker is heard as it lands.
    fn play_sound(&self, name: &'static str, moves: u32) {
        if !settings::store().boolean("sound") {
            return;
        }
        let window = self.downgrade();
        glib::timeout_add_local_once(settings::move_time() * moves * 3 / 4, move || {
            if let Some(window) = window.upgrade() {
                window
                    .imp()
                    .sounds
                    .play(&format!("backgammon/sounds/{name}.wav"));
            }
        });
    }

    fn remark_on(&self, entry: &Entry) {
        let (imp, session) = (self.imp(), self.session());
        if session.opponent() != Opponent::Computer || !settings::store().boolean("remarks") {
            return;
        }
        let name = words::name(session.play(), session.near());
        match remarks::cue(&session, entry, rand::random_bool(CHATTINESS)) {
            Some(cue) => {
                let pick = rand::random::<u16>().into();
                imp.panel
                    .set_remark(&imp.messages.borrow().text(cue, pick, &[("name", &name)]));
            }
            None if session.is_local(entry.side) && matches!(entry.event, Event::Played { .. }) => {
                imp.panel.set_remark("");
            }
            None => {}
        }
    }

    /// Tells a screen reader what the other side did, and what is wanted now.
    pub(super) fn narrate(&self, news: &[Entry]) {
        let session = self.session();
        let told = |entry: &Entry| {
            Some(words::attributed(
                session.play(),
                entry.side,
                &words::entry(entry)?,
            ))
        };
        let mut sentences: Vec<_> = news
            .iter()
            .filter(|entry| !session.is_local(entry.side))
            .filter_map(told)
            .collect();
        if session
            .phase()
            .actor()
            .is_none_or(|side| session.is_local(side))
        {
            sentences.push(self.status());
            sentences.extend(self.imp().panel.take_fresh_remark());
        }
        if !sentences.is_empty() {
            toolkit::announce(self, &sentences.join(" — "));
        }
    }
}
