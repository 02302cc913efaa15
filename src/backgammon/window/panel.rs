//! The panel beside the board: the score, the pip counts, a card, the computer's remarks and the moves.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use glib::BoxedAnyObject;
use shell::help::whats_this::explain;
use shell::i18n::gettext;
use shell::toolkit;

use super::card::CardView;
use super::score_card::ScoreCard;
use crate::model::{Model, Opponent, card, words};
use crate::network::Chat;
use crate::widgets::MoveRow;

type Move = (Side, String);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "panel.ui")]
    #[properties(wrapper_type = super::Panel)]
    pub struct Panel {
        #[property(get, set)]
        narrow: Cell<bool>,
        #[property(get, set)]
        remark: RefCell<String>,
        /// Boxed [`Move`]s.
        pub(super) listed: OnceCell<gio::ListStore>,
        #[template_child]
        pub(super) contest: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) scoreboard: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) white: TemplateChild<ScoreCard>,
        #[template_child]
        pub(super) black: TemplateChild<ScoreCard>,
        #[template_child]
        pub(super) scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) moves: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) no_moves: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) chat: TemplateChild<adw::Bin>,
        #[template_child]
        pub(super) unscored: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) card: TemplateChild<CardView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Panel {
        const NAME: &str = "BackgammonPanel";
        type Type = super::Panel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            CardView::ensure_type();
            ScoreCard::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Panel {
        fn constructed(&self) {
            self.parent_constructed();
            self.white.set_side(Side::White);
            self.black.set_side(Side::Black);
            toolkit::follow_end(&self.scroller);
            self.moves.bind_model(Some(self.obj().listed()), |made| {
                let made = made
                    .downcast_ref::<BoxedAnyObject>()
                    .expect("a boxed move")
                    .borrow::<Move>();
                MoveRow::new(Some(made.0), &made.1, "").upcast()
            });
            explain(
                &*self.scoreboard,
                &gettext(
                    "Each side’s score, and its pip count: how far its checkers still have to go.",
                ),
            );
            explain(
                &*self.scroller,
                &gettext("The moves of this game. Each side counts the points from 24 down."),
            );
        }
    }

    impl WidgetImpl for Panel {}
    impl BoxImpl for Panel {}
}

glib::wrapper! {
    pub struct Panel(ObjectSubclass<imp::Panel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Panel {
    pub fn update(&self, model: &Model) {
        let (imp, state) = (self.imp(), model.session.state());
        let contest = model.course.heading();
        imp.contest
            .set_label(&contest.unwrap_or_else(|| words::contest(state.play())));
        let shows_pips = model.session.settings().boolean("pip-count") || model.session.is_lent();
        imp.white.update(state.play(), Side::White, shows_pips);
        imp.black.update(state.play(), Side::Black, shows_pips);
        if imp.card.set_card(card::current(model)) {
            self.scroll_to_top();
        }
        self.list_moves(words::moves(state.game()));
        let counts = state.counts() && model.records.keeps_score();
        imp.unscored.set_visible(
            !counts && state.opponent() == Opponent::Computer && !model.session.is_lent(),
        );
        // Made when it is needed, since an entry is slow to set up.
        if imp.chat.get_visible() == model.session.local() {
            imp.chat.set_visible(!model.session.local());
            imp.chat.set_child(
                imp.chat
                    .get_visible()
                    .then(|| Chat::new(&model.network))
                    .as_ref(),
            );
        }
    }

    /// Where there is room for little, the card comes before the score.
    pub fn set_cramped(&self, is_cramped: bool) {
        let imp = self.imp();
        self.reorder_child_after(&*imp.card, (!is_cramped).then_some(&*imp.scoreboard));
    }

    fn scroll_to_top(&self) {
        if let Some(viewport) = self.parent().and_downcast::<gtk::Viewport>() {
            viewport.vadjustment().inspect(|it| it.set_value(0.0));
        }
    }

    fn listed(&self) -> &gio::ListStore {
        self.imp()
            .listed
            .get_or_init(gio::ListStore::new::<BoxedAnyObject>)
    }

    fn list_moves(&self, moves: Vec<Move>) {
        // GTK 4.8 would show a screen reader the placeholder of a full list too.
        self.imp().no_moves.set_visible(moves.is_empty());
        let listed = self.listed();
        let old = listed.iter::<BoxedAnyObject>().flatten().zip(&moves);
        let kept = old
            .take_while(|(old, new)| *old.borrow::<Move>() == **new)
            .count();
        let added: Vec<_> = moves
            .into_iter()
            .skip(kept)
            .map(BoxedAnyObject::new)
            .collect();
        listed.splice(kept as u32, listed.n_items() - kept as u32, &added);
    }
}
