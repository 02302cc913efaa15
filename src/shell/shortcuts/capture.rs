//! The small dialog that waits for a command's new key.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::Shortcut;
use super::reader::connect_presses;
use crate::i18n::gettext_f;
use crate::{Dialog, DialogImpl, a11y, signals, toolkit};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "capture.ui")]
    pub struct KeyCapture {
        pub(super) answer: Cell<Option<Option<Shortcut>>>,
        #[template_child]
        pub(super) prompt: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) request: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) advice: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for KeyCapture {
        const NAME: &str = "ParlourKeyCapture";
        type Type = super::KeyCapture;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("capture.clear", None, |capture, _, _| capture.answer(None));
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for KeyCapture {}
    impl WidgetImpl for KeyCapture {}
    impl BinImpl for KeyCapture {}
    impl DialogImpl for KeyCapture {}
}

glib::wrapper! {
    pub struct KeyCapture(ObjectSubclass<imp::KeyCapture>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl KeyCapture {
    fn answer(&self, key: Option<Shortcut>) {
        self.imp().answer.set(Some(key));
        self.upcast_ref::<Dialog>().close();
    }
}

/// Asks for a key for the command called `title`. The answer is a key or "No Shortcut";
/// there is none if the player cancels.
pub async fn ask_for_key(parent: &impl IsA<gtk::Widget>, title: &str) -> Option<Option<Shortcut>> {
    let capture: KeyCapture = glib::Object::new();
    let imp = capture.imp();
    let request = gettext_f("Press the new key for “{command}”.", &[("command", title)]);
    imp.request.set_label(&request);
    a11y::set_name(&*imp.prompt, &request);
    a11y::set_description(&*imp.prompt, &imp.advice.label());
    capture.upcast_ref::<Dialog>().present(parent);

    // From the window down, so that none of its own keys comes first.
    let (window, weak) = (toolkit::window_of(&capture)?, capture.downgrade());
    let listener = connect_presses(&window, move |_, press| {
        // Tab leads on to the button, where Space and Enter must press it.
        let waiting = weak
            .upgrade()
            .filter(|it| it.imp().prompt.is_focus() && !press.latin.is_reserved());
        waiting
            .map(|capture| capture.answer(Some(press.latin)))
            .is_some()
    });
    listener.set_propagation_limit(gtk::PropagationLimit::None);
    signals::next(&capture, "closed").await;
    window.remove_controller(&listener);
    imp.answer.get()
}
