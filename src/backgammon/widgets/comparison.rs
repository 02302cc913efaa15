//! A table with a column for each player.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{PerSide, Side};
use shell::a11y;

use crate::board::CheckerIcon;
use crate::model::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "comparison.ui")]
    pub struct Comparison {
        #[template_child]
        pub(super) rows: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) head: TemplateChild<gtk::ListBoxRow>,
        #[template_child]
        pub(super) left_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) left_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) right_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) right_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) left_column: TemplateChild<gtk::SizeGroup>,
        #[template_child]
        pub(super) right_column: TemplateChild<gtk::SizeGroup>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Comparison {
        const NAME: &str = "BackgammonComparison";
        type Type = super::Comparison;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            CheckerIcon::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Comparison {}
    impl WidgetImpl for Comparison {}
    impl BinImpl for Comparison {}
}

glib::wrapper! {
    pub struct Comparison(ObjectSubclass<imp::Comparison>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Comparison {
    /// Shows a row for each title with its figures, those of `first` on the left.
    pub fn set_figures(
        &self,
        names: &PerSide<String>,
        first: Side,
        figures: Vec<(String, PerSide<String>)>,
    ) {
        let (imp, sides) = (self.imp(), [first, first.other()]);
        imp.left_icon.set_side(sides[0]);
        imp.left_name.set_label(&names[sides[0]]);
        imp.right_icon.set_side(sides[1]);
        imp.right_name.set_label(&names[sides[1]]);
        a11y::set_name(
            &*imp.head,
            &sides.map(|side| names[side].as_str()).join(", "),
        );
        while let Some(old) = imp.rows.row_at_index(1) {
            imp.rows.remove(&old);
        }
        for (title, values) in figures {
            let line = gtk::Box::builder()
                .spacing(9)
                .css_classes(["padded"])
                .build();
            let cell = |text| {
                gtk::Label::builder()
                    .label(text)
                    .wrap(true)
                    .wrap_mode(gtk::pango::WrapMode::WordChar)
            };
            // It asks for little, so that the columns get their width first.
            let heading = cell(&title).max_width_chars(10).hexpand(true);
            line.append(&heading.xalign(0.0).build());
            for (side, column) in sides.into_iter().zip([&imp.left_column, &imp.right_column]) {
                let figure = cell(&values[side])
                    .xalign(1.0)
                    .css_classes(["numeric"])
                    .build();
                column.add_widget(&figure);
                line.append(&figure);
            }
            let row = gtk::ListBoxRow::builder()
                .child(&line)
                .activatable(false)
                .build();
            let [left, right] = sides.map(|side| words::captioned(&names[side], &values[side]));
            a11y::set_name(&row, &format!("{title}, {left}, {right}"));
            imp.rows.append(&row);
        }
    }
}
