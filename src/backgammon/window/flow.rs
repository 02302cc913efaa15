//! How the match moves on, and all that follows from a change.

use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::BAR;
use backgammon_engine::rules::{Action, Board, Entry, Event, Match, Phase, Side};
use shell::i18n::gettext;
use shell::{toast, toolkit};

use super::Window;
use crate::players::Seated;
use crate::session::{Opponent, Remote, Session};
use crate::{remarks, settings, words};

/// How often the computer remarks on an everyday event.
const CHATTINESS: f64 = 0.5;

fn now() -> i64 {
    glib::real_time() / 1_000_000
}

impl Window {
    /// Puts another match on the table. One that was under way can be had back from a toast.
    pub fn replace(&self, session: Session) {
        self.after_leaving_remote(|window| window.swap_in(session));
    }

    fn swap_in(&self, session: Session) {
        let old = self.set_session(session);
        self.imp().keeper.save(self);
        self.imp().undo.upgrade().inspect(|toast| toast.dismiss());
        if !old.is_under_way() {
            return;
        }
        let toast = toast::new(&gettext("The game in progress was put away"));
        toast.set_button_label(Some(&gettext("_Undo")));
        toast.connect_button_clicked(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                window.imp().undo.set(None);
                window.replace(old.clone());
            }
        ));
        self.imp().undo.set(Some(&toast));
        toast::add(self, toast);
    }

    /// Shows `session`, and returns the one that it displaces.
    pub(super) fn set_session(&self, session: Session) -> Session {
        let imp = self.imp();
        let old = imp.session.replace(session);
        imp.plan.take();
        imp.hint.take();
        imp.panel.set_remark("");
        self.clear_hand();
        self.name_sides();
        self.proceed();
        old
    }

    /// Names the sides after the chosen player and their opponent, and shows it.
    pub fn name_sides(&self) {
        let mut session = self.imp().session.borrow_mut();
        let near = match self.seated() {
            Seated::Player(player) => player.name,
            Seated::Nobody => String::new(),
            Seated::Unknown => session.play().names[session.near()].clone(),
        };
        let far = if session.opponent() == Opponent::Computer {
            gettext("Computer")
        } else {
            String::new()
        };
        session.set_names(near, far);
        drop(session);
        self.refresh();
    }

    pub(super) fn seat_opponent(&self, opponent: Opponent) {
        let mut session = self.session().clone();
        if session.opponent() != opponent {
            session.set_opponent(opponent);
            self.set_session(session);
            self.imp().keeper.save(self);
        }
    }

    pub(super) fn follow_settings(&self) {
        let window = self.downgrade();
        settings::store().connect_changed(None, move |_, key| {
            let Some(window) = window.upgrade() else {
                return;
            };
            match key {
                "automatic-doubles" | "jacoby" | "match-length" => {
                    window
                        .imp()
                        .session
                        .borrow_mut()
                        .change_rules(settings::rules());
                }
                "remarks" => window.imp().panel.set_remark(""),
                "dice" | "confirm-turn" => {
                    window.clear_hand();
                    window.proceed();
                }
                _ => {}
            }
            window.refresh();
        });
    }

    /// Does what a person at this screen asks for, or says why not.
    pub(super) fn request(&self, action: Action) {
        let side = self.session().speaker();
        self.imp()
            .plan
            .borrow_mut()
            .retain(|_| !matches!(action, Action::Forfeit | Action::Resign(_)));
        self.act(side, action);
    }

    pub(super) fn act(&self, side: Side, action: Action) {
        let after = self
            .session()
            .after(side, action.clone(), settings::rules());
        let remote = self.imp().remote.borrow().clone();
        match (after, remote) {
            (Err(error), _) => self.say(words::rule_error(error, settings::look().numbering)),
            (Ok(_), Some(remote)) => remote.act(action),
            (Ok(play), None) => self.advance(play),
        }
    }

    /// Moves on to `play`, a later state of the match on the table.
    fn advance(&self, play: Match) {
        let imp = self.imp();
        let before = self.session().game().board();
        let had_ended = self.session().phase() == Phase::Over;
        let news = imp.session.borrow_mut().advance(play, now());
        self.clear_hand();
        self.follow_hint();
        self.refresh();
        if !had_ended {
            self.perform(&before, &news);
        }
        self.narrate(&news);
        imp.keeper.save(self);
        if !news.is_empty() {
            imp.keeper.log(self);
            let result = self.session().result(now());
            result.inspect(|result| self.players().record(result.clone()));
        }
        self.proceed();
    }

    /// Drops whatever belonged to the moment before.
    fn clear_hand(&self) {
        let imp = self.imp();
        imp.selected.take();
        imp.notice.take();
        imp.advice.take();
        self.stop_typing();
    }

    /// Dice, sounds and remarks.
    fn perform(&self, before: &Board, news: &[Entry]) {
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
    fn narrate(&self, news: &[Entry]) {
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

    /// Starts a match against someone on another machine.
    pub fn start_remote(&self, play: Match, local: Side, remote: Rc<dyn Remote>) {
        self.leave_remote();
        self.imp().panel.set_guest(Some(&remote.panel()));
        self.imp().remote.replace(Some(remote));
        self.swap_in(Session::adopt(play, Opponent::Remote, local));
    }

    /// Takes the match as the two machines now agree that it stands.
    pub fn remote_update(&self, play: Match) {
        if self.imp().remote.borrow().is_some() && *self.session().play() != play {
            self.advance(play);
        }
    }

    /// The connection is over for good. The match stays, for two people at this screen.
    pub fn remote_ended(&self) {
        if self.imp().remote.take().is_some() {
            self.imp().panel.set_guest(None);
            self.seat_opponent(Opponent::Person);
        }
    }

    pub(super) fn leave_remote(&self) {
        let remote = self.imp().remote.borrow().clone();
        self.remote_ended();
        remote.inspect(|remote| remote.leave());
    }

    pub(super) fn is_playing_remotely(&self) -> bool {
        self.imp().remote.borrow().is_some() && self.session().play().winner().is_none()
    }
}
