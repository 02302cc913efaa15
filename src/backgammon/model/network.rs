//! The seat of a player on another machine. Nothing listens or connects until it is asked to.

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use async_channel::Receiver;
use backgammon_engine::rules::{Match, Rules, Side};
use backgammon_net::{
    Address, End, Event, Fault, FileKeeper, Invitation, JoinCode, Keeper, MAX_CHAT_CHARS, Reach,
    Session as Connection,
};
use gio::prelude::ListModelExt;
use glib::BoxedAnyObject;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::task::Job;

use super::session::Referee;
use super::{MatchState, Opponent, Session, Update, words};

/// Older lines are dropped, so that a flood cannot fill the window.
const MOST_LINES: u32 = 200;

/// After each line, so that no frame has many to lay out.
const CHAT_PAUSE: Duration = Duration::from_millis(10);

pub struct ChatLine {
    pub text: String,
    pub is_own: bool,
}

/// What the player is to be told.
#[derive(Clone, Debug, glib::Boxed)]
#[boxed_type(name = "BackgammonNetworkNews")]
pub enum News {
    /// Someone could not join, and the host goes on waiting.
    TurnedAway(String),
    /// No match came about.
    Failed(String),
    Started,
    /// The other machine refused a move, or left a match that was over.
    Remark(String),
    /// The match cannot go on.
    BrokenOff(String),
    /// The match of the last run could not be taken up.
    Stranded(String),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Network)]
    pub struct Network {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        /// Boxed [`ChatLine`]s.
        #[property(get, construct_only)]
        chat: OnceCell<gio::ListStore>,
        /// False while the line is down.
        #[property(get, set)]
        connected: Cell<bool>,
        /// Dropping it hangs up.
        pub(super) connection: RefCell<Option<Rc<Connection>>>,
        pub(super) listening: Job,
        pub(super) keeper: OnceCell<FileKeeper>,
        /// A kept match could not be resumed. It waits until the player does something else.
        pub(super) is_stranded: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Network {
        const NAME: &str = "BackgammonNetwork";
        type Type = super::Network;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Network {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("news")
                    .param_types([News::static_type()])
                    .build()]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `news`.
    pub struct Network(ObjectSubclass<imp::Network>);
}

impl Network {
    /// A match outlives the program in `file`.
    pub fn new(session: &Session, file: Option<PathBuf>) -> Self {
        let chat = gio::ListStore::new::<BoxedAnyObject>();
        let network: Self = glib::Object::builder()
            .property("session", session)
            .property("chat", chat)
            .build();
        file.map(|file| network.imp().keeper.set(FileKeeper::new(file)));
        session.watch(&network, |network, update| {
            if matches!(update, Update::Played { .. } | Update::Replaced(_))
                && network.imp().is_stranded.take()
            {
                network.keeper().map(|mut keeper| keeper.forget());
            }
            if matches!(update, Update::OpponentChanged) {
                network.hang_up();
            }
        });
        network
    }

    pub fn host(&self, reach: Reach, name: &str, rules: Rules) -> io::Result<Invitation> {
        let (report, events) = channel();
        let (connection, invitation) = match self.keeper() {
            Some(keeper) => Connection::host_kept(reach, name, rules, keeper, report),
            None => Connection::host(reach, name, rules, report),
        }?;
        self.listen(connection, events);
        Ok(invitation)
    }

    pub fn join(&self, address: Address, code: JoinCode, name: &str) {
        let (report, events) = channel();
        let connection = match self.keeper() {
            Some(keeper) => Connection::join_kept(address, code, name, keeper, report),
            None => Connection::join(address, code, name, report),
        };
        self.listen(connection, events);
    }

    /// Goes on with the undecided match that the program was last closed or killed in.
    pub fn resume(&self) {
        let Some((blob, keeper)) = self.keeper().and_then(|it| Some((it.kept()?, it))) else {
            return;
        };
        let kept = backgammon_net::kept_match(&blob).ok().flatten();
        let Some((play, side)) = kept.filter(|(play, _)| play.winner().is_none()) else {
            return;
        };
        let (report, events) = channel();
        match Connection::resume(&blob, keeper, report) {
            Ok((connection, _)) => {
                self.listen(connection, events);
                self.start(play, side, Session::rejoin);
                self.set_connected(false);
            }
            Err(error) => {
                self.imp().is_stranded.set(true);
                let text = gettext_f(
                    // Translators: {reason} is a technical message in English.
                    "The network game could not be resumed: {reason}. Start Backgammon again to retry.",
                    &[("reason", &error.to_string())],
                );
                self.emit_by_name::<()>("news", &[&News::Stranded(text)]);
            }
        }
    }

    /// Hangs up so that an undecided match can be resumed. It blocks, but not for long.
    pub fn suspend(&self) {
        if self.can_resume() {
            let connection = self.imp().connection.take().and_then(Rc::into_inner);
            connection.into_iter().for_each(Connection::suspend);
        }
        self.hang_up();
    }

    /// Whether the match would go on after a restart.
    pub fn can_resume(&self) -> bool {
        self.session().is_awaited_remotely() && self.keeper().is_some()
    }

    fn keeper(&self) -> Option<FileKeeper> {
        self.imp().keeper.get().cloned()
    }

    /// Stops hosting or joining, unless the match has started.
    pub fn stop_waiting(&self) {
        if self.session().local() {
            self.hang_up();
        }
    }

    pub fn say(&self, text: &str) {
        self.imp()
            .connection
            .borrow()
            .as_ref()
            .inspect(|connection| connection.say(text));
    }

    fn hang_up(&self) {
        self.imp().listening.cancel();
        self.imp().connection.take();
    }

    fn listen(&self, connection: Connection, events: Receiver<Event>) {
        self.imp().is_stranded.set(false);
        self.imp().connection.replace(Some(connection.into()));
        let network = self.downgrade();
        self.imp().listening.start(async move {
            while let (Ok(event), Some(network)) = (events.recv().await, network.upgrade()) {
                let pause = match event {
                    Event::Chat { .. } => CHAT_PAUSE,
                    _ => Duration::ZERO,
                };
                network.follow(event);
                if network.imp().connection.borrow().is_none() {
                    break;
                }
                // A flood must leave time for input and drawing.
                glib::timeout_future_with_priority(glib::Priority::DEFAULT_IDLE, pause).await;
            }
        });
    }

    fn follow(&self, event: Event) {
        let session = self.session();
        let news = match event {
            // A resumed match is on the table already.
            Event::Started { play, .. } if !session.local() => {
                return self.follow(Event::Changed(play));
            }
            Event::Started { play, side } => {
                self.start(*play, side, Session::replace_with_referee);
                News::Started
            }
            Event::Changed(play) if *session.state().play() == *play => return,
            Event::Changed(play) => return session.receive(*play),
            Event::Chat { side, text } => return self.add_line(side, &text),
            Event::Interrupted => return self.set_connected(false),
            Event::Resumed => return self.set_connected(true),
            Event::Refused(error) => News::Remark(words::rule_error(
                error,
                session.settings().look().numbering,
            )),
            Event::TurnedAway(End::WrongCode) => {
                News::TurnedAway(gettext("Someone tried a wrong code."))
            }
            Event::TurnedAway(end) => News::TurnedAway(reason(end)),
            Event::Ended(end) => {
                let news = match (session.local(), session.is_awaited_remotely()) {
                    (true, _) => News::Failed,
                    (false, true) => News::BrokenOff,
                    (false, false) => News::Remark,
                };
                self.hang_up();
                session.leave_network();
                news(reason(end))
            }
        };
        self.emit_by_name::<()>("news", &[&news]);
    }

    fn start(&self, play: Match, side: Side, seat: fn(&Session, MatchState, Option<Referee>)) {
        let connection = self
            .imp()
            .connection
            .borrow()
            .as_ref()
            .map(Rc::downgrade)
            .unwrap_or_default();
        let referee = move |action| _ = connection.upgrade().map(|it| it.act(action));
        self.chat().remove_all();
        self.set_connected(true);
        let state = MatchState::adopt(play, Opponent::Remote, side);
        seat(&self.session(), state, Some(Rc::new(referee)));
    }

    fn add_line(&self, side: Side, text: &str) {
        let (session, chat) = (self.session(), self.chat());
        let (text, is_own) = (
            words::attributed(
                session.state().play(),
                side,
                &shell::text::confined(text, MAX_CHAT_CHARS),
            ),
            session.state().is_local(side),
        );
        chat.append(&BoxedAnyObject::new(ChatLine { text, is_own }));
        if chat.n_items() > MOST_LINES {
            chat.remove(0);
        }
    }
}

/// A callback for a connection's threads, and the end at which the main loop reads its events.
fn channel() -> (impl FnMut(Event) + Send, Receiver<Event>) {
    let (sender, events) = async_channel::unbounded();
    // It fails only when nobody is interested any more.
    (move |event| drop(sender.try_send(event)), events)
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
