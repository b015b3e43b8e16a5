//! Cram and Node Kayles on the square grid, with each component in one word.
//!
//! Most of a search is spent on taking options apart and finding their canonical forms, so
//! that is done for a vector of options at a time.

use grundy_core::Result;
use grundy_core::cpu::Level;
use grundy_search::{Options, Rules, Usage};

use super::Word;
use super::geometry::Geometry;
use crate::simd::{self, Job, Lanes};

/// More than the moves on any board, and their numbers.
const MOVES: usize = 256;
const NUMBERS: [u8; MOVES] = {
    let (mut numbers, mut at) = ([0; MOVES], 0);
    while at < MOVES {
        numbers[at] = at as u8;
        at += 1;
    }
    numbers
};
/// Room for the components of all options: at most 6 for each domino, or 8 for each of half as
/// many stones, and some vectors more.
const ROOM: usize = 6 * MOVES + 32;

/// What a move puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Cram: two adjacent squares are covered.
    Domino,
    /// Node Kayles: a vertex goes, with its neighbours.
    Stone,
}

pub struct Lattice<W> {
    piece: Piece,
    geometry: Geometry<W>,
    level: Level,
}

/// A queue of what moves leave, and the move that each belongs to.
pub struct Queue<W> {
    boards: Box<[W; ROOM]>,
    owners: Box<[u8; ROOM]>,
    spare: Box<[W; MOVES]>,
}

impl<W: Word> Default for Queue<W> {
    fn default() -> Self {
        let (boards, spare) = (Box::new([W::from(0); ROOM]), Box::new([W::from(0); MOVES]));
        Self { boards, owners: Box::new([0; ROOM]), spare }
    }
}

impl<W: Word> Lattice<W> {
    /// For boards of at most `height` rows, where `height * height <= W::BITS`.
    pub fn new(piece: Piece, height: u32, level: Level) -> Self {
        Self { piece, geometry: Geometry::new(height), level }
    }

    pub fn topic(&self) -> String {
        let game = if self.piece == Piece::Domino { "cram" } else { "node-kayles" };
        format!("{game}, {} rows in {} bits", self.geometry.height, W::BITS)
    }

    pub fn fits(&self, rows: u64, columns: u64) -> bool {
        rows <= self.geometry.height.into() && columns <= (W::BITS / self.geometry.height).into()
    }

    /// The key of a connected board that fits, from the row and column of each square; or
    /// `None` if a mirror strategy shows that its value is 0.
    pub fn key(&self, squares: impl Iterator<Item = (u32, u32)>) -> Option<W::Key> {
        let bit = |(row, column)| W::bit(column * self.geometry.height + row);
        let board = squares.fold(W::from(0), |board, square| board | bit(square));
        let (board, symmetric) = self.geometry.canonical(board);
        (symmetric == 0 || !self.geometry.is_mirrored(board)).then(|| board.key())
    }

    /// Lists the squares that each move puts its piece on, and counts them.
    #[inline(always)]
    fn moves(&self, board: W, pieces: &mut [W; ROOM]) -> usize {
        let (height, mut count) = (self.geometry.height, 0);
        let kinds = match self.piece {
            Piece::Domino => {
                [(board & self.geometry.up(board), 1), (board & board >> height, height)]
            }
            Piece::Stone => [(board, 0), (W::from(0), 0)],
        };
        for (mut ends, step) in kinds {
            while !ends.is_empty() {
                let end = ends.lowest();
                (ends, pieces[count]) = (ends ^ end, end | end << step);
                count += 1;
            }
        }
        count
    }

    /// What a piece leaves of a board that still matters; and apart from that, one square for
    /// each component that has just one move.
    #[inline(always)]
    fn after<L: Lanes<Word = W>>(&self, board: L, piece: L) -> (L, L) {
        let (grid, height) = (&self.geometry, self.geometry.height);
        if self.piece == Piece::Stone {
            let left = board & !(piece | grid.around(piece));
            return (left & grid.around(left), left & !grid.around(left));
        }
        let board = board & !piece;
        let (below, above) = (board & grid.up(board), board & grid.down(board));
        let (right, left) = (board & board >> height, board & board << height);
        let (upright, level) = (below | above, right | left);
        // The squares that have a leaf, a square with no other neighbour, on each side.
        let north = (below & !(above | level)) << 1;
        let south = (above & !(below | level)) >> 1;
        let west = (right & !(left | upright)) << height;
        let east = (left & !(right | upright)) >> height;
        // At most one leaf of a square is ever covered, so the others can go.
        let twins = (south & north) << 1
            | (west & (north | south)) >> height
            | (east & (north | south | west)) << height;
        let board = (upright | level) & !twins;
        // What is left of a square with nothing but leaves is one domino.
        let (below, above) = (board & grid.up(board), board & grid.down(board));
        let (right, left) = (board & board >> height, board & board << height);
        let upright = below & !(above | right | left) & (above & !(below | right | left)) >> 1;
        let level = right & !(left | below | above) & (left & !(right | below | above)) >> height;
        (board & !(upright | upright << 1 | level | level << height), upright | level)
    }
}

struct Expansion<'a, 'b, W: Word> {
    rules: &'a Lattice<W>,
    board: W,
    queue: &'a mut Queue<W>,
    options: &'a mut Options<'b, W::Bucket>,
}

impl<W: Word> Job<W> for Expansion<'_, '_, W> {
    #[inline(always)]
    fn run<L: Lanes<Word = W>>(self) {
        let Self { rules, board, queue: Queue { boards, spare, owners }, options } = self;
        let (grid, none, first) = (&rules.geometry, W::from(0), options.next());

        // 1. Make each move.
        let moves = rules.moves(board, boards);
        for at in (0..moves).step_by(L::LANES) {
            let (left, single) = rules.after(L::splat(board), L::load(&boards[at..]));
            left.store(&mut boards[at..]);
            single.store(&mut spare[at..]);
        }
        options.choices(spare[..moves].iter().map(|single| single.count() & 1));
        owners[..MOVES].copy_from_slice(&NUMBERS);

        // 2. Take one component off each board, and queue the rest. A flood from the middle
        // has half as far to go.
        let right_half = !none << (board.ends().1 / 2);
        let (mut at, mut queued) = (0, moves);
        while at < queued {
            let halves = [at, at + L::LANES];
            L::splat(none).store(&mut boards[queued..]);
            L::splat(none).store(&mut boards[queued + L::LANES..]);
            let left = [L::load(&boards[halves[0]..]), L::load(&boards[halves[1]..])];
            let (parts, mut split) = (grid.components(left, right_half), 0);
            for half in 0..2 {
                let rest = left[half] ^ parts[half];
                parts[half].store(&mut boards[halves[half]..]);
                rest.store(&mut spare[half * L::LANES..]);
                split |= (rest.zeros() ^ ((1 << L::LANES) - 1)) << (half * L::LANES);
            }
            let next = queued.min(at + 2 * L::LANES);
            while split != 0 {
                let lane = split.trailing_zeros() as usize;
                (boards[queued], owners[queued]) = (spare[lane], owners[at + lane]);
                (queued, split) = (queued + 1, split & (split - 1));
            }
            at = next;
        }

        // 3. Find the canonical forms, from the back so that the last can fill the place of
        // one that is known to have value 0.
        for at in (0..queued.div_ceil(L::LANES)).rev().map(|vector| vector * L::LANES) {
            let (least, symmetric) = grid.canonical(L::load(&boards[at..]));
            least.store(&mut boards[at..]);
            let mut symmetric = symmetric & ((1 << L::LANES.min(queued - at)) - 1);
            while let Some(lane) = symmetric.checked_ilog2() {
                let index = at + lane as usize;
                if boards[index].is_empty() || grid.is_mirrored(boards[index]) {
                    queued -= 1;
                    (boards[index], owners[index]) = (boards[queued], owners[queued]);
                }
                symmetric ^= 1 << lane;
            }
        }
        let parts = owners[..queued].iter().zip(&boards[..queued]);
        options.parts(parts.map(|(&owner, part)| (first + u32::from(owner), part.key())));
    }
}

impl<W: Word> Rules for Lattice<W> {
    type Bucket = W::Bucket;
    type Scratch = Queue<W>;
    /// Boards of over 64 squares take two words, and longer floods.
    const STEP_COST: u64 = if W::BITS > 64 { 3 } else { 1 };

    fn expand(
        &self,
        key: &W::Key,
        options: &mut Options<W::Bucket>,
        queue: &mut Queue<W>,
        _: &mut Usage,
    ) -> Result<()> {
        W::on_lanes(self.level, Expansion { rules: self, board: W::from_key(key), queue, options });
        Ok(())
    }

    /// About 11 for each square. The factors were fitted to the nodes of some boards of Cram.
    #[inline]
    fn weight(&self, key: &W::Key) -> u32 {
        let (board, grid, height) = (W::from_key(key), &self.geometry, self.geometry.height);
        simd::run(
            self.level,
            #[inline(always)]
            || {
                let (below, above) = (board & grid.up(board), board & grid.down(board));
                let (right, left) = (board & board >> height, board & board << height);
                let (upright, level) = (below & above, right & left);
                let edges = below.count() + right.count();
                let forks = (upright & (right | left) | level & (below | above)).count();
                let (crossings, blocks) =
                    ((upright & level).count(), (below & below >> height).count());
                (24 * board.count() + 14 * edges + 8 * forks + 11 * crossings - 10 * blocks) / 4
            },
        )
    }

    /// From about 22 squares, or 27.
    fn hard_weight(&self) -> u32 {
        if self.piece == Piece::Domino { 245 } else { 300 }
    }

    fn likely_values(&self, weight: u32) -> u32 {
        (weight / if self.piece == Piece::Domino { 80 } else { 200 }).min(3)
    }
}
