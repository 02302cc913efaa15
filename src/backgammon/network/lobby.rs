//! The window in which a player hosts or joins. Nothing listens or connects until they ask, and
//! closing it stops both.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use async_channel::Receiver;
use backgammon_engine::rules::Rules;
use backgammon_net::{Address, End, Event, Invitation, JoinCode, Session};
use glib::clone;
use shell::i18n::{gettext, gettext_f};
use shell::{SecondaryWindow, SecondaryWindowImpl, toolkit};

use super::forms::{self, Form};
use crate::players::Seated;
use crate::window::Window;
use crate::{rows, settings};

const SIZE: (i32, i32) = (440, 470);

pub fn open(window: &Window) {
    let lobby: Lobby = glib::Object::builder().property("modal", true).build();
    lobby
        .upcast_ref::<SecondaryWindow>()
        .set_up(window, &gettext("Network Game"), SIZE.0, SIZE.1);
    let form = &lobby.imp().form;
    if let Seated::Player(player) = window.players().seated() {
        form.name.set_text(&player.name);
    }
    form.points.set_value(settings::rules().length.into());
    lobby.lay_out();
    lobby.present();
}

/// A session that has not yet met the other side, and the future that waits for it to.
struct Attempt {
    session: Session,
    waiting: glib::JoinHandle<()>,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Lobby {
        pub(super) form: Form,
        pub(super) waiting: adw::Bin,
        pub(super) notice: gtk::Label,
        pub(super) attempt: RefCell<Option<Attempt>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Lobby {
        const NAME: &'static str = "ParlourBackgammonLobby";
        type Type = super::Lobby;
        type ParentType = SecondaryWindow;
    }

    impl ObjectImpl for Lobby {}
    impl WidgetImpl for Lobby {}

    impl WindowImpl for Lobby {
        fn close_request(&self) -> glib::Propagation {
            self.obj().cancel();
            self.parent_close_request()
        }
    }

    impl AdwWindowImpl for Lobby {}
    impl SecondaryWindowImpl for Lobby {}
}

glib::wrapper! {
    pub struct Lobby(ObjectSubclass<imp::Lobby>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// A callback for a session's threads, and the end at which the main loop reads its events.
fn channel() -> (impl FnMut(Event) + Send, Receiver<Event>) {
    let (sender, events) = async_channel::unbounded();
    // It fails only when nobody is interested any more.
    (move |event| drop(sender.try_send(event)), events)
}

impl Lobby {
    fn lay_out(&self) {
        let imp = self.imp();
        imp.notice.set_wrap(true);
        imp.notice.set_justify(gtk::Justification::Center);
        imp.notice.add_css_class("error");
        let parts = [
            imp.form.widget.upcast_ref(),
            imp.waiting.upcast_ref(),
            imp.notice.upcast_ref(),
        ];
        self.upcast_ref::<SecondaryWindow>()
            .set_body(&rows::page(&parts));
        imp.waiting.set_visible(false);

        let form = &imp.form;
        form.host.connect_clicked(clone!(
            #[weak(rename_to = lobby)]
            self,
            move |_| lobby.host()
        ));
        form.join.connect_clicked(clone!(
            #[weak(rename_to = lobby)]
            self,
            move |_| lobby.join()
        ));
        form.code.connect_entry_activated(clone!(
            #[weak(rename_to = lobby)]
            self,
            move |_| lobby.join()
        ));
        form.address.connect_entry_activated(clone!(
            #[weak(rename_to = code)]
            form.code,
            move |_| {
                code.grab_focus();
            }
        ));
    }

    fn host(&self) {
        let form = &self.imp().form;
        form.points.update();
        let rules = Rules {
            length: form.points.value() as u32,
            ..settings::rules()
        };
        let (report, events) = channel();
        match Session::host(form.reach(), &form.name.text(), rules, report) {
            Ok((session, invitation)) => self.wait(session, events, Some(&invitation)),
            Err(error) => self.tell(&gettext_f(
                "Could not start hosting: {cause}",
                &[("cause", &error.to_string())],
            )),
        }
    }

    fn join(&self) {
        let form = &self.imp().form;
        let Some(address) = Address::parse(&form.address.text()) else {
            form.address.grab_focus();
            return self.tell(&gettext("Enter the address that the host sees."));
        };
        let Some(code) = JoinCode::parse(&form.code.text()) else {
            form.code.grab_focus();
            return self.tell(&gettext("A join code has six letters and digits."));
        };
        let (report, events) = channel();
        self.wait(
            Session::join(address, code, &form.name.text(), report),
            events,
            None,
        );
    }

    fn wait(&self, session: Session, events: Receiver<Event>, invitation: Option<&Invitation>) {
        let imp = self.imp();
        self.cancel();
        let page = forms::waiting(
            invitation,
            clone!(
                #[weak(rename_to = lobby)]
                self,
                move || lobby.cancel()
            ),
        );
        imp.waiting.set_child(Some(&page));
        imp.waiting.set_visible(true);
        imp.form.widget.set_visible(false);
        page.child_focus(gtk::DirectionType::TabForward);
        let lobby = self.downgrade();
        let waiting = glib::spawn_future_local(async move {
            while let (Ok(event), Some(lobby)) = (events.recv().await, lobby.upgrade()) {
                if !lobby.handle(event, &events) {
                    break;
                }
            }
        });
        imp.attempt.replace(Some(Attempt { session, waiting }));
    }

    /// Whether to go on waiting.
    fn handle(&self, event: Event, events: &Receiver<Event>) -> bool {
        match event {
            Event::Started { play, side } => {
                let window = self.transient_for().and_downcast::<Window>();
                if let Some((window, attempt)) = window.zip(self.imp().attempt.take()) {
                    glib::spawn_future_local(super::play(
                        window.downgrade(),
                        attempt.session,
                        events.clone(),
                        *play,
                        side,
                    ));
                }
                self.close();
                return false;
            }
            Event::Ended(end) => {
                self.imp().attempt.take();
                self.cancel();
                self.tell(&super::reason(end));
                return false;
            }
            Event::TurnedAway(End::WrongCode) => self.tell(&gettext("Someone tried a wrong code.")),
            Event::TurnedAway(end) => self.tell(&super::reason(end)),
            _ => {}
        }
        true
    }

    /// Stops listening or connecting, and goes back to the form.
    fn cancel(&self) {
        let imp = self.imp();
        if let Some(attempt) = imp.attempt.take() {
            attempt.waiting.abort();
        }
        imp.notice.set_text("");
        if imp.waiting.is_visible() {
            imp.form.widget.set_visible(true);
            imp.form.focus();
            imp.waiting.set_visible(false);
        }
    }

    fn tell(&self, text: &str) {
        self.imp().notice.set_text(text);
        toolkit::announce(self, text);
    }
}
