//! Whether a typed position can be drawn on paper.
//!
//! The boundaries that capitals connect hang together. Each such group has to be a plane graph, and
//! the groups and the regions between them have to form a tree.

use grundy_core::union_find::{find, union};

use crate::map::Map;

/// With more boundaries whose direction matters, a group is taken on trust. The game is defined anyway.
const MOST_TURNED: usize = 14;

pub fn is_planar(map: &Map) -> bool {
    let (count, partners) = (map.boundary_count(), map.partners());
    // The corners of each boundary whose spots are on another too.
    let shared: Vec<Vec<usize>> = (0..count)
        .map(|it| {
            map.boundary(it).filter(|&at| !map.boundary(it).contains(&partners[at])).collect()
        })
        .collect();
    let link = |sets: &mut [u32], a: usize, b: usize| union(sets, a as u32, b as u32);
    let mut tree: Vec<u32> = (0..(count + map.region_count()) as u32).collect();
    for (boundary, corners) in shared.iter().enumerate() {
        corners.iter().for_each(|&at| _ = link(&mut tree, boundary, map.boundary_of(partners[at])));
    }
    let groups: Vec<u32> = (0..count as u32).map(|boundary| find(&mut tree, boundary)).collect();
    let is_tree = (0..map.region_count())
        .all(|region| map.region(region).all(|boundary| link(&mut tree, boundary, count + region)));
    is_tree
        && (0..count).filter(|&root| groups[root] as usize == root).all(|root| {
            let members = (0..count).filter(|&boundary| groups[boundary] == groups[root]);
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
