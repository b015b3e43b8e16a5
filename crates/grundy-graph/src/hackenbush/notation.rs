//! Edges as they are typed: `a-b`, or `#3` for the third edge of the file.

use std::ops::Range;

use grundy_core::{Error, Order, Result, text};

use super::Hackenbush;
use crate::names::numeral;

impl Hackenbush {
    /// The edges with the same ends as `edge`.
    pub(super) fn parallel(&self, edge: u32) -> Range<u32> {
        let [a, b] = self.edges[edge as usize];
        self.between(a, b)
    }

    fn between(&self, a: u32, b: u32) -> Range<u32> {
        let ends = [a.min(b), a.max(b)];
        let start = self.edges.partition_point(|&other| other < ends);
        start as u32..self.edges.partition_point(|&other| other <= ends) as u32
    }

    /// `a-b`, unless hyphens in the names let that mean another edge too.
    pub(super) fn edge_name(&self, edge: u32) -> String {
        let [a, b] = self.edges[edge as usize].map(|end| self.names.get(end));
        let name = format!("{a}-{b}");
        if self.edge(&name) == Ok(self.parallel(edge).start) {
            return name;
        }
        format!("#{}", self.places[edge as usize] + 1)
    }

    /// The first of the parallel edges that `typed` names.
    pub(super) fn edge(&self, typed: &str) -> Result<u32> {
        let (typed, shown) = (typed.trim(), text::quoted(typed));
        if let Some(place) = typed.strip_prefix('#').and_then(numeral) {
            let edge = self.places.iter().position(|&other| u64::from(other) + 1 == place);
            return edge.map(|edge| self.parallel(edge as u32).start).ok_or_else(|| {
                Error::input(format!("there is no edge {shown}"))
                    .with_remedy(format!("they are #1 to #{}", self.edges.len()))
            });
        }
        let mut apart = None;
        for mark in ["-", "--", "->", "–", ",", " "] {
            let sides =
                typed.match_indices(mark).map(|(at, _)| [&typed[..at], &typed[at + mark.len()..]]);
            let pairs: Vec<_> =
                sides.filter_map(|[a, b]| self.names.typed(a).zip(self.names.typed(b))).collect();
            apart = apart.or(pairs.first().copied());
            let joined =
                pairs.iter().map(|&(a, b)| self.between(a, b)).filter(|edges| !edges.is_empty());
            let mut edges: Vec<u32> = joined.map(|edges| edges.start).collect();
            edges.dedup();
            match edges[..] {
                [] => {}
                [edge] => return Ok(edge),
                [edge, ..] => {
                    let place = self.places[edge as usize] + 1;
                    return Err(Error::input(format!("{shown} names more than one edge"))
                        .with_remedy(format!("give its place in the file, as in `#{place}`")));
                }
            }
        }
        if let Some((a, b)) = apart {
            let (a, b) = (self.names.show(a), self.names.show(b));
            return Err(Error::input(format!("no edge joins {a} and {b}")));
        }
        if let Some((a, b)) = typed.split_once('-').or(typed.split_once(' ')) {
            self.names.vertex(a)?;
            self.names.vertex(b)?;
        }
        Err(Error::input(format!("{shown} is no edge"))
            .with_remedy("name its two ends, as in `a-b`"))
    }

    /// Each repeat of an edge as its next parallel, ascending.
    pub(super) fn distinct(&self, mut named: Vec<u32>) -> Result<Vec<u32>> {
        named.order();
        let mut cuts = Vec::new();
        for same in named.chunk_by(PartialEq::eq) {
            let parallel = self.parallel(same[0]);
            if same.len() > parallel.len() {
                return Err(Error::input(format!(
                    "{} is cut {} times, and the file has {}",
                    text::quoted(&self.edge_name(same[0])),
                    same.len(),
                    text::count(parallel.len(), "such edge"),
                )));
            }
            cuts.extend(parallel.take(same.len()));
        }
        Ok(cuts)
    }
}
