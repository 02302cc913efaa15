//! What surrounds a game in its main window: header bar, menus, toasts,
//! shortcuts, the standard Settings and Help commands, and a remembered size.

mod focus;
mod menu;
mod menu_widgets;
mod size;
mod standard;

use adw::prelude::*;

pub use menu::Menu;
use menu_widgets::MenuWidgets;

use crate::shortcuts::{self, Group, Keymap, PlayKey};
use crate::toolkit;

/// What the frame has to know of a game. All text is translated.
#[derive(Debug)]
pub struct Game {
    /// The name in About and in bug reports.
    pub name: String,
    /// A sentence for About.
    pub summary: String,
    /// The window's width and height until the player changes them.
    pub size: (i32, i32),
    /// The game's commands and play keys.
    ///
    /// The frame adds `win.quit`, `win.show-menubar`, `win.configure-shortcuts`,
    /// `win.whats-this`, `win.shortcuts`, `win.report-bug` and `win.about`, and
    /// also `win.preferences` and `win.handbook`, whose actions the game
    /// supplies. List one of these here only to give it other keys.
    pub commands: Vec<Group>,
    /// The Game menu, which gets Quit at its end, then any others. The frame
    /// adds Settings and Help.
    pub menus: Vec<Menu>,
}

/// The frame of a main window. It works for as long as the window lives,
/// whether or not this handle is kept.
#[derive(Debug, Clone)]
pub struct Frame {
    window: glib::WeakRef<gtk::Window>,
    header_bar: adw::HeaderBar,
    keymap: Keymap,
    menus: MenuWidgets,
}

impl Frame {
    /// Fills `window` with the frame around `content`. Quit closes the window,
    /// so save the game on `close-request`.
    pub fn install(
        window: &impl IsA<adw::ApplicationWindow>,
        game: Game,
        content: &impl IsA<gtk::Widget>,
    ) -> Self {
        let window = window.as_ref();
        let keymap = Keymap::new(standard::with_commands(game.commands));
        shortcuts::dispatch_commands(window.upcast_ref(), &keymap);
        toolkit::introduce_focus(window.upcast_ref());
        size::remember(window.upcast_ref(), game.size);

        let toasts = adw::ToastOverlay::new();
        toasts.set_child(Some(content));
        let menus = MenuWidgets::new(window, &keymap, game.menus, toasts.upcast_ref());
        let header_bar = adw::HeaderBar::new();
        header_bar.pack_end(menus.button());

        let bars = [header_bar.upcast_ref(), menus.bar_holder()];
        let overlay = gtk::Overlay::new();
        overlay.set_child(Some(&toolkit::toolbar_view(&bars, &toasts)));
        window.set_content(Some(&overlay));
        standard::add_actions(window, &keymap, &overlay, game.name, game.summary);

        Self {
            window: window.upcast_ref::<gtk::Window>().downgrade(),
            header_bar,
            keymap,
            menus,
        }
    }

    /// The header bar, for the game's own buttons and title.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.header_bar
    }

    /// A button that opens `menu`, for the game to label and place. Name it with
    /// [`crate::a11y::name_menu_button`] if it shows only an icon.
    pub fn menu_button(&self, menu: Menu) -> gtk::MenuButton {
        self.menus.menu_button(menu)
    }

    /// The commands' keys.
    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Calls `play` for each play key pressed while the focus is on or inside
    /// `board`, though never in an entry. It returns whether it used the key.
    ///
    /// A right click on `board` is left to the game; anywhere else it opens a menu.
    pub fn connect_play(
        &self,
        board: &impl IsA<gtk::Widget>,
        play: impl Fn(PlayKey) -> bool + 'static,
    ) {
        self.menus.exempt(board.as_ref());
        if let Some(window) = self.window.upgrade() {
            shortcuts::connect_play(&window, &self.keymap, board.as_ref(), play);
        }
    }
}
