//! The strip above the board: mines left, the smiley and the clock.

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use mines_engine::Status;
use shell::help::whats_this::explain;
use shell::i18n::{gettext, plain_label};
use shell::{a11y, locale};

use crate::art::icons;
use crate::art::smiley::{self, Mood};
use crate::board::Board;
use crate::session::Session;

const SMILEY_SIDE: i32 = 40;
const WIDEST: i32 = 440;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Strip {
        pub session: OnceCell<Session>,
        pub mines_left: gtk::Label,
        pub clock: gtk::Label,
        pub face: gtk::DrawingArea,
        pub mood: Cell<Mood>,
        pub tense: Cell<bool>,
        pub tick: RefCell<Option<glib::SourceId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Strip {
        const NAME: &'static str = "MinesStrip";
        type Type = super::Strip;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for Strip {
        fn dispose(&self) {
            self.stop_ticking();
        }
    }

    impl WidgetImpl for Strip {}
    impl BinImpl for Strip {}

    impl Strip {
        pub fn stop_ticking(&self) {
            if let Some(tick) = self.tick.take() {
                tick.remove();
            }
        }
    }
}

glib::wrapper! {
    pub struct Strip(ObjectSubclass<imp::Strip>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Strip {
    pub fn new(session: &Session, board: &Board) -> Self {
        let strip: Self = glib::Object::new();
        let imp = strip.imp();
        imp.session.get_or_init(|| session.clone());

        let counter = readout(&imp.mines_left, &gettext("Mines left"));
        explain(
            &counter,
            &gettext(
                "Mines left: the number of mines less your flags, whether those are right or wrong.",
            ),
        );
        let clock = readout(&imp.clock, &gettext("Time"));
        explain(
            &clock,
            &gettext(
                "The clock runs from the first cell that you reveal, and stops while the game is paused.",
            ),
        );
        let pause = gtk::ToggleButton::builder()
            .icon_name("media-playback-pause-symbolic")
            .action_name("win.pause")
            .build();
        name_button(&pause, &plain_label(&gettext("_Pause")));

        let row = gtk::CenterBox::new();
        row.set_start_widget(Some(&pair(
            flag_toggle(board).upcast_ref(),
            counter.upcast_ref(),
        )));
        row.set_center_widget(Some(&strip.smiley()));
        row.set_end_widget(Some(&pair(clock.upcast_ref(), pause.upcast_ref())));
        strip.set_child(Some(
            &adw::Clamp::builder()
                .maximum_size(WIDEST)
                .tightening_threshold(WIDEST)
                .child(&row)
                .build(),
        ));
        strip.add_css_class("strip");

        session.watch(&strip, |strip, _, _| strip.update());
        strip.update();
        strip
    }

    /// Has the smiley hold its breath, while a cell is held down.
    pub fn set_tense(&self, tense: bool) {
        self.imp().tense.set(tense);
        self.update_face();
    }

    fn session(&self) -> &Session {
        self.imp()
            .session
            .get()
            .expect("a strip is made with its session")
    }

    fn smiley(&self) -> gtk::Button {
        let face = &self.imp().face;
        face.set_size_request(SMILEY_SIDE, SMILEY_SIDE);
        face.set_draw_func(clone!(
            #[weak(rename_to = strip)]
            self,
            move |_, cr, width, height| smiley::paint(
                cr,
                strip.imp().mood.get(),
                width.min(height).into()
            )
        ));
        let button = gtk::Button::builder()
            .child(face)
            .action_name("win.new")
            .css_classes(vec!["smiley".to_owned()])
            .build();
        name_button(&button, &gettext("New Game"));
        explain(
            &button,
            &gettext("The smiley shows how the game is going. Click it to start a new one."),
        );
        button
    }

    fn update(&self) {
        set_text(
            &self.imp().mines_left,
            &locale::integer(self.session().game().mines_left()),
        );
        self.update_face();
        self.update_clock();
    }

    fn update_face(&self) {
        let mood = match self.session().status() {
            Status::Won => Mood::Proud,
            Status::Lost => Mood::Sad,
            _ if self.session().is_paused() => Mood::Asleep,
            _ if self.imp().tense.get() => Mood::Tense,
            _ => Mood::Calm,
        };
        if self.imp().mood.replace(mood) != mood {
            self.imp().face.queue_draw();
        }
    }

    /// Shows the time, and comes back on the next full second if the clock is running.
    fn update_clock(&self) {
        let (imp, elapsed) = (self.imp(), self.session().elapsed());
        let is_over = self.session().status().is_over();
        set_text(
            &imp.clock,
            &if is_over {
                locale::clock_hundredths(elapsed)
            } else {
                locale::clock(elapsed)
            },
        );
        imp.stop_ticking();
        if self.session().is_clock_running() {
            let tick = clone!(
                #[weak(rename_to = strip)]
                self,
                move || {
                    strip.imp().tick.take();
                    strip.update_clock();
                }
            );
            let wait = Duration::from_millis((1000 - elapsed.subsec_millis()).into());
            imp.tick
                .replace(Some(glib::timeout_add_local_once(wait, tick)));
        }
    }
}

/// Setting a label lays the window out again, even when the text is the same.
fn set_text(label: &gtk::Label, text: &str) {
    if label.text() != text {
        label.set_text(text);
    }
}

fn readout(label: &gtk::Label, name: &str) -> gtk::Box {
    let group = a11y::group(gtk::Orientation::Horizontal, name);
    group.add_css_class("readout");
    group.set_tooltip_text(Some(name));
    group.set_valign(gtk::Align::Center);
    label.set_hexpand(true);
    group.set_hexpand(false);
    group.append(label);
    group
}

fn flag_toggle(board: &Board) -> gtk::ToggleButton {
    let toggle = gtk::ToggleButton::builder().child(&icons::flag()).build();
    name_button(&toggle, &gettext("Place Flags"));
    explain(
        &toggle,
        &gettext(
            "While this is on, a tap or click places a flag, and a long press or right click reveals.",
        ),
    );
    toggle.bind_property("active", board, "flagging").build();
    toggle
}

/// A button of the strip leaves the focus on the board.
fn name_button(button: &impl IsA<gtk::Button>, name: &str) {
    let button = button.as_ref();
    button.set_tooltip_text(Some(name));
    a11y::set_name(button, name);
    button.set_focus_on_click(false);
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    button.add_css_class("circular");
}

fn pair(first: &gtk::Widget, second: &gtk::Widget) -> gtk::Box {
    let pair = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    pair.append(first);
    pair.append(second);
    pair
}
