//! Windows and their frames.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::frame::standard;
use crate::i18n::gettext;
use crate::toolkit::{self, Shape, ToolbarView};
use crate::{Frame, Game, SecondaryWindow};

/// Wraps `child`, and tells `changed` whether it has got narrower than `width`.
#[deprecated = "bind to the `narrow` property of a `ToolbarView`"]
pub fn breakpoint(
    child: &impl IsA<gtk::Widget>,
    width: i32,
    changed: impl Fn(bool) + 'static,
) -> gtk::Widget {
    toolkit::wrap_in_breakpoint(child.as_ref(), width, move |shape| {
        changed(shape == Shape::Narrow)
    })
}

/// `content` below a header bar and any other `bars`.
#[deprecated = "use a `ToolbarView`"]
pub fn toolbar_view(bars: &[&gtk::Widget], content: &impl IsA<gtk::Widget>) -> gtk::Widget {
    let view: ToolbarView = glib::Object::builder()
        .property("content", content.as_ref())
        .build();
    bars.iter().for_each(|bar| view.add_top_bar(*bar));
    view.upcast()
}

impl Frame {
    /// Fills `window` with the frame around `content`.
    #[deprecated = "subclass `GameWindow`"]
    pub fn install(
        window: &impl IsA<adw::ApplicationWindow>,
        game: Game,
        content: &impl IsA<gtk::Widget>,
    ) -> Self {
        let (window, view) = (window.as_ref(), toolbar_view(&[], content));
        let (bar, menu) = (
            adw::HeaderBar::new(),
            gtk::MenuButton::builder().primary(true),
        );
        bar.pack_end(
            &menu
                .icon_name("open-menu-symbolic")
                .tooltip_text(gettext("Main Menu"))
                .build(),
        );
        view.set_property("header-bar", bar);
        let primary = game.menus.iter().cloned().reduce(crate::Menu::submenu);
        let primary = primary.expect("a game has a Game menu");
        let frame = Self::new(window, view.downcast_ref().expect("a view"), game, primary);
        window.add_action(&gio::PropertyAction::new(
            "show-menubar",
            frame.menubar(),
            "visible",
        ));
        for name in standard::ACTIONS {
            let (action, frame) = (gio::SimpleAction::new(&name[4..], None), frame.clone());
            action.connect_activate(move |_, _| standard::run(&frame, name));
            window.add_action(&action);
        }
        frame
    }
}

impl SecondaryWindow {
    /// A window above the one that holds `parent`.
    #[deprecated = "subclass it, with a template"]
    pub fn new(parent: &impl IsA<gtk::Widget>, title: &str, width: i32, height: i32) -> Self {
        let window: Self = glib::Object::new();
        window.set_up(parent, title, width, height);
        window
    }

    /// What [`Self::new`] does, for a subclass.
    #[deprecated = "use a template and `present_above`"]
    pub fn set_up(&self, parent: &impl IsA<gtk::Widget>, title: &str, width: i32, height: i32) {
        toolkit::tie(self, toolkit::window_of(parent).as_ref());
        self.set_title(Some(title));
        self.set_default_size(width, height);
        self.parts();
    }

    /// Raises the open window that goes by `name`, or else shows the one that `build` makes.
    #[deprecated = "use a `Dialog`"]
    pub fn present_unique(name: &str, build: impl FnOnce() -> Self) -> Self {
        let mut windows = gtk::Window::list_toplevels().into_iter();
        let open = windows.find(|window| window.is_visible() && window.widget_name() == name);
        let window = open.and_downcast().unwrap_or_else(build);
        window.set_widget_name(name);
        window.present();
        window
    }

    /// Tells `changed` whether the window has got narrower than `width`.
    #[deprecated = "bind to the `narrow` property of a `ToolbarView`"]
    pub fn on_narrow(&self, width: i32, changed: impl Fn(bool) + 'static) {
        if let Some(content) = self.content() {
            self.set_content(gtk::Widget::NONE);
            self.set_content(Some(&breakpoint(&content, width, changed)));
        }
    }

    /// The header bar, to pack buttons into.
    #[deprecated = "use a template"]
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.parts().0
    }

    /// Sets what is below the header bar.
    #[deprecated = "use a template"]
    pub fn set_body(&self, body: &impl IsA<gtk::Widget>) {
        self.parts().1.set_child(Some(body));
    }

    /// Gives `widget` the focus when the window opens.
    #[deprecated = "set the `first-focus` property of a `ToolbarView`"]
    pub fn focus_first(&self, widget: &impl IsA<gtk::Widget>) {
        toolkit::descendants::<ToolbarView>(self)
            .for_each(|view| view.set_first_focus(widget.as_ref()));
    }

    fn parts(&self) -> &(adw::HeaderBar, adw::Bin) {
        self.imp().parts.get_or_init(|| {
            let (header_bar, body) = (adw::HeaderBar::new(), adw::Bin::new());
            self.set_content(Some(&toolbar_view(&[header_bar.upcast_ref()], &body)));
            (header_bar, body)
        })
    }
}
