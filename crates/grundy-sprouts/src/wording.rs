//! Lines in words, and as people type them.
//!
//! ```text
//! line = ["join" | "loop at"] end [["to" | "-"] end] [("parting" | "around") spots ["from" spots]]
//! end  = NUMBER ["after" NUMBER]
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use grundy_core::{Error, Result, text};

use crate::canonical::{Canonical, SmallRegions};
use crate::map::{Line, MOST_LIVES};
use crate::sheet::{Sheet, listed};

const EXAMPLES: &str = "write a line as `join 1 to 2`, or `loop at 1, parting 2 3 from 4`";

impl Sheet {
    /// The corner before this one on its boundary.
    fn before(&self, corner: usize) -> usize {
        let all = self.map.boundary(self.map.boundary_of(corner));
        if corner == all.start { all.end - 1 } else { corner - 1 }
    }

    /// The other spots on the two sides of a line that splits a region.
    fn sides(&self, line: &Line) -> [BTreeSet<u32>; 2] {
        let (mut sides, [from, to]) = ([BTreeSet::new(), BTreeSet::new()], line.corners);
        for (boundary, &inside) in self.map.region(line.region).zip(&line.inside) {
            for corner in
                self.map.boundary(boundary).filter(|corner| !line.corners.contains(corner))
            {
                sides[usize::from(!(inside || (from..to).contains(&corner)))]
                    .insert(self.number(corner));
            }
        }
        let ends = line.corners.map(|end| self.number(end));
        sides.map(|side| side.into_iter().filter(|number| !ends.contains(number)).collect())
    }

    /// What to draw.
    pub fn words(&self, line: &Line) -> String {
        let end = |side: usize| {
            let (corner, all) = (line.corners[side], self.map.boundary(line.boundaries[side]));
            match all.filter(|&other| self.number(other) == self.number(corner)).nth(1) {
                Some(_) => {
                    format!("{} (after {})", self.number(corner), self.number(self.before(corner)))
                }
                None => self.number(corner).to_string(),
            }
        };
        let ends = match line.corners {
            [from, to] if from == to => format!("loop at {}", end(0)),
            _ => format!("join {} to {}", end(0), end(1)),
        };
        let mut sides = self.sides(line);
        sides.sort_by_key(BTreeSet::len);
        match sides {
            [few, many] if line.splits() && !many.is_empty() => {
                format!("{ends}, parting {} from {}", listed(few), listed(many))
            }
            _ if line.splits() && self.map.region_count() > 1 => {
                format!("{ends}, parting nothing from nothing")
            }
            _ => ends,
        }
    }

    /// The line that `typed` means; `None` if it looks like a position instead.
    pub fn read_line(&self, typed: &str) -> Result<Option<Line>> {
        let Some(typed) = Typed::read(typed)? else { return Ok(None) };
        let mut named = typed.ends.iter().flat_map(|end| [Some(end.0), end.1]).flatten();
        let corners =
            |number| (0..self.map.corners.len()).filter(move |&at| self.number(at) == number);
        let mut listed = typed.sides.iter().flatten().flatten().copied();
        let is_gone = |&number: &u32| corners(number).next().is_none();
        if let Some(number) =
            named.find(is_gone).or_else(|| listed.find(|&it| it >= self.next_number()))
        {
            let cause = if (1..self.next_number()).contains(&number) {
                "has no room for a line"
            } else {
                "does not exist"
            };
            return Err(Error::input(format!("spot {number} {cause}")));
        }
        let [from, to] = typed.ends.map(|(number, after)| {
            let fits = |&corner: &usize| {
                after.is_none_or(|after| self.number(self.before(corner)) == after)
            };
            corners(number).filter(fits).collect::<Vec<_>>()
        });
        let pairs = from.iter().flat_map(|&a| to.iter().map(move |&b| [a.min(b), a.max(b)]));
        let mut lines: Vec<Line> = pairs.filter_map(|corners| self.line_at(corners)).collect();
        if lines.is_empty() {
            return Err(Error::input(match typed.ends {
                _ if from.is_empty() || to.is_empty() => {
                    "that spot does not follow the other on a boundary".into()
                }
                [(a, _), (b, _)] if a == b => {
                    format!("a loop needs room for two lines, and spot {a} has it for one")
                }
                [(a, _), (b, _)] => {
                    format!("spots {a} and {b} share no region, so a line would cross another")
                }
            }));
        }
        lines = lines.iter().flat_map(|line| self.partitions(line, &typed.sides)).collect();
        // What is listed may be a part of a side. But where it is the whole, that is what is meant.
        let misfit = |line: &Line| {
            let [a, b] = self.sides(line);
            let count = |sides: [&BTreeSet<u32>; 2]| {
                sides
                    .iter()
                    .zip(&typed.sides)
                    .filter(|(own, typed)| typed.as_ref().is_some_and(|it| it != **own))
                    .count()
            };
            count([&a, &b]).min(count([&b, &a]))
        };
        let least = lines.iter().map(misfit).min();
        lines.retain(|line| Some(misfit(line)) == least);
        let (mut canonical, mut seen) = (Canonical::default(), BTreeSet::new());
        let mut is_new = |line: &Line| {
            seen.insert(canonical.of(&self.map.after(line), SmallRegions::AsDrawn).to_vec())
        };
        // Lines that are described alike cannot be told apart any better.
        let mut described = BTreeSet::new();
        lines.retain(|line| is_new(line) && described.insert(self.words(line)));
        match &lines[..] {
            [] => Err(Error::input("no line between these spots parts the others like that")
                .with_remedy("spots that lines connect stay together, and only a line within one boundary parts any")),
            [line] => Ok(Some(line.clone())),
            _ => {
                let ways = lines.iter().take(4).map(|line| format!("`{}`", self.words(line)));
                Err(Error::input("that line can be drawn in several ways")
                    .with_remedy(format!("say which, as in {}", text::joined(ways, " or "))))
            }
        }
    }

    /// The ways to draw `line` that have the listed spots on their sides. Others go with the second.
    fn partitions(&self, line: &Line, typed: &[Option<BTreeSet<u32>>; 2]) -> Vec<Line> {
        let ends = line.corners.map(|end| self.number(end));
        let living = |side: &Option<BTreeSet<u32>>| {
            let all = (0..self.map.corners.len()).map(|corner| self.number(corner));
            all.filter(|it| {
                side.as_ref().is_some_and(|side| side.contains(it)) && !ends.contains(it)
            })
            .collect()
        };
        let listed: [BTreeSet<u32>; 2] = typed.each_ref().map(living);
        if !line.splits() {
            return Vec::from_iter(listed[0].is_empty().then(|| line.clone()));
        }
        let with_first = |first: usize| {
            let is_inside = |boundary| {
                let is_first = self
                    .map
                    .boundary(boundary)
                    .any(|corner| listed[0].contains(&self.number(corner)));
                boundary != line.boundaries[0] && is_first == (first == 0)
            };
            let line = Line {
                inside: self.map.region(line.region).map(is_inside).collect(),
                ..line.clone()
            };
            let sides = self.sides(&line);
            (listed[0].is_subset(&sides[first]) && listed[1].is_subset(&sides[1 - first]))
                .then_some(line)
        };
        (0..2).filter_map(with_first).collect()
    }
}

/// A line as it was typed.
struct Typed {
    /// The number of each end, and that of the spot before it.
    ends: [(u32, Option<u32>); 2],
    sides: [Option<BTreeSet<u32>>; 2],
}

impl Typed {
    fn read(typed: &str) -> Result<Option<Self>> {
        let lower = typed.to_lowercase();
        let line =
            lower.split("->").next().and_then(|it| it.split("new spot").next()).unwrap_or("");
        let is_one_word = !line.trim().contains([' ', '-', ',', '(']);
        if is_one_word || line.contains(['*', '|', '+']) {
            return Ok(None);
        }
        let spaced = line.replace("..", " upto ").replace('[', " around ");
        let mut words =
            spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let (mut ends, mut sides) = (Vec::<(u32, Option<u32>)>::new(), [None, None]);
        let (mut side, mut last): (Option<&mut BTreeSet<u32>>, _) = (None, 0);
        let unread = |word: &str| {
            Error::input(format!("{} is not understood here", text::quoted(word)))
                .with_remedy(EXAMPLES)
        };
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|&it: &u32| it < 4 * MOST_LIVES as u32)
                .ok_or_else(|| unread(word))
        };
        while let Some(word) = words.next() {
            match (word, &mut side, ends.last_mut()) {
                (
                    "join" | "connect" | "loop" | "at" | "to" | "and" | "spot" | "itself"
                    | "nothing",
                    ..,
                ) => {}
                ("from", None, None) => {}
                ("parting" | "around" | "enclosing", None, Some(_)) => {
                    side = Some(sides[0].insert(BTreeSet::new()))
                }
                ("from", Some(_), _) => side = Some(sides[1].insert(BTreeSet::new())),
                ("after", None, Some(end)) => end.1 = Some(number(words.next().unwrap_or(word))?),
                ("upto", Some(side), _) => side
                    .extend(Range { start: last, end: number(words.next().unwrap_or(".."))? + 1 }),
                (_, Some(side), _) => {
                    last = number(word)?;
                    side.insert(last);
                }
                _ => ends.push((number(word)?, None)),
            }
        }
        match ends[..] {
            [only] if line.contains("loop") || line.contains("itself") => {
                Ok(Some(Self { ends: [only; 2], sides }))
            }
            // Players write the new spot between the ends, as in `1(4)2`.
            [from, _, to] if line.contains('(') => Ok(Some(Self { ends: [from, to], sides })),
            [from, to] => Ok(Some(Self { ends: [from, to], sides })),
            _ => Err(Error::input("a line has two ends").with_remedy(EXAMPLES)),
        }
    }
}
