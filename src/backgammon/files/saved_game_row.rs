//! One saved game in the list. Its file is read only while the row is in sight.

use std::path::Path;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::task::Job;
use shell::{locale, toolkit};

use super::saved_games::SavedGame;
use crate::model::{storage, words};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "saved_game_row.ui")]
    pub struct SavedGameRow {
        pub(super) reading: Job,
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) delete: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SavedGameRow {
        const NAME: &str = "BackgammonSavedGameRow";
        type Type = super::SavedGameRow;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for SavedGameRow {}
    impl WidgetImpl for SavedGameRow {}
    impl BoxImpl for SavedGameRow {}
}

glib::wrapper! {
    /// Its button activates `saved.delete` with the file's path.
    pub struct SavedGameRow(ObjectSubclass<imp::SavedGameRow>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Makes the rows of a list of boxed [`SavedGame`]s.
pub fn factory() -> gtk::SignalListItemFactory {
    toolkit::list_factory(|row: &SavedGameRow, game: &SavedGame| {
        row.set_game(&game.path, game.written);
        row.imp().title.set_label(&game.title());
        game.title()
    })
}

impl SavedGameRow {
    fn set_game(&self, path: &Path, written: i64) {
        let (imp, date) = (self.imp(), locale::date_time(written));
        imp.delete.set_action_target(Some(path.to_variant()));
        imp.delete.set_action_name(Some("saved.delete"));
        imp.summary.set_label(&format!("\n\n{date}"));
        let (label, file) = (imp.summary.get(), gio::File::for_path(path));
        imp.reading.start(async move {
            let summary = storage::load(&file).await.map(|loaded| {
                let it = loaded.state;
                format!(
                    "{}\n{}",
                    words::score_line(it.play()),
                    words::contest(it.play())
                )
            });
            label.set_label(&format!(
                "{}\n{date}",
                summary.unwrap_or_else(|cause| cause)
            ));
        });
    }
}
