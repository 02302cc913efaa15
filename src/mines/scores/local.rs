//! The page of this computer's best times.

use std::cell::RefCell;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use mines_engine::{Level, Mode, Spec};
use records::mines::StoredGame;
use score_client::protocol::text::MAX_NICKNAME_CHARS;
use shell::a11y;
use shell::i18n::{gettext, pgettext};

use super::{Chooser, LATEST, Line, Table};
use crate::store::{board_of, category, open_replay, records};
use crate::{settings, words};

/// How many times a table lists.
pub const LENGTH: u32 = 25;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct LocalPage {
        pub chooser: Chooser,
        pub table: Table,
        /// The boards that the chooser lists.
        pub specs: RefCell<Vec<Spec>>,
        /// Asks for a name, after a win without one.
        pub naming: gtk::Box,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LocalPage {
        const NAME: &str = "MinesLocalScores";
        type Type = super::LocalPage;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for LocalPage {
        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            page.fill_naming();
            let above = [self.chooser.row.upcast_ref(), self.naming.upcast_ref()];
            page.set_child(Some(&self.table.page(&above, &[])));
            self.chooser.watch(&*page, super::LocalPage::reload);
        }
    }

    impl WidgetImpl for LocalPage {}
    impl BinImpl for LocalPage {}
}

glib::wrapper! {
    pub struct LocalPage(ObjectSubclass<imp::LocalPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for LocalPage {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl LocalPage {
    /// Shows one table, and offers the levels and every custom board that was played.
    pub fn choose(&self, spec: Spec, mode: Mode) {
        let page = self.clone();
        glib::spawn_future_local(async move {
            let played = records().run(|store| store.categories()).await;
            let played = played.iter().flatten().filter_map(board_of);
            let mut specs = Level::ALL.map(Level::spec).to_vec();
            for spec in played.map(|(spec, _)| spec).chain([spec]) {
                if !specs.contains(&spec) {
                    specs.push(spec);
                }
            }
            let place = specs.iter().position(|&other| other == spec);
            // Without boards, the changes that the chooser goes through load nothing.
            page.imp().specs.take();
            let names = specs.iter().copied().map(words::board);
            page.imp()
                .chooser
                .set(names, place.unwrap_or_default(), mode);
            page.imp().specs.replace(specs);
            page.reload();
        });
    }

    /// Reads the chosen table again. Answers come in order, so the last one asked for stays.
    pub fn reload(&self) {
        let imp = self.imp();
        let Some(&spec) = imp.specs.borrow().get(imp.chooser.board()) else {
            return;
        };
        let category = category(spec, imp.chooser.mode());
        let games = records().run(move |store| store.high_scores(&category, LENGTH));
        let page = self.clone();
        // The main window reports a database that cannot be read.
        glib::spawn_future_local(async move { page.list(games.await.unwrap_or_default()) });
    }

    fn list(&self, games: Vec<StoredGame>) {
        let unsigned = |game: &StoredGame| is_latest(game) && game.summary.nickname.is_empty();
        self.imp().naming.set_visible(games.iter().any(unsigned));
        let lines: Vec<_> = games.iter().zip(1..).map(line).collect();
        self.imp().table.show_lines(&lines, move |list, place| {
            open_replay(list, games[place].id, &games[place].summary.nickname);
        });
    }

    fn fill_naming(&self) {
        let entry = gtk::Entry::builder()
            .placeholder_text(gettext("Nickname"))
            .max_length(MAX_NICKNAME_CHARS as i32)
            .hexpand(true)
            .build();
        a11y::set_name(&entry, &gettext("Nickname"));
        let button = gtk::Button::with_mnemonic(&gettext("_Save"));
        let sign = clone!(
            #[weak(rename_to = page)]
            self,
            #[weak]
            entry,
            move || page.sign(entry.text().trim().to_owned())
        );
        entry.connect_activate(clone!(
            #[strong]
            sign,
            move |_| sign()
        ));
        button.connect_clicked(move |_| sign());

        let naming = &self.imp().naming;
        naming.add_css_class("linked");
        naming.set_visible(false);
        naming.append(&entry);
        naming.append(&button);
    }

    /// Puts a name on the latest win, and on those to come.
    fn sign(&self, nickname: String) {
        if let Some(id) = LATEST.get().filter(|_| !nickname.is_empty()) {
            shell::settings::store(&settings::get(), "nickname", nickname.as_str());
            let comment = settings::get().string("comment");
            records().run(move |store| store.sign_game(id, &nickname, comment.trim()));
            crate::world::resume();
            self.reload();
        }
    }
}

fn is_latest(game: &StoredGame) -> bool {
    LATEST.get() == Some(game.id)
}

fn line((game, rank): (&StoredGame, u64)) -> Line {
    let summary = &game.summary;
    Line {
        rank,
        nickname: summary.nickname.clone(),
        comment: summary.comment.clone(),
        time: Duration::from_millis(summary.figures.time_ms),
        date: summary.finished_at,
        paused: summary.paused,
        badge: is_latest(game).then(|| match rank {
            1 => gettext("New record!"),
            _ => pgettext("high score", "Latest win"),
        }),
    }
}
