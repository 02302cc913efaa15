//! The level chooser: boards, ways to play, and the size of the custom board.

mod item;

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::{Level, Spec};
use shell::i18n::gettext;

use crate::model::{self, Session, Way};
use crate::words;
use item::LevelItem;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "chooser.ui")]
    #[properties(wrapper_type = super::LevelChooser)]
    pub struct LevelChooser {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[template_child]
        pub(super) pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) levels: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) custom: TemplateChild<LevelItem>,
        #[template_child]
        pub(super) modes: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) columns: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) rows: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) mines: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) grades: TemplateChild<gtk::Grid>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LevelChooser {
        const NAME: &str = "MinesLevelChooser";
        type Type = super::LevelChooser;
        type ParentType = gtk::Popover;

        fn class_init(class: &mut Self::Class) {
            LevelItem::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for LevelChooser {}
    impl WidgetImpl for LevelChooser {}
    impl PopoverImpl for LevelChooser {}
}

glib::wrapper! {
    pub struct LevelChooser(ObjectSubclass<imp::LevelChooser>)
        @extends gtk::Popover, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl LevelChooser {
    pub fn new(session: &Session) -> Self {
        let chooser: Self = glib::Object::builder().property("session", session).build();
        let imp = chooser.imp();
        for spec in [model::beginner()]
            .into_iter()
            .chain(Level::ALL.map(Level::spec))
        {
            let level = item(
                "win.level",
                model::level_id(spec),
                words::board(spec),
                words::dimensions(spec),
            );
            level.connect_clicked(close);
            imp.levels.append(&level);
        }
        imp.custom.connect_clicked(close);
        for (mode, meaning) in ways() {
            let way = item("win.mode", mode.id(), words::way(mode), meaning);
            way.set_two_lines(true);
            imp.modes.append(&way);
            if mode == Way::NoGuessing(None) {
                imp.modes.reorder_child_after(&*imp.grades, Some(&way));
                way.bind_property("active", &*imp.grades, "visible")
                    .sync_create()
                    .build();
            }
        }
        chooser
    }

    /// Begins on the first page, with the custom board as it is stored.
    #[template_callback]
    fn reset(&self) {
        let (imp, spec) = (self.imp(), self.session().settings().custom_spec());
        imp.pages.set_visible_child_name("choices");
        imp.custom.set_detail(words::dimensions(spec));
        imp.columns.set_value(spec.size().width().into());
        imp.rows.set_value(spec.size().height().into());
        imp.mines.set_value(spec.mines() as f64);
    }

    #[template_callback]
    fn edit_custom(&self) {
        self.imp().pages.set_visible_child_name("custom");
        self.imp().columns.grab_focus();
    }

    #[template_callback]
    fn go_back(&self) {
        self.reset();
        self.imp().custom.grab_focus();
    }

    #[template_callback]
    fn limit_mines(&self) {
        let imp = self.imp();
        imp.mines
            .set_range(1.0, imp.columns.value() * imp.rows.value() - 1.0);
    }

    #[template_callback]
    fn play_custom(&self) {
        let imp = self.imp();
        let [columns, rows, mines] = [&imp.columns, &imp.rows, &imp.mines].map(|field| {
            field.update();
            field.value() as usize
        });
        let spec = Spec::custom(columns, rows, mines).expect("the fields keep to the limits");
        self.popdown();
        self.session().settings().store_spec(spec);
        self.session().deal();
    }
}

fn item(action: &str, target: &str, title: String, detail: String) -> LevelItem {
    glib::Object::builder()
        .property("title", title)
        .property("detail", detail)
        .property("action-target", target.to_variant())
        .property("action-name", action)
        .build()
}

/// A way to play leaves the chooser open, for a difficulty or a level to follow.
fn close(level: &LevelItem) {
    let chooser = level.ancestor(gtk::Popover::static_type()).and_downcast();
    chooser.inspect(gtk::Popover::popdown);
}

fn ways() -> [(Way, String); 4] {
    [
        (Way::Classic, gettext("Random mines: you may have to guess")),
        (
            Way::NoGuessing(None),
            gettext("Logic alone clears every board"),
        ),
        (Way::Fair, gettext("A guess you cannot avoid is safe")),
        (Way::Strict, gettext("Like Fair, but any other guess loses")),
    ]
}
