//! Parts a map into lands, and writes each so that lands which are alike nearly always get one key.
//!
//! A boundary may start anywhere, boundaries and regions have no order, and each region may be
//! mirrored. An exact canonical form costs more than it saves (Lemoine and Viennot), so hashes of the
//! surroundings make those choices. A key spells out its land in full, whatever they choose.

use std::ops::Range;

use crate::key::{CLOSE, END_BOUNDARY, END_REGION, FIRST, LONE, ONE_LIFE, OPEN, SECOND};
use crate::map::Map;

/// What a key keeps of a region with at most three lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SmallRegions {
    AsDrawn,
    /// Only its lives. Any two can be joined, and then the new spot can be joined to the third.
    Reduced,
}

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
const NONE: u16 = u16::MAX;

#[inline(always)]
fn mix(word: u64) -> u64 {
    (word ^ word >> 29).wrapping_add(BASE).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(31)
}

#[derive(Clone, Copy, Default)]
struct Corner {
    /// The hash that decides where a boundary starts, and one of its own surroundings.
    colour: u64,
    local: u64,
    /// The other corner of its spot, or `NONE`.
    partner: u16,
    region: u16,
    /// What is written for it, unless its partner is written first.
    byte: u8,
}

#[derive(Clone, Copy, Default)]
struct Region {
    hash: u64,
    /// If it is reduced, its lives; and else 0.
    small: u8,
    is_reached: bool,
}

/// The buffers of one thread.
#[derive(Default)]
pub struct Canonical {
    corners: Vec<Corner>,
    regions: Vec<Region>,
    /// The first corner of each spot.
    firsts: Vec<u16>,
    queue: Vec<u16>,
    /// For each boundary and direction: the greatest hash of a rotation, and where that starts.
    starts: Vec<([(u64, u16); 2], u16)>,
    /// How many spots in two regions the land has so far.
    shared: u8,
    bytes: Vec<u8>,
    lands: Vec<Range<usize>>,
    sorted: Vec<u8>,
}

impl Canonical {
    /// The keys of the lands in a row, in their own order.
    pub fn of(&mut self, map: &Map, small: SmallRegions) -> &[u8] {
        self.colour(map, small);
        self.bytes.clear();
        self.lands.clear();
        loop {
            let left = (0..).zip(&self.regions).filter(|(_, region)| !region.is_reached);
            let Some((first, _)) = left.max_by_key(|(_, region)| region.hash) else { break };
            self.regions[usize::from(first)].is_reached = true;
            self.queue.clear();
            self.queue.push(first);
            let (start, mut next) = (self.bytes.len(), 0);
            self.shared = 0;
            while let Some(&region) = self.queue.get(next) {
                self.write_region(map, region.into());
                next += 1;
            }
            self.lands.push(start..self.bytes.len());
        }
        if self.lands.len() < 2 {
            return &self.bytes;
        }
        self.lands.sort_unstable_by_key(|land| &self.bytes[land.clone()]);
        self.sorted.clear();
        self.lands.iter().for_each(|land| self.sorted.extend(&self.bytes[land.clone()]));
        &self.sorted
    }

    fn colour(&mut self, map: &Map, small: SmallRegions) {
        let Self { corners, regions, firsts, .. } = self;
        corners.clear();
        regions.clear();
        firsts.clear();
        firsts.resize(map.lives.len(), NONE);
        for region in 0..map.region_count() {
            let mut lives = 0;
            for boundary in map.region(region).map(|boundary| map.boundary(boundary)) {
                for at in boundary.clone() {
                    let partner =
                        std::mem::replace(&mut firsts[usize::from(map.corners[at])], at as u16);
                    let mut byte = map.lives_at(at);
                    let mut colour = byte.into();
                    lives += usize::from(byte);
                    if let Some(other) = corners.get_mut(usize::from(partner)) {
                        (byte, colour) = (FIRST, 4);
                        if usize::from(partner) >= boundary.start {
                            let gap = at - usize::from(partner);
                            (byte, colour) = (OPEN, 4 + gap.min(boundary.len() - gap) as u64);
                            lives -= 1;
                        }
                        (other.byte, other.colour, other.partner) = (byte, colour, at as u16);
                    }
                    corners.push(Corner { colour, local: 0, partner, region: region as u16, byte });
                }
            }
            let is_small = lives <= 3 && small == SmallRegions::Reduced;
            regions.push(Region {
                hash: 0,
                small: if is_small { lives as u8 } else { 0 },
                is_reached: false,
            });
        }
        for (number, region) in regions.iter_mut().enumerate() {
            region.hash = region.small.into();
            for boundary in map.region(number).filter(|_| region.small == 0) {
                let (all, mut sum) = (&mut corners[map.boundary(boundary)], 0_u64);
                let (first, mut before) = (all[0].colour, all[all.len() - 1].colour);
                for at in 0..all.len() {
                    let after = all.get(at + 1).map_or(first, |next| next.colour);
                    let own = std::mem::replace(&mut before, all[at].colour);
                    all[at].local = mix(before << 20 | own.min(after) << 10 | own.max(after));
                    sum = sum.wrapping_add(all[at].local);
                }
                all.iter_mut().for_each(|corner| corner.local = corner.local.wrapping_add(sum));
                region.hash = region.hash.wrapping_add(mix(sum));
            }
        }
        // Twice, a spot in two regions takes on the hash of its far side.
        for _ in 0..2 {
            for at in 0..corners.len() {
                if corners[at].byte == FIRST {
                    let other = corners[usize::from(corners[at].partner)];
                    corners[at].colour = mix(other.local ^ regions[usize::from(other.region)].hash);
                }
            }
            for corner in corners.iter().filter(|corner| corner.byte == FIRST) {
                let hash = &mut regions[usize::from(corner.region)].hash;
                *hash = hash.wrapping_add(mix(corner.colour ^ corner.local));
            }
        }
    }

    fn write_region(&mut self, map: &Map, region: usize) {
        let boundaries = map.region(region);
        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        if let lives @ 1.. = usize::from(self.regions[region].small) {
            let shared = map.corners_of(region).filter(|&at| self.corners[at].byte >= FIRST);
            starts.extend(shared.map(|at| ([(self.corners[at].colour, at as u16); 2], 0)));
            starts.sort_unstable_by_key(|start| start.0[0].0);
            self.bytes.extend(std::iter::repeat_n(ONE_LIFE, lives - starts.len()));
            starts.iter().for_each(|start| self.write_corner(start.0[0].1.into()));
            self.bytes.push(END_BOUNDARY);
        } else {
            let mut sums = [0_u64; 2];
            for boundary in boundaries {
                let all = map.boundary(boundary);
                if self.corners[all.start].byte == 3 && self.corners[all.start].partner == NONE {
                    self.bytes.push(LONE);
                    continue;
                }
                let best = rotations(&self.corners[all]);
                (0..2).for_each(|way| sums[way] = sums[way].wrapping_add(mix(best[way].0)));
                starts.push((best, boundary as u16));
            }
            let way = usize::from(sums[1] > sums[0]);
            starts.sort_unstable_by_key(|start| start.0[way].0);
            for &(best, boundary) in &starts {
                let all = map.boundary(boundary.into());
                let mut at = all.start + usize::from(best[way].1);
                let step = if way == 0 { 1 } else { all.len() - 1 };
                for _ in all.clone() {
                    self.write_corner(at);
                    at += step;
                    at -= if at >= all.end { all.len() } else { 0 };
                }
                self.bytes.push(END_BOUNDARY);
            }
        }
        self.bytes.push(END_REGION);
        self.starts = starts;
    }

    #[inline(always)]
    fn write_corner(&mut self, at: usize) {
        let Corner { byte, partner, .. } = self.corners[at];
        self.bytes.push(byte);
        if byte == OPEN {
            self.corners[usize::from(partner)].byte = CLOSE;
        } else if byte == FIRST {
            let other = &mut self.corners[usize::from(partner)];
            (other.byte, other.colour) = (SECOND + self.shared, mix(self.shared.into()));
            self.shared += 1;
            if !std::mem::replace(&mut self.regions[usize::from(other.region)].is_reached, true) {
                self.queue.push(other.region);
            }
        }
    }
}

/// Forward and backward: the greatest hash of a boundary's rotations, and where that one starts.
#[inline(always)]
fn rotations(corners: &[Corner]) -> [(u64, u16); 2] {
    let (last, mut power, mut hashes) = (corners.len() - 1, 1_u64, [0_u64; 2]);
    for at in 0..=last {
        hashes[0] = hashes[0].wrapping_add(corners[at].colour).wrapping_mul(BASE);
        hashes[1] = hashes[1].wrapping_add(corners[last - at].colour).wrapping_mul(BASE);
        power = power.wrapping_mul(BASE);
    }
    let mut best = [(hashes[0], 0), (hashes[1], last as u16)];
    for at in 0..last {
        for (way, [first, next]) in
            [[at, at + 1], [last - at, last - at - 1]].into_iter().enumerate()
        {
            let moved = corners[first].colour.wrapping_mul(power.wrapping_sub(1));
            hashes[way] = hashes[way].wrapping_sub(moved).wrapping_mul(BASE);
            best[way] = std::hint::select_unpredictable(
                hashes[way] > best[way].0,
                (hashes[way], next as u16),
                best[way],
            );
        }
    }
    best
}
