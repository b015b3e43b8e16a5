//! The value of a Hackenbush picture, and the value after each cut.
//!
//! Fusion principle (Berlekamp, Conway and Guy): the vertices of a cycle may be fused into one,
//! which turns its edges into loops of value 1. That leaves a tree of bridges. Colon principle:
//! branches that meet may be replaced by one stalk as long as their nim-sum, so a bridge that
//! carries the value x has the value x + 1.

use grundy_core::union_find::find;
use grundy_core::{Budget, Reservation, Result};

use super::chain::Chains;
use crate::Adjacency;

const NONE: u32 = u32::MAX;

/// The edges at each vertex, each with its other end beside it to save the search a cache miss.
pub(super) type Incidence = Adjacency<(u32, u32)>;

pub(super) fn incidence(vertices: usize, edges: &[[u32; 2]], budget: &Budget) -> Result<Incidence> {
    let ends = edges.iter().zip(0..).flat_map(|(&[a, b], edge)| {
        [(a, (edge, b)), (b, (edge, a))].into_iter().take(if a == b { 1 } else { 2 })
    });
    Adjacency::grouped(vertices, ends, budget)
}

/// A vertex of a depth-first tree. Nodes are numbered in preorder.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The edge to the parent.
    edge: u32,
    /// One past the last node of its subtree.
    end: u32,
    /// How many back edges pass over `edge`. A bridge has none.
    covers: i32,
    /// The value of the subtree when fused, with the back edges that start in it.
    value: u32,
}

impl Node {
    /// What the subtree and its edge add to the parent.
    fn share(&self) -> u32 {
        if self.covers == 0 { self.value + 1 } else { self.value ^ 1 }
    }
}

/// An edge outside the tree, from a node to its ancestor, or a loop.
#[derive(Clone, Copy)]
struct BackEdge {
    ancestor: u32,
    node: u32,
    edge: u32,
}

/// The edges that stand on the ground, searched from there. All ground is one node.
pub(super) struct Forest<'a> {
    edges: &'a [[u32; 2]],
    node_of: Vec<u32>,
    nodes: Vec<Node>,
    back_edges: Vec<BackEdge>,
    /// Up to the last edge that is.
    is_cut: Vec<bool>,
    _memory: Reservation,
}

/// A point of the fused picture where loops or several branches meet, or the ground.
pub(super) struct Junction {
    /// The vertices that are fused into it.
    pub vertices: Vec<u32>,
    pub loops: u32,
    pub branches: Vec<Branch>,
    pub value: u32,
}

/// Bridges, one on top of another, up to a junction or a free end.
pub(super) struct Branch {
    /// The lowest.
    pub edge: u32,
    /// The vertices at its foot and its top.
    pub ends: [u32; 2],
    pub length: u32,
    /// The value at its top.
    pub carried: u32,
}

/// How a value comes about.
pub(super) struct Working {
    pub bridges: usize,
    /// The edges that lie on cycles.
    pub fused: usize,
    /// The ground first, and each after the one that it stands on.
    pub junctions: Vec<Junction>,
    /// Whether those are all.
    pub is_whole: bool,
}

impl<'a> Forest<'a> {
    /// Nothing searched yet. The `cuts` are ascending.
    pub fn new(
        vertices: usize,
        edges: &'a [[u32; 2]],
        cuts: &[u32],
        budget: &Budget,
    ) -> Result<Self> {
        let memory = budget
            .reserve("the picture's search", 64 * vertices as u64 + 20 * edges.len() as u64)?;
        let mut is_cut = vec![false; cuts.last().map_or(0, |&last| last as usize + 1)];
        cuts.iter().for_each(|&edge| is_cut[edge as usize] = true);
        let (node_of, nodes, back_edges) = (vec![NONE; vertices], Vec::new(), Vec::new());
        Ok(Self { edges, node_of, nodes, back_edges, is_cut, _memory: memory })
    }

    /// Adds the tree that stands on `ground`. Cost: linear.
    pub fn grow(&mut self, incident: &Incidence, ground: &[u32], budget: &Budget) -> Result<()> {
        let root = self.nodes.len() as u32;
        let leaf = |parent, edge| Node { parent, edge, end: 0, covers: 0, value: 0 };
        self.nodes.push(leaf(NONE, NONE));
        ground.iter().for_each(|&vertex| self.node_of[vertex as usize] = root);
        let mut path: Vec<_> = ground.iter().map(|&v| (v, root, incident.of(v).iter())).collect();
        while let Some((vertex, node, edges)) = path.last_mut() {
            let (vertex, node) = (*vertex, *node);
            let (arrived, is_cut) = (self.nodes[node as usize].edge, &self.is_cut);
            let open = |&&(edge, _): &&(u32, u32)| {
                edge != arrived && is_cut.get(edge as usize) != Some(&true)
            };
            let Some(&(edge, other)) = edges.find(open) else {
                path.pop();
                self.nodes[node as usize].end = self.nodes.len() as u32;
                let done = self.nodes[node as usize];
                if let Some(parent) = self.nodes.get_mut(done.parent as usize) {
                    parent.covers += done.covers;
                    parent.value ^= done.share();
                }
                continue;
            };
            match self.node_of[other as usize] {
                NONE => {
                    let child = self.nodes.len() as u32;
                    self.node_of[other as usize] = child;
                    self.nodes.push(leaf(node, edge));
                    path.push((other, child, incident.of(other).iter()));
                    if child.is_multiple_of(1 << 14) {
                        budget.check()?;
                    }
                }
                // Each edge counts once: from the descendant, or from one end on the ground.
                descendant if (descendant, other) > (node, vertex) => {}
                ancestor => {
                    self.back_edges.push(BackEdge { ancestor, node, edge });
                    self.nodes[node as usize].value ^= 1;
                    self.nodes[node as usize].covers += 1;
                    self.nodes[ancestor as usize].covers -= 1;
                }
            }
        }
        Ok(())
    }

    /// The value of the first tree.
    pub fn value(&self) -> u32 {
        self.nodes[0].value
    }

    /// Whether a path leads from `vertex` to the ground.
    pub fn stands(&self, vertex: u32) -> bool {
        self.node_of[vertex as usize] != NONE
    }

    /// Whether `vertex` still stands once `edge` is cut.
    pub fn stands_without(&self, vertex: u32, edge: u32) -> bool {
        let [a, b] = self.edges[edge as usize].map(|end| self.node_of[end as usize]);
        let (above, node) = (self.nodes[a.max(b) as usize], self.node_of[vertex as usize]);
        let bridge = above.edge == edge && above.covers == 0;
        node != NONE && !(bridge && (a.max(b)..above.end).contains(&node))
    }

    /// For each vertex, the value if it alone were the ground. Every vertex has to stand.
    pub fn values_by_ground(&self) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(match values.get(node.parent as usize) {
                None => node.value,
                Some(whole) if node.covers == 0 => node.value ^ ((whole ^ node.share()) + 1),
                Some(whole) => *whole,
            });
        }
        self.node_of.iter().map(|&node| values[node as usize]).collect()
    }

    /// The working of the `most` junctions that are nearest to the ground. Cost: linear for each.
    pub fn working(&self, most: usize) -> Working {
        let (nodes, count) = (&self.nodes, self.nodes.len());
        // A fused piece is known by its first node.
        let mut pieces = vec![0; count];
        let (mut loops, mut stalks) = (vec![0u32; count], vec![0u32; count]);
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let below = pieces[node.parent as usize];
            pieces[index] = if node.covers == 0 { index } else { below };
            let edges = if node.covers == 0 { &mut stalks } else { &mut loops };
            edges[below] += 1;
        }
        self.back_edges.iter().for_each(|back| loops[pieces[back.node as usize]] += 1);
        let ends = |node: usize| match self.edges[nodes[node].edge as usize] {
            [a, b] if self.node_of[b as usize] as usize == node => [a, b],
            [a, b] => [b, a],
        };
        let (mut queue, mut junctions) = (vec![0], Vec::new());
        while let Some(&piece) = queue.get(junctions.len()).filter(|_| junctions.len() < most) {
            let stands_here = |&node: &usize| {
                pieces[node] == node && pieces[nodes[node].parent as usize] == piece
            };
            let mut branches = Vec::new();
            for foot in (1..count).filter(stands_here) {
                // An only child is the next node.
                let mut top = foot;
                while loops[top] == 0 && stalks[top] == 1 {
                    top += 1;
                }
                queue.extend((loops[top] + stalks[top] > 0).then_some(top));
                branches.push(Branch {
                    edge: nodes[foot].edge,
                    ends: [ends(foot)[0], ends(top)[1]],
                    length: (top - foot) as u32 + 1,
                    carried: nodes[top].value,
                });
            }
            let is_here = |&vertex: &u32| {
                self.stands(vertex) && pieces[self.node_of[vertex as usize] as usize] == piece
            };
            let vertices = (0..self.node_of.len() as u32).filter(is_here).collect();
            let (loops, value) = (loops[piece], nodes[piece].value);
            junctions.push(Junction { vertices, loops, branches, value });
        }
        let [bridges, fused] = [stalks, loops].map(|edges| edges.iter().sum::<u32>() as usize);
        Working { bridges, fused, is_whole: queue.len() == junctions.len(), junctions }
    }

    /// The edges whose cut leaves the value `target`, ascending. Cost: O(m log m) for them all.
    ///
    /// Each fused piece has to change by one certain nim-sum, which follows from the piece
    /// below it. Cutting an edge of a cycle opens its ring: the edges that form a cut of two
    /// with it become bridges, and the beads between them stay fused.
    pub fn cuts_to(&mut self, target: u32, budget: &Budget) -> Result<Vec<u32>> {
        let (nodes, mut cuts) = (&self.nodes, Vec::new());
        let mut changes = vec![Some(self.value() ^ target)];
        for node in &nodes[1..] {
            changes.push(match changes[node.parent as usize] {
                Some(change) if node.covers == 0 => {
                    let wanted = change ^ node.share();
                    cuts.extend((wanted == 0).then_some(node.edge));
                    wanted.checked_sub(1).map(|value| value ^ node.value)
                }
                change => change,
            });
        }

        // Tree edges share a ring when the same back edges cover them. Going through the back
        // edges from the deepest ancestor up, that is when the first one to cover them is the
        // same, and so is their count.
        self.back_edges.sort_unstable_by_key(|back| std::cmp::Reverse(back.ancestor));
        let mut uncovered: Vec<u32> = (0..nodes.len() as u32).collect();
        let (mut covered, mut chains) = (Vec::<Node>::new(), Chains::default());
        let (mut ring, mut beads) = (Vec::new(), Vec::new());
        for (index, back) in self.back_edges.iter().enumerate() {
            if index.is_multiple_of(1 << 12) {
                budget.check()?;
            }
            let Some(change) = changes[back.node as usize] else { continue };
            covered.clear();
            let mut node = find(&mut uncovered, back.node);
            while node > back.ancestor {
                covered.push(nodes[node as usize]);
                uncovered[node as usize] = nodes[node as usize].parent;
                node = find(&mut uncovered, node);
            }
            if change == 1 && covered.first().is_none_or(|node| node.covers > 1) {
                cuts.push(back.edge);
            }
            for run in covered.chunk_by(|a, b| a.covers == b.covers) {
                ring.clear();
                beads.clear();
                if run[0].covers == 1 {
                    ring.push(back.edge);
                    beads.push(run[0].value ^ 1);
                }
                ring.extend(run.iter().map(|node| node.edge));
                beads.extend(run.windows(2).map(|pair| pair[0].value ^ pair[1].value ^ 1));
                let closed = beads.iter().fold(ring.len() as u32 & 1, |sum, bead| sum ^ bead);
                let opened = chains.opened(&beads, budget)?;
                let fitting = ring.iter().zip(opened).filter(|pair| pair.1 ^ closed == change);
                cuts.extend(fitting.map(|pair| pair.0));
            }
        }
        cuts.sort_unstable();
        Ok(cuts)
    }
}
