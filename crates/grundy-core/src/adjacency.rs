//! Lists of neighbours in two flat arrays.

use std::ops::Range;

use crate::{Budget, Error, Reservation, Result};

/// For each vertex a list of numbers, ascending and without repeats.
#[derive(Debug)]
pub struct Adjacency {
    starts: Vec<u32>,
    items: Vec<u32>,
    _memory: Reservation,
}

impl Adjacency {
    /// Sorts `(vertex, item)` pairs into lists by counting. It walks the pairs twice.
    pub fn new(
        vertices: usize,
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
        budget: &Budget,
    ) -> Result<Self> {
        let mut memory = budget.reserve("the graph's moves", 4 * (vertices as u64 + 1))?;
        let mut starts = vec![0u32; vertices + 1];
        let mut total = 0u64;
        pairs.clone().for_each(|(vertex, _)| {
            starts[vertex as usize] = starts[vertex as usize].wrapping_add(1);
            total += 1;
        });
        if total >= u64::from(u32::MAX) {
            return Err(Error::input("the graph has more than the 2^32 moves that one can hold"));
        }
        budget.check()?;
        memory.grow(4 * total)?;
        for vertex in 1..=vertices {
            starts[vertex] += starts[vertex - 1];
        }
        let mut items = vec![0; total as usize];
        pairs.for_each(|(vertex, item)| {
            starts[vertex as usize] -= 1;
            items[starts[vertex as usize] as usize] = item;
        });
        let mut kept = 0;
        for vertex in 0..vertices {
            if vertex % (1 << 16) == 0 {
                budget.check()?;
            }
            let list = starts[vertex] as usize..starts[vertex + 1] as usize;
            items[list.clone()].sort_unstable();
            starts[vertex] = kept as u32;
            for index in list.clone() {
                if index == list.start || items[index] != items[kept - 1] {
                    items[kept] = items[index];
                    kept += 1;
                }
            }
        }
        starts[vertices] = kept as u32;
        items.truncate(kept);
        Ok(Self { starts, items, _memory: memory })
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The length of all lists together.
    pub fn arc_count(&self) -> usize {
        self.items.len()
    }

    /// The list of one vertex.
    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.items[self.span(vertex)]
    }

    /// Where the list of one vertex lies among [`Self::arcs`].
    #[inline]
    pub fn span(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// Every `(vertex, item)`, ascending.
    pub fn arcs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let vertices = 0..self.vertex_count() as u32;
        vertices.flat_map(|vertex| self.of(vertex).iter().map(move |&item| (vertex, item)))
    }

    /// The predecessors of each vertex, if these are its successors.
    pub fn reversed(&self, budget: &Budget) -> Result<Self> {
        Self::new(self.vertex_count(), self.arcs().map(|(from, to)| (to, from)), budget)
    }
}
