//! The size and the mines of the custom level.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::model::{CUSTOM_LEVEL, Settings};
use crate::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "custom_page.ui")]
    pub struct CustomPage {
        #[template_child]
        pub(super) size: TemplateChild<adw::PreferencesGroup>,
        /// The density again, for those who want an exact number.
        #[template_child]
        pub(super) mines: TemplateChild<gtk::Adjustment>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CustomPage {
        const NAME: &str = "MinesCustomPage";
        type Type = super::CustomPage;
        type ParentType = adw::PreferencesPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CustomPage {
        fn constructed(&self) {
            self.parent_constructed();
            shell::settings::watch(&Settings::default(), None, &*self.obj(), |page, _| {
                let (imp, spec) = (page.imp(), Settings::default().custom_spec());
                imp.size
                    .set_description(Some(&glib::markup_escape_text(&words::dimensions(spec))));
                let most = spec.size().area() - 1;
                imp.mines
                    .configure(spec.mines() as f64, 1.0, most as f64, 1.0, 10.0, 0.0);
            });
        }
    }

    impl WidgetImpl for CustomPage {}
    impl PreferencesPageImpl for CustomPage {}
}

glib::wrapper! {
    pub struct CustomPage(ObjectSubclass<imp::CustomPage>)
        @extends adw::PreferencesPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl CustomPage {
    #[template_callback]
    fn store_density(&self, mines: &gtk::Adjustment) {
        let spec = Settings::default().custom_spec();
        // The adjustment has no range until the page is constructed.
        if mines.upper() > 0.0 && mines.value() as usize != spec.mines() {
            let density = mines.value() * 100.0 / spec.size().area() as f64;
            shell::settings::store(&Settings::default(), "custom-density", density);
        }
    }

    #[template_callback]
    fn play(&self) {
        self.activate_action("win.level", Some(&CUSTOM_LEVEL.into()))
            .ok();
        self.activate_action("preferences.ok", None).ok();
    }
}
