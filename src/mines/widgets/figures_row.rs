//! A game's figures, side by side with their captions.

use std::cell::Cell;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::playback::Figures;
use shell::i18n::pgettext;
use shell::locale::{decimal, integer, percent, seconds};

use super::{Figure, NO_VALUE};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "figures_row.ui")]
    #[properties(wrapper_type = super::FiguresRow)]
    pub struct FiguresRow {
        /// Six figures look better as two rows of three than as a long row and a short one.
        #[property(get, set)]
        narrow: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for FiguresRow {
        const NAME: &str = "MinesFiguresRow";
        type Type = super::FiguresRow;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Figure::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for FiguresRow {}
    impl WidgetImpl for FiguresRow {}
    impl BinImpl for FiguresRow {}
}

glib::wrapper! {
    pub struct FiguresRow(ObjectSubclass<imp::FiguresRow>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl FiguresRow {
    pub fn set_figures(&self, figures: &Figures) {
        let values = [
            seconds(Duration::from_millis(figures.time_ms.into())),
            bbbv(figures),
            speed(figures),
            [figures.left, figures.right, figures.chords]
                .map(integer)
                .join(" + "),
            efficiency(figures),
            match figures.no_flags {
                true => pgettext("flags", "None"),
                false => pgettext("flags", "Used"),
            },
        ];
        Figure::set_all(self, values);
    }
}

/// Short of a win, with the part that was solved.
pub fn bbbv(figures: &Figures) -> String {
    match figures.won {
        true => integer(figures.bbbv),
        false => format!("{}/{}", integer(figures.solved_bbbv), integer(figures.bbbv)),
    }
}

pub fn speed(figures: &Figures) -> String {
    figures
        .bbbv_per_second()
        .map_or(NO_VALUE.into(), |speed| decimal(speed, 2))
}

pub fn efficiency(figures: &Figures) -> String {
    figures
        .efficiency()
        .map_or(NO_VALUE.into(), |share| percent(share, 0))
}
