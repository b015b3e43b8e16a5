//! A position of Cram, Node Kayles or Arc Kayles: a graph, and what is gone from it.

use grundy_core::{Budget, Error, Order, Reservation, Result, Setting};

use super::layout::{Layout, Spot};
use crate::keys::{Piece, Sparse};

/// A move: the two ends of a domino in ascending order, or one vertex twice.
pub type Play = (Spot, Spot);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub piece: Piece,
    pub layout: Layout,
    /// In ascending order.
    pub gone: Vec<Spot>,
}

/// One connected piece of a board: its spots in ascending order, and their graph.
pub struct Region {
    pub spots: Vec<Spot>,
    pub graph: Sparse,
}

impl Board {
    /// The most free spots that are taken apart into regions, and the most degrees in all.
    const MOST: (Spot, u128) = (1 << 20, 1 << 23);
    /// The most that the squares of the degrees add up to, which is the size of the line graph.
    const MOST_MEETINGS: u64 = 1 << 24;

    pub fn is_free(&self, spot: Spot) -> bool {
        self.gone.binary_search(&spot).is_err()
    }

    pub fn free_count(&self) -> Spot {
        self.layout.len() - self.gone.len() as Spot
    }

    pub fn free(&self) -> impl Iterator<Item = Spot> {
        let mut gone = self.gone.iter().peekable();
        (0..self.layout.len()).filter(move |spot| gone.next_if_eq(&spot).is_none())
    }

    pub fn free_neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.layout.neighbours(spot).into_iter().filter(|&near| self.is_free(near))
    }

    /// Every move, in ascending order.
    pub fn plays(&self) -> impl Iterator<Item = Play> {
        self.free()
            .flat_map(|spot| self.plays_at(spot).into_iter().filter(move |play| play.0 == spot))
    }

    /// The moves that put a piece on a free spot.
    pub fn plays_at(&self, spot: Spot) -> Vec<Play> {
        match self.piece {
            Piece::Stone => vec![(spot, spot)],
            Piece::Domino => {
                self.free_neighbours(spot).map(|b| (spot.min(b), spot.max(b))).collect()
            }
        }
    }

    /// The spots that a move removes.
    pub fn taken(&self, (a, b): Play) -> Vec<Spot> {
        match self.piece {
            Piece::Stone => self.free_neighbours(a).chain([a]).collect(),
            Piece::Domino => vec![a, b],
        }
    }

    pub fn after(&self, play: Play) -> Self {
        let mut gone = [&self.gone[..], &self.taken(play)].concat();
        gone.sort_unstable();
        Self { gone, layout: self.layout.clone(), ..*self }
    }

    /// The first move that removes exactly these free spots, which ascend.
    pub fn play_taking(&self, spots: &[Spot]) -> Option<Play> {
        if self.piece == Piece::Domino {
            let &[a, b] = spots else { return None };
            return self.plays_at(a).into_iter().find(|&play| play == (a, b));
        }
        // The vertex is joined to all the others, and a few of those rule out most.
        let mut candidates = spots.to_vec();
        for &other in spots.iter().step_by(spots.len().div_ceil(8).max(1)) {
            let near = self.layout.neighbours(other);
            candidates.retain(|spot| *spot == other || near.binary_search(spot).is_ok());
        }
        candidates.into_iter().map(|spot| (spot, spot)).find(|&play| {
            let taken = self.taken(play);
            taken.len() == spots.len() && taken.iter().all(|spot| spots.binary_search(spot).is_ok())
        })
    }

    /// The first move that leaves `to`.
    pub fn play_to(&self, to: &Self) -> Option<Play> {
        let taken: Vec<Spot> = to.gone.iter().copied().filter(|&spot| self.is_free(spot)).collect();
        let grew = self.layout == to.layout && to.gone.len() == self.gone.len() + taken.len();
        grew.then(|| self.play_taking(&taken))?
    }

    /// The connected pieces, the largest last, and their share of memory.
    pub fn regions(&self, budget: &Budget) -> Result<(Vec<Region>, Reservation)> {
        let (count, all) = (self.free_count(), self.layout.len().max(1));
        let degrees = match self.layout {
            Layout::Listed(_) => self.layout.degrees(),
            _ => (self.layout.degrees() / all).saturating_mul(count),
        };
        if count > Self::MOST.0 || degrees > Self::MOST.1 {
            return Err(Error::limit(format!(
                "the board has {count} free {}, too many to search",
                if self.layout.size().is_some() { "squares" } else { "vertices" }
            ))
            .with_remedy("that is past any " + Setting::Memory + " or " + Setting::Steps));
        }
        // A search of the moves holds a few copies, and Cram's line graph is three times as dense.
        let mut memory =
            budget.reserve("the board's graph", (200 * count + 32 * degrees) as u64)?;
        let (spots, mut graph) = (Vec::from_iter(self.free()), Sparse::default());
        for (index, &spot) in spots.iter().enumerate() {
            if index % 1024 == 0 {
                budget.check()?;
            }
            let near = self.layout.neighbours(spot);
            graph.push(near.iter().filter_map(|near| Some(spots.binary_search(near).ok()? as u32)));
        }
        if self.piece == Piece::Domino && !matches!(self.layout, Layout::Grid(..)) {
            let meetings: u64 = (0..graph.len()).map(|v| (graph.of(v).len() as u64).pow(2)).sum();
            if meetings > Self::MOST_MEETINGS {
                return Err(Error::limit("the graph has too many edges that meet to be searched")
                    .with_remedy("that is past any " + Setting::Memory + " or " + Setting::Steps));
            }
            memory.grow(16 * meetings)?;
        }
        Ok((Region { spots, graph }.split([]), memory))
    }
}

impl Region {
    /// What is left without the vertices `taken`, the largest last.
    fn split(&self, taken: impl IntoIterator<Item = u32>) -> Vec<Self> {
        let region = |(vertices, graph): (Vec<u32>, Sparse)| Self {
            spots: vertices.iter().map(|&vertex| self.spots[vertex as usize]).collect(),
            graph,
        };
        let mut regions: Vec<Self> = self.graph.split(taken).into_iter().map(region).collect();
        regions.order_by_key(|region| region.spots.len());
        regions
    }

    /// Every move, in ascending order.
    pub fn plays(&self, piece: Piece) -> Vec<Play> {
        let spot = |vertex: u32| self.spots[vertex as usize];
        match piece {
            Piece::Stone => self.spots.iter().map(|&spot| (spot, spot)).collect(),
            Piece::Domino => self.graph.edges().map(|(a, b)| (spot(a), spot(b))).collect(),
        }
    }

    /// The regions that a move leaves, the largest last.
    pub fn after(&self, (a, b): Play) -> Vec<Self> {
        let [a, b] = [a, b].map(|spot| self.spots.partition_point(|&other| other < spot) as u32);
        let near = if a == b { self.graph.of(a as usize) } else { &[b] };
        self.split(near.iter().copied().chain([a]))
    }
}
