//! The sums over a [`Diagram`]: forwards for the number of layouts, then
//! backwards for each group's share of the mines, or to draw one layout.

use super::diagram::{Diagram, Edge, Layer, START};
use super::number::{Binomials, CHOOSE, Ways, Wide};
use crate::Rng;
use crate::solver::cancel::Cancel;

/// The cells that touch no counted number, and the mines left on the board.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) cells: usize,
    /// `None` leaves the mine count out of the reasoning.
    pub(super) mines: Option<usize>,
}

pub(super) struct LayoutSums<W> {
    /// For each term, the ways to get there.
    before: Vec<W>,
    /// For each term, the ways to fill the rest of the board.
    after: Vec<W>,
}

impl<W> Default for LayoutSums<W> {
    fn default() -> Self {
        Self {
            before: Vec::new(),
            after: Vec::new(),
        }
    }
}

impl<W: Ways> LayoutSums<W> {
    /// Counts the layouts, if there are any.
    pub(super) fn forwards<C: Cancel>(
        &mut self,
        diagram: &Diagram,
        rest: Rest,
        binomials: &mut Binomials,
        cancel: C,
    ) -> Result<Option<Wide>, C::Error> {
        for table in [&mut self.before, &mut self.after] {
            table.clear();
            table.resize(diagram.terms, W::ZERO);
        }
        let before = &mut self.before[..];
        before[diagram.nodes[START].term(0)] = W::of(1.0);
        for layer in &diagram.layers {
            for edge in &diagram.edges[layer.edges.clone()] {
                cancel.check()?;
                let ways = W::of(CHOOSE[layer.size][usize::from(edge.mines)]);
                for (from, to) in term_pairs(diagram, edge) {
                    before[to] = before[to] + before[from] * ways;
                }
            }
        }
        for join in &diagram.joins {
            let first = diagram.nodes[join.both].terms().start;
            for (offset, left) in diagram.nodes[join.left].terms().enumerate() {
                cancel.check()?;
                for (right, both) in diagram.nodes[join.right].terms().zip(first + offset..) {
                    before[both] = before[both] + before[left] * before[right];
                }
            }
        }

        let root = diagram.nodes[diagram.root];
        let mut total = W::ZERO;
        for (term, used) in root.terms().zip(root.fewest..) {
            self.after[term] = match rest.mines {
                None => W::of(1.0),
                Some(mines) if used > mines => W::ZERO,
                Some(mines) => W::from_wide(binomials.choose(rest.cells, mines - used)),
            };
            total = total + before[term] * self.after[term];
        }
        Ok((!total.is_zero()).then(|| total.to_wide()))
    }

    /// Fills `risks` with the odds of a cell in each layer's group, and returns
    /// those of a cell in the rest.
    pub(super) fn backwards<C: Cancel>(
        &mut self,
        diagram: &Diagram,
        rest: Rest,
        risks: &mut Vec<f64>,
        cancel: C,
    ) -> Result<f64, C::Error> {
        let rest_risk = self.rest_risk(diagram, rest);
        let (before, after) = (&self.before[..], &mut self.after[..]);
        for join in diagram.joins.iter().rev() {
            let first = diagram.nodes[join.both].terms().start;
            for (offset, left) in diagram.nodes[join.left].terms().enumerate() {
                cancel.check()?;
                for (right, both) in diagram.nodes[join.right].terms().zip(first + offset..) {
                    after[left] = after[left] + before[right] * after[both];
                    after[right] = after[right] + before[left] * after[both];
                }
            }
        }
        risks.clear();
        risks.resize(diagram.layers.len(), 0.0);
        for (layer, risk) in diagram.layers.iter().zip(risks).rev() {
            let (mut mined, mut clear) = (W::ZERO, W::ZERO);
            for edge in &diagram.edges[layer.edges.clone()] {
                cancel.check()?;
                let mines = usize::from(edge.mines);
                let ways = W::of(CHOOSE[layer.size][mines]);
                let mut through = W::ZERO;
                for (from, to) in term_pairs(diagram, edge) {
                    let onwards = after[to] * ways;
                    after[from] = after[from] + onwards;
                    through = through + before[from] * onwards;
                }
                mined = mined + through * W::of(f64::from(edge.mines));
                clear = clear + through * W::of(f64::from(layer.size as u8 - edge.mines));
            }
            *risk = odds(mined, clear);
        }
        Ok(rest_risk)
    }

    fn rest_risk(&self, diagram: &Diagram, rest: Rest) -> f64 {
        let Some(mines) = rest.mines.filter(|_| rest.cells > 0) else {
            return 0.5;
        };
        let root = diagram.nodes[diagram.root];
        let (mut mined, mut clear) = (W::ZERO, W::ZERO);
        for (term, used) in root.terms().zip(root.fewest..=mines) {
            let layouts = self.before[term] * self.after[term];
            mined = mined + layouts * W::of((mines - used) as f64);
            clear = clear + layouts * W::of(rest.cells.saturating_sub(mines - used) as f64);
        }
        odds(mined, clear)
    }

    /// Draws the mines of each layer's group, all layouts being equally likely.
    pub(super) fn draw(&self, diagram: &Diagram, rng: &mut Rng) -> Vec<usize> {
        let ways = |node: usize, mines: Option<usize>| {
            let node = diagram.nodes[node];
            mines
                .filter(|mines| (node.fewest..=node.most).contains(mines))
                .map_or(W::ZERO, |mines| self.before[node.term(mines)])
        };
        let mut held = vec![0; diagram.nodes.len()];
        let root = diagram.nodes[diagram.root];
        held[diagram.root] = root.fewest
            + pick(
                rng,
                root.terms()
                    .map(|term| self.before[term] * self.after[term]),
            );
        for join in diagram.joins.iter().rev() {
            let both = held[join.both];
            held[join.left] = pick(
                rng,
                (0..=both)
                    .map(|left| ways(join.left, Some(left)) * ways(join.right, Some(both - left))),
            );
            held[join.right] = both - held[join.left];
        }

        let mut drawn = vec![0; diagram.layers.len()];
        for part in &diagram.parts {
            let (mut node, mut left) = (part.end, held[part.end]);
            for index in part.layers.clone().rev() {
                let Layer {
                    size, ref edges, ..
                } = diagram.layers[index];
                let edges = &diagram.edges[edges.clone()];
                let weights = edges.iter().map(|edge| {
                    let mines = usize::from(edge.mines);
                    let earlier = left.checked_sub(mines).filter(|_| edge.to as usize == node);
                    ways(edge.from as usize, earlier) * W::of(CHOOSE[size][mines])
                });
                let edge = edges[pick(rng, weights)];
                drawn[index] = usize::from(edge.mines);
                (node, left) = (edge.from as usize, left - drawn[index]);
            }
        }
        drawn
    }
}

/// Each term of an edge's source, with the term of its target that it leads to.
fn term_pairs(diagram: &Diagram, edge: &Edge) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (from, to) = (
        diagram.nodes[edge.from as usize],
        diagram.nodes[edge.to as usize],
    );
    from.terms()
        .zip(to.term(from.fewest + usize::from(edge.mines))..)
}

/// The chance of a mine: 0 or 1 if it is certain, and never by rounding.
fn odds<W: Ways>(mined: W, clear: W) -> f64 {
    if mined.is_zero() {
        0.0
    } else if clear.is_zero() {
        1.0
    } else {
        mined
            .share_of(mined + clear)
            .clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    }
}

/// Draws an index in proportion to its weight.
fn pick<W: Ways>(rng: &mut Rng, weights: impl Iterator<Item = W> + Clone) -> usize {
    let total = weights.clone().fold(W::ZERO, |sum, weight| sum + weight);
    let mut left = rng.unit();
    let mut picked = 0;
    for (index, weight) in weights.enumerate().filter(|(_, weight)| !weight.is_zero()) {
        picked = index;
        left -= weight.share_of(total);
        if left < 0.0 {
            break;
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_layout_in_countless_many_spoils_a_certainty() {
        let (one, many) = (Wide::of(1.0), Binomials::default().choose(40_000, 8_000));
        assert!(odds(one, many) > 0.0 && odds(many, one) < 1.0);
        assert_eq!([odds(Wide::ZERO, many), odds(many, Wide::ZERO)], [0.0, 1.0]);
    }
}
