//! Sprouts in normal play, for the search engine. A component is a land.

use grundy_core::{Budget, Lists, Result, saw_all};
use grundy_search::{Locked, Options, Rules, Usage};

use crate::expansion::{Expansion, stop_if};
use crate::key::{self, Key};
use crate::solver::Play;
use crate::weight;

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
        let walk = expansion.each_option(land, |_, option, steps| {
            usage.charge(steps, option.map_or(0, Lists::bytes))?;
            stop_if(
                option.is_some_and(|lands| options.refutes(0, uncancelled(lands).map(Key::from))),
            )
        });
        saw_all(walk).map(drop)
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
