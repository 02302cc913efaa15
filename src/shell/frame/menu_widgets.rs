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
        (button, primary): (&gtk::MenuButton, Menu),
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
            bar_holder: bar_holder(source.clone()),
            source: source.clone(),
        };
        widgets.set_menu(button, primary);
        whats_this::explain(button, &gettext("Opens the menu."));
        for property in ["visible", "primary"] {
            let binding = widgets
                .bar_holder
                .bind_property("visible", button, property);
            binding.invert_boolean().build();
        }
        follow_setting(&widgets.bar_holder);
        add_context_menu(content, source);
        widgets
    }

    pub fn bar_holder(&self) -> &gtk::Widget {
        self.bar_holder.upcast_ref()
    }

    pub fn set_menu(&self, button: &gtk::MenuButton, menu: Menu) {
        let (source, is_current) = (self.source.clone(), Rc::new(Cell::new(false)));
        let on_change = is_current.clone();
        source
            .keymap
            .watch(button, move |_, _| on_change.set(false));
        button.set_create_popup_func(move |button| {
            if !is_current.replace(true) {
                button.set_menu_model(Some(&menu.build(&source.keymap)));
                source.focus.watch(button.upcast_ref());
                button
                    .popover()
                    .inspect(|popover| a11y::set_name(popover, &menu.name()));
            }
        });
    }

    pub fn return_focus_after(&self, popover: &gtk::Popover) {
        self.source.focus.watch(popover.upcast_ref());
    }

    pub fn exempt(&self, widget: &gtk::Widget) {
        self.source.exempt.borrow_mut().push(widget.downgrade());
    }
}

fn follow_setting(holder: &adw::Bin) {
    let is_chosen = |settings: &gio::Settings| match settings.string(SETTINGS_KEY).as_str() {
        "auto" => toolkit::is_kde(),
        choice => choice == "shown",
    };
    settings::watch(
        &settings::shell(),
        Some(SETTINGS_KEY),
        holder,
        move |holder, settings| {
            holder.set_visible(is_chosen(settings));
        },
    );
    holder.connect_visible_notify(move |holder| {
        if holder.get_visible() != is_chosen(&settings::shell()) {
            let choice = if holder.get_visible() {
                "shown"
            } else {
                "hidden"
            };
            settings::store(&settings::shell(), SETTINGS_KEY, choice);
        }
    });
}

fn bar_holder(source: Rc<Source>) -> adw::Bin {
    let holder = adw::Bin::builder().visible(false).build();
    let keymap = source.keymap.clone();
    let rebuild = move |holder: &adw::Bin| {
        // It scrolls where its menus are wider than a phone.
        let scroller = gtk::ScrolledWindow::builder()
            .vscrollbar_policy(gtk::PolicyType::Never)
            .focusable(false);
        let bar = holder.get_visible().then(|| {
            glib::Object::builder::<toolkit::Passage>()
                .property("child", scroller.child(&menubar(&source)).build())
                .build()
        });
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
