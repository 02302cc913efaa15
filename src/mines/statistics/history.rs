//! A table's games as a list model.

use std::cell::RefCell;
use std::sync::Arc;

use gio::prelude::*;
use gio::subclass::prelude::*;
use glib::BoxedAnyObject;
use records::mines::StoredGame;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct History(pub RefCell<Arc<[StoredGame]>>);

    #[glib::object_subclass]
    impl ObjectSubclass for History {
        const NAME: &str = "MinesHistory";
        type Type = super::History;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for History {}

    impl ListModelImpl for History {
        fn item_type(&self) -> glib::Type {
            BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.0.borrow().len() as u32
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            let game = self.0.borrow().iter().nth_back(position as usize)?.clone();
            Some(BoxedAnyObject::new(game).upcast())
        }
    }
}

glib::wrapper! {
    /// Makes an object only for a row that is asked for, however long the history is.
    pub struct History(ObjectSubclass<imp::History>) @implements gio::ListModel;
}

impl History {
    /// The last of `games` is listed first.
    pub fn new(games: Arc<[StoredGame]>) -> Self {
        let history: Self = glib::Object::new();
        history.imp().0.replace(games);
        history
    }
}
