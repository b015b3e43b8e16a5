//! The graphs that Cram and Node Kayles are played on. A named one is never built whole.

use std::rc::Rc;

use super::listed::Listed;
use crate::squares;

/// A square, row by row from 0, or a vertex.
pub type Spot = u128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rows and columns of squares, joined along their sides.
    Grid(u64, u64),
    /// Rows and columns of squares, joined as a queen moves.
    Queens(u64, u64),
    /// An outer cycle of n, spokes, and inner vertices that are joined k apart.
    Petersen(u64, u64),
    Listed(Rc<Listed>),
}

impl Layout {
    pub fn len(&self) -> Spot {
        match *self {
            Self::Grid(rows, columns) | Self::Queens(rows, columns) => {
                Spot::from(rows) * Spot::from(columns)
            }
            Self::Petersen(n, _) => 2 * Spot::from(n),
            Self::Listed(ref listed) => listed.neighbours.vertex_count() as Spot,
        }
    }

    /// The rows and columns, if it is made of squares.
    pub fn size(&self) -> Option<(u64, u64)> {
        match *self {
            Self::Grid(rows, columns) | Self::Queens(rows, columns) => Some((rows, columns)),
            _ => None,
        }
    }

    /// The row and column of a square.
    pub fn square(&self, spot: Spot) -> (u64, u64) {
        let columns = Spot::from(self.size().map_or(1, |size| size.1));
        ((spot / columns) as u64, (spot % columns) as u64)
    }

    /// The square in a row and column, if there is one.
    pub fn spot(&self, (row, column): (u64, u64)) -> Option<Spot> {
        let (_, columns) = self.size().filter(|size| row < size.0 && column < size.1)?;
        Some(Spot::from(row) * Spot::from(columns) + Spot::from(column))
    }

    /// In ascending order.
    pub fn neighbours(&self, spot: Spot) -> Vec<Spot> {
        let lines = |steps: &[(i64, i64)], reach: i64| -> Vec<Spot> {
            let (row, column) = self.square(spot);
            let line = |&(down, right): &(i64, i64)| {
                (1..=reach).map_while(move |distance| {
                    let row = row.checked_add_signed(distance * down)?;
                    self.spot((row, column.checked_add_signed(distance * right)?))
                })
            };
            steps.iter().flat_map(line).collect()
        };
        const STEPS: [(i64, i64); 8] =
            [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let mut near = match *self {
            Self::Grid(..) => lines(&STEPS[..4], 1),
            Self::Queens(..) => lines(&STEPS, i64::MAX),
            Self::Petersen(n, k) => {
                let (n, k) = (Spot::from(n), Spot::from(k));
                let (ring, step) = if spot < n { (0, 1) } else { (n, k) };
                vec![ring + (spot + step) % n, ring + (spot + n - step) % n, (spot + n) % (2 * n)]
            }
            Self::Listed(ref listed) => {
                listed.neighbours.of(spot as u32).iter().map(|&near| near.into()).collect()
            }
        };
        near.sort_unstable();
        near.dedup();
        near
    }

    /// At least twice the number of edges.
    pub fn degrees(&self) -> u128 {
        match *self {
            Self::Grid(..) | Self::Petersen(..) => self.len().saturating_mul(4),
            Self::Queens(rows, columns) => self.len() * 2 * u128::from(rows + columns),
            Self::Listed(ref listed) => listed.neighbours.arc_count() as u128,
        }
    }

    /// The image of a spot under a half turn, if that is a symmetry.
    pub fn image(&self, spot: Spot) -> Option<Spot> {
        match *self {
            Self::Grid(..) | Self::Queens(..) => Some(self.len() - 1 - spot),
            Self::Petersen(n, k) if n % 2 == 0 && 2 * k != n => {
                let n = Spot::from(n);
                Some(spot / n * n + (spot + n / 2) % n)
            }
            _ => None,
        }
    }

    /// The spots that are, or are joined to, their images; the middle one first.
    pub fn axis(&self) -> Vec<Spot> {
        let Some((rows, columns)) = self.size() else { return Vec::new() };
        let middle = self.spot((rows / 2, columns / 2)).into_iter();
        // Twice the distances from the centre, of a square that attacks its image.
        let attacks = |&spot: &Spot| {
            let (row, column) = self.square(spot);
            let (down, right) = ((2 * row + 1).abs_diff(rows), (2 * column + 1).abs_diff(columns));
            match self {
                Self::Grid(..) => down + right <= 1,
                _ => down == 0 || right == 0 || down == right,
            }
        };
        let near = middle.clone().flat_map(|spot| self.neighbours(spot));
        let other = self.spot((rows / 2, (columns - 1) / 2)).into_iter();
        let near_other = other.clone().chain(other.flat_map(|spot| self.neighbours(spot)));
        middle.chain(near).chain(near_other).filter(attacks).collect()
    }

    pub fn name(&self, spot: Spot) -> String {
        match *self {
            Self::Petersen(n, _) => {
                format!("{}{}", if spot < n.into() { 'u' } else { 'v' }, spot % Spot::from(n))
            }
            Self::Listed(ref listed) => listed.name(spot as u32),
            _ => {
                let (row, column) = self.square(spot);
                squares::name(row, column)
            }
        }
    }

    pub fn find(&self, name: &str) -> Option<Spot> {
        match *self {
            Self::Petersen(n, _) => {
                let inner = name.strip_prefix(['v', 'V']);
                let index: u64 = inner.or(name.strip_prefix(['u', 'U']))?.parse().ok()?;
                (index < n).then(|| Spot::from(index) + Spot::from(inner.map_or(0, |_| n)))
            }
            Self::Listed(ref listed) => listed.find(name).map(Spot::from),
            _ => match squares::named(name)?[..] {
                [square] => self.spot(square),
                _ => None,
            },
        }
    }
}
