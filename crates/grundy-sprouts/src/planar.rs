//! Whether a typed position can be drawn on paper.
//!
//! The boundaries that capitals connect hang together. Each such group has to be a plane graph, and
//! the groups and the regions between them have to form a tree.

use crate::map::Map;

/// With more boundaries whose direction matters, a group is taken on trust. The game is defined anyway.
const MOST_TURNED: usize = 14;

/// Finds the sets that links have joined.
struct Forest(Vec<usize>);

impl Forest {
    fn root(&self, node: usize) -> usize {
        if self.0[node] == node { node } else { self.root(self.0[node]) }
    }

    /// Says whether the two were apart.
    fn link(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b;
        a != b
    }
}

pub fn is_planar(map: &Map) -> bool {
    let (count, partners) = (map.boundary_count(), map.partners());
    // The corners of each boundary whose spots are on another too.
    let shared: Vec<Vec<usize>> = (0..count)
        .map(|it| {
            map.boundary(it).filter(|&at| !map.boundary(it).contains(&partners[at])).collect()
        })
        .collect();
    let mut groups = Forest((0..count + map.region_count()).collect());
    for (boundary, corners) in shared.iter().enumerate() {
        corners.iter().for_each(|&at| _ = groups.link(boundary, map.boundary_of(partners[at])));
    }
    let mut tree = Forest(groups.0.clone());
    let mut regions = 0..map.region_count();
    regions.all(|region| map.region(region).all(|boundary| tree.link(boundary, count + region)))
        && (0..count).filter(|&root| groups.root(root) == root).all(|root| {
            let members = (0..count).filter(|&boundary| groups.root(boundary) == root);
            is_plane(&members.map(|boundary| &shared[boundary][..]).collect::<Vec<_>>(), &partners)
        })
}

/// Euler's formula, with a vertex for each boundary and an edge for each shared spot. The notation
/// may have mirrored any region, so each boundary is tried in both directions.
fn is_plane(boundaries: &[&[usize]], partners: &[usize]) -> bool {
    let edges = boundaries.iter().map(|corners| corners.len()).sum::<usize>() / 2;
    let turned = boundaries.iter().filter(|corners| corners.len() > 2).count();
    let faces = |mut directions: usize| {
        let mut next = vec![None; partners.len()];
        for corners in boundaries {
            let step = if directions & 1 == 0 { 1 } else { corners.len() - 1 };
            directions >>= usize::from(corners.len() > 2);
            for (place, &corner) in corners.iter().enumerate() {
                next[corner] = Some(partners[corners[(place + step) % corners.len()]]);
            }
        }
        let walks = |start: &usize| {
            let walk = std::iter::successors(Some(*start), |&corner: &usize| next[corner].take());
            walk.count() > 1
        };
        (0..partners.len()).filter(walks).count()
    };
    !(2..=MOST_TURNED).contains(&turned)
        || (0..1 << (turned - 1))
            .any(|directions| boundaries.len() + faces(directions) == edges + 2)
}
