//! One choice of the level chooser: a menu item with a detail beside or below its name.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::a11y;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "item.ui")]
    #[properties(wrapper_type = super::LevelItem)]
    pub struct LevelItem {
        #[property(get, set)]
        title: RefCell<String>,
        #[property(get, set)]
        detail: RefCell<String>,
        /// Puts the detail below the title.
        #[property(get, set)]
        two_lines: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LevelItem {
        const NAME: &str = "MinesLevelItem";
        type Type = super::LevelItem;
        type ParentType = gtk::ToggleButton;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            class.set_accessible_role(gtk::AccessibleRole::MenuItemRadio);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for LevelItem {}
    impl WidgetImpl for LevelItem {}
    impl ButtonImpl for LevelItem {}
    impl ToggleButtonImpl for LevelItem {}
}

glib::wrapper! {
    pub struct LevelItem(ObjectSubclass<imp::LevelItem>)
        @extends gtk::ToggleButton, gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

#[gtk::template_callbacks]
impl LevelItem {
    #[template_callback]
    fn describe(&self) {
        let checked = match self.is_active() {
            true => gtk::AccessibleTristate::True,
            false => gtk::AccessibleTristate::False,
        };
        self.update_state(&[gtk::accessible::State::Checked(checked)]);
        a11y::set_name(self, &self.title());
        a11y::set_description(self, &self.detail());
    }

    #[template_callback(function)]
    fn opacity_if(is_shown: bool) -> f64 {
        u8::from(is_shown).into()
    }
}
