//! What a player hears and is told of each event.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::BAR;
use backgammon_engine::rules::{Board, Entry, Event, Side};
use shell::toolkit;

use super::Window;
use crate::board;
use crate::model::{status, words};

impl Window {
    /// Throws the dice, and plays a sound.
    pub(super) fn show_effects(&self, before: &Board, entries: &[Entry]) {
        let session = &self.model().session;
        let (after, is_new_game) = (
            session.state().game().board(),
            session.state().game().history().is_empty(),
        );
        let is_hit =
            |side| after.checkers(side)[usize::from(BAR)] > before.checkers(side)[usize::from(BAR)];
        let mover = entries
            .first()
            .map(|it| it.side)
            .or(session.state().game().on_roll());
        let is_thrown = entries.iter().any(|entry| entry.event.thrown().is_some());
        if is_thrown {
            self.imp().board.throw_dice();
        }
        let sound = match () {
            _ if !session.settings().boolean("sound") || is_new_game && mover.is_none() => return,
            _ if mover.map(Side::other).is_some_and(is_hit) => "hit",
            _ if *before != after || entries.iter().any(|it| it.event == Event::Doubled) => "move",
            _ if is_thrown => "dice",
            _ => return,
        };
        // A checker is heard as it lands.
        let (window, delay) = (
            self.downgrade(),
            board::move_time() * 3 / 4 * u32::from(sound != "dice"),
        );
        glib::timeout_add_local_once(delay, move || {
            window.upgrade().inspect(|it| {
                it.imp()
                    .sounds
                    .play(&format!("backgammon/sounds/{sound}.wav"))
            });
        });
    }

    /// Tells a screen reader what the other side did, and what is wanted now.
    pub(super) fn narrate(&self, entries: &[Entry]) {
        let (model, state) = (self.model(), self.model().session.state());
        let told = |it: &Entry| Some(words::attributed(state.play(), it.side, &words::entry(it)?));
        let others = entries.iter().filter(|entry| !state.is_local(entry.side));
        let mut sentences: Vec<_> = others.filter_map(told).collect();
        if state
            .phase()
            .actor()
            .is_none_or(|side| state.is_local(side))
        {
            // A click does not say where its checker went.
            let turn = state.game().turn().filter(|turn| !turn.steps().is_empty());
            sentences.extend(turn.map(|turn| words::play(turn.start(), turn.steps())));
            let is_new = entries.is_empty() && sentences.is_empty();
            let lesson = model.course.card().filter(|_| is_new);
            sentences.extend(lesson.map(|it| words::captioned(&it.title, &it.text)));
            sentences.push(status::line(model));
            sentences.extend(model.commentator.take_unspoken());
        }
        if !sentences.is_empty() {
            toolkit::announce(self, &sentences.join(" — "));
        }
    }
}
