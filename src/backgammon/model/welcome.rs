//! What the first start offers: the course, and to take the player's name.

use std::cell::{Cell, OnceCell};

use glib::prelude::*;
use glib::subclass::prelude::*;
use shell::i18n::gettext;

use super::Session;
use super::card::Card;
use super::status::Choice;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Welcome)]
    pub struct Welcome {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, set)]
        offers_course: Cell<bool>,
        #[property(get, set)]
        asks_name: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Welcome {
        const NAME: &str = "BackgammonWelcome";
        type Type = super::Welcome;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Welcome {}
}

glib::wrapper! {
    /// It lasts until it is closed, or a game has been played to its end.
    pub struct Welcome(ObjectSubclass<imp::Welcome>);
}

impl Welcome {
    pub fn new(session: &Session, is_first_start: bool) -> Self {
        let welcome: Self = glib::Object::builder()
            .property("session", session)
            .property("offers-course", is_first_start)
            .property("asks-name", is_first_start)
            .build();
        session.watch(&welcome, |welcome, _| {
            let session = welcome.session();
            if session.is_lent() {
                welcome.set_offers_course(false);
            } else if welcome.card().is_some() && (session.over() || !session.local()) {
                welcome.close();
            }
        });
        welcome
    }

    pub fn close(&self) {
        self.set_offers_course(false);
        self.set_asks_name(false);
    }

    pub(super) fn card(&self) -> Option<Card> {
        let learn = || Choice::new(gettext("Learn _to Play"), "win.learn");
        let name = || Choice::new(gettext("Enter Name"), "game.name-player");
        let buttons = [
            self.offers_course().then(learn),
            self.asks_name().then(name),
        ];
        let card = Card {
            title: match self.offers_course() {
                true => gettext("New to Backgammon?"),
                false => gettext("Who Is Playing?"),
            },
            buttons: buttons.into_iter().flatten().collect(),
            close: Some(Choice::new(gettext("No Thanks"), "game.close-welcome")),
            ..Card::default()
        };
        (!card.buttons.is_empty()).then_some(card)
    }
}
