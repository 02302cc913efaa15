//! The analysis board: any position, and what the solver makes of it as it changes.

use std::cell::{Cell as Slot, Ref, RefCell};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::formats::{PositionError, read_position, write_position};
use mines_engine::solver::Odds;
use mines_engine::{Cell, Position, Size, Spec, review};
use shell::i18n::{gettext, gettext_f, ngettext, sentences};
use shell::locale;
use shell::task::{self, Job};

use super::proof;
use crate::model::beginner;
use crate::model::hints::{self, Highlight, Step, Walkthrough};

const MOST_UNDOS: usize = 200;

/// What there is to say of a position as a whole.
#[derive(Default)]
struct Findings {
    step: Step,
    odds: Vec<Option<hints::Odds>>,
}

mod imp {
    use super::*;

    pub struct Sketch {
        pub(super) position: RefCell<Position>,
        pub(super) earlier: RefCell<Vec<Position>>,
        pub(super) findings: RefCell<Findings>,
        pub(super) walkthrough: Walkthrough,
        pub(super) is_proving: Slot<bool>,
        pub(super) counting: Job,
        pub(super) thinking: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Sketch {
        const NAME: &str = "MinesSketch";
        type Type = super::Sketch;

        fn new() -> Self {
            Self {
                position: covered(beginner()).into(),
                earlier: RefCell::default(),
                findings: RefCell::default(),
                walkthrough: Walkthrough::default(),
                is_proving: Slot::default(),
                counting: Job::default(),
                thinking: Job::default(),
            }
        }
    }

    impl ObjectImpl for Sketch {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["edited", "odds-changed"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `edited` when the position changes, and `odds-changed`.
    pub struct Sketch(ObjectSubclass<imp::Sketch>);
}

impl Default for Sketch {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Sketch {
    pub const MAX_SIDE: u16 = 100;

    /// Takes up the position of an earlier [`Self::text`], if that can be read.
    pub fn resume(&self, text: &str) {
        if let Ok((position, _)) = read(text) {
            self.imp().position.replace(position);
        }
        self.analyse(None);
    }

    /// Stops all work on it.
    pub fn rest(&self) {
        self.imp().counting.cancel();
        self.imp().thinking.cancel();
    }

    pub fn position(&self) -> Ref<'_, Position> {
        self.imp().position.borrow()
    }

    pub fn text(&self) -> String {
        write_position(&self.position())
    }

    /// What there is to read: the findings, a remark, or the steps of a proof.
    pub fn walkthrough(&self) -> &Walkthrough {
        &self.imp().walkthrough
    }

    /// In reading order. There are none during a proof, whose marks they would drown.
    pub fn odds(&self) -> Vec<Option<hints::Odds>> {
        match self.imp().is_proving.get() {
            true => Vec::new(),
            false => self.imp().findings.borrow().odds.clone(),
        }
    }

    /// Makes `cell` show a number, or covers it. A stroke that `goes_on` is undone as one.
    /// Says whether that changed the cell.
    pub fn paint(&self, cell: Cell, number: Option<u8>, goes_on: bool) -> bool {
        let (spec, mut cells) = (self.position().spec(), self.position().cells().to_vec());
        if std::mem::replace(&mut cells[spec.size().index(cell)], number) == number {
            return false;
        }
        self.edit(Position::new(spec, cells), None);
        if goes_on {
            self.imp().earlier.borrow_mut().pop();
        }
        true
    }

    /// Cells stay where they are. The mines are cut to what the board can hold.
    pub fn reshape(&self, size: Size, mines: usize) {
        let old = self.position().clone();
        let spec = Spec::new(size, mines.min(size.area() - 1)).expect("a safe cell should be left");
        let kept = |cell| {
            old.size()
                .contains(cell)
                .then(|| old.number(cell))
                .flatten()
        };
        self.edit(Position::new(spec, size.cells().map(kept).collect()), None);
    }

    pub fn clear(&self) {
        let spec = self.position().spec();
        self.edit(covered(spec), None);
    }

    pub fn paste(&self, text: &str) {
        match read(text) {
            Ok((position, true)) => self.edit(position, None),
            Ok((position, false)) => {
                let remark = gettext("The text gives no mine count, so check that first.");
                self.edit(position, Some(remark));
            }
            Err(why) => self.remark(why),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.imp().earlier.borrow().is_empty()
    }

    pub fn undo(&self) {
        let earlier = self.imp().earlier.borrow_mut().pop();
        if let Some(position) = earlier {
            self.imp().position.replace(position);
            self.analyse(None);
        }
    }

    /// Proves what `cell` is, or else the easiest safe cell.
    pub fn explain(&self, cell: Option<Cell>) {
        let (sketch, position) = (self.clone(), self.position().clone());
        self.imp().thinking.start(async move {
            let steps = task::run_cancellable(move |cancel| explanation(&position, cell, cancel));
            if let Some(steps) = steps.await {
                let is_proof = steps.iter().any(|step| !step.marks.is_empty());
                sketch.show(steps, is_proof);
            }
        });
    }

    /// Goes back from a proof or a remark to the findings.
    pub fn show_findings(&self) {
        self.imp().thinking.cancel();
        let step = self.imp().findings.borrow().step.clone();
        self.show(vec![step], false);
    }

    pub fn remark(&self, text: String) {
        self.show(vec![Step::new(text)], false);
    }

    fn show(&self, steps: Vec<Step>, is_proof: bool) {
        self.imp().is_proving.set(is_proof);
        self.emit_by_name::<()>("odds-changed", &[]);
        self.walkthrough().set_steps(steps);
    }

    fn edit(&self, position: Position, remark: Option<String>) {
        let old = self.imp().position.replace(position);
        if old != *self.position() {
            let mut earlier = self.imp().earlier.borrow_mut();
            let too_many = earlier.len().saturating_sub(MOST_UNDOS);
            earlier.drain(..too_many);
            earlier.push(old);
        }
        self.analyse(remark);
    }

    fn analyse(&self, remark: Option<String>) {
        let (sketch, position) = (self.clone(), self.position().clone());
        self.imp().thinking.cancel();
        self.imp().findings.take();
        self.emit_by_name::<()>("edited", &[]);
        self.imp().counting.start(async move {
            let found = task::run_cancellable(move |cancel| findings(&position, cancel));
            let mut found = found.await.unwrap_or_default();
            found.step.text = sentences(remark.into_iter().chain([found.step.text]));
            sketch.imp().findings.replace(found);
            sketch.show_findings();
        });
    }
}

fn covered(spec: Spec) -> Position {
    Position::new(spec, vec![None; spec.size().area()])
}

fn read(text: &str) -> Result<(Position, bool), String> {
    let too_large = || {
        let side = locale::integer(Sketch::MAX_SIDE);
        gettext_f(
            "The analysis board takes at most {side} × {side} cells.",
            &[("side", &side)],
        )
    };
    let in_row = |text: String, row| shell::i18n::fill(&text, &[("row", &locale::integer(row))]);
    let (position, has_count) = read_position(text).map_err(|error| match error {
        PositionError::Ragged { row } => in_row(gettext("Row {row} of the position is not as long as the first."), row),
        PositionError::Character { row, .. } if row > 1 => in_row(gettext("Row {row} of the position holds something other than digits and dots."), row),
        PositionError::OtherSize => gettext("The first line gives another size than the rows have."),
        PositionError::Spec(mines_engine::SpecError::Size { .. }) => too_large(),
        PositionError::Spec(_) => gettext("The first line gives more mines than the board can hold."),
        _ => gettext("The clipboard holds no position. That is a line for each row, with 0 to 8 for an open cell and a dot for a covered one."),
    })?;
    match position.size().width().max(position.size().height()) <= Sketch::MAX_SIDE {
        true => Ok((position, has_count)),
        false => Err(too_large()),
    }
}

fn findings(position: &Position, cancel: &AtomicBool) -> Option<Findings> {
    let Ok(odds) = Odds::cancellable(position, cancel)? else {
        return Some(Findings {
            step: impossibility(position),
            odds: Vec::new(),
        });
    };
    let safe = odds.safe_cells().count();
    let mines = odds.risks().iter().filter(|&&it| it == Some(1.0)).count();
    let is_blank = position.cells().iter().all(Option::is_none);
    let guess = (safe == 0 && !is_blank).then(|| review::best_guess(position, &odds, cancel));
    let mut step = (guess.flatten()).map_or_else(Step::default, |(cell, risk)| Step {
        is_answer: false,
        centre: None,
        ..proof::best_guess(cell, risk)
    });
    let said = [
        is_blank.then(|| gettext("Choose a number and paint cells with it, type digits at the cursor, or paste a position.")),
        (!odds.is_exact()).then(|| gettext("The position is too tangled to count, so the odds are estimates.")),
        (safe > 0).then(|| ngettext("{count} cell is certainly safe.", "{count} cells are certainly safe.", safe)),
        (safe == 0 && !is_blank && odds.is_exact()).then(|| gettext("No cell is certainly safe.")),
        (mines > 0).then(|| ngettext("{count} cell is certainly a mine.", "{count} cells are certainly mines.", mines)),
        Some(step.text).filter(|text| !text.is_empty()),
    ];
    step.text = sentences(said.into_iter().flatten());
    Some(Findings {
        step,
        odds: hints::shown_odds(&odds),
    })
}

fn impossibility(position: &Position) -> Step {
    let size = position.size();
    let room = |cell| {
        size.neighbours(cell)
            .filter(|&it| position.number(it).is_none())
            .count()
    };
    let is_cramped = |&cell: &Cell| {
        position
            .number(cell)
            .is_some_and(|it| usize::from(it) > room(cell))
    };
    let cramped: Vec<Cell> = size.cells().filter(is_cramped).collect();
    Step::new(match cramped.is_empty() {
        true => ngettext(
            "These numbers cannot all be true with {count} mine on the board.",
            "These numbers cannot all be true with {count} mines on the board.",
            position.spec().mines(),
        ),
        false => gettext("A ringed number has fewer covered neighbours than it shows."),
    })
    .marking(&cramped, Highlight::Clue)
}

fn explanation(position: &Position, cell: Option<Cell>, cancel: &AtomicBool) -> Option<Vec<Step>> {
    let odds = Odds::cancellable(position, cancel)?.ok()?;
    let text = match cell.and_then(|cell| Some((cell, odds.risk(cell)?))) {
        Some((cell, 0.0 | 1.0)) => return hints::proof_of(position, &[], cell, cancel),
        Some((_, risk)) => gettext_f(
            "Nothing proves that cell. Chance of a mine: {percent}.",
            &[("percent", &hints::chance(risk))],
        ),
        None if odds.safe_cells().next().is_some() => {
            return proof::of_any_safe_cell(position, &[], cancel);
        }
        None => gettext("Choose a cell that is certainly safe or a mine, to see its proof."),
    };
    Some(vec![Step::new(text)])
}
