//! The seat of a player on another machine.

use std::rc::Rc;

use adw::subclass::prelude::*;
use backgammon_engine::rules::{Action, Match, Side};

use super::Window;
use crate::session::{Opponent, Session};

/// The other end of a match over the network. It checks every action of both sides, and answers
/// through [`Window::remote_update`].
pub trait Remote {
    /// The local player wants this. The dice in a roll mean nothing: both machines make them.
    fn act(&self, action: Action);
    /// The window has turned to something else.
    fn leave(&self);
    /// The chat and the state of the connection, for the side panel.
    fn panel(&self) -> gtk::Widget;
}

impl Window {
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
