//! The page that lists every game, newest first.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::BoxedAnyObject;
use mines_engine::playback::Figures;
use records::mines::{StoredGame, Summary};
use shell::i18n::{gettext, gettext_f, plain_label};
use shell::{a11y, locale};

use super::figures_row::{efficiency, speed};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Games(pub RefCell<Arc<[StoredGame]>>);

    #[glib::object_subclass]
    impl ObjectSubclass for Games {
        const NAME: &str = "MinesHistoryGames";
        type Type = super::Games;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for Games {}

    impl ListModelImpl for Games {
        fn item_type(&self) -> glib::Type {
            BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.0.borrow().len() as u32
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            Some(BoxedAnyObject::new(self.obj().game(position)?).upcast())
        }
    }
}

glib::wrapper! {
    /// Makes an object only for a row that is asked for, however long the history is.
    pub struct Games(ObjectSubclass<imp::Games>) @implements gio::ListModel;
}

impl Games {
    fn game(&self, position: u32) -> Option<StoredGame> {
        self.imp()
            .0
            .borrow()
            .iter()
            .nth_back(position as usize)
            .cloned()
    }
}

pub struct History {
    pub page: gtk::ScrolledWindow,
    list: gtk::ListView,
    games: Games,
}

impl Default for History {
    fn default() -> Self {
        let games: Games = glib::Object::new();
        let factory = gtk::SignalListItemFactory::new();
        factory.connect_bind(|_, item| {
            let item = item
                .downcast_ref::<gtk::ListItem>()
                .expect("a list view should bind list items");
            let game = item
                .item()
                .and_downcast::<BoxedAnyObject>()
                .expect("the model should box its games");
            bind(item, &game.borrow::<StoredGame>().summary);
        });
        let list = gtk::ListView::new(
            Some(gtk::NoSelection::new(Some(games.clone()))),
            Some(factory),
        );
        list.set_single_click_activate(true);
        list.set_show_separators(true);
        list.add_css_class("history");
        a11y::set_name(&list, &gettext("History"));
        let page = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .child(&list)
            .build();
        Self { page, list, games }
    }
}

impl History {
    pub fn connect_chosen(&self, chosen: impl Fn(&StoredGame) + 'static) {
        let games = self.games.clone();
        self.list
            .connect_activate(move |_, position| games.game(position).iter().for_each(&chosen));
    }

    /// `games` are oldest first.
    pub fn show(&self, games: Arc<[StoredGame]>) {
        let added = games.len() as u32;
        let removed = self.games.imp().0.replace(games).len() as u32;
        self.games.items_changed(0, removed, added);
    }
}

fn bind(item: &gtk::ListItem, game: &Summary) {
    let (title, details) = (title(game), details(game));
    let label = |text: &str, classes: &[&str]| {
        gtk::Label::builder()
            .label(text)
            .xalign(0.0)
            .wrap(true)
            .css_classes(classes)
            .build()
    };
    let text = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .hexpand(true)
        .build();
    let heading = label(&title, if game.won { &["heading"] } else { &[] });
    heading.set_hexpand(true);
    let date = locale::date_time(game.finished_at);
    let first_line = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    first_line.append(&heading);
    first_line.append(&label(&date, &["caption", "dim-label", "numeric"]));
    text.append(&first_line);
    text.append(&label(&details, &["caption", "dim-label"]));
    let play = gtk::Image::from_icon_name("media-playback-start-symbolic");
    let watch = plain_label(&gettext("_Watch Replay"));
    play.set_tooltip_text(Some(&watch));
    a11y::set_name(&play, &watch);
    let row = gtk::Box::new(gtk::Orientation::Horizontal, 12);
    row.append(&text);
    row.append(&play);
    item.set_child(Some(&row));
    // The list's own widget around the row is what gets the focus.
    if let Some(focused) = row.parent() {
        a11y::set_name(&focused, &format!("{title} · {date} · {details}"));
    }
}

fn title(game: &Summary) -> String {
    let time = locale::seconds(Duration::from_millis(game.figures.time_ms));
    let result = match game.won {
        true => gettext_f("Won in {time}", &[("time", &time)]),
        false => gettext_f("Lost after {time}", &[("time", &time)]),
    };
    match game.ranked {
        true => result,
        false => format!("{result} · {}", gettext("Unranked")),
    }
}

fn details(game: &Summary) -> String {
    let figures = figures(game);
    let values = [
        ("bbbv", locale::integer(figures.bbbv)),
        ("speed", speed(&figures)),
        ("efficiency", efficiency(&figures)),
    ];
    let values = values
        .each_ref()
        .map(|(name, value)| (*name, value.as_str()));
    gettext_f(
        "3BV {bbbv} · {speed} 3BV/s · Efficiency {efficiency}",
        &values,
    )
}

/// A stored game's figures, as far as its speed and its efficiency need them.
pub fn figures(game: &Summary) -> Figures {
    let stored = game.figures;
    Figures {
        time_ms: stored.time_ms.try_into().unwrap_or(u32::MAX),
        bbbv: stored.bbbv,
        solved_bbbv: stored.solved_bbbv,
        left: stored.left,
        right: stored.right,
        chords: stored.chords,
        ..Figures::default()
    }
}
