//! Sprouts in normal play, for the search engine. A component is a land.

use grundy_core::{Budget, Lists, Result};
use grundy_search::{Locked, Options, Rules, Usage};

use crate::canonical::{Canonical, SmallRegions};
use crate::key::{self, Key};
use crate::map::Map;
use crate::solver::Play;
use crate::weight;

/// What it takes to list the options of some lands.
#[derive(Default)]
pub struct Expansion {
    map: Map,
    after: Map,
    canonical: Canonical,
    /// The lands that each distinct option leaves, in a row.
    options: Lists<u8>,
}

impl Expansion {
    /// `charge` hears of the steps of each line, and of the bytes that are kept for it.
    pub fn of(
        &mut self,
        lands: &[u8],
        mut charge: impl FnMut(u64, usize) -> Result<()>,
    ) -> Result<()> {
        let Self { map, after, canonical, options } = self;
        key::read(lands, map);
        options.clear();
        map.each_line(|line| {
            map.draw(line, after);
            let option = canonical.of(after, SmallRegions::Reduced);
            let is_new = options.find(option).is_none();
            if is_new {
                options.add(option);
            }
            charge(2 + option.len() as u64 / 8, usize::from(is_new) * Lists::bytes(option))
        })
    }

    pub fn options(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.options.len() as u32).map(|option| self.options.get(option))
    }
}

/// The lands of a sum that are left once equal ones have cancelled in pairs.
fn uncancelled(sum: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut lands = key::lands(sum).peekable();
    std::iter::from_fn(move || {
        loop {
            let land = lands.next()?;
            if lands.next_if_eq(&land).is_none() {
                return Some(land);
            }
        }
    })
}

#[derive(Default)]
pub struct NormalPlay;

impl Play for NormalPlay {
    const TOPIC: &str = "sprouts";
    const COUNTED_LIVES: u32 = 33;

    fn components(&self, lands: &[u8], _: &Budget) -> Result<(Vec<Key>, u32)> {
        Ok((uncancelled(lands).map(Key::from).collect(), 0))
    }
}

impl Rules for NormalPlay {
    type Bucket = Locked<Key>;
    type Scratch = Expansion;

    fn expand(
        &self,
        land: &Key,
        options: &mut Options<Self::Bucket>,
        expansion: &mut Expansion,
        usage: &mut Usage,
    ) -> Result<()> {
        expansion.of(land, |steps, bytes| usage.charge(steps, bytes))?;
        for option in expansion.options() {
            let choice = options.next();
            options.choice(0);
            options.parts(uncancelled(option).map(|land| (choice, land.into())));
        }
        Ok(())
    }

    fn weight(&self, land: &Key) -> u32 {
        weight::of(land)
    }

    fn hard_weight(&self) -> u32 {
        weight::HARD
    }

    fn likely_values(&self, _: u32) -> u32 {
        1
    }

    fn heap_bytes(&self, land: &Key) -> usize {
        key::heap_bytes(land)
    }
}
