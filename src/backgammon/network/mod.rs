//! Playing against someone on another machine: hosting or joining, and then the match itself.

mod chat;
mod forms;
mod lobby;

use std::cell::RefCell;
use std::rc::Rc;

use async_channel::Receiver;
use backgammon_engine::rules::{Action, Match, Side};
use backgammon_net::{End, Event, Fault, Session};
use shell::i18n::gettext;
use shell::{toast, toolkit};

use self::chat::Chat;
pub use self::lobby::open;
use crate::window::Remote;
use crate::window::Window;
use crate::{settings, words};

/// A match under way, as the main window holds it.
struct Connection {
    /// Gone once this player has left.
    session: Rc<RefCell<Option<Session>>>,
    chat: Chat,
}

impl Remote for Connection {
    fn act(&self, action: Action) {
        if let Some(session) = &*self.session.borrow() {
            session.act(action);
        }
    }

    fn leave(&self) {
        self.session.take();
    }

    fn panel(&self) -> gtk::Widget {
        self.chat.widget().clone()
    }
}

/// Seats the remote player in `window`, and passes on what happens until either side leaves.
async fn play(
    window: glib::WeakRef<Window>,
    session: Session,
    events: Receiver<Event>,
    start: Match,
    local: Side,
) {
    let session = Rc::new(RefCell::new(Some(session)));
    let for_chat = Rc::downgrade(&session);
    let chat = Chat::new(move |text| {
        if let Some(session) = for_chat.upgrade() {
            session
                .borrow()
                .as_ref()
                .inspect(|session| session.say(text));
        }
    });
    let connection = Rc::new(Connection { session, chat });
    match window.upgrade() {
        Some(window) => window.start_remote(start, local, connection.clone()),
        None => return,
    }
    while let Ok(event) = events.recv().await {
        let is_seated = connection.session.borrow().is_some();
        match window.upgrade() {
            Some(window) if is_seated => handle(&window, &connection.chat, event),
            _ => break,
        }
    }
}

fn handle(window: &Window, chat: &Chat, event: Event) {
    match event {
        Event::Changed(play) => window.remote_update(*play),
        Event::Refused(error) => toast::show(
            window,
            &words::rule_error(error, settings::look().numbering),
        ),
        Event::Chat { side, text } => {
            let (name, is_own) = (
                words::name(window.session().play(), side),
                window.session().is_local(side),
            );
            chat.add(&name, &text, is_own);
        }
        Event::Interrupted => chat.set_connected(false),
        Event::Resumed => chat.set_connected(true),
        Event::Ended(end) => report_end(window, end),
        Event::Started { .. } | Event::TurnedAway(_) => {}
    }
}

fn report_end(window: &Window, end: End) {
    let is_decided = window.session().play().winner().is_some();
    window.remote_ended();
    if is_decided {
        toast::show(window, &reason(end));
    } else {
        let kept =
            gettext("The match so far stays on the board, where you can save it or play on.");
        toolkit::show_error(
            window,
            &gettext("The Network Game Has Ended"),
            &format!("{}\n\n{kept}", reason(end)),
        );
    }
}

fn reason(end: End) -> String {
    match end {
        End::Left => gettext("The other player has left."),
        End::Unreachable => gettext("Nobody is hosting at that address."),
        End::WrongCode => gettext("The join code is wrong."),
        End::TooManyGuesses => gettext("Hosting stopped because too many wrong codes were tried."),
        End::Busy => gettext("The host is already playing with someone else."),
        End::Version(_) => {
            gettext("The other computer has a version of the game that cannot play with this one.")
        }
        End::Fault(Fault::Garbage) => {
            gettext("The other computer sent something that is not part of the game.")
        }
        End::Fault(Fault::Oversized) => {
            gettext("The other computer sent a message that is too large.")
        }
        End::Fault(Fault::IllegalMove) => gettext("The other computer sent an illegal move."),
        End::Fault(Fault::FalseDice) => gettext("The other computer tried to choose its dice."),
        End::Accused(_) => gettext("The other computer refused a message from this one."),
    }
}
