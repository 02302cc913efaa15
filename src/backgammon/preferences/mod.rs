//! The preferences. The rows are bound to their settings by the template alone.

mod path_row;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::preferences::{Preferences, PreferencesImpl};
use shell::{Dialog, DialogImpl};

use crate::board;
use crate::model::Settings;
use crate::model::scene::Scene;
use path_row::PathRow;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "dialog.ui")]
    pub struct BackgammonPreferences {
        #[template_child]
        pub(super) preview: TemplateChild<gtk::DrawingArea>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BackgammonPreferences {
        const NAME: &str = "BackgammonPreferences";
        type Type = super::BackgammonPreferences;
        type ParentType = Preferences;

        fn class_init(class: &mut Self::Class) {
            PathRow::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for BackgammonPreferences {
        fn constructed(&self) {
            self.parent_constructed();
            self.preview.set_draw_func(|_, cr, width, height| {
                board::draw(
                    cr,
                    &Scene::start(),
                    Settings::default().look(),
                    width.into(),
                    height.into(),
                );
            });
            shell::settings::watch(&Settings::default(), None, &*self.preview, |it, _| {
                it.queue_draw()
            });
        }
    }

    impl WidgetImpl for BackgammonPreferences {}
    impl BinImpl for BackgammonPreferences {}
    impl DialogImpl for BackgammonPreferences {}
    impl PreferencesImpl for BackgammonPreferences {}
}

glib::wrapper! {
    pub struct BackgammonPreferences(ObjectSubclass<imp::BackgammonPreferences>)
        @extends Preferences, Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn present(parent: &impl IsA<gtk::Widget>) {
    glib::Object::new::<BackgammonPreferences>()
        .upcast::<Dialog>()
        .present(parent);
}
