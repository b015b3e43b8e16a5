//! Recent heaps in the form that the marking loop reads.

use std::ops::Range;

use super::mask::Mask;
use super::near::BlockCodes;
use crate::cells::Cell;
use crate::simd::{Width, vectorised};
use crate::{Cells, with_cells};

/// In `low`, a heap that is rare or that does not exist. It marks nothing.
pub(super) const SILENT: u8 = 0x80;

/// The indices of a run of heaps: the low four bits in one array, the rest in another.
#[derive(Debug, Default)]
pub(super) struct Codes {
    pub low: Vec<u8>,
    pub high: Vec<u8>,
}

impl Codes {
    pub fn len(&self) -> usize {
        self.low.len()
    }

    pub fn resize(&mut self, len: usize) {
        self.low.resize(len, SILENT);
        self.high.resize(len, 0);
    }

    /// The block that starts at `place`.
    #[inline]
    pub fn block(&mut self, place: usize) -> BlockCodes<'_> {
        let [low, high] =
            [&mut self.low, &mut self.high].map(|half| &mut half[place..].as_chunks_mut().0[0]);
        BlockCodes { low, high }
    }

    /// Adds the codes of `heaps`, which may start below zero.
    pub fn extend(&mut self, width: Width, mask: Mask, cells: Cells<'_>, heaps: Range<isize>) {
        let (start, end) = (heaps.start.max(1) as usize, heaps.end.max(1) as usize);
        self.resize(self.len() + heaps.len());
        let at = self.len() - (end - start);
        let (low, high) = (&mut self.low[at..], &mut self.high[at..]);
        let swaps: [u16; 64] = bytemuck::cast([[mask.swap(start), mask.swap(start + 1)]; 32]);
        vectorised!(width, _ => with_cells!(cells, cells => {
            let codes = low.chunks_mut(64).zip(high.chunks_mut(64));
            for ((low, high), cells) in codes.zip(cells[start..end].chunks(64)) {
                for (((low, high), cell), &swap) in low.iter_mut().zip(high).zip(cells).zip(&swaps) {
                    let value = cell.value() as u16;
                    let index = mask.index(value);
                    *low = (index & 15 | ((mask.class(value, swap) ^ 1) * u16::from(SILENT))) as u8;
                    *high = (index >> 4) as u8;
                }
            }
        }));
    }

    /// Adds to `values` the common heaps at `places`, of which the first is heap `start`.
    pub fn decode(
        &self,
        width: Width,
        mask: Mask,
        places: Range<usize>,
        start: usize,
        values: &mut Vec<u16>,
    ) {
        let at = values.len();
        values.resize(at + places.len(), 0);
        let swaps: [u16; 256] = bytemuck::cast([[mask.swap(start), mask.swap(start + 1)]; 128]);
        let (low, high) = (&self.low[places.clone()], &self.high[places]);
        vectorised!(width, _ => {
            let codes = low.chunks(256).zip(high.chunks(256));
            for ((low, high), values) in codes.zip(values[at..].chunks_mut(256)) {
                for (((&low, &high), value), &swap) in low.iter().zip(high).zip(values).zip(&swaps) {
                    *value = mask.common(u16::from(low) | u16::from(high) << 4, swap);
                }
            }
        });
    }
}

/// The codes of the heaps from `origin` on.
#[derive(Debug, Default)]
pub(super) struct History {
    pub origin: isize,
    pub codes: Codes,
}

impl History {
    /// Catches up with `cells`, keeping at least the `keep` heaps before `proved`.
    pub fn update(
        &mut self,
        width: Width,
        mask: Mask,
        cells: Cells<'_>,
        proved: usize,
        keep: usize,
    ) {
        let wanted = proved as isize - keep as isize;
        if self.codes.len() == 0 || wanted >= self.end() {
            self.origin = wanted;
            self.codes.resize(0);
        } else if wanted - self.origin > keep as isize {
            let spare = ..(wanted - self.origin) as usize;
            self.codes.low.drain(spare);
            self.codes.high.drain(spare);
            self.origin = wanted;
        }
        self.codes.extend(width, mask, cells, self.end()..cells.len() as isize);
    }

    /// Forgets the heaps from `heap` on.
    pub fn truncate(&mut self, heap: usize) {
        self.codes.resize((self.origin..self.end().min(heap as isize)).len());
    }

    fn end(&self) -> isize {
        self.origin + self.codes.len() as isize
    }
}
