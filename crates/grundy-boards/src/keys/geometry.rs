//! Boards of the square grid as bits, several at a time.

use super::Word;
use crate::simd::Lanes;

/// Boards of at most `height` rows. The square in row r and column c is bit `c * height + r`.
pub struct Geometry<W> {
    pub height: u32,
    /// The squares of the top row, and of the bottom row.
    top: W,
    bottom: W,
    /// The squares to the right of the first `height` columns.
    oblong: W,
    /// Bands along the top and along the left, of halving widths, each with the shift that
    /// closes it if it is empty.
    top_bands: Vec<(W, u32)>,
    left_bands: Vec<(W, u32)>,
    /// Squares, each set with the distance to its images: upside down, and in the diagonal.
    flip: Vec<(W, u32)>,
    transpose: Vec<(W, u32)>,
}

impl<W: Word> Geometry<W> {
    /// Needs `height * height <= W::BITS`.
    pub fn new(height: u32) -> Self {
        let columns = W::BITS / height;
        let squares = |test: &dyn Fn(u32, u32) -> bool| {
            let bits = (0..height * columns).filter(|bit| test(bit % height, bit / height));
            bits.fold(W::from(0), |board, bit| board | W::bit(bit))
        };
        let widths = |most: u32| (0..7).rev().map(|power| 1 << power).filter(move |&w| w < most);
        let row = |row| squares(&|r, _| r == row);
        let diagonal = |d| (squares(&|r, c| r == c + d), d * (height - 1));
        Self {
            height,
            top: row(0),
            bottom: row(height - 1),
            oblong: squares(&|_, c| c >= height),
            top_bands: widths(height).map(|w| (squares(&|r, _| r < w), w)).collect(),
            left_bands: widths(columns).map(|w| (squares(&|_, c| c < w), w * height)).collect(),
            flip: (0..height / 2).map(|r| (row(r), height - 1 - 2 * r)).collect(),
            transpose: (1..height).map(diagonal).collect(),
        }
    }

    #[inline(always)]
    pub fn up<L: Lanes<Word = W>>(&self, board: L) -> L {
        (board & !L::splat(self.top)) >> 1
    }

    #[inline(always)]
    pub fn down<L: Lanes<Word = W>>(&self, board: L) -> L {
        (board & !L::splat(self.bottom)) << 1
    }

    /// The squares that share a side with one of `board`.
    #[inline(always)]
    pub fn around<L: Lanes<Word = W>>(&self, board: L) -> L {
        self.up(board) | self.down(board) | board << self.height | board >> self.height
    }

    /// One component of each board: if it can be, that of the first square in `preferred`.
    /// Each step waits for the last, so two vectors take little longer than one.
    #[inline(always)]
    pub fn components<L: Lanes<Word = W>>(&self, boards: [L; 2], preferred: W) -> [L; 2] {
        let mut parts = boards;
        for part in &mut parts {
            let seeds = *part & L::splat(preferred);
            *part = seeds.if_zero(*part, seeds).lowest();
        }
        loop {
            let mut whole = u32::MAX;
            for (part, &board) in parts.iter_mut().zip(&boards) {
                let (lower, upper) = (board & !L::splat(self.top), board & !L::splat(self.bottom));
                let mut before = *part;
                for _ in 0..3 {
                    before = *part;
                    let beside = (before << self.height | before >> self.height) & board;
                    *part = before | before << 1 & lower | before >> 1 & upper | beside;
                }
                whole &= (*part ^ before).zeros() | (*part ^ board).zeros();
            }
            if whole == (1 << L::LANES) - 1 {
                return parts;
            }
        }
    }

    /// The least of each board's images that touch the top and the left, with the transposed
    /// ones if those fit; and the lanes that a half turn leaves as they are.
    #[inline(always)]
    pub fn canonical<L: Lanes<Word = W>>(&self, board: L) -> (L, u32) {
        let turned = board.reversed() >> (W::BITS % self.height);
        let [board, turned] = close(close([board, turned], &self.left_bands), &self.top_bands);
        let [flipped, mirrored] = close(swap([board, turned], &self.flip), &self.top_bands);
        let mut least = board.lesser(turned).lesser(flipped.lesser(mirrored));
        let oblong = board & L::splat(self.oblong);
        if oblong.zeros() != 0 {
            let [a, b, c, d] = swap([board, turned, flipped, mirrored], &self.transpose);
            least = oblong.if_zero(least.lesser(a.lesser(b).lesser(c.lesser(d))), least);
        }
        (least, (board ^ turned).zeros())
    }

    /// Whether the second player wins a board that a half turn leaves as it is, by answering
    /// each move with its image. Only a square that is or touches its own image prevents that.
    #[inline]
    pub fn is_mirrored(&self, board: W) -> bool {
        let ((first, last), height) = (board.ends(), self.height);
        // Twice the row and the column of the centre.
        let (row, column) = (first % height + last % height, first / height + last / height);
        row & column & 1 == 1 || (board & W::bit(column / 2 * height + row / 2)).is_empty()
    }
}

#[inline(always)]
fn close<L: Lanes>(mut boards: [L; 2], bands: &[(L::Word, u32)]) -> [L; 2] {
    for &(band, shift) in bands {
        for board in &mut boards {
            *board = (*board & L::splat(band)).if_zero(*board >> shift, *board);
        }
    }
    boards
}

#[inline(always)]
fn swap<L: Lanes, const N: usize>(mut boards: [L; N], pairs: &[(L::Word, u32)]) -> [L; N] {
    for &(squares, distance) in pairs {
        for board in &mut boards {
            let differ = (*board ^ *board >> distance) & L::splat(squares);
            *board = *board ^ differ ^ differ << distance;
        }
    }
    boards
}
