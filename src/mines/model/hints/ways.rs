//! Proofs that go through every way to place some mines, and proofs by the mine count.

use mines_engine::Cell;
use mines_engine::solver::{Deduction, Elsewhere, Reason, Ways};

use super::Highlight;
use super::draft::Draft;
use super::sentences as say;

/// More ways than this are shown only around one number.
const MOST_WAYS: usize = 6;

/// Up to this many, ways show each mine in a cell of its own.
const MOST_SPELLED_OUT: usize = 4;

impl Draft<'_> {
    /// The unknown mines, if `deduction` counts them.
    pub fn mines_left(deduction: &Deduction) -> Option<usize> {
        match deduction.reason {
            Reason::AllMinesFound => Some(0),
            Reason::CluesNeedAll { left } | Reason::MineCount { left } => Some(left),
            _ => None,
        }
    }

    pub fn chain(&mut self, deduction: &Deduction, cell: Cell) {
        let ways = Ways::of(self.position, deduction, &self.cleared, cell);
        let opening = [say::look_together()].into_iter();
        self.push(self.reduced(deduction, opening.chain(self.flag_warning(deduction))));
        self.go_through(deduction, ways, cell);
    }

    pub fn count(&mut self, deduction: &Deduction, cell: Cell) {
        let left = Self::mines_left(deduction).unwrap_or_default();
        let news = say::mines_left(left, deduction.known.len(), self.position.spec().mines());
        let ways = Ways::of(self.position, deduction, &self.cleared, cell);
        match (&deduction.reason, ways) {
            (Reason::AllMinesFound, _) => {
                if self.steps.is_empty() {
                    self.push(self.about(deduction, [say::look_at_count()]));
                }
                self.conclude(deduction, cell, say::all_mines_found(deduction.known.len()));
            }
            (Reason::CluesNeedAll { .. }, ways) => self.need_all(deduction, ways, news, cell),
            (_, Some(ways)) => self.share_out(deduction, ways, news, cell),
            (_, None) => {
                self.push(self.reduced(deduction, [news]));
                self.go_through(deduction, None, cell);
            }
        }
    }

    fn need_all(&mut self, deduction: &Deduction, ways: Option<Ways>, news: String, cell: Cell) {
        let (clues, left) = (
            &deduction.clues,
            Self::mines_left(deduction).unwrap_or_default(),
        );
        let mut cells: Vec<Cell> = (clues.iter())
            .flat_map(|&it| self.unproved(deduction, it))
            .collect();
        let touches = cells.len();
        cells.sort_unstable();
        cells.dedup();
        let ways = ways.map(|mut it| {
            it.ways.retain(|way| Ways::total(way) == left);
            spelled_out(it)
        });
        let ways = ways.filter(|it| cells.len() < touches && it.ways.len() <= MOST_WAYS);
        let reason = match (&ways, &clues[..]) {
            (_, [clue]) => say::one_needs_all(&self.name(clue.cell), left),
            (Some(ways), _) => say::ways_within(ways.ways.len()),
            (None, _) if cells.len() == touches => say::sum_is_all(clues),
            (None, _) => say::any_way_takes_all(),
        };
        self.push((self.reduced(deduction, [news, reason])).marking(&cells, Highlight::Area));
        if let Some(ways) = ways {
            self.show_ways(deduction, &ways, |number, total| {
                say::way_takes_all(number, total)
            });
        }
        let step = self.conclude(deduction, cell, say::none_for_others());
        (step.marks).extend(cells.iter().map(|&it| (it, Highlight::Area)));
    }

    /// What the rest of the board leaves for the numbers around `cell`, and the ways to place that.
    fn share_out(&mut self, deduction: &Deduction, ways: Ways, news: String, cell: Cell) {
        let left = Self::mines_left(deduction).unwrap_or_default();
        let near = Deduction {
            clues: ways.clues.clone(),
            ..deduction.clone()
        };
        let Some(Elsewhere {
            cells,
            fewest,
            most,
        }) = ways.elsewhere.clone()
        else {
            return;
        };
        if cells.contains(&cell) {
            let taken = left.saturating_sub(cells.len());
            let limit = (taken > 0).then(|| say::take_at_most(taken));
            self.push(self.reduced(&near, [news].into_iter().chain(limit)));
            let step = self.conclude(&near, cell, say::others_are_full(cells.len()));
            step.marks
                .splice(0..0, cells.iter().map(|&it| (it, Highlight::Area)));
            return;
        }
        let uncounted = Deduction {
            reason: Reason::Chain,
            ..near.clone()
        };
        let free = Ways::of(self.position, &uncounted, &self.cleared, cell);
        let totals = || {
            free.iter()
                .flat_map(|it| &it.ways)
                .map(|way| Ways::total(way))
        };
        let (least, utmost) = (left.saturating_sub(most), left - fewest);
        let (is_capped, is_floored) = (
            totals().any(|it| it > utmost),
            totals().any(|it| it < least),
        );
        let mut sentences = vec![news];
        if cells.is_empty() {
            sentences.push(say::all_beside_ringed());
        } else if fewest == most {
            sentences.push(say::dotted_hold(fewest, utmost));
        } else {
            sentences.extend(is_capped.then(|| say::dotted_need(fewest, utmost)));
            sentences.extend(is_floored.then(|| say::dotted_take(most, least)));
        }
        let dotted = if fewest > 0 || is_floored || fewest == most {
            &cells[..]
        } else {
            &[]
        };
        self.push(
            self.reduced(&near, sentences)
                .marking(dotted, Highlight::Area),
        );
        self.go_through(&near, Some(ways), cell);
    }

    /// Shows the ways, which all agree on `cell`.
    fn go_through(&mut self, deduction: &Deduction, ways: Option<Ways>, cell: Cell) {
        let (name, is_mine) = (self.name(cell), deduction.mines.contains(&cell));
        let subject = self.subject.replace(cell);
        if let Some(ways) = ways.map(spelled_out) {
            let beside = ways.clues.iter().filter(|clue| clue.cell.is_near(cell));
            let local = beside.map(|&clue| ways.around(clue));
            // The fullest view that is still short.
            let local = local.max_by_key(|it| (it.ways.len() <= MOST_WAYS, it.groups.len()));
            let (count, shown) = match local.filter(|_| ways.ways.len() > MOST_WAYS) {
                Some(local) => {
                    let clue = self.name(local.clues[0].cell);
                    (say::ways_around(&clue, local.ways.len()), local)
                }
                None => (say::ways(ways.ways.len()), ways),
            };
            let first = self.steps.len();
            self.show_ways(deduction, &shown, |number, total| {
                say::way(number, total, &name, is_mine)
            });
            let text = &mut self.steps[first].text;
            *text = shell::i18n::sentences([count, std::mem::take(text)]);
            let mut proved = deduction.clone();
            proved.safe.retain(|&it| shown.agree_on(it) == Some(false));
            let others = proved.safe.len().saturating_sub(1);
            self.conclude(&proved, cell, say::all_ways_agree(&name, is_mine, others));
        } else {
            let others = deduction.safe.len().saturating_sub(1);
            let reason = [
                say::too_many_ways(),
                say::all_ways_agree(&name, is_mine, others),
            ];
            self.conclude(deduction, cell, shell::i18n::sentences(reason));
        }
        self.subject = subject;
    }

    fn show_ways(
        &mut self,
        deduction: &Deduction,
        ways: &Ways,
        title: impl Fn(usize, usize) -> String,
    ) {
        let mut has_told_of_shares = false;
        for (way, number) in ways.ways.iter().zip(1..) {
            let marks = ways
                .groups
                .iter()
                .zip(way)
                .map(|(cells, &mines)| match mines {
                    0 => (cells, Highlight::SupposedSafe),
                    _ if usize::from(mines) == cells.len() => (cells, Highlight::SupposedMine),
                    _ => (cells, Highlight::Share(mines, cells.len() as u8)),
                });
            let share = marks.clone().find_map(|(_, mark)| match mark {
                Highlight::Share(mines, cells) if !has_told_of_shares => {
                    Some(say::share(mines, cells))
                }
                _ => None,
            });
            has_told_of_shares |= share.is_some();
            let step = self.reduced(
                deduction,
                [title(number, ways.ways.len())].into_iter().chain(share),
            );
            self.push(marks.fold(step, |step, (cells, mark)| step.marking(cells, mark)));
        }
    }
}

/// The same ways with each mine in a cell of its own, if that makes few.
fn spelled_out(ways: Ways) -> Ways {
    let mut spelled = Vec::new();
    for way in &ways.ways {
        let mut starts = vec![Vec::new()];
        for (cells, &mines) in ways.groups.iter().zip(way) {
            let picks = (0..1_u16 << cells.len()).filter(|it| it.count_ones() == u32::from(mines));
            let picks = picks.map(|pick| (0..cells.len()).map(move |bit| (pick >> bit & 1) as u8));
            let longer = picks.flat_map(|pick| {
                (starts.iter())
                    .map(move |start: &Vec<u8>| start.iter().copied().chain(pick.clone()).collect())
            });
            starts = longer.collect();
            if spelled.len() + starts.len() > MOST_SPELLED_OUT {
                return ways;
            }
        }
        spelled.extend(starts);
    }
    Ways {
        groups: ways.groups.iter().flatten().map(|&it| vec![it]).collect(),
        ways: spelled,
        ..ways
    }
}
