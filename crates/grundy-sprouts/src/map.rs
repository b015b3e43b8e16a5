//! A position as regions, boundaries and corners, and the lines that can be drawn in it.
//!
//! This is the representation of Applegate, Jacobson and Sleator. A line stays within one region.
//! It joins two of its boundaries into one, or else splits the region in two.

use std::ops::Range;

/// The number of a spot.
pub type Spot = u16;

/// The most lives in a position. No play from it then has more spots in two regions than a key holds.
pub const MOST_LIVES: usize = 360;

/// What can still be played on: dead spots, and regions without a move, are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// How many more lines may end at each spot.
    pub lives: Vec<u8>,
    /// The spots as they are met on a walk along each boundary in turn.
    pub corners: Vec<Spot>,
    /// The first corner of each boundary, and the first boundary of each region. Each has an end.
    boundaries: Vec<u16>,
    regions: Vec<u16>,
}

impl Default for Map {
    fn default() -> Self {
        Self { lives: Vec::new(), corners: Vec::new(), boundaries: vec![0], regions: vec![0] }
    }
}

/// A move.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub region: usize,
    /// The boundaries of its ends, and their corners. Neither list descends.
    pub boundaries: [usize; 2],
    pub corners: [usize; 2],
    /// In a split: whether each boundary of the region goes with the corners between its ends.
    pub inside: Vec<bool>,
}

impl Line {
    pub fn splits(&self) -> bool {
        self.boundaries[0] == self.boundaries[1]
    }
}

impl Map {
    pub fn clear(&mut self) {
        self.lives.clear();
        self.corners.clear();
        self.boundaries.truncate(1);
        self.regions.truncate(1);
    }

    #[inline]
    pub fn region_count(&self) -> usize {
        self.regions.len() - 1
    }

    #[inline]
    pub fn boundary_count(&self) -> usize {
        self.boundaries.len() - 1
    }

    /// The boundaries of a region.
    #[inline]
    pub fn region(&self, region: usize) -> Range<usize> {
        self.regions[region].into()..self.regions[region + 1].into()
    }

    /// The corners of a boundary.
    #[inline]
    pub fn boundary(&self, boundary: usize) -> Range<usize> {
        self.boundaries[boundary].into()..self.boundaries[boundary + 1].into()
    }

    #[inline]
    pub fn spots(&self, boundary: usize) -> &[Spot] {
        &self.corners[self.boundary(boundary)]
    }

    #[inline]
    pub fn lives_at(&self, corner: usize) -> u8 {
        self.lives[usize::from(self.corners[corner])]
    }

    /// The corners of a region.
    #[inline]
    pub fn corners_of(&self, region: usize) -> Range<usize> {
        let Range { start, end } = self.region(region);
        self.boundaries[start].into()..self.boundaries[end].into()
    }

    pub fn boundary_of(&self, corner: usize) -> usize {
        self.boundaries.partition_point(|&start| usize::from(start) <= corner) - 1
    }

    /// For each corner, the other of its spot; or itself, if there is none.
    pub fn partners(&self) -> Vec<usize> {
        let mut partners: Vec<usize> = (0..self.corners.len()).collect();
        let mut firsts = vec![None; self.lives.len()];
        for (corner, &spot) in self.corners.iter().enumerate() {
            if let Some(first) = firsts[usize::from(spot)].replace(corner) {
                partners.swap(first, corner);
            }
        }
        partners
    }

    #[inline]
    pub fn add_spot(&mut self, lives: u8) -> Spot {
        self.lives.push(lives);
        (self.lives.len() - 1) as Spot
    }

    /// Adds the living among these spots to the boundary that is being made.
    #[inline(always)]
    pub fn walk(&mut self, spots: &[Spot]) {
        let start = self.boundaries[self.boundaries.len() - 1].into();
        for &spot in spots {
            // Two corners with nothing between them serve alike.
            if self.lives[usize::from(spot)] > 0 && self.corners[start..].last() != Some(&spot) {
                self.corners.push(spot);
            }
        }
    }

    #[inline(always)]
    pub fn end_boundary(&mut self) {
        match self.corners[self.boundaries[self.boundaries.len() - 1].into()..] {
            [] => return,
            [first, .., last] if first == last => _ = self.corners.pop(),
            _ => {}
        }
        self.boundaries.push(self.corners.len() as u16);
    }

    #[inline(always)]
    pub fn end_region(&mut self) {
        let first = usize::from(self.regions[self.regions.len() - 1]);
        let start = usize::from(self.boundaries[first]);
        match self.corners[start..] {
            [] => {}
            [spot] if self.lives[usize::from(spot)] == 1 => {
                self.corners.pop();
                self.boundaries.pop();
            }
            _ => self.regions.push(self.boundary_count() as u16),
        }
    }

    /// Makes `after` the position that `line` leaves. Its new spot has the next number.
    pub fn draw(&self, line: &Line, after: &mut Self) {
        after.clear();
        after.lives.extend_from_slice(&self.lives);
        line.corners.iter().for_each(|&end| after.lives[usize::from(self.corners[end])] -= 1);
        let new = [after.add_spot(1)];
        let copy = |after: &mut Self, boundary| {
            after.walk(self.spots(boundary));
            after.end_boundary();
        };
        // The corners from `end` on, and those up to it. A lone spot has but one.
        let from = |side: usize| {
            let (end, boundary) = (line.corners[side], self.boundary(line.boundaries[side]));
            &self.corners[end + usize::from(self.lives_at(end) == 3)..boundary.end]
        };
        let to = |side: usize| {
            &self.corners[self.boundary(line.boundaries[side]).start..=line.corners[side]]
        };
        for region in 0..self.region_count() {
            for (place, boundary) in self.region(region).enumerate() {
                if boundary == line.boundaries[0] {
                    after.walk(to(0));
                    after.walk(&new);
                    if line.splits() {
                        after.walk(from(1));
                    } else {
                        [from(1), to(1), &new, from(0)].iter().for_each(|spots| after.walk(spots));
                    }
                    after.end_boundary();
                } else if region != line.region
                    || !(boundary == line.boundaries[1] || line.inside[place])
                {
                    copy(after, boundary);
                }
            }
            after.end_region();
            if region == line.region && line.splits() {
                after.walk(&self.corners[line.corners[0]..=line.corners[1]]);
                after.walk(&new);
                after.end_boundary();
                let inside = self.region(region).zip(&line.inside).filter(|(_, inside)| **inside);
                inside.for_each(|(boundary, _)| copy(after, boundary));
                after.end_region();
            }
        }
    }

    pub fn after(&self, line: &Line) -> Self {
        let mut after = Self::default();
        self.draw(line, &mut after);
        after
    }

    /// Whether a line may end at these two corners of one region.
    #[inline]
    pub fn may_join(&self, a: usize, b: usize) -> bool {
        self.corners[a] != self.corners[b] || self.lives_at(a) >= 2
    }

    /// Visits the lines, but of boundaries that are alike and on their own, only the first are used.
    pub fn each_line<E>(&self, mut visit: impl FnMut(&Line) -> Result<(), E>) -> Result<(), E> {
        let (mut line, mut twins) = (Line::default(), Vec::new());
        let partners = self.partners();
        let are_alike = |a: Range<usize>, b: Range<usize>| {
            let shape = |all: &Range<usize>, at: usize| {
                (self.lives_at(at), partners[at].wrapping_sub(all.start))
            };
            let is_same = |(x, y)| a.contains(&partners[x]) && shape(&a, x) == shape(&b, y);
            a.len() == b.len() && a.clone().zip(b.clone()).all(is_same)
        };
        for region in 0..self.region_count() {
            let all = self.region(region);
            // For each boundary, the last earlier one that is like it.
            let twin = |b| (all.start..b).rfind(|&a| are_alike(self.boundary(a), self.boundary(b)));
            twins.clear();
            twins.extend(all.clone().map(twin));
            line.region = region;
            line.inside.clear();
            line.inside.resize(all.len(), false);
            for a in all.clone().filter(|a| twins[a - all.start].is_none()) {
                for b in (a..all.end).filter(|b| twins[b - all.start].is_none_or(|twin| twin == a))
                {
                    line.boundaries = [a, b];
                    for x in self.boundary(a) {
                        for y in self.boundary(b).filter(|&y| y >= x && self.may_join(x, y)) {
                            line.corners = [x, y];
                            visit(&line)?;
                            while a == b && next_partition(&mut line.inside, &twins, a, all.start) {
                                visit(&line)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Counts through the sets of boundaries other than `own`, in which each has its earlier twin too.
/// After the last it leaves the empty set. The first boundary has the number `start`.
fn next_partition(inside: &mut [bool], twins: &[Option<usize>], own: usize, start: usize) -> bool {
    for place in (0..inside.len()).rev().filter(|place| start + place != own) {
        let may_enter = twins[place].is_none_or(|twin| twin == own || inside[twin - start]);
        inside[place] = !inside[place] && may_enter;
        if inside[place] {
            return true;
        }
    }
    false
}
