//! Values in the narrowest cells that hold them.

use std::mem::MaybeUninit;
use std::ops::{BitXor, Range};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use grundy_core::{Budget, Error, Reservation, Result, Setting, format_size, hardware, memory};

/// Values from heap 0 up, in the narrowest cells that hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells<'a> {
    /// One byte a heap.
    U8(&'a [u8]),
    /// Two bytes a heap.
    U16(&'a [u16]),
    /// Four bytes a heap.
    U32(&'a [u32]),
}

/// Evaluates `$body` with `$slice` bound to the cells, whatever their type.
#[macro_export]
macro_rules! with_cells {
    ($cells:expr, $slice:ident => $body:expr) => {
        match $cells {
            $crate::Cells::U8($slice) => $body,
            $crate::Cells::U16($slice) => $body,
            $crate::Cells::U32($slice) => $body,
        }
    };
}

impl<'a> Cells<'a> {
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "nobody asks")]
    pub fn len(self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    #[inline]
    pub fn get(self, n: usize) -> u32 {
        with_cells!(self, cells => cells[n].value())
    }

    #[inline]
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::U8(cells) => Self::U8(&cells[range]),
            Self::U16(cells) => Self::U16(&cells[range]),
            Self::U32(cells) => Self::U32(&cells[range]),
        }
    }

    /// The cells as bytes, and the bytes in one cell.
    pub fn bytes(self) -> (&'a [u8], usize) {
        with_cells!(self, cells => (cast_slice(cells), align_of_val(cells)))
    }
}

/// An integer type that holds values.
pub(crate) trait Cell: Pod + Eq + BitXor<Output = Self> {
    /// The cell for `value`, which has to fit.
    fn of(value: u32) -> Self;
    fn value(self) -> u32;
}

macro_rules! impl_cell {
    ($($cell:ty),*) => {$(
        impl Cell for $cell {
            #[inline(always)]
            fn of(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn value(self) -> u32 {
                self.into()
            }
        }
    )*};
}
impl_cell!(u8, u16, u32);

/// A growing list of values. It widens in place, so it never holds two copies.
#[derive(Debug)]
pub struct Store {
    words: Vec<u32>,
    len: usize,
    /// The bytes in a cell.
    width: usize,
    /// The cells that `memory` pays for.
    room: usize,
    bound: usize,
    memory: Reservation,
}

impl Store {
    pub fn new(budget: &Budget) -> Result<Self> {
        let memory = budget.reserve("the table of values", 0)?;
        Ok(Self { words: Vec::new(), len: 0, width: 1, room: 0, bound: 1, memory })
    }

    /// Adds any values, and makes room for them.
    pub fn extend(&mut self, values: Cells<'_>) -> Result<()> {
        self.set_room(self.len + values.len())?;
        with_cells!(values, values => {
            self.admit(values.iter().fold(0, |all, value| all | value.value()))?;
            self.append(values);
        });
        Ok(())
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The least power of two above every value. No option is as large.
    #[inline]
    pub fn bound(&self) -> usize {
        self.bound
    }

    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        match self.width {
            1 => Cells::U8(&cast_slice(&self.words)[..self.len]),
            2 => Cells::U16(&cast_slice(&self.words)[..self.len]),
            _ => Cells::U32(&self.words[..self.len]),
        }
    }

    /// The store, and a task that makes the system hand over the pages of the next `cells`.
    /// Another thread can then bear that delay, which rivals the work in the quickest games.
    #[expect(unsafe_code, reason = "`Vec::split_at_spare_mut` is not stable")]
    pub(crate) fn with_page_toucher(&mut self, cells: usize) -> (&Self, impl FnOnce() + Send) {
        let words = cells * self.width / 4;
        let spare = std::ptr::from_mut(self.words.spare_capacity_mut());
        // SAFETY: the spare capacity lives as long as the borrow of `self`, and no shared
        // reference to the store reaches past the vector's length.
        let spare = unsafe { &mut *spare };
        let pages = spare.iter_mut().take(words).step_by(1024);
        (self, || pages.for_each(|word| *word = MaybeUninit::new(0)))
    }

    /// Sets memory aside for `room` cells, and no more.
    pub fn set_room(&mut self, room: usize) -> Result<()> {
        self.allocate(room, self.width)?;
        self.room = room;
        Ok(())
    }

    fn allocate(&mut self, cells: usize, width: usize) -> Result<()> {
        let (held, bytes) = (self.memory.bytes(), (cells as u64).saturating_mul(width as u64));
        self.memory.resize(bytes)?;
        let words = cells.div_ceil(4 / width);
        // Spare capacity keeps short steps cheap. It is never touched, so it takes no memory.
        let spare = (self.words.capacity() / 2).min(1 << 22);
        if words <= self.words.capacity() {
            return Ok(());
        }
        let more = words.saturating_add(spare) - self.words.len();
        if memory::fallible(|| self.words.try_reserve_exact(more)).is_err() {
            self.memory.resize(held)?;
            let cause =
                format!("the system refused {} for the table of values", format_size(bytes));
            let remedy = "ask for fewer heaps, or set " + Setting::Memory;
            return Err(Error::limit(cause).with_remedy(remedy + " to what the machine has"));
        }
        self.words = hardware::prefer_huge_pages(std::mem::take(&mut self.words));
        Ok(())
    }

    /// Raises the bound above `value`, and widens the cells to hold it.
    #[cold]
    pub(crate) fn admit(&mut self, value: u32) -> Result<()> {
        let width = (value.max(1).ilog2() as usize / 8 + 1).next_power_of_two();
        if width > self.width {
            self.allocate(self.room, width)?;
            let (narrow, len) = (self.width, self.len);
            self.width = width;
            self.set_len(len);
            // From the top down, so that no cell is overwritten before it is read.
            for n in (0..len).rev() {
                let value = match narrow {
                    1 => cast_slice::<_, u8>(&self.words)[n].value(),
                    _ => cast_slice::<_, u16>(&self.words)[n].value(),
                };
                self.write(n, &[value]);
            }
        }
        self.bound = self.bound.max((value as usize + 1).next_power_of_two());
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, value: u32) -> Result<()> {
        if value as usize >= self.bound {
            self.admit(value)?;
        }
        if self.len * self.width == 4 * self.words.len() {
            self.words.push(0);
        }
        self.write(self.len, &[value]);
        self.len += 1;
        Ok(())
    }

    /// Adds values that are all below the bound.
    #[inline]
    pub(crate) fn append<C: Cell>(&mut self, values: &[C]) {
        let start = self.len;
        self.set_len(start + values.len());
        self.write(start, values);
    }

    #[inline]
    fn write<C: Cell>(&mut self, start: usize, values: &[C]) {
        fn copy<C: Cell, D: Cell>(values: &[C], cells: &mut [D]) {
            cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = D::of(value.value()));
        }
        match self.width {
            1 => copy(values, &mut cast_slice_mut::<_, u8>(&mut self.words)[start..]),
            2 => copy(values, &mut cast_slice_mut::<_, u16>(&mut self.words)[start..]),
            _ => copy(values, &mut self.words[start..]),
        }
    }

    /// Cuts out these cells, and moves the later ones down.
    pub(crate) fn remove(&mut self, cells: Range<usize>) {
        let bytes = cast_slice_mut::<_, u8>(&mut self.words);
        bytes.copy_within(cells.end * self.width..self.len * self.width, cells.start * self.width);
        self.set_len(self.len - cells.len());
    }

    /// Grows to `len` cells, each a copy of the one `period` before it.
    pub(crate) fn repeat(&mut self, period: usize, len: usize) {
        let (source, mut done) = ((self.len - period) * self.width, self.len * self.width);
        self.set_len(len);
        let bytes = &mut cast_slice_mut::<_, u8>(&mut self.words)[..len * self.width];
        while done < bytes.len() {
            let count = (done - source).min(bytes.len() - done);
            bytes.copy_within(source..source + count, done);
            done += count;
        }
    }

    /// Drops the cells from `len` on, or adds cells for the caller to fill.
    #[inline]
    pub(crate) fn set_len(&mut self, len: usize) {
        self.len = len;
        self.words.resize((len * self.width).div_ceil(4), 0);
    }
}
