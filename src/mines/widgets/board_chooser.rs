//! The two drop-down lists that pick a table of games.

use std::cell::RefCell;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use gtk::pango::EllipsizeMode;
use mines_engine::Spec;
use shell::i18n::gettext;

use crate::model::{Records, Way};
use crate::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "board_chooser.ui")]
    pub struct BoardChooser {
        /// `None` stands for the Board of the Day.
        pub(super) listed: RefCell<Vec<Option<Spec>>>,
        pub(super) ways: RefCell<Vec<Way>>,
        #[template_child]
        pub(super) boards: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub(super) modes: TemplateChild<gtk::DropDown>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardChooser {
        const NAME: &str = "MinesBoardChooser";
        type Type = super::BoardChooser;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for BoardChooser {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("changed").build()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            for list in [&self.boards, &self.modes] {
                shell::a11y::name_menu_button(&**list, &list.tooltip_text().unwrap_or_default());
                list.set_factory(Some(&labels(EllipsizeMode::End)));
                list.set_list_factory(Some(&labels(EllipsizeMode::None)));
            }
        }
    }

    impl WidgetImpl for BoardChooser {}
    impl BoxImpl for BoardChooser {}
}

glib::wrapper! {
    /// Emits `changed` after each choice.
    pub struct BoardChooser(ObjectSubclass<imp::BoardChooser>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl BoardChooser {
    /// Lists `boards` and `ways`, and chooses one of each.
    pub fn set_boards(
        &self,
        boards: Vec<Option<Spec>>,
        ways: Vec<Way>,
        chosen: Option<Spec>,
        way: Way,
    ) {
        let imp = self.imp();
        // Without boards, the changes that the lists go through are told to nobody.
        imp.listed.take();
        let name =
            |board: &Option<Spec>| board.map_or_else(|| gettext("Board of the Day"), words::board);
        imp.boards
            .set_model(Some(&boards.iter().map(name).collect::<gtk::StringList>()));
        imp.boards
            .set_selected(boards.iter().position(|&it| it == chosen).unwrap_or(0) as u32);
        let names: gtk::StringList = ways.iter().copied().map(words::way).collect();
        imp.modes.set_model(Some(&names));
        imp.modes
            .set_selected(ways.iter().position(|&it| it == way).unwrap_or(0) as u32);
        imp.ways.replace(ways);
        imp.listed.replace(boards);
        self.choice_changed();
    }

    /// Lists the levels and the custom boards that were played, and chooses one.
    pub async fn list_played(&self, records: &Records, spec: Spec, way: Way) {
        let boards = records.boards(spec).await;
        self.set_boards(
            boards.into_iter().map(Some).collect(),
            Way::all(),
            Some(spec),
            way,
        );
    }

    /// `None` for the Board of the Day, and before there are boards.
    pub fn chosen(&self) -> Option<(Spec, Way)> {
        let imp = self.imp();
        let spec = *imp.listed.borrow().get(imp.boards.selected() as usize)?;
        spec.zip(
            imp.ways
                .borrow()
                .get(imp.modes.selected() as usize)
                .copied(),
        )
    }

    #[template_callback]
    fn choice_changed(&self) {
        if !self.imp().listed.borrow().is_empty() {
            self.imp().modes.set_sensitive(self.chosen().is_some());
            self.emit_by_name::<()>("changed", &[]);
        }
    }
}

/// GTK's own labels never shorten, and a custom board's name is long.
fn labels(ellipsize: EllipsizeMode) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        let label = gtk::Label::builder()
            .xalign(0.0)
            .ellipsize(ellipsize)
            .build();
        item.downcast_ref::<gtk::ListItem>()
            .expect("a list has list items")
            .property_expression_weak("item")
            .chain_property::<gtk::StringObject>("string")
            .bind(&label, "label", gtk::Widget::NONE);
        item.set_property("child", label);
    });
    factory
}
