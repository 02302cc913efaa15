//! The primary menu, the menubar that can replace it, and the right-click menu.
//! None is built before it is shown.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use gtk::gdk;

use super::focus::FocusKeeper;
use super::{Menu, standard};
use crate::help::whats_this;
use crate::i18n::gettext;
use crate::shortcuts::Keymap;
use crate::{a11y, settings, toolkit};

const SETTINGS_KEY: &str = "menubar";

#[derive(Debug, Clone)]
pub struct MenuWidgets {
    button: gtk::MenuButton,
    bar_holder: adw::Bin,
    source: Rc<Source>,
}

/// What the menus are built from.
#[derive(Debug)]
struct Source {
    menus: Vec<Menu>,
    keymap: Keymap,
    focus: FocusKeeper,
    exempt: RefCell<Vec<glib::WeakRef<gtk::Widget>>>,
}

impl MenuWidgets {
    /// The menus of `window`, where a right click on `content` opens one.
    pub fn new(
        window: &adw::ApplicationWindow,
        keymap: &Keymap,
        menus: Vec<Menu>,
        content: &gtk::Widget,
    ) -> Self {
        let source = Rc::new(Source {
            menus,
            keymap: keymap.clone(),
            focus: FocusKeeper::new(window.upcast_ref()),
            exempt: RefCell::default(),
        });
        let widgets = Self {
            button: primary_button(source.clone()),
            bar_holder: bar_holder(source.clone()),
            source: source.clone(),
        };
        window.add_action(&widgets.show_menubar_action());
        add_context_menu(content, source);
        widgets
    }

    pub fn button(&self) -> &gtk::Widget {
        self.button.upcast_ref()
    }

    pub fn bar_holder(&self) -> &gtk::Widget {
        self.bar_holder.upcast_ref()
    }

    pub fn menu_button(&self, menu: Menu) -> gtk::MenuButton {
        menu_button(self.source.clone(), menu)
    }

    pub fn exempt(&self, widget: &gtk::Widget) {
        self.source.exempt.borrow_mut().push(widget.downgrade());
    }

    fn show_menubar_action(&self) -> gio::SimpleAction {
        let action = gio::SimpleAction::new_stateful("show-menubar", None, &false.into());
        action.connect_change_state(|_, state| {
            let shown = state.and_then(glib::Variant::get) == Some(true);
            let value = if shown { "shown" } else { "hidden" };
            settings::store(&settings::shell(), SETTINGS_KEY, value);
        });
        let (button, bar_holder) = (self.button.clone(), self.bar_holder.clone());
        let apply = move |action: &gio::SimpleAction, settings: &gio::Settings| {
            let shown = match settings.string(SETTINGS_KEY).as_str() {
                "auto" => is_kde(),
                choice => choice == "shown",
            };
            action.set_state(&shown.into());
            button.set_visible(!shown);
            button.set_primary(!shown);
            bar_holder.set_visible(shown);
        };
        settings::watch(&settings::shell(), Some(SETTINGS_KEY), &action, apply);
        action
    }
}

fn is_kde() -> bool {
    let desktops = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    desktops.split(':').any(|d| d.eq_ignore_ascii_case("KDE"))
}

fn primary_button(source: Rc<Source>) -> gtk::MenuButton {
    let name = gettext("Main Menu");
    let menu = standard::primary_menu(&source.menus);
    let button = menu_button(source, menu);
    button.set_icon_name("open-menu-symbolic");
    button.set_tooltip_text(Some(&name));
    a11y::name_menu_button(&button, &name);
    whats_this::explain(&button, &gettext("Opens the menu of all commands."));
    button
}

fn menu_button(source: Rc<Source>, menu: Menu) -> gtk::MenuButton {
    let button = gtk::MenuButton::new();
    let is_current = Rc::new(Cell::new(false));
    let on_change = is_current.clone();
    source
        .keymap
        .watch(&button, move |_, _| on_change.set(false));
    button.set_create_popup_func(move |button| {
        if !is_current.replace(true) {
            button.set_menu_model(Some(&menu.build(&source.keymap)));
            source.focus.watch(button.upcast_ref());
            if let Some(popover) = button.popover() {
                a11y::set_name(&popover, &menu.name());
            }
        }
    });
    button
}

fn bar_holder(source: Rc<Source>) -> adw::Bin {
    let holder = adw::Bin::builder().visible(false).build();
    let keymap = source.keymap.clone();
    let rebuild = move |holder: &adw::Bin| {
        let bar = holder.get_visible().then(|| menubar(&source));
        holder.set_child(bar.as_ref());
    };
    holder.connect_visible_notify(rebuild.clone());
    keymap.watch(&holder, move |holder, _| rebuild(holder));
    holder
}

fn menubar(source: &Source) -> gtk::PopoverMenuBar {
    let model = gio::Menu::new();
    for menu in standard::menubar_menus(&source.menus) {
        menu.append_to(&model, &source.keymap);
    }
    let bar = gtk::PopoverMenuBar::from_model(Some(&model));
    a11y::set_name(&bar, &gettext("Main Menu"));
    whats_this::explain(&bar, &gettext("Opens the menu of all commands."));
    source.focus.watch(bar.upcast_ref());
    bar
}

fn add_context_menu(content: &gtk::Widget, source: Rc<Source>) {
    let click = gtk::GestureClick::new();
    click.set_button(gdk::BUTTON_SECONDARY);
    click.connect_pressed(move |click, _, x, y| {
        let Some(content) = click.widget() else {
            return;
        };
        let target = content.pick(x, y, gtk::PickFlags::INSENSITIVE);
        let is_exempt = std::iter::successors(target, gtk::Widget::parent).any(|widget| {
            let exempt = source.exempt.borrow();
            exempt.iter().any(|e| e.upgrade().as_ref() == Some(&widget))
        });
        if !is_exempt {
            click.set_state(gtk::EventSequenceState::Claimed);
            let model = standard::settings_menu().build(&source.keymap);
            let menu = gtk::PopoverMenu::from_model(Some(&model));
            a11y::set_name(&menu, &standard::settings_menu().name());
            menu.set_has_arrow(false);
            menu.set_halign(gtk::Align::Start);
            source.focus.watch(menu.upcast_ref());
            toolkit::pop_up_once(menu.upcast_ref(), &content, x, y);
        }
    });
    content.add_controller(click);
}
