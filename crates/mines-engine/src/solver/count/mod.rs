//! Counts the layouts that fit a [`Field`], exactly and without listing them.
//!
//! A region too tangled to count is treated as if its numbers were not there.
//! That only adds layouts, so whatever is found certain is still certain.

mod diagram;
mod network;
mod number;
mod sums;

use self::diagram::Diagram;
use self::network::Network;
use self::number::Binomials;
pub(crate) use self::number::Wide;
use self::sums::{LayoutSums, Rest};
use super::cancel::{Cancel, Never};
use super::field::{Field, Place};
use crate::Rng;

/// With no more unknown cells than this, every count fits an `f64`.
const MOST_CELLS_FOR_F64: usize = 1000;

/// How many terms one count may make, which bounds its time and memory.
#[derive(Clone, Copy)]
pub(crate) struct Effort(usize);

impl Effort {
    /// For an answer that someone waits for: a fraction of a second at worst.
    pub(crate) const FULL: Self = Self(2_000_000);
    /// For one count among thousands.
    pub(crate) const BRIEF: Self = Self(50_000);
}

/// A region whose every layout has the same number of mines.
pub(crate) struct FixedRegion<'a> {
    pub(crate) cells: &'a [Place],
    pub(crate) mines: usize,
}

/// Counts layouts, and holds the last count's results. Reusing one avoids
/// allocation, but one whose count was cancelled must not be used again.
pub(crate) struct Counter {
    effort: Effort,
    clues: Vec<Place>,
    network: Network,
    diagram: Diagram,
    binomials: Binomials,
    small: LayoutSums<f64>,
    large: LayoutSums<Wide>,
    is_large: bool,
    rest: Rest,
    layouts: Wide,
    risks: Vec<f64>,
    rest_risk: f64,
    work: usize,
}

impl Counter {
    pub(crate) fn new(effort: Effort) -> Self {
        Self {
            effort,
            clues: Vec::new(),
            network: Network::default(),
            diagram: Diagram::default(),
            binomials: Binomials::default(),
            small: LayoutSums::default(),
            large: LayoutSums::default(),
            is_large: false,
            rest: Rest {
                cells: 0,
                mines: None,
            },
            layouts: Wide::default(),
            risks: Vec::new(),
            rest_risk: 0.0,
            work: 0,
        }
    }

    /// The number of layouts, or `None` if there is none. The single-number
    /// rule must have been applied to `field`.
    pub(crate) fn count(&mut self, field: &Field) -> Option<Wide> {
        let Ok(layouts) = self.try_count(field, Never);
        layouts
    }

    pub(crate) fn try_count<C: Cancel>(
        &mut self,
        field: &Field,
        cancel: C,
    ) -> Result<Option<Wide>, C::Error> {
        self.clues.clear();
        self.clues.extend(field.clues());
        self.forwards(field, Some(field.mines_left()), cancel)
    }

    /// Like [`Self::count`], and works out the risks too.
    pub(crate) fn solve(&mut self, field: &Field) -> Option<Wide> {
        let Ok(layouts) = self.try_solve(field, Never);
        layouts
    }

    pub(crate) fn try_solve<C: Cancel>(
        &mut self,
        field: &Field,
        cancel: C,
    ) -> Result<Option<Wide>, C::Error> {
        let layouts = self.try_count(field, cancel)?;
        if layouts.is_some() {
            self.backwards(cancel)?;
        }
        Ok(layouts)
    }

    /// Finds what is certain from `clues` alone, without the mine count. Says
    /// whether they have a layout.
    pub(crate) fn solve_clues<C: Cancel>(
        &mut self,
        field: &Field,
        clues: &[Place],
        cancel: C,
    ) -> Result<bool, C::Error> {
        self.clues.clear();
        self.clues.extend_from_slice(clues);
        let is_possible = self.forwards(field, None, cancel)?.is_some();
        if is_possible {
            self.backwards(cancel)?;
        }
        Ok(is_possible)
    }

    fn forwards<C: Cancel>(
        &mut self,
        field: &Field,
        mines: Option<usize>,
        cancel: C,
    ) -> Result<Option<Wide>, C::Error> {
        if field.is_broken() {
            return Ok(None);
        }
        self.network.build(field, &self.clues, cancel)?;
        let is_possible = self.diagram.build(&self.network, self.effort.0, cancel)?;
        self.work += self.diagram.work + self.clues.len();
        if !is_possible {
            return Ok(None);
        }
        let counted: usize = self.diagram.layers.iter().map(|layer| layer.size).sum();
        self.rest = Rest {
            cells: field.unknown_count() - counted,
            mines,
        };
        self.is_large = field.unknown_count() > MOST_CELLS_FOR_F64;
        let layouts = if self.is_large {
            self.large
                .forwards(&self.diagram, self.rest, &mut self.binomials, cancel)
        } else {
            self.small
                .forwards(&self.diagram, self.rest, &mut self.binomials, cancel)
        }?;
        Ok(layouts.inspect(|&layouts| self.layouts = layouts))
    }

    fn backwards<C: Cancel>(&mut self, cancel: C) -> Result<(), C::Error> {
        self.rest_risk = if self.is_large {
            self.large
                .backwards(&self.diagram, self.rest, &mut self.risks, cancel)
        } else {
            self.small
                .backwards(&self.diagram, self.rest, &mut self.risks, cancel)
        }?;
        Ok(())
    }

    /// A measure of all the work that this counter has done.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    /// The number of layouts that the last count found.
    pub(crate) fn layouts(&self) -> Wide {
        self.layouts
    }

    /// Whether positions like the last can be counted with `effort`, with room to spare.
    pub(crate) fn is_within(&self, effort: Effort) -> bool {
        self.diagram.work < effort.0 / 4
    }

    /// Whether every region was counted.
    pub(crate) fn is_exact(&self) -> bool {
        self.diagram.tangled.is_empty()
    }

    /// The cells of the regions that were not.
    pub(crate) fn tangled_cells(&self) -> impl Iterator<Item = Place> {
        let regions = self
            .diagram
            .tangled
            .iter()
            .map(|&region| &self.network.regions[region]);
        regions
            .flat_map(|region| self.network.cells_of(&region.groups))
            .copied()
    }

    fn group_cells(&self) -> impl Iterator<Item = &[Place]> {
        let groups = self
            .diagram
            .layers
            .iter()
            .map(|layer| &self.network.groups[layer.group]);
        groups.map(|group| &self.network.cells[group.cells.clone()])
    }

    /// Each counted group of cells, with the chance that one of them is a mine.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (&[Place], f64)> {
        self.group_cells().zip(self.risks.iter().copied())
    }

    /// The risk of the unknown cells in no counted group, if there are any.
    pub(crate) fn rest_risk(&self) -> Option<f64> {
        (self.rest.cells > 0).then_some(self.rest_risk)
    }

    /// The fewest mines that the counted groups can hold together.
    pub(crate) fn fewest_mines(&self) -> usize {
        self.diagram.nodes[self.diagram.root].fewest
    }

    /// The regions that the mine count tells nothing about.
    pub(crate) fn fixed_regions(&self) -> impl Iterator<Item = FixedRegion<'_>> {
        self.diagram.parts.iter().filter_map(|part| {
            let end = self.diagram.nodes[part.end];
            let cells = self
                .network
                .cells_of(&self.network.regions[part.region].groups);
            (end.fewest == end.most).then_some(FixedRegion {
                cells,
                mines: end.most,
            })
        })
    }

    /// Fills `table` with the risk of each unknown place.
    pub(crate) fn write_risks(&self, field: &Field, table: &mut Vec<f64>) {
        table.clear();
        table.resize(field.grid.len(), self.rest_risk);
        for (cells, risk) in self.groups() {
            for &place in cells {
                table[place] = risk;
            }
        }
    }

    /// The unknown cells in no counted group.
    fn rest_cells(&self, field: &Field) -> Vec<Place> {
        let mut counted = vec![false; field.grid.len()];
        for &place in self.group_cells().flatten() {
            counted[place] = true;
        }
        field
            .unknown_places()
            .filter(|&place| !counted[place])
            .collect()
    }

    /// Records in `field` every cell that was found certain, and says whether
    /// there was one.
    pub(crate) fn settle_certain(&self, field: &mut Field) -> bool {
        let unknown = field.unknown_count();
        let is_certain = |risk: f64| risk == 0.0 || risk == 1.0;
        if let Some(risk) = self.rest_risk().filter(|&risk| is_certain(risk)) {
            for place in self.rest_cells(field) {
                field.settle(place, risk == 1.0);
            }
        }
        for (cells, risk) in self.groups().filter(|&(_, risk)| is_certain(risk)) {
            for &place in cells {
                field.settle(place, risk == 1.0);
            }
        }
        field.unknown_count() < unknown
    }

    /// The unknown mines of one of the layouts just counted, drawn fairly. The
    /// count must have been exact.
    pub(crate) fn draw(&self, field: &Field, rng: &mut Rng) -> Vec<Place> {
        let drawn = if self.is_large {
            self.large.draw(&self.diagram, rng)
        } else {
            self.small.draw(&self.diagram, rng)
        };
        let in_rest = field.mines_left() - drawn.iter().sum::<usize>();
        let groups = self.group_cells().map(<[Place]>::to_vec).zip(drawn);
        let mut mines = Vec::new();
        for (mut cells, count) in groups.chain([(self.rest_cells(field), in_rest)]) {
            for _ in 0..count {
                mines.push(cells.swap_remove(rng.below(cells.len())));
            }
        }
        mines
    }
}
