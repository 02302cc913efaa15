//! How the match moves on, and all that follows from a change.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Action, Match, Phase, Side};
use shell::i18n::gettext;
use shell::locale::now;
use shell::toast;

use super::Window;
use crate::players::Seated;
use crate::session::{Opponent, Session};
use crate::{settings, words};

impl Window {
    /// Puts another match on the table. One that had begun can be had back from a toast.
    pub fn replace(&self, session: Session) {
        self.after_leaving_remote(|window| window.swap_in(session));
    }

    pub(super) fn swap_in(&self, session: Session) {
        let old = self.set_session(session);
        self.imp().keeper.save(self);
        if !old.has_begun() {
            return;
        }
        self.imp().undo.upgrade().inspect(|toast| toast.dismiss());
        let toast = toast::new(&match old.play().winner() {
            Some(_) => gettext("The finished tournament was put away"),
            None => gettext("The game in progress was put away"),
        });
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
                    window.imp().keeper.save(&window);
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
    pub(super) fn advance(&self, play: Match) {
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
}
