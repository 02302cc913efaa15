//! The dialog in which players are picked, added, renamed and removed, above their history.

mod row;

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{PerSide, Side};
use glib::VariantTy;
use records::backgammon::{History, MAX_NAME_CHARS, Player, Winnings};
use shell::i18n::{gettext, gettext_f, sentences};
use shell::task::Job;
use shell::toolkit::{self, Alert};
use shell::{Dialog, DialogImpl, locale, signals};

use crate::model::Records;
use crate::widgets::{self, Comparison};
use row::PlayerRow;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::PlayersDialog)]
    pub struct PlayersDialog {
        #[property(get, construct_only)]
        records: OnceCell<Records>,
        pub(super) players: RefCell<Vec<Player>>,
        pub(super) loading: Job,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) history: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) table: TemplateChild<Comparison>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PlayersDialog {
        const NAME: &str = "BackgammonPlayers";
        type Type = super::PlayersDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            Comparison::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.install_action_async("players.add", None, |dialog, _, _| {
                dialog.ask_for_name(None)
            });
            class.install_action_async(
                "players.rename",
                Some(VariantTy::INT64),
                |dialog, _, id| dialog.clone().ask_for_name(dialog.find(id)),
            );
            class.install_action_async(
                "players.delete",
                Some(VariantTy::INT64),
                |dialog, _, id| dialog.delete(id),
            );
            class.install_action_async("players.clear-history", None, |dialog, _, _| {
                dialog.clear_history()
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for PlayersDialog {}
    impl WidgetImpl for PlayersDialog {}
    impl BinImpl for PlayersDialog {}
    impl DialogImpl for PlayersDialog {}
}

glib::wrapper! {
    pub struct PlayersDialog(ObjectSubclass<imp::PlayersDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn present(parent: &impl IsA<gtk::Widget>, records: &Records) {
    let dialog: PlayersDialog = glib::Object::builder().property("records", records).build();
    signals::watch(records, "changed", &dialog, PlayersDialog::reload);
    dialog.reload();
    dialog.upcast::<Dialog>().present(parent);
}

/// Asks until the records accept a name, for `player` or for a new one, and says whether they did.
pub async fn ask_for_name(
    parent: &impl IsA<gtk::Widget>,
    records: &Records,
    player: Option<Player>,
    heading: &str,
) -> bool {
    let (id, mut name) = player.map_or_else(Default::default, |it| (Some(it.id), it.name));
    let mut named = Err(String::new());
    while let Err(complaint) = named {
        let entry = widgets::name_entry(&name, MAX_NAME_CHARS);
        let alert = Alert::new(heading, &complaint).extra_child(&entry).cancel();
        if alert.suggested("ok", &gettext("_OK")).choose(parent).await != "ok" {
            return false;
        }
        name = entry.text().into();
        named = records.name_player(id, name.clone()).await;
    }
    true
}

#[gtk::template_callbacks]
impl PlayersDialog {
    fn reload(&self) {
        let dialog = self.clone();
        self.imp().loading.start(async move {
            let (imp, records) = (dialog.imp(), dialog.records());
            let (players, seated) = (records.players().await, records.player());
            if let Some(player) = &seated {
                let history = records.history(player.id).await;
                dialog.action_set_enabled("players.clear-history", history != History::default());
                let names = PerSide::new(player.name.clone(), gettext("Computer"));
                imp.table
                    .set_figures(&names, Side::White, figures(&history));
            }
            imp.history.set_visible(seated.is_some());
            let choices = || players.iter().map(Some).chain([None]);
            widgets::set_rows(
                &imp.list,
                choices().map(|it| PlayerRow::new(it, it == seated.as_ref())),
            );
            let place = choices()
                .position(|it| it == seated.as_ref())
                .unwrap_or_default();
            imp.list
                .row_at_index(place as i32)
                .inspect(toolkit::focus_when_placed);
            imp.players.replace(players);
        });
    }

    fn find(&self, id: Option<glib::Variant>) -> Option<Player> {
        let id = id?.get::<i64>()?;
        self.imp()
            .players
            .borrow()
            .iter()
            .find(|player| player.id.0 == id)
            .cloned()
    }

    #[template_callback]
    async fn pick(&self, row: gtk::ListBoxRow) {
        let player = self
            .imp()
            .players
            .borrow()
            .get(row.index() as usize)
            .cloned();
        self.records().switch_to(player).await;
    }

    async fn ask_for_name(self, player: Option<Player>) {
        let heading = match player {
            Some(_) => gettext("Rename"),
            None => gettext("Add Player"),
        };
        ask_for_name(&self, &self.records(), player, &heading).await;
    }

    async fn delete(self, id: Option<glib::Variant>) {
        let Some(Player { id, name }) = self.find(id) else {
            return;
        };
        let heading = gettext_f("Delete “{name}”?", &[("name", &name)]);
        let body = sentences([
            gettext("The history, the library and the settings of this player are deleted too."),
            gettext("This cannot be undone."),
        ]);
        if toolkit::confirm(&self, &heading, Some(&body), &gettext("_Delete")).await {
            self.records().remove_player(id).await;
        }
    }

    async fn clear_history(self) {
        let Some(Player { id, name }) = self.records().player() else {
            return;
        };
        let heading = gettext_f("Delete the History of “{name}”?", &[("name", &name)]);
        if toolkit::confirm(&self, &heading, None, &gettext("_Delete")).await {
            self.records().clear_history(id);
        }
    }
}

fn figures(history: &History) -> Vec<(String, PerSide<String>)> {
    let row = |title, figure: fn(&Winnings) -> u64| {
        let [own, other] =
            [&history.player, &history.computer].map(|it| locale::integer(figure(it)));
        (title, PerSide::new(own, other))
    };
    vec![
        row(gettext("Matches won"), |it| it.tournaments),
        row(gettext("Games won"), |it| it.games),
        row(gettext("Points from plain wins"), |it| it.plain_points),
        row(gettext("Points from gammons"), |it| it.gammon_points),
        row(gettext("Points from backgammons"), |it| {
            it.backgammon_points
        }),
        row(gettext("Total points"), Winnings::total_points),
    ]
}
