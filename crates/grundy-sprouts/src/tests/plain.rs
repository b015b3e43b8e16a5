//! Sprouts from its definition, on planar maps: every spot and line stays, and faces come from the
//! order of the lines around each spot.

use std::collections::{BTreeSet, HashMap};

use crate::map::Map;

/// Numbers game trees, so that equal numbers are the very same tree.
#[derive(Default)]
pub struct Trees {
    numbers: HashMap<BTreeSet<usize>, usize>,
    /// The normal and the misère value of each.
    pub values: Vec<[u32; 2]>,
}

impl Trees {
    pub fn with_options(&mut self, options: BTreeSet<usize>) -> usize {
        *self.numbers.entry(options).or_insert_with_key(|options| {
            let mex = |play: usize| {
                (0..)
                    .find(|&it| options.iter().all(|&option| self.values[option][play] != it))
                    .unwrap()
            };
            self.values.push([mex(0), if options.is_empty() { 1 } else { mex(1) }]);
            self.values.len() - 1
        })
    }
}

/// Dart `d` leaves its spot along an edge, and `d ^ 1` comes back.
#[derive(Clone)]
pub struct Drawing {
    /// The darts around each spot.
    spots: Vec<Vec<usize>>,
    /// The region on the left of each dart, and that around each spot that has none.
    left: Vec<usize>,
    around: Vec<usize>,
}

/// A spot, and the dart by which a walk along the boundary leaves it.
type Corner = (usize, Option<usize>);

impl Drawing {
    pub fn start(spots: usize) -> Self {
        Self { spots: vec![Vec::new(); spots], left: Vec::new(), around: vec![0; spots] }
    }

    fn faces(&self) -> Vec<Vec<Corner>> {
        let mut next = vec![(0, 0); self.left.len()];
        let mut faces = Vec::new();
        for (spot, darts) in self.spots.iter().enumerate() {
            faces.extend(darts.is_empty().then(|| vec![(spot, None)]));
            for (place, dart) in darts.iter().enumerate() {
                next[dart ^ 1] = (spot, darts[(place + 1) % darts.len()]);
            }
        }
        let mut is_seen = vec![false; next.len()];
        for mut dart in 0..next.len() {
            let mut face = Vec::new();
            while !std::mem::replace(&mut is_seen[dart], true) {
                face.push((next[dart].0, Some(next[dart].1)));
                dart = next[dart].1;
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
        faces
    }

    fn region(&self, (spot, dart): Corner) -> usize {
        dart.map_or_else(|| self.around[spot], |dart| self.left[dart])
    }

    fn paint(&mut self, face: &[Corner], region: usize) {
        for &(spot, dart) in face {
            *dart.map_or(&mut self.around[spot], |dart| &mut self.left[dart]) = region;
        }
    }

    pub fn options(&self) -> Vec<Self> {
        let (faces, mut options) = (self.faces(), Vec::new());
        let corners: Vec<_> = (0..)
            .zip(&faces)
            .flat_map(|(face, all)| all.iter().map(move |&it| (face, it)))
            .collect();
        for (place, &(face, a)) in corners.iter().enumerate() {
            for &(other, b) in
                corners[place..].iter().filter(|it| self.region(it.1) == self.region(a))
            {
                if [a.0, b.0]
                    .iter()
                    .any(|&spot| self.spots[spot].len() + usize::from(a.0 == b.0) > 2)
                {
                    continue;
                }
                let (mut after, new) = (self.clone(), self.left.len());
                for ((spot, dart), own) in [(a, new), (b, new + 2)] {
                    let place = after.spots[spot].iter().position(|&it| Some(it) == dart);
                    after.spots[spot].insert(place.unwrap_or(0), own);
                }
                after.spots.push(vec![new + 1, new + 3]);
                after.around.push(0);
                after.left.extend([self.region(a); 4]);
                if face != other {
                    options.push(after);
                    continue;
                }
                let cut_off =
                    after.faces().into_iter().find(|face| face.contains(&(a.0, Some(new))));
                after.paint(&cut_off.unwrap(), new + 1);
                let is_beside = |&other: &usize| {
                    other != face && self.region(faces[other][0]) == self.region(a)
                };
                let beside: Vec<usize> = (0..faces.len()).filter(is_beside).collect();
                for set in 0..1 << beside.len() {
                    let mut after = after.clone();
                    let moved = (0..beside.len()).filter(|place| set >> place & 1 == 1);
                    moved.for_each(|place| after.paint(&faces[beside[place]], new + 1));
                    options.push(after);
                }
            }
        }
        options
    }

    /// The living spots along the boundaries of each region that has two corners, or two lives.
    fn regions(&self) -> Vec<Vec<Vec<usize>>> {
        let mut regions: std::collections::BTreeMap<usize, Vec<Vec<usize>>> = Default::default();
        for face in self.faces() {
            let living =
                face.iter().map(|corner| corner.0).filter(|&spot| self.spots[spot].len() < 3);
            let living: Vec<usize> = living.collect();
            regions
                .entry(self.region(face[0]))
                .or_default()
                .extend((!living.is_empty()).then_some(living));
        }
        let lives = |region: &Vec<Vec<usize>>| {
            region.iter().flatten().map(|&spot| 3 - self.spots[spot].len()).sum::<usize>()
        };
        regions.into_values().filter(|region| lives(region) > 1).collect()
    }

    /// The regions in a fixed order, with the spots renamed. It only saves repeated work.
    fn outline(&self) -> Vec<usize> {
        let mut regions = self.regions();
        let all = regions.concat().concat();
        let kind = |spot: &usize| {
            2 * self.spots[*spot].len() + all.iter().filter(|it| *it == spot).count()
        };
        let kinds = |spots: &Vec<usize>| spots.iter().map(kind).collect::<Vec<_>>();
        for region in &mut regions {
            for spots in region.iter_mut() {
                let turned = |by| [&spots[by..], &spots[..by]].concat();
                *spots = (0..spots.len()).map(turned).min_by_key(kinds).unwrap();
            }
            region.sort_by_cached_key(kinds);
        }
        regions.sort_by_cached_key(|region| region.iter().map(kinds).collect::<Vec<_>>());
        let (all, mut outline) = (regions.concat().concat(), Vec::new());
        for region in &regions {
            for spots in region {
                let name = |spot| all.iter().position(|other| other == spot).unwrap();
                outline
                    .extend(spots.iter().map(|spot| 2 + 3 * name(spot) + self.spots[*spot].len()));
                outline.push(0);
            }
            outline.push(1);
        }
        outline
    }

    pub fn map(&self) -> Map {
        let mut map = Map::default();
        map.lives.extend(self.spots.iter().map(|darts| 3 - darts.len() as u8));
        for region in self.regions() {
            for spots in region {
                map.walk(&spots.iter().map(|&spot| spot as u16).collect::<Vec<_>>());
                map.end_boundary();
            }
            map.end_region();
        }
        map
    }

    /// Its game tree. `known` gets every position that is met, with its own.
    pub fn tree(self, trees: &mut Trees, known: &mut HashMap<Vec<usize>, (Self, usize)>) -> usize {
        let outline = self.outline();
        if let Some(&(_, tree)) = known.get(&outline) {
            return tree;
        }
        let options = self.options().into_iter().map(|option| option.tree(trees, known)).collect();
        let tree = trees.with_options(options);
        known.insert(outline, (self, tree));
        tree
    }
}
