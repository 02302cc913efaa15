//! A line in a list of moves, or of the choices at one.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::analysis::Severity;
use backgammon_engine::rules::Side;

use crate::board::CheckerIcon;
use crate::model::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "move_row.ui")]
    pub struct MoveRow {
        #[template_child]
        pub(super) icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) tag: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MoveRow {
        const NAME: &str = "BackgammonMoveRow";
        type Type = super::MoveRow;
        type ParentType = gtk::ListBoxRow;

        fn class_init(class: &mut Self::Class) {
            CheckerIcon::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MoveRow {}
    impl WidgetImpl for MoveRow {}
    impl ListBoxRowImpl for MoveRow {}
}

glib::wrapper! {
    pub struct MoveRow(ObjectSubclass<imp::MoveRow>)
        @extends gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl MoveRow {
    /// `text` after a checker of `side`, above a `detail` that may be empty.
    pub fn new(side: Option<Side>, text: &str, detail: &str) -> Self {
        let row: Self = glib::Object::new();
        let imp = row.imp();
        imp.icon
            .set_visible(side.inspect(|&side| imp.icon.set_side(side)).is_some());
        imp.text.set_label(text);
        imp.detail.set_label(detail);
        row
    }

    /// Ends the row with a word.
    pub fn tagged(self, tag: &str, classes: &[&str]) -> Self {
        self.imp().tag.set_label(tag);
        self.imp().tag.set_css_classes(classes);
        self
    }

    /// Ends the row with the annotation that players write after an error.
    pub fn marked(self, severity: Option<Severity>) -> Self {
        let (symbol, colour) = match severity {
            None => return self,
            Some(Severity::Doubtful) => ("?!", "dim-label"),
            Some(Severity::Mistake) => ("?", "warning"),
            Some(Severity::Blunder) => ("??", "error"),
        };
        self.tagged(&words::left_to_right(symbol), &["heading", colour])
    }

    /// Gives a screen reader those `parts` that are not empty.
    pub fn spoken(self, parts: &[&str]) -> Self {
        let parts: Vec<_> = parts
            .iter()
            .copied()
            .filter(|part| !part.is_empty())
            .collect();
        shell::a11y::set_name(&self, &parts.join(", "));
        self
    }
}
