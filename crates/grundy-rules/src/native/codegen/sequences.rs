//! Builds short tuples, lists and strings in place. Any other is left to its builtin.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8X16, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData};

use super::{Generator, TRUSTED, Word};
use crate::native::context::Context;
use crate::native::typing::{Operand, Piece, Recipe, Src};
use crate::runtime::{Heap, Kind};

const TOP: i32 = offset_of!(Heap, top) as i32;
const UNALIGNED: MemFlagsData = MemFlagsData::new();
/// The bytes of the longest piece of a string, and of a tuple or a list. Every piece is copied
/// at this length: what is read and written past its end lies in the room that was checked.
const TEXT_PIECE: i32 = 32;
const ITEMS_PIECE: i32 = 8 * Heap::SLACK as i32;
/// The words before the items of a list: its header, its two fields, and its tuple's header.
const LIST_WORDS: i64 = 4;

impl Generator<'_> {
    /// The new object, where the code has not jumped to `slow` with the heap untouched.
    pub(super) fn build(&mut self, recipe: &Recipe, slow: Block) -> Word {
        match recipe {
            Recipe::Tuple(items) => self.tuple(items, slow),
            Recipe::Join(kind, pieces) => self.join(*kind, pieces, slow),
        }
    }

    fn tuple(&mut self, items: &[Src], slow: Block) -> Word {
        let (top, header) = self.room(1 + items.len(), slow);
        for (offset, &item) in (8..).step_by(8).zip(items) {
            let word = self.word(item);
            self.b.ins().store(TRUSTED, word, header, offset);
        }
        let fields = self.constant(items.len() as i64);
        self.put_header(header, 0, fields, 0);
        self.claim(top, fields, 1);
        self.tagged(Kind::Tuple, top)
    }

    fn join(&mut self, kind: Kind, pieces: &[Piece], slow: Block) -> Word {
        let (scale, most, before) = match kind {
            Kind::Str => (0, TEXT_PIECE, 2),
            Kind::List => (3, ITEMS_PIECE, LIST_WORDS),
            _ => (3, ITEMS_PIECE, 1),
        };
        let (top, header) = self.room(before as usize + pieces.len() * most as usize / 8, slow);
        let (first, mut length) = (self.plus(header, 8 * before), self.constant(0));
        for piece in pieces {
            let (from, count) = self.piece(piece, i64::from(most / 8), slow);
            let longest = i64::from(most >> scale);
            let is_short = self.b.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, count, longest);
            self.unless(is_short, slow);
            let to = self.element(first, length, scale);
            for offset in (0..most).step_by(16) {
                let bytes = self.b.ins().load(I8X16, UNALIGNED, from, offset);
                self.b.ins().store(UNALIGNED, bytes, to, offset);
            }
            length = self.b.ins().iadd(length, count);
        }
        let mut words = length;
        if kind == Kind::Str {
            // There is only one string of each character.
            let is_new = self.b.ins().icmp_imm_s(IntCC::NotEqual, length, 1);
            self.unless(is_new, slow);
            let (end, zero) = (self.b.ins().iadd(first, length), self.constant(0));
            self.b.ins().store(UNALIGNED, zero, end, 0);
            let characters = self.b.ins().ishl_imm_s(length, 32);
            let lengths = self.b.ins().bor(characters, length);
            self.b.ins().store(TRUSTED, lengths, header, 8);
            let rounded = self.plus(length, 7);
            words = self.b.ins().ushr_imm_s(rounded, 3);
            let fields = self.plus(words, 1);
            self.put_header(header, 0, fields, Heap::OPAQUE as i64);
        } else {
            self.put_header(header, 8 * (before as i32 - 1), length, 0);
        }
        if kind == Kind::List {
            let (two, store) = (self.constant(2), self.plus(top, LIST_WORDS - 1));
            self.put_header(header, 0, two, 0);
            let (count, store) =
                (self.b.ins().iadd(length, length), self.tagged(Kind::Tuple, store));
            self.b.ins().store(TRUSTED, count, header, 8);
            self.b.ins().store(TRUSTED, store, header, 16);
        }
        self.claim(top, words, before);
        self.tagged(kind, top)
    }

    /// The address of a piece's first item, from which `words` are read, and its length.
    fn piece(
        &mut self,
        &Piece { kind, source, low, high }: &Piece,
        words: i64,
        slow: Block,
    ) -> (Word, Word) {
        if kind == Kind::Str {
            let is_ascii = self.is_ascii(source);
            self.unless(is_ascii, slow);
        }
        let length = self.length(kind, source);
        let mut count = high.map_or(length, |high| self.bound(high, length));
        let store = if kind == Kind::List { self.field(source, 1) } else { self.word(source) };
        let low = low.map(|low| {
            let low = self.bound(low, length);
            let low = if high.is_some() { self.b.ins().umin(low, count) } else { low };
            count = self.b.ins().isub(count, low);
            low
        });
        // Whatever its length, a piece is read at the length of the longest.
        let (from, skipped) = match (kind, low) {
            (Kind::Str, Some(low)) => (self.byte_address(store, low, 2 + words), 16),
            (Kind::Str, None) => (self.address(store, None, 2 + words), 16),
            _ => (self.address(store, low, 1 + words), 8),
        };
        (self.plus(from, skipped), count)
    }

    /// The place from 0 to `length` that a bound of a slice stands for.
    fn bound(&mut self, (bound, ints): Operand, length: Word) -> Word {
        let mut place = self.int(bound);
        if ints.low < 0 {
            let (counted, zero) = (self.counted_from_end(place, length), self.constant(0));
            place = self.b.ins().smax(counted, zero);
        }
        self.b.ins().umin(place, length)
    }

    /// The top of the heap and its address, if `words` and the slack are free there.
    fn room(&mut self, words: usize, slow: Block) -> (Word, Word) {
        let heap = self.steady(offset_of!(Context, heap));
        let top = self.b.ins().load(I64, TRUSTED, heap, TOP);
        let size = self.steady(offset_of!(Context, size));
        let last = self.plus(size, -((words + Heap::SLACK) as i64));
        let natural = self.b.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, top, 0);
        self.unless(natural, self.stray);
        let fits = self.b.ins().icmp(IntCC::SignedLessThanOrEqual, top, last);
        self.unless(fits, slow);
        let base = self.b.use_var(self.base);
        (top, self.element(base, top, 3))
    }

    /// Moves the top past `words` and `more`, at a step for each.
    fn claim(&mut self, top: Word, words: Word, more: i64) {
        let (heap, words) = (self.steady(offset_of!(Context, heap)), self.plus(words, more));
        let (top, fuel) = (self.b.ins().iadd(top, words), self.b.use_var(self.fuel));
        self.b.ins().store(TRUSTED, top, heap, TOP);
        let fuel = self.b.ins().isub(fuel, words);
        self.b.def_var(self.fuel, fuel);
    }

    fn put_header(&mut self, address: Word, offset: i32, fields: Word, flags: i64) {
        let shifted = self.b.ins().ishl_imm_s(fields, 2);
        let header = self.plus(shifted, flags);
        self.b.ins().store(TRUSTED, header, address, offset);
    }

    fn tagged(&mut self, kind: Kind, at: Word) -> Word {
        let payload = self.b.ins().ishl_imm_s(at, 8);
        self.plus(payload, kind.tag().into())
    }
}
