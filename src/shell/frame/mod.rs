//! What surrounds a game in its main window: header bar, menus, toasts,
//! shortcuts, the standard Settings and Help commands, and a remembered size.

mod focus;
mod menu;
mod menu_widgets;
mod size;
pub(crate) mod standard;
mod window;

use adw::prelude::*;

pub use menu::Menu;
use menu_widgets::MenuWidgets;
pub use window::{GameWindow, GameWindowImpl};

use crate::shortcuts::{self, Group, Keymap, PlayKey};
use crate::toolkit::{self, ToolbarView};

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
    /// For the menubar: the Game menu, which gets Quit at its end, then any others. The frame
    /// adds Settings and Help.
    pub menus: Vec<Menu>,
}

/// The frame of a main window. It works for as long as the window lives,
/// whether or not this handle is kept.
#[derive(Debug, Clone)]
pub struct Frame {
    window: glib::WeakRef<gtk::Window>,
    header_bar: adw::HeaderBar,
    overlay: gtk::Overlay,
    name: String,
    summary: String,
    keymap: Keymap,
    menus: MenuWidgets,
}

impl Frame {
    pub(crate) fn new(
        window: &adw::ApplicationWindow,
        view: &ToolbarView,
        game: Game,
        primary: Menu,
    ) -> Self {
        let keymap = Keymap::new(standard::with_commands(game.commands));
        shortcuts::dispatch_commands(window.upcast_ref(), &keymap);
        size::remember(window.upcast_ref(), game.size);

        let (header_bar, content) = view.header_bar().zip(view.content()).expect("a whole view");
        let primary = standard::primary_menu(primary, &game.name);
        let button =
            toolkit::descendants::<gtk::MenuButton>(&header_bar).find(gtk::MenuButton::is_primary);
        let button = button.expect("the header bar has a primary menu button");
        let menus = MenuWidgets::new(window, &keymap, (&button, primary), game.menus, &content);
        view.add_top_bar(menus.bar_holder());

        let overlay = gtk::Overlay::new();
        window.set_content(Some(&overlay));
        overlay.set_child(Some(view));
        Self {
            window: window.upcast_ref::<gtk::Window>().downgrade(),
            header_bar,
            overlay,
            name: game.name,
            summary: game.summary,
            keymap,
            menus,
        }
    }

    /// Its `visible` is the player's choice, which is stored.
    pub(crate) fn menubar(&self) -> &gtk::Widget {
        self.menus.bar_holder()
    }

    /// The header bar, for the game's own buttons and title.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.header_bar
    }

    /// A button that opens `menu`, for the game to label and place. Name it with
    /// [`crate::a11y::name_menu_button`] if it shows only an icon.
    pub fn menu_button(&self, menu: Menu) -> gtk::MenuButton {
        let button = gtk::MenuButton::new();
        self.set_menu(&button, menu);
        button
    }

    /// Has `button` open `menu`, which shows the present keys and gives the focus back.
    pub fn set_menu(&self, button: &gtk::MenuButton, menu: Menu) {
        self.menus.set_menu(button, menu);
    }

    /// Gives the focus back to the game whenever `popover` closes, as a menu does.
    pub fn return_focus_after(&self, popover: &impl IsA<gtk::Popover>) {
        self.menus.return_focus_after(popover.as_ref());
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
