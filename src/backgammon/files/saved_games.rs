//! The list of saved games to pick from.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::BoxedAnyObject;
use shell::i18n::{gettext, gettext_f};
use shell::{Dialog, DialogImpl, files, toast, toolkit};

use super::saved_game_row;
use crate::model::Session;
use crate::model::storage::{self, EXTENSION};

/// The one character that a file's name cannot hold, and a look-alike that it can.
const SLASH: (&str, &str) = ("/", "∕");

pub struct SavedGame {
    pub path: PathBuf,
    /// Seconds since 1970.
    pub written: i64,
}

impl SavedGame {
    pub fn title(&self) -> String {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        files::confined_name(&name.replace(SLASH.1, SLASH.0))
    }
}

pub fn folder() -> PathBuf {
    storage::saved_folder(&files::data_dir())
}

/// The name of the file for a game saved as `name`.
pub fn file_name(name: &str) -> String {
    format!("{}.{EXTENSION}", name.replace(SLASH.0, SLASH.1))
}

/// Newest first.
fn list() -> Vec<SavedGame> {
    let dated = |entry: std::fs::DirEntry| {
        let written = entry
            .metadata()
            .ok()?
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .ok()?;
        let game = SavedGame {
            path: entry.path(),
            written: written.as_secs() as i64,
        };
        (game.path.extension()? == EXTENSION).then_some(game)
    };
    let entries = std::fs::read_dir(folder()).into_iter().flatten().flatten();
    let mut games: Vec<_> = entries.filter_map(dated).collect();
    games.sort_by_key(|game| Reverse(game.written));
    games
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "saved_games.ui")]
    #[properties(wrapper_type = super::SavedGames)]
    pub struct SavedGames {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        pub(super) rows: toolkit::Rows,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SavedGames {
        const NAME: &str = "BackgammonSavedGames";
        type Type = super::SavedGames;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.install_action_async("saved.browse", None, |dialog, _, _| dialog.browse());
            class.install_action_async(
                "saved.delete",
                Some(glib::VariantTy::BYTE_STRING),
                async |dialog, _, path| {
                    if let Some(path) = path.and_then(|path| path.get()) {
                        dialog.delete(SavedGame { path, written: 0 }).await;
                    }
                },
            );
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for SavedGames {}
    impl WidgetImpl for SavedGames {}
    impl BinImpl for SavedGames {}
    impl DialogImpl for SavedGames {}
}

glib::wrapper! {
    pub struct SavedGames(ObjectSubclass<imp::SavedGames>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub async fn present(parent: &impl IsA<gtk::Widget>, session: &Session) {
    let dialog: SavedGames = glib::Object::builder().property("session", session).build();
    dialog
        .imp()
        .list
        .set_factory(Some(&saved_game_row::factory()));
    dialog.upcast_ref::<Dialog>().present(parent);
    dialog.reload().await;
}

#[gtk::template_callbacks]
impl SavedGames {
    async fn reload(&self) {
        let games: gio::ListStore = files::in_order(list)
            .await
            .into_iter()
            .map(BoxedAnyObject::new)
            .collect();
        let imp = self.imp();
        imp.states.set_visible_child_name(if games.n_items() == 0 {
            "empty"
        } else {
            "list"
        });
        imp.rows.show(&imp.list, games);
        toolkit::focus_when_placed(&*imp.list);
    }

    /// Closes the dialog, and returns the main window.
    fn leave(&self) -> Option<gtk::Window> {
        let main = toolkit::main_window_of(self);
        self.upcast_ref::<Dialog>().close();
        main
    }

    #[template_callback]
    async fn open(&self, position: u32) {
        let game = self
            .imp()
            .list
            .model()
            .and_then(|games| games.item(position));
        let game = game.and_downcast::<BoxedAnyObject>();
        let file = game.map(|game| gio::File::for_path(&game.borrow::<SavedGame>().path));
        if let Some((file, main)) = file.zip(self.leave()) {
            super::open(main, self.session(), file).await;
        }
    }

    async fn browse(self) {
        let filters = [
            toolkit::file_filter(
                &gettext("Saved Games and Match Files"),
                &storage::EXTENSIONS,
            ),
            toolkit::file_filter(&gettext("All Files"), &[]),
        ];
        if let Some(main) = self.leave()
            && let Some(file) = toolkit::open_file(&main, &gettext("Open Game"), &filters).await
        {
            super::open(main, self.session(), file).await;
        }
    }

    async fn delete(&self, game: SavedGame) {
        let heading = gettext_f("Delete “{name}”?", &[("name", &game.title())]);
        if toolkit::confirm(self, &heading, None, &gettext("_Delete")).await {
            if let Err(error) = files::in_order(move || std::fs::remove_file(game.path)).await {
                toast::show(self, &files::FileError::from(error).to_string());
            }
            self.reload().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_reads_back() {
        for name in [
            "24/18 or not",
            "../up",
            "..",
            ".hidden",
            "a.b",
            "<b>&",
            "五目",
        ] {
            let path = Path::new("saved").join(file_name(name));
            assert_eq!(
                (
                    path.parent(),
                    SavedGame {
                        path: path.clone(),
                        written: 0
                    }
                    .title()
                ),
                (Some(Path::new("saved")), name.to_owned())
            );
        }
    }
}
