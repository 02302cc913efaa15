//! Rates a guess by the chance of surviving it and the move after it.

use super::tosses::Toss;
use crate::solver::cancel::Cancel;
use crate::solver::count::{Counter, Effort, Wide};
use crate::solver::estimate::estimate_tangled;
use crate::solver::field::{Field, Place, ones, window};
use crate::solver::local::NEARBY;

/// The counting work for one guess. Only huge positions run out of it.
const WORK_PER_GUESS: usize = 1_000_000;

// The weights were chosen by comparing settings on the same Expert boards.

/// Only cells at least this safe, as a share of the safest, are rated.
const SHORTLIST: f64 = 0.85;
const INLAND_SHORTLIST: f64 = 0.88;
/// The share of a forestalled toss's chance that a guess is credited with.
const TOSS_BONUS: f64 = 0.9;
/// Numbers that are together less likely than this are not supposed.
const NEGLIGIBLE: f64 = 1e-4;
/// The weight of the second-best next guess, beside the best.
const SECOND_BEST: f64 = 0.35;
/// Having to guess again costs this share of that guess's risk, plus a fixed amount.
const NEXT_RISK: f64 = 0.75;
const STALL: f64 = 0.03;
/// The chance that one safe cell leads nowhere, and its fall with each further one.
const STUCK_AFTER_ONE: f64 = 0.4;
const STUCK_DECAY: f64 = 0.35;

/// What the cells away from all numbers count as, when they are all safe.
const PLENTY: usize = 4;
/// A cell worse than a coin toss is not thought of as the next guess.
const WORST_GUESS: f64 = 0.51;
/// The relative error that counts may have gathered.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Candidate {
    place: Place,
    safety: f64,
    /// How much better it is than its safety says, for the tosses it forestalls.
    bonus: f64,
}

impl Candidate {
    fn ceiling(&self) -> f64 {
        self.safety * self.bonus
    }
}

pub(super) struct Lookahead {
    /// The position being supposed, and its counter.
    supposed: Field,
    probe: Counter,
    risks: Vec<f64>,
    candidates: Vec<Candidate>,
    layouts: Wide,
    work_limit: usize,
}

impl Lookahead {
    pub(super) fn new(field: &Field) -> Self {
        Self {
            supposed: field.clone(),
            probe: Counter::new(Effort::BRIEF),
            risks: Vec::new(),
            candidates: Vec::new(),
            layouts: Wide::default(),
            work_limit: 0,
        }
    }

    pub(super) fn choose<C: Cancel>(
        &mut self,
        field: &Field,
        counter: &Counter,
        cancel: C,
    ) -> Result<Place, C::Error> {
        counter.write_risks(field, &mut self.risks);
        if !counter.is_exact() {
            estimate_tangled(field, counter, &mut self.risks, cancel)?;
        }
        self.layouts = counter.layouts();
        self.work_limit = self.probe.work() + WORK_PER_GUESS;
        self.list_candidates(field, counter, cancel)?;
        if !counter.is_exact() || !counter.is_within(Effort::BRIEF) {
            return Ok(self.safest(field));
        }
        if let Some(free) = self.weigh_tosses(field, cancel)? {
            return Ok(free);
        }
        self.candidates
            .retain(|candidate| !tells_nothing(field, candidate.place));
        self.candidates
            .sort_by(|a, b| b.ceiling().total_cmp(&a.ceiling()));
        let Some(&first) = self.candidates.first() else {
            return Ok(self.safest(field));
        };
        let mut best = (0.0, first.place);
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            if candidate.ceiling() <= best.0
                || candidate.ceiling() < SHORTLIST * first.ceiling()
                || self.is_spent()
            {
                break;
            }
            if let Some(score) = self.rate(field, candidate, best.0, cancel)? {
                best = (score, candidate.place);
            }
        }
        Ok(best.1)
    }

    fn is_spent(&self) -> bool {
        self.probe.work() > self.work_limit
    }

    fn safest(&self, field: &Field) -> Place {
        let by_risk = |&a: &Place, &b: &Place| self.risks[a].total_cmp(&self.risks[b]);
        field
            .unknown_places()
            .min_by(by_risk)
            .expect("a guess should have a cell to choose")
    }

    /// Every cell beside a number, and the more promising of the others.
    fn list_candidates<C: Cancel>(
        &mut self,
        field: &Field,
        counter: &Counter,
        cancel: C,
    ) -> Result<(), C::Error> {
        let risks = &self.risks;
        let candidate = |place: Place| Candidate {
            place,
            safety: 1.0 - risks[place],
            bonus: 1.0,
        };
        self.candidates.clear();
        self.candidates.extend(
            counter
                .groups()
                .flat_map(|(cells, _)| cells)
                .map(|&place| candidate(place)),
        );
        let safest = self
            .candidates
            .iter()
            .map(|candidate| candidate.safety)
            .fold(0.0, f64::max);
        if counter
            .rest_risk()
            .is_none_or(|risk| 1.0 - risk < INLAND_SHORTLIST * safest)
        {
            return Ok(());
        }
        // Far from all numbers, cells differ only in how many neighbours they have.
        let mut remote: Option<Place> = None;
        let neighbours = |place: Place| ones(field.unknown_mask(place));
        for place in field.inland_places() {
            cancel.check()?;
            let is_in_line = [(2, 0), (-2, 0), (0, 2), (0, -2)]
                .into_iter()
                .any(|offset| field.is_clue(field.grid.shift(place, offset)));
            let is_near = || {
                NEARBY
                    .into_iter()
                    .any(|offset| field.is_clue(field.grid.shift(place, offset)))
            };
            if is_in_line || neighbours(place) < 8 && is_near() {
                self.candidates.push(candidate(place));
            } else if remote.is_none_or(|other| neighbours(place) < neighbours(other)) {
                remote = Some(place);
            }
        }
        self.candidates.extend(remote.map(candidate));
        Ok(())
    }

    /// Sets each candidate's bonus. Returns a cell that costs nothing to open,
    /// because whenever it is a mine it is half of a toss.
    fn weigh_tosses<C: Cancel>(
        &mut self,
        field: &Field,
        cancel: C,
    ) -> Result<Option<Place>, C::Error> {
        for index in 0..self.candidates.len() {
            cancel.check()?;
            let Candidate { place, safety, .. } = self.candidates[index];
            let mut forestalled = 0.0;
            for toss in Toss::around(field, place) {
                if self.is_spent() {
                    return Ok(None);
                }
                self.supposed.copy_from(field);
                toss.suppose(&mut self.supposed);
                self.supposed.apply_singles();
                let chance = self
                    .probe
                    .try_count(&self.supposed, cancel)?
                    .map_or(0.0, |layouts| (layouts / self.layouts).to_f64());
                if chance > (1.0 - safety) * (1.0 - ROUNDING) {
                    return Ok(Some(place));
                }
                forestalled += chance;
            }
            self.candidates[index].bonus = 1.0 + TOSS_BONUS * forestalled;
        }
        Ok(None)
    }

    /// The candidate's score, if it is more than `to_beat`.
    fn rate<C: Cancel>(
        &mut self,
        field: &Field,
        candidate: Candidate,
        to_beat: f64,
        cancel: C,
    ) -> Result<Option<f64>, C::Error> {
        let Candidate {
            place,
            safety,
            bonus,
        } = candidate;
        let expected: f64 = field
            .unknown_around(place)
            .map(|next| self.risks[next])
            .sum();
        let mut counts = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let counts = &mut counts[..=ones(field.unknown_mask(place)) as usize];
        // The likeliest numbers come first, to rule a poor cell out soonest.
        counts.sort_unstable_by_key(|&count| ((f64::from(count) - expected).abs() * 1024.0) as u32);

        let (mut score, mut unseen) = (safety, safety);
        for &mut count in counts {
            cancel.check()?;
            self.supposed.copy_from(field);
            self.supposed
                .open(place, count + field.missing(place).unsigned_abs());
            self.supposed.apply_singles();
            let Some(layouts) = self.probe.try_solve(&self.supposed, cancel)? else {
                continue;
            };
            let chance = (layouts / self.layouts).to_f64();
            if chance > safety * (1.0 - ROUNDING) {
                // The cell can show only this number.
                return Ok(None);
            }
            score -= chance * self.next_guess_cost();
            unseen -= chance;
            if score * bonus <= to_beat {
                return Ok(None);
            }
            if unseen < NEGLIGIBLE {
                break;
            }
        }
        Ok(Some(score * bonus))
    }

    /// What the next guess is expected to cost, in the position just supposed.
    fn next_guess_cost(&self) -> f64 {
        let field = &self.supposed;
        let is_telling = |&&place: &&Place| !tells_nothing(field, place);
        let mut clears = field.safe.iter().filter(is_telling).count();
        let mut lowest = [1.0; 2];
        let mut note =
            |risk: f64| lowest = [risk.min(lowest[0]), risk.max(lowest[0]).min(lowest[1])];
        let mut lowest_of_all: f64 = 1.0;
        if let Some(risk) = self.probe.rest_risk() {
            clears += if risk == 0.0 { PLENTY } else { 0 };
            note(risk);
            note(risk);
        }
        for (cells, risk) in self.probe.groups() {
            if risk == 0.0 {
                clears += cells.iter().filter(is_telling).count();
                continue;
            }
            lowest_of_all = lowest_of_all.min(risk);
            if risk < WORST_GUESS {
                for _ in cells.iter().filter(is_telling).take(2) {
                    note(risk);
                }
            }
        }
        let risk = match lowest {
            [1.0, _] if lowest_of_all == 1.0 => 0.0,
            [1.0, _] => lowest_of_all,
            [best, 1.0] => best,
            [best, second] => best + SECOND_BEST * (second - best),
        };
        let stuck = if clears == 0 {
            1.0
        } else {
            (1..clears.min(8)).fold(STUCK_AFTER_ONE, |stuck, _| stuck * STUCK_DECAY)
        };
        stuck * (NEXT_RISK * risk + STALL)
    }
}

/// A quick test for a cell whose number is known before it is opened: it has no
/// unknown neighbours, or just those of some clue.
fn tells_nothing(field: &Field, place: Place) -> bool {
    const ITSELF: u64 = 1 << (3 * 8 + 3);
    let mask = field.unknown_mask(place);
    let own = window(mask, (0, 0));
    let has_the_same = |offset| {
        let other = field.grid.shift(place, offset);
        field.is_clue(other) && window(field.unknown_mask(other), offset) & !ITSELF == own
    };
    mask == 0 || ones(mask) <= 4 && NEARBY.into_iter().any(has_the_same)
}
