//! The first page: Practice, the analysis board, and the lessons.

use std::cell::OnceCell;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::practice::Tally;
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, sentences};
use shell::task::Job;
use shell::{a11y, locale, signals, toolkit};

use super::lesson_row::LessonRow;
use crate::model::learn::{Course, LESSONS, Practice};

/// Positions fall due while the page is open.
const RECOUNT: Duration = Duration::from_secs(30);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "contents.ui")]
    pub struct Contents {
        pub(super) parts: OnceCell<(Course, Practice, Vec<LessonRow>)>,
        pub(super) counting: Job,
        #[template_child]
        pub(super) practice: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub(super) lessons: TemplateChild<adw::PreferencesGroup>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Contents {
        const NAME: &str = "MinesLearnContents";
        type Type = super::Contents;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Contents {}

    impl WidgetImpl for Contents {
        fn map(&self) {
            self.obj().show_course();
            // The last count is out of date after practice.
            a11y::set_subtitle(&*self.practice, &gettext("Looking through your games…"));
            self.parent_map();
            self.obj().count();
        }

        fn unmap(&self) {
            self.counting.cancel();
            self.parent_unmap();
        }

        fn focus(&self, direction: gtk::DirectionType) -> bool {
            toolkit::focus_in_bin(&*self.obj(), direction)
        }

        fn grab_focus(&self) -> bool {
            self.practice.grab_focus()
        }
    }

    impl BinImpl for Contents {}
}

glib::wrapper! {
    pub struct Contents(ObjectSubclass<imp::Contents>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Contents {
    pub fn set_up(&self, course: &Course, practice: &Practice) {
        let imp = self.imp();
        let rows: Vec<_> = (0..).zip(&LESSONS).map(LessonRow::new).collect();
        rows.iter().for_each(|row| imp.lessons.add(row));
        imp.parts
            .get_or_init(|| (course.clone(), practice.clone(), rows));
        signals::watch(&practice.0, "changed", self, |contents| {
            contents.is_mapped().then(|| contents.count());
        });
    }

    fn parts(&self) -> &(Course, Practice, Vec<LessonRow>) {
        self.imp().parts.get().expect("the page is set up")
    }

    fn show_course(&self) {
        let (course, _, rows) = self.parts();
        let next = course.next().map(|lesson| lesson.topic);
        for (row, lesson) in rows.iter().zip(&LESSONS) {
            row.show(course.is_done(lesson), next == Some(lesson.topic));
        }
        let done = LESSONS.iter().filter(|it| course.is_done(it)).count();
        self.imp().lessons.set_description(Some(&ngettext_f(
            "{done} of {count} lesson done",
            "{done} of {count} lessons done",
            LESSONS.len(),
            &[("done", &locale::integer(done))],
        )));
    }

    fn count(&self) {
        let (row, practice) = (self.imp().practice.get(), self.parts().1.clone());
        self.imp().counting.start(async move {
            practice.search().await;
            loop {
                let tally = practice.tally().await;
                a11y::set_subtitle(&row, &outlook(tally));
                row.set_activatable(tally.due > 0);
                glib::timeout_future(RECOUNT).await;
            }
        });
    }

    #[template_callback]
    fn practise(&self) {
        self.activate_action("learn.practice", None).ok();
    }
}

fn outlook(tally: Tally) -> String {
    let state = match (tally.due, tally.next_due) {
        (0, None) => gettext("Positions where you lose or get stuck will come back here."),
        (0, Some(time)) => gettext_f(
            "Nothing is due until {time}.",
            &[("time", &locale::date_time(time))],
        ),
        (due, _) => ngettext(
            "{count} position from your games is due.",
            "{count} positions from your games are due.",
            due,
        ),
    };
    let learnt = (tally.learnt > 0).then(|| {
        ngettext(
            "You have learnt {count} position.",
            "You have learnt {count} positions.",
            tally.learnt,
        )
    });
    sentences([state].into_iter().chain(learnt))
}
