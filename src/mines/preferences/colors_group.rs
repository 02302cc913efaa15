//! A button for each colour of the board, under a live preview.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk;
use mines_engine::{Level, Spec};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::{a11y, toolkit};

use crate::art::{COLOR_KEYS, Diagram, Look};
use crate::model::Settings;

const PREVIEW: Diagram = Diagram(&["12345678", ".F?W*X00"]);
const PREVIEW_SIDE: i32 = 34;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "colors_group.ui")]
    pub struct ColorsGroup {
        /// Pocket has a theme of its own, and the one that was changed last is shown.
        pub(super) spec: Cell<Option<Spec>>,
        pub(super) buttons: RefCell<Vec<gtk::Widget>>,
        #[template_child]
        pub(super) preview: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) swatches: TemplateChild<gtk::FlowBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ColorsGroup {
        const NAME: &str = "MinesColorsGroup";
        type Type = super::ColorsGroup;
        type ParentType = adw::PreferencesGroup;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("colors.reset", None, |_, _, _| {
                keys().for_each(|key| Settings::default().reset(key))
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ColorsGroup {
        fn constructed(&self) {
            self.parent_constructed();
            let (group, settings) = (self.obj(), Settings::default());
            let (width, height) = PREVIEW.size(PREVIEW_SIDE);
            self.preview.set_size_request(width, height);
            for (key, level) in [("theme", Level::Easy), ("pocket-theme", Level::Pocket)] {
                shell::settings::watch(&settings, Some(key), &*group, move |group, _| {
                    group.imp().spec.set(Some(level.spec()));
                    group.show_colors();
                });
            }
            self.spec.set(Some(settings.spec()));
            self.buttons.replace(
                keys()
                    .zip(names())
                    .map(|(key, name)| group.add_swatch(key, &name))
                    .collect(),
            );
            toolkit::watch_appearance(&*group, super::ColorsGroup::show_colors);
            shell::settings::watch(&settings, None, &*group, |group, _| group.show_colors());
        }
    }

    impl WidgetImpl for ColorsGroup {}
    impl PreferencesGroupImpl for ColorsGroup {}
}

glib::wrapper! {
    pub struct ColorsGroup(ObjectSubclass<imp::ColorsGroup>)
        @extends adw::PreferencesGroup, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl ColorsGroup {
    fn add_swatch(&self, key: &'static str, name: &str) -> gtk::Widget {
        let (button, group) = (toolkit::color_button(name), self.downgrade());
        button.set_halign(gtk::Align::Center);
        button.connect_notify_local(Some("rgba"), move |button, _| {
            if group
                .upgrade()
                .is_some_and(|group| !group.imp().buttons.borrow().is_empty())
            {
                let color: gdk::RGBA = button.property("rgba");
                shell::settings::store(&Settings::default(), key, color.to_string());
            }
        });
        let label = gtk::Label::builder()
            .label(name)
            .css_classes(["caption"])
            .wrap(true);
        let column = gtk::Box::new(gtk::Orientation::Vertical, 3);
        column.append(&button);
        column.append(
            &label
                .max_width_chars(10)
                .justify(gtk::Justification::Center)
                .build(),
        );
        let swatch = gtk::FlowBoxChild::builder()
            .child(&column)
            .focusable(false)
            .build();
        a11y::set_name(&swatch, name);
        self.imp().swatches.append(&swatch);
        button
    }

    fn show_colors(&self) {
        let (imp, settings) = (self.imp(), Settings::default());
        let mut look = Look::current(imp.spec.get().unwrap_or_else(|| settings.spec()));
        // Taken out, so that telling them their colours is not stored as the player's choice.
        let buttons = imp.buttons.take();
        for (button, (_, color)) in buttons.iter().zip(look.colors_mut()) {
            button.set_property("rgba", gdk::RGBA::from(*color));
        }
        imp.buttons.replace(buttons);
        self.action_set_enabled(
            "colors.reset",
            keys().any(|key| !settings.string(key).is_empty()),
        );
        imp.preview
            .set_draw_func(move |_, cr, _, _| PREVIEW.paint(cr, &look, PREVIEW_SIDE));
    }
}

pub fn keys() -> impl Iterator<Item = &'static str> {
    COLOR_KEYS.into_iter()
}

/// In the order of [`keys`].
fn names() -> impl Iterator<Item = String> {
    let number = |digit: u8| gettext_f("Number {digit}", &[("digit", &digit.to_string())]);
    (1..=8).map(number).chain([
        pgettext("colour of", "Flag"),
        gettext("Explosion"),
        gettext("Wrong Flag"),
        gettext("Covered Cell"),
        gettext("Open Cell"),
    ])
}
