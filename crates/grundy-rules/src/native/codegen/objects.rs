//! Reads and writes of the heap and of the table of values.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder};
use cranelift_frontend::FunctionBuilder;

use super::{Generator, TRUSTED, Word};
use crate::code::{Form, Reg};
use crate::native::context::{Context, END, Exit, Helper};
use crate::native::typing::{Op, Operand, Src};
use crate::runtime::{Heap, Kind};
use crate::search::MOST_AXES;

const FIRST_FIELDS: i64 = 3;

/// What marking a move needs. It is read once, before any loop.
#[derive(Clone, Copy)]
pub struct TableWords {
    cells: Word,
    extents: [Word; MOST_AXES],
    marks: Word,
    mark_mask: Word,
    stamp: Word,
}

impl TableWords {
    pub fn load(b: &mut FunctionBuilder, context: Word) -> Self {
        let mut load = |ty, offset: usize| b.ins().load(ty, TRUSTED, context, offset as i32);
        Self {
            cells: load(I64, offset_of!(Context, cells)),
            extents: std::array::from_fn(|axis| load(I64, offset_of!(Context, extents) + 8 * axis)),
            marks: load(I64, offset_of!(Context, marks)),
            mark_mask: load(I64, offset_of!(Context, mark_mask)),
            stamp: load(I32, offset_of!(Context, stamp)),
        }
    }
}

impl Generator<'_> {
    pub(super) fn object_op(&mut self, op: &Op) {
        match *op {
            Op::ExpectAscii(text) => {
                let is_ascii = self.is_ascii(text);
                self.require(is_ascii);
            }
            Op::ExpectLength(tuple, wanted) => {
                let length = self.length(Kind::Tuple, tuple);
                let fits = self.b.ins().icmp_imm_s(IntCC::Equal, length, wanted);
                self.require(fits);
            }
            Op::Field(dst, object, field) => {
                let word = self.field(object, field);
                self.set_word(dst, word);
            }
            Op::SetCell(cell, value) => {
                let (cell, value) = (self.word(cell), self.word(value));
                let header = self.address(cell, None, 2);
                self.b.ins().store(TRUSTED, value, header, 8);
            }
            Op::Item { dst, kind, sequence, index } => {
                let place = self.place(kind, sequence, index);
                self.item(dst, kind, sequence, place);
            }
            Op::SetItem { list, index, value } => {
                let place = self.place(Kind::List, list, index);
                let (before, value) = (self.slot(Kind::List, list, place), self.word(value));
                self.b.ins().store(TRUSTED, value, before, 8);
            }
            Op::Next { dst, kind, source, index: (counter, index), done } => {
                let (place, done) = (self.int(index), self.blocks[&done]);
                if let Some(kind @ (Kind::Tuple | Kind::List | Kind::Str)) = kind {
                    let length = self.length(kind, source);
                    let has_more = self.b.ins().icmp(IntCC::UnsignedLessThan, place, length);
                    self.unless(has_more, done);
                    self.item(dst, kind, source, place);
                } else if kind == Some(Kind::Range) {
                    let [first, step, length] = [0, 1, 2].map(|field| self.field(source, field));
                    let doubled = self.b.ins().iadd(place, place);
                    let has_more = self.b.ins().icmp(IntCC::UnsignedLessThan, doubled, length);
                    self.unless(has_more, done);
                    let distance = self.b.ins().imul(place, step);
                    let item = self.b.ins().iadd(first, distance);
                    self.set_word(dst, item);
                } else {
                    let source = self.word(source);
                    let item = self.call(Helper::Nth, [source, place, place]);
                    self.require_bound(item);
                    let has_more = self.b.ins().icmp_imm_s(IntCC::NotEqual, item, END.0 as i64);
                    self.unless(has_more, done);
                    self.set_word(dst, item);
                }
                let next = self.b.ins().iadd_imm_s(place, 1);
                self.set_int(counter, next);
            }
            Op::MarkDense { width, scattered: false, ref values } => {
                let outside = self.exit(Exit::Surprised(self.step.pc));
                self.mark_dense(width, values, outside);
            }
            Op::MarkDense { width, scattered: true, ref values } => {
                let (outside, marked) = (self.b.create_block(), self.b.create_block());
                self.mark_dense(width, values, outside);
                self.b.ins().jump(marked, &[]);
                self.b.set_cold_block(outside);
                self.b.switch_to_block(outside);
                self.object_op(&Op::Mark(Form::Flat(width), values.clone()));
                self.b.ins().jump(marked, &[]);
                self.b.switch_to_block(marked);
            }
            Op::Mark(form, ref values) => {
                let is_marked = self.call_on(Helper::Mark, form.number(), values);
                self.require(is_marked);
            }
            Op::MarkRun(ref values, done) => {
                // Out of line, the call does not push the loops around it out of their registers.
                let aside = self.b.create_block();
                self.b.ins().jump(aside, &[]);
                self.b.set_cold_block(aside);
                self.b.switch_to_block(aside);
                let is_marked = self.call_on(Helper::MarkRun, 0, values);
                let is_left = self.b.ins().icmp_imm_s(IntCC::Equal, is_marked, 0);
                self.unless(is_left, self.blocks[&done]);
            }
            _ => unreachable!("the caller handles the others"),
        }
    }

    /// The address of the heap's word `index`, with `words` from there on inside the heap. Every
    /// access to an object goes through this, so no value can lead outside.
    fn checked(&mut self, index: Word, words: i64) -> Word {
        // An object's address has 56 bits and a length 63, so no sum here wraps.
        let (end, size) = (self.plus(index, words), self.steady(offset_of!(Context, size)));
        let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, size);
        self.unless(is_inside, self.stray);
        let base = self.b.use_var(self.base);
        self.element(base, index, 3)
    }

    /// The same for the word that lies `place` words after an object's header.
    pub(super) fn address(&mut self, object: Word, place: Option<Word>, words: i64) -> Word {
        let header = self.b.ins().ushr_imm_s(object, 8);
        let index = place.map_or(header, |place| self.b.ins().iadd(header, place));
        self.checked(index, words)
    }

    /// The same for the byte that lies `place` bytes after the header of a string.
    pub(super) fn byte_address(&mut self, text: Word, place: Word, words: i64) -> Word {
        let (whole, rest) = (self.b.ins().ushr_imm_s(place, 3), self.b.ins().band_imm_s(place, 7));
        let word = self.address(text, Some(whole), words + 1);
        self.b.ins().iadd(word, rest)
    }

    /// The address of an element of 2^`scale` bytes.
    pub(super) fn element(&mut self, array: Word, index: Word, scale: i64) -> Word {
        let offset = if scale == 0 { index } else { self.b.ins().ishl_imm_s(index, scale) };
        self.b.ins().iadd(array, offset)
    }

    /// Field -1 is the header.
    pub(super) fn field(&mut self, object: Src, field: i64) -> Word {
        let object = self.word(object);
        assert!((-1..1 << 20).contains(&field));
        // The first few fields of an object share one check, which the heap's slack lets pass.
        let header = match self.header {
            Some((known, header)) if known == object && field < FIRST_FIELDS => header,
            _ => self.address(object, None, field.max(FIRST_FIELDS - 1) + 2),
        };
        self.header = Some((object, header));
        self.b.ins().load(I64, TRUSTED, header, 8 + 8 * field as i32)
    }

    pub(super) fn length(&mut self, kind: Kind, sequence: Src) -> Word {
        let (field, shift) = match kind {
            Kind::List => (0, 1),
            Kind::Str => (0, 32),
            _ => (-1, 2),
        };
        let word = self.field(sequence, field);
        self.b.ins().ushr_imm_s(word, shift)
    }

    pub(super) fn is_ascii(&mut self, text: Src) -> Word {
        let lengths = self.field(text, 0);
        let swapped = self.b.ins().rotl_imm_s(lengths, 32);
        self.b.ins().icmp(IntCC::Equal, lengths, swapped)
    }

    /// Adds `length` to a negative index.
    pub(super) fn counted_from_end(&mut self, index: Word, length: Word) -> Word {
        let sign = self.b.ins().sshr_imm_s(index, 63);
        let from_end = self.b.ins().band(sign, length);
        self.b.ins().iadd(index, from_end)
    }

    /// The checked place that an index stands for.
    fn place(&mut self, kind: Kind, sequence: Src, (index, ints): Operand) -> Word {
        let (mut place, length) = (self.int(index), self.length(kind, sequence));
        if ints.low < 0 {
            place = self.counted_from_end(place, length);
        }
        let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThan, place, length);
        self.require(is_inside);
        place
    }

    /// The address of the word before an item of a tuple or a list.
    fn slot(&mut self, kind: Kind, sequence: Src, place: Word) -> Word {
        let store = if kind == Kind::List { self.field(sequence, 1) } else { self.word(sequence) };
        self.address(store, Some(place), 2)
    }

    fn item(&mut self, dst: Reg, kind: Kind, sequence: Src, place: Word) {
        let item = if kind == Kind::Str {
            let text = self.word(sequence);
            let at = self.byte_address(text, place, 2);
            let byte = self.b.ins().uload8(I64, TRUSTED, at, 16);
            let (first, second) = (Heap::character(0).0 as i64, Heap::character(1).0 as i64);
            let offset = self.b.ins().imul_imm_s(byte, second - first);
            self.b.ins().iadd_imm_s(offset, first)
        } else {
            let before = self.slot(kind, sequence, place);
            self.b.ins().load(I64, TRUSTED, before, 8)
        };
        self.set_word(dst, item);
    }

    /// Looks up each part, and marks the nim-sum. The interpreter deals with a new position.
    fn mark_dense(&mut self, width: usize, values: &[Src], outside: Block) {
        assert!(values.len().is_multiple_of(width) && [0, width].contains(&self.reach.axes));
        self.reach.axes = width;
        let (table, mut totals) = (self.table, None);
        for part in values.chunks(width) {
            let mut index = None;
            for (&coordinate, extent) in part.iter().zip(table.extents) {
                let place = self.int(coordinate);
                let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThan, place, extent);
                self.unless(is_inside, outside);
                let rows = index.map(|index| self.b.ins().imul(index, extent));
                index = Some(rows.map_or(place, |rows| self.b.ins().iadd(rows, place)));
            }
            let at = self.element(table.cells, index.expect("a part has a coordinate"), 2);
            let cell = self.b.ins().sload32(TRUSTED, at, 0);
            totals = Some(totals.map_or((cell, cell), |(sum, known)| {
                (self.b.ins().bxor(sum, cell), self.b.ins().band(known, cell))
            }));
        }
        let (sum, known) = totals.expect("there is a part");
        let is_known = self.b.ins().icmp_imm_s(IntCC::SignedLessThan, known, 0);
        self.require(is_known);
        // A cell is the complement of its value, and two complements cancel.
        let value = if values.len() / width % 2 == 1 { self.b.ins().bnot(sum) } else { sum };
        let value = self.b.ins().band(value, table.mark_mask);
        let at = self.element(table.marks, value, 2);
        self.b.ins().store(TRUSTED, table.stamp, at, 0);
    }
}
