//! Lists the ways to give some numbers their mines, for a player to see.

use std::collections::{BTreeMap, BTreeSet};

use super::{Clue, Deduction, Reason};
use crate::{Cell, Position};

/// Past these, nobody would look through the ways.
const MOST_CLUES: usize = 64;
const MOST_TRIES: usize = 200_000;

/// Every way to give `clues` their mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ways {
    pub clues: Vec<Clue>,
    /// Their unproved cells, grouped by which of the clues they touch.
    pub groups: Vec<Vec<Cell>>,
    /// For each way, the mines in each group.
    pub ways: Vec<Vec<u8>>,
    /// If the mine count matters: only ways that leave these cells enough, and not too many.
    pub elsewhere: Option<Elsewhere>,
}

/// The unproved cells that the clues do not touch, and how many mines they can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Elsewhere {
    pub cells: Vec<Cell>,
    pub fewest: usize,
    pub most: usize,
}

impl Ways {
    /// The ways behind what `deduction` says of `cell`, where `cleared` was proved safe before.
    /// `None` if there are too many to list.
    pub fn of(
        position: &Position,
        deduction: &Deduction,
        cleared: &[Cell],
        cell: Cell,
    ) -> Option<Self> {
        if deduction.clues.len() > MOST_CLUES {
            return None;
        }
        let proved: BTreeSet<Cell> = deduction.known.iter().chain(cleared).copied().collect();
        let is_unproved = |cell: &Cell| position.number(*cell).is_none() && !proved.contains(cell);
        let cells_of = |clue: &Clue| position.size().neighbours(clue.cell).filter(is_unproved);
        let listed = |clues: &[Clue]| Self::listed(clues, cells_of);
        let Reason::MineCount { left } = deduction.reason else {
            return listed(&deduction.clues);
        };

        let regions = regions(&deduction.clues, cells_of);
        let touches = |clues: &[Clue], cell| clues.iter().flat_map(cells_of).any(|it| it == cell);
        let is_inland = !touches(&deduction.clues, cell);
        let (near, far): (Vec<_>, Vec<_>) =
            (regions.into_iter()).partition(|clues| is_inland || touches(clues, cell));
        let mut ways = listed(&near.concat())?;
        let ours: BTreeSet<Cell> = ways.groups.iter().flatten().copied().collect();
        let cells = position.size().cells().filter(is_unproved);
        let cells: Vec<Cell> = cells.filter(|cell| !ours.contains(cell)).collect();
        let (mut fewest, mut most) = (0, cells.len());
        for clues in far {
            let region = listed(&clues)?;
            let totals = || region.ways.iter().map(|way| Self::total(way));
            fewest += totals().min()?;
            most -= region.groups.iter().flatten().count() - totals().max()?;
        }
        (ways.ways).retain(|way| (fewest..=most).any(|rest| Self::total(way) + rest == left));
        ways.elsewhere = Some(Elsewhere {
            cells,
            fewest,
            most,
        });
        // The totals that other regions can hold may have gaps, which a range does not tell.
        let is_mine = deduction.mines.contains(&cell);
        (is_inland || ways.agree_on(cell) == Some(is_mine)).then_some(ways)
    }

    /// The mines of one way.
    pub fn total(way: &[u8]) -> usize {
        way.iter().copied().map(usize::from).sum()
    }

    /// Whether `cell` is a mine, if all ways say the same.
    pub fn agree_on(&self, cell: Cell) -> Option<bool> {
        let group = self.groups.iter().position(|it| it.contains(&cell))?;
        let all_hold = |mines| self.ways.iter().all(|way| usize::from(way[group]) == mines);
        [false, true]
            .into_iter()
            .find(|&is_mine| all_hold(usize::from(is_mine) * self.groups[group].len()))
    }

    /// What the ways come to in the cells around one of the clues.
    pub fn around(&self, clue: Clue) -> Self {
        let is_kept = |&group: &usize| self.groups[group][0].is_near(clue.cell);
        let kept: Vec<usize> = (0..self.groups.len()).filter(is_kept).collect();
        let cut = |way: &Vec<u8>| kept.iter().map(|&group| way[group]).collect();
        let ways: BTreeSet<Vec<u8>> = self.ways.iter().map(cut).collect();
        Self {
            clues: vec![clue],
            groups: kept.iter().map(|&it| self.groups[it].clone()).collect(),
            ways: ways.into_iter().collect(),
            elsewhere: None,
        }
    }

    fn listed<I: Iterator<Item = Cell>>(
        clues: &[Clue],
        cells_of: impl Fn(&Clue) -> I,
    ) -> Option<Self> {
        let mut touched: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
        for (index, clue) in clues.iter().enumerate() {
            cells_of(clue).for_each(|cell| touched.entry(cell).or_default().push(index));
        }
        let mut groups: BTreeMap<Vec<usize>, Vec<Cell>> = BTreeMap::new();
        for (cell, clues) in touched {
            groups.entry(clues).or_default().push(cell);
        }
        let mut search = Search {
            missing: clues.iter().map(|clue| clue.missing).collect(),
            room: clues.iter().map(|it| cells_of(it).count() as u8).collect(),
            way: Vec::new(),
            ways: Vec::new(),
            tries: 0,
        };
        let sizes = groups
            .iter()
            .map(|(by, cells)| (&by[..], cells.len() as u8));
        search.fill(&sizes.collect::<Vec<_>>())?;
        Some(Self {
            clues: clues.to_vec(),
            groups: groups.into_values().collect(),
            ways: search.ways,
            elsewhere: None,
        })
    }
}

/// The sets of clues that are linked by shared cells.
fn regions<I: Iterator<Item = Cell>>(
    clues: &[Clue],
    cells_of: impl Fn(&Clue) -> I,
) -> Vec<Vec<Clue>> {
    let mut regions: Vec<Vec<Clue>> = Vec::new();
    for clue in clues {
        let shares = |other: &Clue| cells_of(other).any(|cell| cell.is_near(clue.cell));
        let linked = regions.extract_if(.., |region| region.iter().any(shares));
        let joined = linked.flatten().chain([*clue]).collect();
        regions.push(joined);
    }
    regions
}

struct Search {
    /// For each clue, the mines that it lacks and the cells that it has left.
    missing: Vec<u8>,
    room: Vec<u8>,
    way: Vec<u8>,
    ways: Vec<Vec<u8>>,
    tries: usize,
}

impl Search {
    /// Each group is the clues that it touches, and its size.
    fn fill(&mut self, groups: &[(&[usize], u8)]) -> Option<()> {
        self.tries += 1;
        let Some((&(clues, size), rest)) = groups.split_first() else {
            self.ways.push(self.way.clone());
            return Some(());
        };
        clues.iter().for_each(|&clue| self.room[clue] -= size);
        let lacking = |&clue: &usize| self.missing[clue].saturating_sub(self.room[clue]);
        let fewest = clues.iter().map(lacking).max()?;
        let most = clues.iter().map(|&it| self.missing[it]).fold(size, u8::min);
        for mines in fewest..=most {
            clues.iter().for_each(|&clue| self.missing[clue] -= mines);
            self.way.push(mines);
            self.fill(rest)?;
            self.way.pop();
            clues.iter().for_each(|&clue| self.missing[clue] += mines);
        }
        clues.iter().for_each(|&clue| self.room[clue] += size);
        (self.tries < MOST_TRIES).then_some(())
    }
}
