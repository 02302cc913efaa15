//! The dialog in which a player hosts or joins. Closing it stops both.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Rules;
use backgammon_net::{Address, Invitation, JoinCode, Reach};
use shell::i18n::{gettext, gettext_f};
use shell::preferences::{EntryRow, NumberRow, SwitchRow};
use shell::{Dialog, DialogImpl, signals, toolkit};

use crate::model::Network;
use crate::model::network::News;
use crate::widgets::{self, CopyRow};

/// A machine with many interfaces has few that are worth trying.
const ADDRESSES_SHOWN: usize = 4;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "lobby.ui")]
    #[properties(wrapper_type = super::Lobby)]
    pub struct Lobby {
        #[property(get, construct_only)]
        network: OnceCell<Network>,
        #[template_child]
        pub(super) form: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) name: TemplateChild<EntryRow>,
        #[template_child]
        pub(super) points: TemplateChild<NumberRow>,
        #[template_child]
        pub(super) local_only: TemplateChild<SwitchRow>,
        #[template_child]
        pub(super) host_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) address: TemplateChild<EntryRow>,
        #[template_child]
        pub(super) code: TemplateChild<EntryRow>,
        #[template_child]
        pub(super) waiting: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) invitation: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) notice: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Lobby {
        const NAME: &str = "BackgammonLobby";
        type Type = super::Lobby;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.install_action("lobby.host", None, |lobby, _, _| lobby.host());
            class.install_action("lobby.join", None, |lobby, _, _| lobby.join());
            class.install_action("lobby.cancel", None, |lobby, _, _| lobby.show_form(""));
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Lobby {}
    impl WidgetImpl for Lobby {}
    impl BinImpl for Lobby {}
    impl DialogImpl for Lobby {}
}

glib::wrapper! {
    pub struct Lobby(ObjectSubclass<imp::Lobby>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Opens the lobby, with `name` filled in.
pub fn present(parent: &impl IsA<gtk::Widget>, network: &Network, name: &str) {
    let lobby: Lobby = glib::Object::builder().property("network", network).build();
    lobby.imp().name.set_text(name);
    lobby
        .imp()
        .points
        .field()
        .set_value(network.session().settings().rules().length.into());
    signals::watch_with(network, "news", &lobby, |lobby, news| match news {
        News::Started => lobby.upcast_ref::<Dialog>().close(),
        News::Failed(why) => lobby.show_form(&why),
        News::TurnedAway(why) => lobby.tell(&why),
        News::Remark(_) | News::BrokenOff(_) | News::Stranded(_) => {}
    });
    lobby.upcast::<Dialog>().present(parent);
}

#[gtk::template_callbacks]
impl Lobby {
    fn host(&self) {
        let (imp, network) = (self.imp(), self.network());
        imp.points.field().update();
        let rules = Rules {
            length: imp.points.field().value() as u32,
            ..network.session().settings().rules()
        };
        let reach = if imp.local_only.active() {
            Reach::ThisMachine
        } else {
            Reach::Network
        };
        match network.host(reach, &imp.name.text(), rules) {
            Ok(invitation) => self.show_waiting(Some(invitation)),
            Err(error) => self.tell(&gettext_f(
                "Could not start hosting: {cause}",
                &[("cause", &error.to_string())],
            )),
        }
    }

    #[template_callback]
    fn join(&self) {
        let imp = self.imp();
        let Some(address) = Address::parse(&imp.address.text()) else {
            imp.address.grab_focus();
            return self.tell(&gettext("Enter the address that the host sees."));
        };
        let Some(code) = JoinCode::parse(&imp.code.text()) else {
            imp.code.grab_focus();
            return self.tell(&gettext("A join code has six letters and digits."));
        };
        self.network().join(address, code, &imp.name.text());
        self.show_waiting(None);
    }

    #[template_callback]
    fn focus_code(&self) {
        self.imp().code.grab_focus();
    }

    #[template_callback]
    fn stop_waiting(&self) {
        self.network().stop_waiting();
    }

    /// A host has an invitation to pass on.
    fn show_waiting(&self, invitation: Option<Invitation>) {
        let imp = self.imp();
        imp.invitation.set_visible(invitation.is_some());
        imp.progress.set_label(&gettext("Connecting…"));
        if let Some(Invitation {
            addresses, code, ..
        }) = invitation
        {
            imp.progress
                .set_label(&gettext("Waiting for the other player…"));
            let addresses = addresses.iter().take(ADDRESSES_SHOWN);
            let addresses =
                addresses.map(|it| CopyRow::new(&gettext("Address"), &it.to_string(), "title-4"));
            let code = CopyRow::new(&gettext("Join Code"), &code.to_string(), "title-2");
            widgets::set_rows(&imp.invitation, addresses.chain([code]));
        }
        imp.notice.set_label("");
        imp.form.set_visible(false);
        imp.waiting.child_focus(gtk::DirectionType::TabForward);
    }

    /// Goes back to the form, with the focus where the player would try again.
    fn show_form(&self, notice: &str) {
        let imp = self.imp();
        self.stop_waiting();
        imp.form.set_visible(true);
        match imp.code.is_mapped() {
            true => imp.code.grab_focus(),
            false => imp.host_button.grab_focus(),
        };
        self.tell(notice);
    }

    fn tell(&self, text: &str) {
        self.imp().notice.set_label(text);
        toolkit::announce(self, text);
    }
}
