//! Where the parts of the window go: the panel beside the board, or below it when narrow.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::help::whats_this;
use shell::i18n::gettext;
use shell::{Frame, a11y, toolkit};

use super::{Window, commands};
use crate::board::Board;

const NARROW_WIDTH: i32 = 700;
const LEAST_HEIGHT: i32 = 480;

impl Window {
    pub(super) fn lay_out(&self) {
        let imp = self.imp();
        let table = gtk::Box::new(gtk::Orientation::Vertical, 0);
        table.append(&imp.board);
        table.append(imp.controls.widget());
        // A box would lay the wrapping labels out again and again, in search of its least height.
        let body = gtk::Grid::new();
        body.attach(&table, 0, 0, 1, 1);
        body.add_css_class("backgammon");
        // The panel scrolls rather than take room from the board.
        let panel = gtk::ScrolledWindow::builder()
            .child(imp.panel.widget())
            .hscrollbar_policy(gtk::PolicyType::Never)
            .vexpand(true)
            .focusable(false);
        body.attach(&panel.build(), 1, 0, 1, 1);

        let content = toolkit::breakpoint(
            &body,
            NARROW_WIDTH,
            glib::clone!(
                #[weak(rename_to = window)]
                self,
                #[weak]
                body,
                move |narrow| window.adapt(&body, narrow)
            ),
        );
        content.set_height_request(LEAST_HEIGHT);
        let frame = Frame::install(self, commands::game(), &content);
        self.fill_header_bar(frame.header_bar());
        imp.frame.get_or_init(|| frame);
        let explanation = gettext(
            "Click the board to roll. Drag a checker, or click it and then its target. Click the dice to end your turn, and the cube to double.",
        );
        whats_this::explain(&imp.board, &explanation);
    }

    fn adapt(&self, body: &gtk::Grid, narrow: bool) {
        let imp = self.imp();
        if let Some((layout, panel)) = body.layout_manager().zip(body.last_child()) {
            let (column, row) = if narrow { (0, 1) } else { (1, 0) };
            let place = layout.layout_child(&panel);
            place.set_properties(&[("column", &column), ("row", &row)]);
        }
        body.set_css_classes(if narrow {
            &["backgammon", "narrow"]
        } else {
            &["backgammon"]
        });
        imp.board.set_vexpand(!narrow);
        imp.title.set_visible(!narrow);
        imp.opponent_button.set_visible(!narrow);
        imp.players_button
            .upgrade()
            .inspect(|button| button.set_visible(!narrow));
        imp.controls.set_narrow(narrow);
        imp.panel.set_narrow(narrow);
    }

    fn fill_header_bar(&self, header_bar: &adw::HeaderBar) {
        let button = |icon, name: String, action| {
            let button = a11y::icon_button(icon, &name);
            button.set_action_name(Some(action));
            button.set_focus_on_click(false);
            button
        };
        let title = &self.imp().title;
        self.bind_property("title", title, "title")
            .sync_create()
            .build();
        header_bar.set_title_widget(Some(title));
        let opponent = &self.imp().opponent_button;
        opponent.set_tooltip_text(Some(&gettext("Opponent")));
        a11y::set_name(opponent, &gettext("Opponent"));
        opponent.set_focus_on_click(false);
        let board = self.imp().board.clone();
        opponent.set_create_popup_func(move |button| {
            if button.popover().is_none() {
                button.set_popover(Some(&opponent_popover(&board)));
            }
        });
        header_bar.pack_start(&button(
            "list-add-symbolic",
            gettext("New Tournament"),
            "win.tournament",
        ));
        // The button goes in a narrow window, so it must not keep the window from getting narrow.
        let holder = gtk::ScrolledWindow::builder()
            .child(opponent)
            .hscrollbar_policy(gtk::PolicyType::External)
            .vscrollbar_policy(gtk::PolicyType::Never)
            .propagate_natural_width(true)
            .focusable(false);
        header_bar.pack_start(&holder.build());
        let players = button("system-users-symbolic", gettext("Players"), "win.players");
        self.imp().players_button.set(Some(&players));
        header_bar.pack_end(&players);
        header_bar.pack_end(&button(
            "dialog-information-symbolic",
            gettext("Hint"),
            "win.hint",
        ));
    }
}

/// The menu gives the focus back to the board, where the play keys work.
fn opponent_popover(board: &Board) -> gtk::PopoverMenu {
    let popover = gtk::PopoverMenu::from_model(Some(&commands::opponent_menu()));
    let board = board.clone();
    popover.connect_closed(move |_| {
        let board = board.clone();
        glib::idle_add_local_once(move || {
            board.grab_focus();
        });
    });
    popover
}
