//! Giving the focus back to the game when a menu closes.
//!
//! GTK leaves it on the menu button, where play keys do nothing, and version
//! 4.8 even leaves it inside a closed submenu, where no key works at all.

use gtk::prelude::*;

use crate::toolkit;

/// Knows where the focus last was outside the menus.
#[derive(Debug, Clone)]
pub struct FocusKeeper {
    last: std::rc::Rc<glib::WeakRef<gtk::Widget>>,
}

impl FocusKeeper {
    pub fn new(window: &gtk::Window) -> Self {
        let keeper = Self {
            last: Default::default(),
        };
        let last = keeper.last.clone();
        window.connect_focus_widget_notify(move |window| {
            if let Some(focus) = GtkWindowExt::focus(window).filter(|focus| !is_in_menu(focus)) {
                last.set(Some(&focus));
            }
        });
        keeper
    }

    /// Gives the focus back whenever a popover at or under `menu` closes.
    pub fn watch(&self, menu: &gtk::Widget) {
        let Some(popover) = menu.downcast_ref::<gtk::Popover>() else {
            return toolkit::children(menu).for_each(|child| self.watch(&child));
        };
        let keeper = self.clone();
        popover.connect_closed(move |popover| {
            let (keeper, window) = (keeper.clone(), toolkit::window_of(popover));
            // After the chosen command, which may move the focus itself, and before
            // the next paint, when GTK would pass the focus to some other widget.
            glib::idle_add_local_full(glib::Priority::HIGH, move || {
                window.iter().for_each(|window| keeper.restore(window));
                glib::ControlFlow::Break
            });
        });
    }

    fn restore(&self, window: &gtk::Window) {
        let is_stranded = GtkWindowExt::focus(window)
            .is_none_or(|focus| is_in_menu(&focus) && !is_in_open_menu(&focus));
        if let Some(last) = self.last.upgrade().filter(|w| is_stranded && w.is_mapped()) {
            last.grab_focus();
        }
    }
}

fn is_in_menu(widget: &gtk::Widget) -> bool {
    let kinds = [
        gtk::Popover::static_type(),
        gtk::MenuButton::static_type(),
        gtk::PopoverMenuBar::static_type(),
    ];
    kinds.iter().any(|kind| widget.ancestor(*kind).is_some())
}

/// In a menubar, one menu closes as its neighbour opens.
fn is_in_open_menu(widget: &gtk::Widget) -> bool {
    let bar = widget.ancestor(gtk::PopoverMenuBar::static_type());
    let menu = bar.or_else(|| widget.ancestor(gtk::Popover::static_type()));
    menu.is_some_and(|menu| has_open_popover(&menu))
}

fn has_open_popover(widget: &gtk::Widget) -> bool {
    if widget.is::<gtk::Popover>() {
        return widget.is_visible();
    }
    toolkit::children(widget).any(|child| has_open_popover(&child))
}
