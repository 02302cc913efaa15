//! The strip in which hints and verdicts are read, a step at a time.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use shell::help::whats_this::explain;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale::integer;
use shell::signals;

use crate::art;
use crate::model::hints::{Lead, Walkthrough};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "step_bar.ui")]
    #[properties(wrapper_type = super::StepBar)]
    pub struct StepBar {
        #[property(get, set = Self::set_walkthrough, nullable)]
        walkthrough: RefCell<Option<Walkthrough>>,
        /// Whether the buttons go above the text, for want of room beside it.
        #[property(get, set)]
        upright: Cell<bool>,
        #[property(get, set)]
        closable: Cell<bool>,
        /// Whether the first step is a part of a result, and so is what closing returns to.
        #[property(get, set)]
        keeps_first: Cell<bool>,
        #[template_child]
        pub(super) parts: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) controls: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) lead: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) pager: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) back: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) count: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) next: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) close: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StepBar {
        const NAME: &str = "MinesStepBar";
        type Type = super::StepBar;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for StepBar {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("asked").build()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let text =
                gettext("Hints appear here step by step, and so does the verdict on a lost game.");
            explain(&*self.obj(), &text);
            self.obj().connect_notify(None, |bar, property| {
                if ["upright", "closable", "keeps-first"].contains(&property.name()) {
                    bar.update();
                }
            });
        }
    }

    impl WidgetImpl for StepBar {}
    impl BinImpl for StepBar {}

    impl StepBar {
        fn set_walkthrough(&self, walkthrough: Option<Walkthrough>) {
            if let Some(walkthrough) = &walkthrough {
                signals::watch(walkthrough, "changed", &*self.obj(), super::StepBar::update);
            }
            self.walkthrough.replace(walkthrough);
            self.obj().update();
        }
    }
}

glib::wrapper! {
    /// Shows while its walkthrough has steps. Emits `asked` for a new hint, and activates
    /// `game.focus-board` when the button with the focus goes.
    pub struct StepBar(ObjectSubclass<imp::StepBar>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl StepBar {
    fn update(&self) {
        let (imp, Some(steps)) = (self.imp(), self.walkthrough()) else {
            return;
        };
        let had_focus = self.focus_child().is_some();
        let (step, lead, is_first) = (steps.step(), steps.lead(), steps.index() == 0);
        let label = match lead.filter(|_| is_first) {
            Some(Lead::ShowMe) => Some(gettext("Show Me")),
            Some(Lead::Again) => Some(pgettext("hint", "Hint")),
            Some(Lead::Next) | None => None,
        };
        let is_paged = label.is_none() && steps.count() > 1;
        let is_result = self.keeps_first() && is_first;
        let focused = [&imp.lead, &imp.back, &imp.next, &imp.close].map(|it| it.is_focus());

        self.set_visible(step.is_some());
        imp.text
            .set_markup(&step.unwrap_or_default().markup(art::letter_markup));
        imp.lead.set_visible(label.is_some());
        label.inspect(|label| imp.lead.set_label(label));
        imp.pager.set_visible(is_paged);
        imp.back.set_sensitive(!is_first);
        imp.next.set_sensitive(lead.is_some());
        imp.close.set_visible(self.closable() && !is_result);
        imp.count.set_label(&gettext_f(
            // Translators: Counts the steps of a hint. There is little room.
            "{number} of {total}",
            &[
                ("number", &integer(steps.index() + 1)),
                ("total", &integer(steps.count())),
            ],
        ));
        self.arrange(is_paged, is_result);

        let usable = [&imp.lead, &imp.back, &imp.next, &imp.close]
            .map(|it| it.is_visible() && it.is_sensitive());
        if had_focus && !focused.into_iter().zip(usable).any(|(had, has)| had && has) {
            let heir = [&imp.next, &imp.lead].into_iter();
            match heir
                .into_iter()
                .find(|it| it.is_visible() && it.is_sensitive())
            {
                Some(button) => _ = button.grab_focus(),
                None => _ = self.activate_action("game.focus-board", None),
            }
        }
    }

    /// The buttons that turn the steps keep their place, however long the text is.
    fn arrange(&self, is_paged: bool, is_result: bool) {
        use gtk::Align::{Center, Fill, Start};
        let imp = self.imp();
        let is_narrow = self.ancestor(shell::toolkit::ToolbarView::static_type());
        let is_narrow = is_narrow.is_some_and(|view| view.property("narrow"));
        let is_stacked = self.upright() || is_paged && is_narrow;
        imp.parts.set_orientation(match is_stacked {
            true => gtk::Orientation::Vertical,
            false => gtk::Orientation::Horizontal,
        });
        let before = (!(is_stacked && is_paged)).then_some(&*imp.text);
        imp.parts.reorder_child_after(&*imp.controls, before);
        imp.controls
            .set_valign(if is_paged { Start } else { Center });
        self.set_halign(if is_result { Center } else { Fill });
    }

    #[template_callback]
    fn go_on(&self) {
        if !self.walkthrough().is_some_and(|steps| steps.forward()) {
            self.emit_by_name::<()>("asked", &[]);
        }
    }

    #[template_callback]
    fn go_back(&self) {
        self.walkthrough().inspect(Walkthrough::back);
    }

    #[template_callback]
    fn close(&self) {
        match self.walkthrough() {
            Some(steps) if self.keeps_first() => steps.rewind(),
            Some(steps) => steps.set_steps(Vec::new()),
            None => {}
        }
    }
}
