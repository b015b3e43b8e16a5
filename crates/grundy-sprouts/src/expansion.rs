//! The distinct options of a position, as keys.

use grundy_core::{Flow, Halt, Lists};

use crate::canonical::{Canonical, SmallRegions};
use crate::key;
use crate::map::{Line, Map};

/// The buffers of one thread.
#[derive(Default)]
pub struct Expansion {
    map: Map,
    after: Map,
    canonical: Canonical,
    seen: Lists<u8>,
}

impl Expansion {
    /// Visits each line, the keys of the lands that it leaves unless an earlier one left the same,
    /// and the steps that it took.
    pub fn each_option(
        &mut self,
        lands: &[u8],
        visit: impl FnMut(&Line, Option<&[u8]>, u64) -> Flow,
    ) -> Flow {
        key::read(lands, &mut self.map);
        self.walk(SmallRegions::Reduced, visit)
    }

    /// The same in a position as it is drawn.
    pub fn each_drawn(map: &Map, visit: impl FnMut(&Line, Option<&[u8]>, u64) -> Flow) -> Flow {
        Self { map: map.clone(), ..Self::default() }.walk(SmallRegions::AsDrawn, visit)
    }

    fn walk(
        &mut self,
        small: SmallRegions,
        mut visit: impl FnMut(&Line, Option<&[u8]>, u64) -> Flow,
    ) -> Flow {
        let Self { map, after, canonical, seen } = self;
        seen.clear();
        map.each_line(|line| {
            map.draw(line, after);
            let option = canonical.of(after, small);
            visit(line, seen.insert(option).then_some(option), 3 + option.len() as u64 / 6)
        })
    }
}

pub fn stop_if(is_enough: bool) -> Flow {
    if is_enough { Err(Halt::Enough) } else { Ok(()) }
}
