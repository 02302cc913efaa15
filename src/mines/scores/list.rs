//! A table of scores, or the message that there are none. Both pages use one.

use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::BoxedAnyObject;
use glib::subclass::Signal;

use super::row::{Score, ScoreRow};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "list.ui")]
    pub struct ScoreList {
        #[template_child]
        pub(super) scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) rows: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ScoreList {
        const NAME: &str = "MinesScoreList";
        type Type = super::ScoreList;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ScoreList {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("activated")
                    .param_types([u32::static_type()])
                    .build()]
            });
            &*SIGNALS
        }
    }

    impl WidgetImpl for ScoreList {}
    impl BoxImpl for ScoreList {}
}

glib::wrapper! {
    /// Emits `activated` with the place of a score in the list.
    pub struct ScoreList(ObjectSubclass<imp::ScoreList>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl ScoreList {
    pub fn set_scores(&self, scores: Vec<Score>) {
        let (imp, count) = (self.imp(), scores.len());
        let marked = scores.iter().position(|score| score.badge.is_some());
        let scores: gio::ListStore = scores.into_iter().map(BoxedAnyObject::new).collect();
        imp.rows.bind_model(Some(&scores), |score| {
            let score = score
                .downcast_ref::<BoxedAnyObject>()
                .expect("a boxed score");
            ScoreRow::new(&score.borrow()).upcast()
        });
        imp.scroller.set_visible(count > 0);
        // The marked score goes to the middle, as soon as the list has a height.
        let share = marked.map_or(0.0, |place| (place as f64 + 0.5) / count as f64);
        let rows = imp.rows.get();
        imp.scroller.add_tick_callback(move |scroller, _| {
            let range = scroller.vadjustment();
            range.set_value(range.upper() * share - range.page_size() / 2.0);
            rows.row_at_index(0)
                .is_some_and(|row| row.height() == 0)
                .into()
        });
    }

    #[template_callback]
    fn row_activated(&self, row: &gtk::ListBoxRow) {
        self.emit_by_name::<()>("activated", &[&row.index().unsigned_abs()]);
    }
}
