//! All layouts of the regions, folded into one decision diagram.
//!
//! A region is filled group by group. Part-filled layouts that leave the same
//! needs have the same continuations, so they share a node. A node has one
//! *term* for each number of mines with which it can be reached. The regions'
//! last nodes are then joined in pairs, up to a root for the whole frontier.

use std::collections::HashMap;
use std::ops::Range;

use super::network::{Group, Needs, Network, Region};
use crate::solver::cancel::Cancel;

/// Up to this many nodes in a layer, a search is quicker than hashing.
const FEW_NODES: usize = 48;

/// What a region may use for each group once the allowance is spent, so that
/// one tangle does not stop the simple regions from being counted.
const TERMS_PER_GROUP: usize = 12;

/// The most terms that the root may have. Joining takes the square of it.
const MAX_SPREAD: usize = 8000;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The fewest and the most mines with which the node is reached.
    pub(super) fewest: usize,
    pub(super) most: usize,
    first_term: usize,
}

impl Node {
    pub(super) fn terms(&self) -> Range<usize> {
        self.first_term..self.term(self.most) + 1
    }

    pub(super) fn term(&self, mines: usize) -> usize {
        self.first_term + mines - self.fewest
    }
}

/// Putting `mines` mines in a group leads from one node to another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) mines: u8,
}

/// The edges that fill one group.
pub(super) struct Layer {
    pub(super) group: usize,
    pub(super) size: usize,
    pub(super) edges: Range<usize>,
}

/// A region that was counted.
pub(super) struct Part {
    pub(super) region: usize,
    pub(super) layers: Range<usize>,
    pub(super) end: usize,
}

/// Two independent sets of regions, taken together.
pub(super) struct Join {
    pub(super) left: usize,
    pub(super) right: usize,
    pub(super) both: usize,
}

/// The node of the empty layout, from which every region starts.
pub(super) const START: usize = 0;

enum Failure<E> {
    Impossible,
    Tangled,
    Cancelled(E),
}

#[derive(Default)]
pub(super) struct Diagram {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) layers: Vec<Layer>,
    pub(super) parts: Vec<Part>,
    pub(super) joins: Vec<Join>,
    pub(super) root: usize,
    pub(super) terms: usize,
    /// The regions that were left out as too costly.
    pub(super) tangled: Vec<usize>,
    /// The terms made, those of abandoned regions included.
    pub(super) work: usize,
    /// How much the mines in the regions so far can vary.
    spread: usize,
    current: Vec<Needs>,
    next: Vec<Needs>,
    index: HashMap<Needs, usize>,
    unjoined: Vec<usize>,
}

impl Diagram {
    /// Folds `network` using about `allowance` terms at most. Says whether
    /// every region may have a layout.
    pub(super) fn build<C: Cancel>(
        &mut self,
        network: &Network,
        allowance: usize,
        cancel: C,
    ) -> Result<bool, C::Error> {
        self.nodes.clear();
        self.edges.clear();
        self.layers.clear();
        self.parts.clear();
        self.tangled.clear();
        (self.terms, self.work, self.spread) = (0, 0, 0);
        self.add_node(0, 0);
        for (index, region) in network.regions.iter().enumerate() {
            let before = (
                self.nodes.len(),
                self.edges.len(),
                self.layers.len(),
                self.terms,
            );
            let limit = allowance
                .saturating_sub(self.work)
                .max(TERMS_PER_GROUP * region.groups.len());
            let outcome = self.add_region(network, region, self.terms + limit, cancel);
            self.work += self.terms - before.3;
            match outcome {
                Ok(()) => self.parts.push(Part {
                    region: index,
                    layers: before.2..self.layers.len(),
                    end: self.nodes.len() - 1,
                }),
                Err(Failure::Impossible) => return Ok(false),
                Err(Failure::Cancelled(error)) => return Err(error),
                Err(Failure::Tangled) => {
                    self.nodes.truncate(before.0);
                    self.edges.truncate(before.1);
                    self.layers.truncate(before.2);
                    self.terms = before.3;
                    self.tangled.push(index);
                }
            }
        }
        self.join_parts();
        Ok(true)
    }

    fn add_node(&mut self, fewest: usize, most: usize) -> usize {
        self.nodes.push(Node {
            fewest,
            most,
            first_term: self.terms,
        });
        self.terms += most - fewest + 1;
        self.nodes.len() - 1
    }

    fn add_region<C: Cancel>(
        &mut self,
        network: &Network,
        region: &Region,
        term_limit: usize,
        cancel: C,
    ) -> Result<(), Failure<C::Error>> {
        if region.too_wide {
            return Err(Failure::Tangled);
        }
        self.current.clear();
        self.current.push(0);
        let mut first_source = START;
        for index in region.groups.clone() {
            let group = &network.groups[index];
            let (first_node, first_edge) = (self.nodes.len(), self.edges.len());
            self.add_edges(network, group, first_source, cancel)
                .map_err(Failure::Cancelled)?;
            self.layers.push(Layer {
                group: index,
                size: group.cells.len(),
                edges: first_edge..self.edges.len(),
            });
            for node in &mut self.nodes[first_node..] {
                node.first_term = self.terms;
                self.terms += node.most - node.fewest + 1;
            }
            if self.next.is_empty() {
                return Err(Failure::Impossible);
            }
            if self.terms > term_limit {
                return Err(Failure::Tangled);
            }
            std::mem::swap(&mut self.current, &mut self.next);
            first_source = first_node;
        }
        let end = self.nodes[first_source];
        if self.spread + end.most - end.fewest > MAX_SPREAD {
            return Err(Failure::Tangled);
        }
        self.spread += end.most - end.fewest;
        Ok(())
    }

    /// Fills `group` in every way from each node of the current layer.
    fn add_edges<C: Cancel>(
        &mut self,
        network: &Network,
        group: &Group,
        first_source: usize,
        cancel: C,
    ) -> Result<(), C::Error> {
        let links = &network.links[group.links.clone()];
        let first_target = self.nodes.len();
        self.next.clear();
        self.index.clear();
        for source in 0..self.current.len() {
            cancel.check()?;
            let needs = self.current[source] | group.incoming;
            let (mut least, mut greatest) = (0, group.cells.len() as u8);
            for link in links {
                let need = (needs >> link.shift) as u8 & 0xf;
                least = least.max(need.saturating_sub(link.room));
                greatest = greatest.min(need);
            }
            let from = first_source + source;
            let Node { fewest, most, .. } = self.nodes[from];
            for mines in least..=greatest {
                let to = first_target + self.find_or_add(needs - group.unit * Needs::from(mines));
                let (fewest, most) = (fewest + usize::from(mines), most + usize::from(mines));
                match self.nodes.get_mut(to) {
                    Some(node) => {
                        (node.fewest, node.most) = (node.fewest.min(fewest), node.most.max(most))
                    }
                    None => self.nodes.push(Node {
                        fewest,
                        most,
                        first_term: 0,
                    }),
                }
                self.edges.push(Edge {
                    from: from as u32,
                    to: to as u32,
                    mines,
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_or_add(&mut self, needs: Needs) -> usize {
        let fresh = self.next.len();
        let found = if fresh < FEW_NODES {
            self.next
                .iter()
                .position(|&known| known == needs)
                .unwrap_or(fresh)
        } else {
            if self.index.is_empty() {
                self.index.extend(self.next.iter().copied().zip(0..));
            }
            *self.index.entry(needs).or_insert(fresh)
        };
        if found == fresh {
            self.next.push(needs);
        }
        found
    }

    /// Joins as a balanced tree, which keeps the terms few on huge boards.
    fn join_parts(&mut self) {
        self.joins.clear();
        self.unjoined.clear();
        self.unjoined.extend(self.parts.iter().map(|part| part.end));
        let mut done = 0;
        while let Some(&[left, right]) = self.unjoined.get(done..done + 2) {
            let (a, b) = (self.nodes[left], self.nodes[right]);
            let both = self.add_node(a.fewest + b.fewest, a.most + b.most);
            self.joins.push(Join { left, right, both });
            self.unjoined.push(both);
            done += 2;
        }
        self.root = self.unjoined.last().copied().unwrap_or(START);
    }
}
