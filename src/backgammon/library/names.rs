//! The dialog in which the player says which of the imported names are theirs.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::backgammon::NameInUse;
use shell::{Dialog, DialogImpl, a11y, text};

use crate::model::{Library, study_words};
use crate::widgets::ShortList;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "names.ui")]
    pub struct NamesDialog {
        pub(super) library: OnceCell<Library>,
        pub(super) names: RefCell<Vec<NameInUse>>,
        #[template_child]
        pub(super) search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub(super) list: TemplateChild<ShortList>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for NamesDialog {
        const NAME: &str = "BackgammonNamesDialog";
        type Type = super::NamesDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            ShortList::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for NamesDialog {}
    impl WidgetImpl for NamesDialog {}
    impl BinImpl for NamesDialog {}
    impl DialogImpl for NamesDialog {}
}

glib::wrapper! {
    pub struct NamesDialog(ObjectSubclass<imp::NamesDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub async fn present(parent: &impl IsA<gtk::Widget>, library: &Library) {
    let names = library.names().await;
    let dialog: NamesDialog = glib::Object::new();
    dialog.imp().library.get_or_init(|| library.clone());
    dialog.imp().names.replace(names);
    dialog.filter();
    dialog.upcast::<Dialog>().present(parent);
}

#[gtk::template_callbacks]
impl NamesDialog {
    #[template_callback]
    fn filter(&self) {
        let (imp, dialog) = (self.imp(), self.downgrade());
        let (mut names, part) = (
            imp.names.borrow().clone(),
            imp.search.text().trim().to_lowercase(),
        );
        names.retain(|it| it.name.to_lowercase().contains(&part));
        imp.list.set_items(names, move |it| {
            let title = text::confined(&it.name, text::NAME_CHARS);
            let mark = gtk::CheckButton::builder()
                .active(it.is_own)
                .can_focus(false)
                .valign(gtk::Align::Center)
                .build();
            let (dialog, name) = (dialog.clone(), it.name.clone());
            mark.connect_toggled(move |mark| {
                _ = dialog.upgrade().map(|it| it.claim(&name, mark.is_active()))
            });
            let row = adw::ActionRow::builder()
                .use_markup(false)
                .activatable_widget(&mark)
                .build();
            row.set_title(&title);
            row.set_subtitle(&study_words::matches(it.matches as usize));
            row.add_prefix(&mark);
            a11y::set_name(&mark, &title);
            row
        });
    }

    fn claim(&self, name: &str, is_own: bool) {
        let mut names = self.imp().names.borrow_mut();
        names
            .iter_mut()
            .filter(|it| it.name == name)
            .for_each(|it| it.is_own = is_own);
        self.imp()
            .library
            .get()
            .inspect(|it| it.set_own_name(name.into(), is_own));
    }
}
