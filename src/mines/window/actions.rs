//! The window's own actions. Each attached part adds those that are its own.

use adw::prelude::*;
use glib::clone;
use mines_engine::{Level, Origin, Status};

use super::Window;
use crate::settings::{self, CUSTOM_LEVEL};

impl Window {
    /// Adds the action `win.<name>`.
    pub fn add_command(&self, name: &str, run: impl Fn(&Window) + 'static) -> gio::SimpleAction {
        self.add(gio::SimpleAction::new(name, None), move |window, _| {
            run(window)
        })
    }

    fn add(
        &self,
        action: gio::SimpleAction,
        run: impl Fn(&Window, &str) + 'static,
    ) -> gio::SimpleAction {
        action.connect_activate(clone!(
            #[weak(rename_to = window)]
            self,
            move |_, target| run(
                &window,
                target.and_then(glib::Variant::str).unwrap_or_default()
            )
        ));
        self.add_action(&action);
        action
    }

    /// Adds an action that picks one of the values that the setting `key` allows.
    fn add_choice(&self, key: &'static str, chosen: impl Fn(&Window, &str) + 'static) {
        let action =
            gio::SimpleAction::new_stateful(key, Some(glib::VariantTy::STRING), &"".into());
        self.add(action, move |window, value| {
            if settings::get()
                .settings_schema()
                .is_some_and(|schema| schema.key(key).range_check(&value.into()))
            {
                chosen(window, value);
            }
        });
    }

    pub(super) fn add_actions(&self) {
        self.add_command("new", |window| window.deal(settings::spec()));
        self.add_command("restart", Window::restart);
        self.add_command("daily", Window::start_daily);
        self.add_command("undo", |window| window.session().undo());
        self.add_command("cancel-deal", |window| window.session().cancel_deal());
        self.add_command("copy-code", Window::copy_code);
        self.add_command("paste-code", Window::paste_code);
        self.add_command("zoom-in", |window| window.board().zoom(1.0));
        self.add_command("zoom-out", |window| window.board().zoom(-1.0));
        self.add_command("zoom-fit", |window| window.board().set_fit(true));
        self.add(
            gio::SimpleAction::new_stateful("pause", None, &false.into()),
            |window, _| {
                window.session().set_paused(!window.session().is_paused());
            },
        );
        self.add(
            gio::SimpleAction::new("play", Some(glib::VariantTy::STRING)),
            Window::play,
        );
        self.add_choice("level", Window::choose_level);
        self.add_choice("mode", |window, mode| window.choose_rules("mode", mode));
        self.add_choice("difficulty", |window, difficulty| {
            window.choose_rules("difficulty", difficulty)
        });
    }

    /// Brings the actions in line with the game and the settings.
    pub(super) fn update_actions(&self) {
        let action = |name| {
            self.lookup_action(name)
                .and_downcast::<gio::SimpleAction>()
                .expect("the action should exist")
        };
        let session = self.session();
        action("restart").set_enabled(session.game().layout().is_some());
        action("undo").set_enabled(session.can_undo());
        let is_ready = session.status() == Status::Ready;
        action("cancel-deal").set_enabled(session.is_dealing() && is_ready);
        // Until then, the mines depend on where the first click will be.
        let is_dealt = session.game().layout().is_some() || session.setup().start.is_some();
        action("copy-code").set_enabled(is_dealt);
        action("pause").set_enabled(!session.status().is_over());
        action("pause").set_state(&session.is_paused().into());
        for key in ["mode", "difficulty"] {
            action(key).set_state(&settings::get().value(key));
        }
        let setup = session.setup();
        let level = match setup.origin {
            Origin::Random | Origin::Seed | Origin::Restarted => {
                setup.spec.level().map_or(CUSTOM_LEVEL, Level::id)
            }
            Origin::Daily { .. } | Origin::Code | Origin::Imported => "",
        };
        action("level").set_state(&level.into());
    }
}
