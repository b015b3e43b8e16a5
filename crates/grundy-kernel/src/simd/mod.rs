//! The few vector operations that the kernels need, for each kind of processor.

/// Defines operations on two vectors that are one intrinsic each, as the module's `detected` calls it.
macro_rules! bytewise {
    ($vector:ident: $($name:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::$vector, b: Self::$vector) -> Self::$vector {
            detected!(self, $intrinsic(a, b))
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use grundy_core::cpu::Level;

use crate::cells::Cell;

/// The values on one side of some splits, in both forms that a sieve may want.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub values: &'a [[u16; 64]],
    /// Which byte of a set each has, modulo 256.
    pub bytes: &'a [[u8; 64]],
    /// Which bit of that byte; and from bit 4 on, where a shuffle does not look, which 256 bytes.
    pub bits: &'a [[u8; 64]],
}

/// The most splits that are sieved in one go. Both sides of them stay in the first-level cache.
pub(crate) const TILE: usize = 4096;

/// Some values of splits, with room to list them.
#[repr(C, align(64))]
pub(crate) struct Hits {
    pub values: [u16; TILE],
    /// The same as their bytes of a set, and their bits.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    places: [[u8; TILE]; 2],
}

impl Hits {
    pub const NONE: Self = Self { values: [0; _], places: [[0; _]; 2] };
}

type Sides<'a> = [Side<'a>; 2];

/// Operations on vectors of bytes. A value of the type shows that the processor has them.
pub(crate) trait Simd: Copy {
    type Bytes: bytemuck::Pod;
    type Shuffles: Shuffles;
    /// The bytes in a vector: 16, 32 or 64.
    const LANES: usize;
    /// How many groups [`select`](Self::select) tells apart; two vectors each fit the registers.
    const GROUPS: usize;

    /// The largest bound on values that [`sieve`](Self::sieve) takes with profit.
    #[inline(always)]
    fn sieve_bound(self) -> usize {
        2048
    }

    /// Runs `work` with these instructions enabled in all that is inlined into it.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn shuffles(self) -> Self::Shuffles;

    /// Four bytes, repeated.
    fn splat(self, bytes: u32) -> Self::Bytes;
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// Byte by byte, wrapping.
    fn subtract(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// How many bytes are not zero.
    fn occupied(self, vector: Self::Bytes) -> u32;

    /// The first `LANES` of `bytes`.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Bytes {
        bytemuck::pod_read_unaligned(&bytes[..Self::LANES])
    }

    #[inline(always)]
    fn store(self, vector: Self::Bytes, bytes: &mut [u8]) {
        bytes[..Self::LANES].copy_from_slice(bytemuck::bytes_of(&vector));
    }

    /// The first of `bytes`, each as a word of type `W` (32 or 64 bits) shifted up by `bits`,
    /// a multiple of 8.
    fn widen<W>(self, bytes: &[u8], bits: u32) -> Self::Bytes;

    /// `low` and `high` as one little-endian number, shifted down by `bits < 8`.
    fn shift_down(self, low: Self::Bytes, high: Self::Bytes, bits: u32) -> Self::Bytes;

    /// The 16-bit words of `a` and `b` in turn.
    #[inline(always)]
    fn interleave(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2] {
        let mut halves = [a, b];
        let sides = [&a, &b].map(|side| bytemuck::bytes_of(side).as_chunks::<2>().0);
        for (half, words) in halves.iter_mut().enumerate() {
            let words = bytemuck::bytes_of_mut(words).as_chunks_mut::<2>().0;
            for (i, word) in words.iter_mut().enumerate() {
                *word = sides[i % 2][half * Self::LANES / 4 + i / 2];
            }
        }
        halves
    }

    /// The low and high bytes of `1 << lane`, for lanes below 16. Lanes from 128 up give 0.
    fn one_hot(self, lanes: Self::Bytes) -> [Self::Bytes; 2];

    /// Makes any lanes fit for [`select`](Self::select). Those below 16 already are.
    #[inline(always)]
    fn selectable(self, lanes: Self::Bytes) -> Self::Bytes {
        lanes
    }

    /// All ones in the lanes that equal `group`, which is below `GROUPS`.
    fn select(self, lanes: Self::Bytes, group: usize) -> Self::Bytes;

    /// Whether a cell of `a` equals the cell of `b` that is as far from the other end.
    fn meets_reversed<C: Cell>(self, a: Self::Bytes, b: Self::Bytes) -> bool;

    /// Bit number `bit` of each byte.
    fn bit_plane(self, bytes: &[u8; 64], bit: u32) -> u64;

    /// For a sieve: the byte and the bit of a set that a vector of splits has, from `lane` of `word`.
    #[inline(always)]
    fn places(self, [left, right]: Sides, word: usize, lane: usize) -> [Self::Bytes; 2] {
        let (a, b) = (&left.bytes[word][lane..], &right.bytes[word][lane..]);
        let (c, d) = (&left.bits[word][lane..], &right.bits[word][lane..]);
        [self.xor(self.load(a), self.load(b)), self.xor(self.load(c), self.load(d))]
    }

    /// Sets bit `j` of `hits[i]` to bit `left[i][j] ^ right[i][j]` of `set`.
    ///
    /// A value that is 1,024 or more, and above every member, may hit as well.
    /// The values are below `bound`, a power of two. The set has as many bits, and at least 1,024.
    fn sieve(self, set: &[u64], bound: usize, sides: Sides, hits: &mut [u64]);

    /// Lists the values of the splits that would hit in a [`sieve`](Self::sieve), and counts them;
    /// or `None` if that is no quicker than to sieve.
    #[inline(always)]
    fn list_hits(self, _set: &[u64], _bound: usize, _: Sides, _: &mut Hits) -> Option<usize> {
        None
    }

    /// Lists the values of each two splits side by side of which one has hit, and counts them;
    /// or `None` if that is no quicker than to go through the hits.
    #[inline(always)]
    fn list_pairs(self, _sides: Sides, _hits: &[u64], _values: &mut [u16]) -> Option<usize> {
        None
    }
}

/// Operations on sixteen bytes, for work that has no more in flight.
pub(crate) trait Shuffles: Copy {
    type Sixteen: bytemuck::Pod;

    /// The byte of `table` for each lane below 16. Lanes from 128 up give 0.
    fn pick(self, table: Self::Sixteen, lanes: Self::Sixteen) -> Self::Sixteen;
    fn union(self, a: Self::Sixteen, b: Self::Sixteen) -> Self::Sixteen;
    fn lesser(self, a: Self::Sixteen, b: Self::Sixteen) -> Self::Sixteen;
    /// The low four bits of each byte, and the high four.
    fn nibbles(self, bytes: Self::Sixteen) -> [Self::Sixteen; 2];
}

/// A vector width that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Width {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_feature = "simd128")]
    Simd128(simd128::Simd128),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    Portable(portable::Portable),
}

impl Width {
    pub fn of(level: Level) -> Self {
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 { .. } => Self::Avx512(avx512::Avx512(())),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 { .. } => Self::Avx2(avx2::Avx2(())),
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => Self::Simd128(simd128::Simd128),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => Self::Neon(neon::Neon),
            Level::Portable => Self::Portable(portable::Portable),
        }
    }

    /// The bytes in a vector.
    pub fn lanes(self) -> usize {
        fn of<S: Simd>(_: S) -> usize {
            S::LANES
        }
        vectorised!(self, simd => of(simd))
    }
}

/// Compiles `$body` once for each width, with `$simd` bound to its operations, and runs one.
/// What the body calls has to be `#[inline(always)]` to share in the instructions.
macro_rules! vectorised {
    ($width:expr, $simd:pat => $body:expr) => {
        match $width {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Width::Avx512(simd) => vectorised!(@enter simd, $simd => $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Width::Avx2(simd) => vectorised!(@enter simd, $simd => $body),
            #[cfg(target_feature = "simd128")]
            $crate::simd::Width::Simd128(simd) => vectorised!(@enter simd, $simd => $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Width::Neon(simd) => vectorised!(@enter simd, $simd => $body),
            $crate::simd::Width::Portable(simd) => vectorised!(@enter simd, $simd => $body),
        }
    };
    (@enter $token:ident, $simd:pat => $body:expr) => {
        $crate::simd::Simd::enter($token, #[inline(always)] || {
            let $simd = $token;
            $body
        })
    };
}
pub(crate) use vectorised;

/// Byte `i` has bit `i`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
const POWERS: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);

/// The shuffle that reverses cells of `width` bytes within 16 bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
fn reversal(width: usize) -> [u8; 16] {
    std::array::from_fn(|i| (i ^ (16 - width)) as u8)
}

/// The pages of `WORDS` words from the first that has a member to the last.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
fn occupied_pages<const WORDS: usize>(set: &[u64], bound: usize) -> std::ops::Range<usize> {
    let pages = &set.as_chunks::<WORDS>().0[..bound.div_ceil(64 * WORDS)];
    let is_occupied = |page: &[u64; WORDS]| page.iter().fold(0, |all, word| all | word) != 0;
    let first = pages.iter().position(is_occupied).unwrap_or(0);
    first..pages.iter().rposition(is_occupied).map_or(0, |last| last + 1)
}

/// `len` words of `buffer` that start on a cache line, where no store is split in two.
pub(crate) fn aligned<W: bytemuck::Pod>(buffer: &mut Vec<u64>, len: usize) -> &mut [W] {
    buffer.resize(len + 7, 0);
    let start = buffer.as_ptr().addr().wrapping_neg() % 64 / 8;
    &mut bytemuck::cast_slice_mut(&mut buffer[start..])[..len]
}
