//! The Learn window: the course, Practice and the analysis board.

mod analysis;
mod contents;
mod exercise;
mod lesson_row;

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::gettext;
use shell::shortcuts::{self, Keymap, PlayKey};
use shell::{SecondaryWindow, SecondaryWindowImpl, signals, toolkit};

use crate::board::Board;
use crate::model::learn::{Course, Keys, LESSONS, Practice, Trainer};
use crate::model::{Records, Settings};
use analysis::AnalysisPage;
use contents::Contents;
use exercise::ExercisePage;

const KEYS: [(&str, &str); 4] = [
    // In the contents this action is off, and Escape closes the window.
    ("Escape|<Alt>Left", "learn.back"),
    (
        "<Control>plus|<Control>equal|<Control>KP_Add",
        "learn.zoom-in",
    ),
    ("<Control>minus|<Control>KP_Subtract", "learn.zoom-out"),
    ("<Control>0", "learn.zoom-fit"),
];

/// Opens the window, or raises the one that is open.
pub fn present(
    parent: &impl IsA<gtk::Widget>,
    settings: &Settings,
    records: &Records,
    keymap: &Keymap,
) -> Learn {
    let windows = gtk::Window::list_toplevels().into_iter();
    let open = windows
        .flat_map(Cast::downcast::<Learn>)
        .find(WidgetExt::is_visible);
    let learn = open.unwrap_or_else(|| Learn::new(settings, records, keymap));
    learn.upcast_ref::<SecondaryWindow>().present_above(parent);
    learn
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct Learn {
        pub(super) trainer: OnceCell<Trainer>,
        #[template_child]
        pub(super) heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) back: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) contents: TemplateChild<Contents>,
        #[template_child]
        pub(super) exercise: TemplateChild<ExercisePage>,
        #[template_child]
        pub(super) analysis: TemplateChild<AnalysisPage>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Learn {
        const NAME: &str = "MinesLearn";
        type Type = super::Learn;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            AnalysisPage::ensure_type();
            Contents::ensure_type();
            ExercisePage::ensure_type();
            class.bind_template();
            class.install_action("learn.back", None, |learn, _, _| learn.show_contents());
            class.install_action("learn.practice", None, |it, _, _| {
                it.trainer().start_practice()
            });
            class.install_action("learn.analysis", None, |learn, _, _| {
                learn.trainer().stop();
                let heading = (gettext("Analysis Board"), String::new());
                learn.show(&*learn.imp().analysis, heading);
            });
            for (name, steps) in [("learn.zoom-in", 1.0), ("learn.zoom-out", -1.0)] {
                class.install_action(name, None, move |learn, _, _| {
                    learn.board().inspect(|board| board.zoom(steps));
                });
            }
            class.install_action("learn.zoom-fit", None, |learn, _, _| {
                learn.board().inspect(|board| board.set_fit(true));
            });
            let number = Some(glib::VariantTy::UINT32);
            class.install_action("learn.lesson", number, |learn, _, number| {
                let number = number.and_then(glib::Variant::get::<u32>);
                if let Some(lesson) = number.and_then(|it| LESSONS.get(it as usize)) {
                    learn.trainer().start_lesson(lesson);
                }
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Learn {
        fn constructed(&self) {
            self.parent_constructed();
            shortcuts::add_fixed_actions(&*self.obj(), &KEYS);
            self.obj().action_set_enabled("learn.back", false);
        }
    }

    impl WidgetImpl for Learn {
        fn unmap(&self) {
            self.parent_unmap();
            self.obj().trainer().stop();
        }
    }

    impl WindowImpl for Learn {}
    impl AdwWindowImpl for Learn {}
    impl SecondaryWindowImpl for Learn {}
}

glib::wrapper! {
    pub struct Learn(ObjectSubclass<imp::Learn>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Learn {
    fn new(settings: &Settings, records: &Records, keymap: &Keymap) -> Self {
        let learn: Self = glib::Object::new();
        let imp = learn.imp();
        let key = |name| {
            keymap
                .keys(name)
                .first()
                .map(|it| it.label())
                .unwrap_or_default()
        };
        let keys = Keys {
            reveal: key("reveal"),
            mark: key("mark"),
            chord: key("autoreveal"),
            has_own_buttons: ["left-button", "right-button"]
                .into_iter()
                .any(|key| Some(settings.value(key)) != settings.default_value(key)),
        };
        let trainer = Trainer::new(Course(settings.clone()), Practice(records.clone()), keys);
        imp.contents.set_up(trainer.course(), trainer.practice());
        imp.exercise.set_up(&trainer);
        imp.analysis.set_up(settings);
        for (command, in_exercise, in_analysis) in [
            ("win.hint", "exercise.hint", "analysis.explain"),
            ("win.hint-back", "exercise.hint-back", "analysis.step-back"),
        ] {
            for key in keymap.keys(command).iter().map(ToString::to_string) {
                shortcuts::add_fixed_actions(&*imp.exercise, &[(&key, in_exercise)]);
                shortcuts::add_fixed_actions(&*imp.analysis, &[(&key, in_analysis)]);
            }
        }
        learn.connect_play(
            keymap,
            &*imp.exercise,
            ExercisePage::board,
            ExercisePage::play_key,
        );
        learn.connect_play(
            keymap,
            &*imp.analysis,
            AnalysisPage::board,
            AnalysisPage::play_key,
        );
        signals::watch(&trainer, "started", &learn, |learn| {
            let heading = learn.trainer().heading().unwrap_or_default();
            learn.show(&*learn.imp().exercise, heading);
        });
        signals::watch(&trainer, "ended", &learn, Self::show_contents);
        imp.trainer.get_or_init(|| trainer);
        learn
    }

    pub fn start_course(&self) {
        self.trainer().start_lesson(&LESSONS[0]);
    }

    fn trainer(&self) -> &Trainer {
        self.imp().trainer.get().expect("set by the constructor")
    }

    /// The board in sight, if there is one.
    fn board(&self) -> Option<Board> {
        toolkit::descendants(&self.imp().pages.visible_child()?).next()
    }

    /// Gives a page the player's own play keys.
    fn connect_play<P: IsA<gtk::Widget>>(
        &self,
        keymap: &Keymap,
        page: &P,
        board: fn(&P) -> &Board,
        play: fn(&P, &str),
    ) {
        let weak = page.downgrade();
        shortcuts::connect_play(
            self.upcast_ref(),
            keymap,
            board(page).upcast_ref(),
            move |key| {
                let page = weak.upgrade().filter(|page| is_meant(key, board(page)));
                page.inspect(|page| {
                    if !board(page).explore(key.name) {
                        play(page, key.name);
                    }
                })
                .is_some()
            },
        );
    }

    fn show_contents(&self) {
        self.trainer().stop();
        self.show(&*self.imp().contents, (gettext("Learn"), String::new()));
    }

    fn show(&self, page: &impl IsA<gtk::Widget>, (title, subtitle): (String, String)) {
        let (imp, is_inside) = (self.imp(), !page.is::<Contents>());
        imp.pages.set_visible_child(page);
        page.grab_focus();
        if is_inside && imp.heading.title() != title {
            toolkit::announce(self, &title);
        }
        imp.heading.set_title(&title);
        imp.heading.set_subtitle(&subtitle);
        imp.back.set_visible(is_inside);
        self.action_set_enabled("learn.back", is_inside);
    }
}

/// As in a game, Shift and Ctrl alone never play blind, or while they serve a screen reader.
fn is_meant(key: PlayKey, board: &Board) -> bool {
    !key.is_lone_modifier || board.is_cursor_shown() && Settings::default().allows_lone_modifiers()
}
