//! A position with the numbers that its spots have on paper.

use grundy_core::{Atom, Position, text};

use crate::canonical::{Canonical, SmallRegions};
use crate::map::{Line, Map};
use crate::{key, notation};

/// As a [`Position`] it is its notation. In a game that is being played, the numbers of its spots
/// follow, from left to right, and then that of the next.
pub struct Sheet {
    pub map: Map,
    /// For each spot of the map, and for the next.
    numbers: Vec<u32>,
}

impl Sheet {
    pub fn of(position: &Position) -> Self {
        let map = notation::parse(position.text(0)).expect("the game has written it");
        let given = position.atoms()[1..].iter().filter_map(|atom| atom.as_int()?.try_into().ok());
        let numbers = given.chain(1..).take(map.lives.len() + 1).collect();
        Self { map, numbers }
    }

    pub fn number(&self, corner: usize) -> u32 {
        self.numbers[usize::from(self.map.corners[corner])]
    }

    pub fn next_number(&self) -> u32 {
        self.numbers[self.map.lives.len()]
    }

    /// The position that a line leaves, with the numbers kept.
    pub fn after(&self, line: &Line) -> Position {
        let after = self.map.after(line);
        let firsts =
            after.partners().into_iter().enumerate().filter(|(corner, other)| corner <= other);
        let numbers = firsts.map(|(corner, _)| self.numbers[usize::from(after.corners[corner])]);
        let numbers =
            numbers.chain([self.next_number() + 1]).map(|number| Atom::Int(number.into()));
        let word = Atom::Text(notation::written(&after).into());
        Position::new([word].into_iter().chain(numbers).collect::<Vec<_>>())
    }

    /// The line that leaves a position with numbers. Its new spot tells where to look.
    pub fn line_to(&self, played: &Position) -> Option<Line> {
        let after = (played.atoms().len() > 1).then(|| Self::of(played))?;
        let lives = |number| {
            let corner = (0..after.map.corners.len()).find(|&at| after.number(at) == number)?;
            Some(after.map.lives_at(corner))
        };
        let is_used = |&at: &usize| lives(self.number(at)) != Some(self.map.lives_at(at));
        let used: Vec<usize> = (0..self.map.corners.len()).filter(is_used).collect();
        let pairs = (0..used.len()).flat_map(|a| (a..used.len()).map(move |b| [a, b]));
        // One side of the line is a region that it leaves, unless both have died.
        let numbers = |region| after.map.corners_of(region).map(|at| after.number(at)).collect();
        let sides: Vec<Vec<u32>> =
            (0..after.map.region_count()).map(numbers).chain([Vec::new()]).collect();
        pairs.filter_map(|pair| self.line_at(pair.map(|at| used[at]))).find_map(|line| {
            let mut lines = sides.iter().flat_map(|side| self.parting(&line, side));
            lines.find(|line| self.after(line) == *played)
        })
    }

    /// The line with the boundaries whose spots are all among `side` inside it, and outside it.
    fn parting(&self, line: &Line, side: &[u32]) -> [Line; 2] {
        [true, false].map(|is_side_inside| {
            let is_inside = |boundary| {
                let is_on_side =
                    self.map.boundary(boundary).all(|at| side.contains(&self.number(at)));
                line.splits() && boundary != line.boundaries[0] && is_on_side == is_side_inside
            };
            Line { inside: self.map.region(line.region).map(is_inside).collect(), ..line.clone() }
        })
    }

    /// The line between two corners, if there is one, with every other boundary outside.
    pub fn line_at(&self, corners: [usize; 2]) -> Option<Line> {
        let boundaries = corners.map(|corner| self.map.boundary_of(corner));
        let has_both =
            |&region: &usize| boundaries.iter().all(|it| self.map.region(region).contains(it));
        let region = (0..self.map.region_count()).find(has_both)?;
        let inside = vec![false; self.map.region(region).len()];
        self.map.may_join(corners[0], corners[1]).then_some(Line {
            region,
            boundaries,
            corners,
            inside,
        })
    }

    /// The regions, each boundary in brackets.
    pub fn drawn(&self) -> String {
        let map = &self.map;
        let region = |region| {
            let (lone, others): (Vec<_>, Vec<_>) = map
                .region(region)
                .map(|it| map.boundary(it))
                .partition(|all| map.lives_at(all.start) == 3);
            let lone =
                (!lone.is_empty()).then(|| listed(lone.iter().map(|it| self.number(it.start))));
            let walks = others
                .into_iter()
                .map(|all| format!("({})", text::joined(all.map(|it| self.number(it)), " ")));
            format!("Region {}: {}", region + 1, text::joined(lone.into_iter().chain(walks), " "))
        };
        let with = |lives: u8| {
            let corners = (0..map.corners.len()).filter(|&corner| map.lives_at(corner) == lives);
            let numbers: Vec<u32> = corners.map(|corner| self.number(corner)).collect();
            (!numbers.is_empty())
                .then(|| format!("{} at {}", text::count(lives, "line"), listed(numbers)))
        };
        let room =
            format!("Room for {}", text::joined([3, 2, 1].into_iter().filter_map(with), "; "));
        match map.region_count() {
            0 => "No region has room for a line.".into(),
            count => text::joined((0..count).map(region).chain([room]), "\n"),
        }
    }
}

/// Numbers in order, with runs such as `3..7`.
pub fn listed(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers = Vec::from_iter(std::collections::BTreeSet::from_iter(numbers));
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first}..{last}"),
        _ => text::joined(run, " "),
    });
    if numbers.is_empty() { "nothing".into() } else { text::joined(runs, " ") }
}

/// The keys of the lands of some positions, in a row and in their own order.
pub fn keys(positions: &[Position], small: SmallRegions) -> Vec<u8> {
    let mut canonical = Canonical::default();
    let each =
        positions.iter().map(|position| canonical.of(&Sheet::of(position).map, small).to_vec());
    key::sorted(&each.flatten().collect::<Vec<u8>>())
}

/// Whether the keys of an option are those of a position that was written from them.
pub fn are_alike(option: &[u8], keys: &[u8]) -> bool {
    let (mut map, mut canonical) = (Map::default(), Canonical::default());
    // Ties may be broken in another way the second time.
    let again = |land| {
        key::read(land, &mut map);
        canonical.of(&map, SmallRegions::AsDrawn).to_vec()
    };
    option == keys
        || option.len() == keys.len()
            && key::sorted(&key::lands(option).flat_map(again).collect::<Vec<u8>>()) == keys
}

/// A position for each of these lands.
pub fn positions(lands: &[u8]) -> Vec<Position> {
    let mut map = Map::default();
    let position = |land| {
        key::read(land, &mut map);
        Position::from_text(&notation::written(&map))
    };
    key::lands(lands).map(position).collect()
}
