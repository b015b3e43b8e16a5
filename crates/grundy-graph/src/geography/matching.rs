//! Maximum matching in a general graph: Edmonds' blossoms, with Gabow's labels.
//!
//! A phase grows trees from all unmatched vertices at once and augments wherever two meet, in
//! nearly linear time. There can be a phase for each augmentation, but there are seldom many.

use grundy_core::union_find::find;
use grundy_core::{Budget, Progress, Result};

use crate::Adjacency;

pub(super) const NONE: u32 = u32::MAX;

/// How an alternating path leads from a vertex to the root of its tree.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Unreached,
    Odd,
    Root,
    /// Even: to its mate, and on to this vertex.
    Through(u32),
    /// Even: round the blossom that this edge closed.
    Round(u32, u32),
}

impl Label {
    fn is_even(self) -> bool {
        !matches!(self, Self::Unreached | Self::Odd)
    }
}

struct BlossomSearch<'a> {
    graph: &'a Adjacency,
    removed: &'a [bool],
    mate: &'a mut [u32],
    label: Vec<Label>,
    root: Vec<u32>,
    /// Leads to the base of a vertex's blossom.
    base: Vec<u32>,
    /// Marks the bases met in the search for a common ancestor.
    visit: Vec<u32>,
    visits: u32,
    /// The even vertices, in the order in which they are scanned.
    queue: Vec<u32>,
}

/// Turns the matching `mate` into a maximum one without the `removed` vertices, and says of
/// each vertex whether some maximum matching leaves it out.
///
/// Those are the even vertices of a search that finds no augmenting path (Gallai, Edmonds).
pub(super) fn avoidable(
    graph: &Adjacency,
    removed: &[bool],
    mate: &mut [u32],
    budget: &Budget,
) -> Result<Vec<bool>> {
    let count = graph.vertex_count();
    let _memory = budget.reserve("the matching", 40 * count as u64)?;
    for vertex in (0..count).filter(|&vertex| removed[vertex]) {
        if let Some(other) = mate.get(vertex).copied().filter(|&other| other != NONE) {
            (mate[vertex], mate[other as usize]) = (NONE, NONE);
        }
    }
    greedy(graph, removed, mate);
    let (label, root, visit) = (vec![Label::Unreached; count], vec![NONE; count], vec![0; count]);
    let (base, queue) = ((0..count as u32).collect(), Vec::new());
    let mut search =
        BlossomSearch { graph, removed, mate, label, root, base, visit, visits: 0, queue };
    let mut free: Vec<u32> =
        (0..count as u32).filter(|&vertex| !removed[vertex as usize]).collect();
    for phase in 0.. {
        free.retain(|&vertex| search.mate[vertex as usize] == NONE);
        if !search.phase(&free, budget)? {
            break;
        }
        budget.report(Progress::new("rounds of matching", phase))?;
    }
    Ok(search.label.iter().map(|label| label.is_even()).collect())
}

/// Karp and Sipser's start: match a vertex with one free neighbour while there is one.
fn greedy(graph: &Adjacency, removed: &[bool], mate: &mut [u32]) {
    let is_free = |mate: &[u32], v: u32| mate[v as usize] == NONE && !removed[v as usize];
    let vertices = 0..graph.vertex_count() as u32;
    let degree = |v| {
        if is_free(mate, v) { graph.of(v).iter().filter(|&&w| is_free(mate, w)).count() } else { 0 }
    };
    let mut degrees: Vec<u32> = vertices.clone().map(|vertex| degree(vertex) as u32).collect();
    let mut forced: Vec<u32> = vertices.clone().filter(|&v| degrees[v as usize] == 1).collect();
    let mut others = vertices;
    while let Some(vertex) = forced.pop().or_else(|| others.next()) {
        if !is_free(mate, vertex) {
            continue;
        }
        let free = graph.of(vertex).iter().filter(|&&other| is_free(mate, other));
        let Some(&other) = free.min_by_key(|&&other| degrees[other as usize]) else { continue };
        (mate[vertex as usize], mate[other as usize]) = (other, vertex);
        for &next in graph.of(vertex).iter().chain(graph.of(other)).filter(|&&v| is_free(mate, v)) {
            degrees[next as usize] -= 1;
            forced.extend((degrees[next as usize] == 1).then_some(next));
        }
    }
}

impl BlossomSearch<'_> {
    /// Whether the matching grew.
    fn phase(&mut self, free: &[u32], budget: &Budget) -> Result<bool> {
        self.label.fill(Label::Unreached);
        self.visit.fill(0);
        self.visits = 0;
        self.queue.clear();
        free.iter().for_each(|&vertex| self.reach(vertex, Label::Root, vertex));
        let (mut scanned, mut grew) = (0, false);
        while let Some(&x) = self.queue.get(scanned) {
            scanned += 1;
            if scanned.is_multiple_of(1 << 14) {
                budget.check()?;
            }
            let root = self.root[x as usize];
            // A tree whose root has been matched waits for the next phase.
            if self.mate[root as usize] != NONE {
                continue;
            }
            for &y in self.graph.of(x) {
                match self.label[y as usize] {
                    Label::Unreached if !self.removed[y as usize] => {
                        self.reach(y, Label::Odd, root);
                        self.reach(self.mate[y as usize], Label::Through(x), root);
                    }
                    Label::Unreached | Label::Odd => {}
                    _ if self.root[y as usize] == root => self.shrink(x, y),
                    _ if self.mate[self.root[y as usize] as usize] == NONE => {
                        self.augment(x, y);
                        grew = true;
                        break;
                    }
                    _ => {}
                }
            }
        }
        Ok(grew)
    }

    fn reach(&mut self, vertex: u32, label: Label, root: u32) {
        let index = vertex as usize;
        (self.label[index], self.root[index], self.base[index]) = (label, root, vertex);
        self.queue.extend(label.is_even().then_some(vertex));
    }

    /// The next base on the way from `base` to the root.
    fn above(&mut self, base: u32) -> u32 {
        match self.label[base as usize] {
            Label::Through(parent) => find(&mut self.base, parent),
            _ => NONE,
        }
    }

    /// Shrinks the blossom that the edge from `x` to `y` closes.
    fn shrink(&mut self, x: u32, y: u32) {
        let sides = [find(&mut self.base, x), find(&mut self.base, y)];
        if sides[0] == sides[1] {
            return;
        }
        self.visits += 1;
        let [mut top, mut other] = sides;
        while top == NONE || self.visit[top as usize] != self.visits {
            if top != NONE {
                self.visit[top as usize] = self.visits;
                top = self.above(top);
            }
            (top, other) = (other, top);
        }
        for mut base in sides {
            while base != top {
                let odd = self.mate[base as usize];
                self.label[odd as usize] = Label::Round(x, y);
                self.queue.push(odd);
                (self.base[base as usize], self.base[odd as usize]) = (top, top);
                base = self.above(base);
            }
        }
    }

    /// Matches `x` with `y`, and flips the paths from both to their roots.
    fn augment(&mut self, x: u32, y: u32) {
        let mut pending = vec![(y, x), (x, y)];
        while let Some((vertex, partner)) = pending.pop() {
            let old = std::mem::replace(&mut self.mate[vertex as usize], partner);
            if old == NONE || self.mate[old as usize] != vertex {
                continue;
            }
            match self.label[vertex as usize] {
                Label::Through(parent) => {
                    self.mate[old as usize] = parent;
                    pending.push((parent, old));
                }
                Label::Round(a, b) => pending.extend([(b, a), (a, b)]),
                _ => unreachable!("an augmenting path leaves matched vertices by even ones"),
            }
        }
    }
}
