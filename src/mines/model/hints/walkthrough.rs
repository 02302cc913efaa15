//! Steps, and the reader's place in them.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;

use super::{Lead, Step};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Walkthrough {
        pub(super) steps: RefCell<Vec<Step>>,
        pub(super) index: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Walkthrough {
        const NAME: &str = "MinesWalkthrough";
        type Type = super::Walkthrough;
    }

    impl ObjectImpl for Walkthrough {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("changed").build()]);
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `changed` when another step is on show, or none. A `StepBar` has the words and
    /// the buttons, and a `Board` that follows it has the marks.
    pub struct Walkthrough(ObjectSubclass<imp::Walkthrough>);
}

impl Default for Walkthrough {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Walkthrough {
    /// Shows the first of `steps`. With none, it closes.
    pub fn set_steps(&self, steps: Vec<Step>) {
        if !steps.is_empty() || self.count() > 0 {
            self.imp().steps.replace(steps);
            self.go_to(0);
        }
    }

    pub fn step(&self) -> Option<Step> {
        self.imp().steps.borrow().get(self.index()).cloned()
    }

    pub fn index(&self) -> usize {
        self.imp().index.get()
    }

    pub fn count(&self) -> usize {
        self.imp().steps.borrow().len()
    }

    /// What leads on from the step on show, if anything does.
    pub fn lead(&self) -> Option<Lead> {
        let steps = self.imp().steps.borrow();
        let again = steps.first().filter(|step| step.lead == Lead::Again);
        steps.get(self.index() + 1).or(again).map(|step| step.lead)
    }

    /// Says whether there was a next step.
    pub fn forward(&self) -> bool {
        let has_next = self.index() + 1 < self.count();
        if has_next {
            self.go_to(self.index() + 1);
        }
        has_next
    }

    pub fn back(&self) {
        if let Some(index) = self.index().checked_sub(1) {
            self.go_to(index);
        }
    }

    pub fn rewind(&self) {
        self.go_to(0);
    }

    fn go_to(&self, index: usize) {
        self.imp().index.set(index);
        self.emit_by_name::<()>("changed", &[]);
    }
}
