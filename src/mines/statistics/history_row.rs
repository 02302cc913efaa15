//! One game of the history.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::mines::{StoredGame, Summary};
use shell::i18n::{gettext, gettext_f};
use shell::{locale, toolkit};

use crate::model::{figures_of, was_given_up};
use crate::widgets::{bbbv, efficiency, speed};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "history_row.ui")]
    pub struct HistoryRow {
        #[template_child]
        pub(super) result: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) date: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) details: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for HistoryRow {
        const NAME: &str = "MinesHistoryRow";
        type Type = super::HistoryRow;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for HistoryRow {}
    impl WidgetImpl for HistoryRow {}
    impl BoxImpl for HistoryRow {}
}

glib::wrapper! {
    pub struct HistoryRow(ObjectSubclass<imp::HistoryRow>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Makes the rows of a list of boxed [`StoredGame`]s.
pub fn factory() -> gtk::SignalListItemFactory {
    toolkit::list_factory(|row: &HistoryRow, game: &StoredGame| row.set_game(&game.summary))
}

impl HistoryRow {
    /// Returns all that the row says, for a screen reader.
    fn set_game(&self, game: &Summary) -> String {
        let (imp, texts) = (
            self.imp(),
            [
                result(game),
                locale::date_time(game.finished_at),
                details(game),
            ],
        );
        imp.result
            .set_css_classes(if game.won { &["heading"] } else { &[] });
        for (label, text) in [&imp.result, &imp.date, &imp.details].iter().zip(&texts) {
            label.set_label(text);
        }
        texts.join(" · ")
    }
}

fn result(game: &Summary) -> String {
    let time = locale::seconds(Duration::from_millis(game.figures.time_ms));
    let result = match game.won {
        true => gettext_f("Won in {time}", &[("time", &time)]),
        false if was_given_up(game) => gettext_f("Given up after {time}", &[("time", &time)]),
        false => gettext_f("Lost after {time}", &[("time", &time)]),
    };
    match game.ranked {
        true => result,
        false => format!("{result} · {}", gettext("Unranked")),
    }
}

fn details(game: &Summary) -> String {
    let figures = figures_of(game);
    let (bbbv, speed, efficiency) = (bbbv(&figures), speed(&figures), efficiency(&figures));
    let values = [
        ("bbbv", &*bbbv),
        ("speed", &speed),
        ("efficiency", &efficiency),
    ];
    gettext_f(
        "3BV {bbbv} · {speed} 3BV/s · Efficiency {efficiency}",
        &values,
    )
}
