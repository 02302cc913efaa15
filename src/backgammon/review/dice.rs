//! For doubters: each side's throws beside what fair dice give, and the seeds to check them by.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{DiceStatistics, Game, PerSide, Seed};
use shell::i18n::{gettext, gettext_f};
use shell::{Dialog, DialogImpl, locale};

use crate::model::{MatchState, words};
use crate::widgets::{Comparison, CopyRow};

/// The seeds of so many games are listed, the latest first.
const GAMES_LISTED: usize = 50;
const CHECK_COMMAND: &str = "printf SEED:N | sha256sum";

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "dice.ui")]
    pub struct DiceDialog {
        #[template_child]
        pub(super) page: TemplateChild<adw::PreferencesPage>,
        #[template_child]
        pub(super) table: TemplateChild<Comparison>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DiceDialog {
        const NAME: &str = "BackgammonDiceDialog";
        type Type = super::DiceDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            Comparison::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for DiceDialog {}
    impl WidgetImpl for DiceDialog {}
    impl BinImpl for DiceDialog {}
    impl DialogImpl for DiceDialog {}
}

glib::wrapper! {
    pub struct DiceDialog(ObjectSubclass<imp::DiceDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn present(parent: &impl IsA<gtk::Widget>, state: &MatchState) {
    let (dialog, play) = (glib::Object::new::<DiceDialog>(), state.play());
    let figures = figures(&DiceStatistics::of(play.games()));
    dialog
        .imp()
        .table
        .set_figures(&words::names(play), state.near(), figures);
    if let Some(seed) = state.seed() {
        for (index, game) in play.games().iter().enumerate().rev().take(GAMES_LISTED) {
            dialog.add_seed(index, game, &seed.for_game(index));
        }
        let how = gettext(
            // Translators: leave N as it is: it stands in a command.
            "The fingerprint is the SHA-256 digest of the seed. For roll N, counted from 1, take the first two bytes below 252 of this command’s digest: each die is the remainder of a byte divided by 6, plus 1.",
        );
        dialog.add_group(
            &gettext("Checking the Dice"),
            &how,
            &[(gettext("Command"), CHECK_COMMAND.into())],
        );
    } else {
        dialog.add_group("", &gettext("In a network game both computers make each roll together, so neither can choose or foresee it."), &[]);
    }
    dialog.upcast::<Dialog>().present(parent);
}

impl DiceDialog {
    /// A game's fingerprint and, once it is over, its seed.
    fn add_seed(&self, index: usize, game: &Game, seed: &Seed) {
        let is_over = game.outcome().is_some();
        let note = match (seed.explains(game), is_over) {
            (false, _) => gettext(
                "Some rolls were typed in or made elsewhere, and did not come from this seed.",
            ),
            (true, false) => gettext("The seed is shown when the game is over."),
            (true, true) => gettext("Every roll of this game came from this seed."),
        };
        let mut values = vec![(gettext("Fingerprint"), seed.fingerprint())];
        values.extend(is_over.then(|| (gettext("Seed"), seed.to_string())));
        self.add_group(&words::game_title(index), &note, &values);
    }

    fn add_group(&self, title: &str, note: &str, values: &[(String, String)]) {
        let [title, note] = [title, note].map(glib::markup_escape_text);
        let group = adw::PreferencesGroup::builder()
            .title(title)
            .description(note)
            .build();
        values
            .iter()
            .for_each(|(name, value)| group.add(&CopyRow::new(name, value, "monospace")));
        self.imp().page.add(&group);
    }
}

fn figures(statistics: &PerSide<DiceStatistics>) -> Vec<(String, PerSide<String>)> {
    let row = |title, figure: &dyn Fn(&DiceStatistics) -> (u32, f64)| {
        let beside_average = |side| {
            let (count, average) = figure(&statistics[side]);
            format!(
                "{} ({})",
                locale::integer(count),
                locale::decimal(average, 1)
            )
        };
        (title, PerSide::from_fn(beside_average))
    };
    let mut rows = vec![
        (
            gettext("Rolls"),
            PerSide::from_fn(|side| locale::integer(statistics[side].rolls)),
        ),
        // Translators: rolls in which both dice show the same number.
        row(gettext("Doubles"), &|side| {
            (side.doubles, side.expected_doubles)
        }),
        row(gettext("Pips rolled"), &|side| {
            (side.pips, side.expected_pips)
        }),
        row(gettext("Entries from the bar"), &|side| {
            (side.entries, side.expected_entries)
        }),
    ];
    rows.extend((0..6).map(|face| {
        let title = gettext_f(
            // Translators: how many dice came up with this number.
            "Dice showing {value}",
            &[("value", &locale::integer(face + 1))],
        );
        row(title, &|side| {
            (side.faces[face], f64::from(2 * side.rolls) / 6.0)
        })
    }));
    rows
}
