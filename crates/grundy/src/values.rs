//! Positions and ranges as values, in place of words.

use std::ops::{Add, Deref, RangeInclusive};

/// A position that is a list of integers, so that it can be typed, tabulated and plotted.
///
/// Integers, and arrays, pairs, triples and vectors of them, are such positions already.
pub trait Coordinates: Sized {
    /// How many integers a position has, unless that varies.
    const COUNT: Option<usize>;

    /// Its integers.
    fn to_numbers(&self) -> Vec<i128>;

    /// The position that has these integers, if there is one.
    fn from_numbers(numbers: &[i128]) -> Option<Self>;
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Coordinates for $int {
            const COUNT: Option<usize> = Some(1);

            fn to_numbers(&self) -> Vec<i128> {
                vec![*self as i128]
            }

            fn from_numbers(numbers: &[i128]) -> Option<Self> {
                let &[number] = numbers else { return None };
                number.try_into().ok()
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);

macro_rules! tuple {
    ($count:literal: $($int:ident $index:tt),*) => {
        impl<$($int: Coordinates),*> Coordinates for ($($int),*) {
            const COUNT: Option<usize> = Some($count);

            fn to_numbers(&self) -> Vec<i128> {
                vec![$(number(&self.$index)),*]
            }

            fn from_numbers(numbers: &[i128]) -> Option<Self> {
                let numbers: [i128; $count] = numbers.try_into().ok()?;
                Some(($($int::from_numbers(&[numbers[$index]])?),*))
            }
        }
    };
}

tuple!(2: A 0, B 1);
tuple!(3: A 0, B 1, C 2);

impl<T: Coordinates> Coordinates for Vec<T> {
    const COUNT: Option<usize> = None;

    fn to_numbers(&self) -> Vec<i128> {
        self.iter().map(number).collect()
    }

    fn from_numbers(numbers: &[i128]) -> Option<Self> {
        numbers.chunks(1).map(T::from_numbers).collect()
    }
}

impl<T: Coordinates, const N: usize> Coordinates for [T; N] {
    const COUNT: Option<usize> = Some(N);

    fn to_numbers(&self) -> Vec<i128> {
        self.iter().map(number).collect()
    }

    fn from_numbers(numbers: &[i128]) -> Option<Self> {
        Vec::from_numbers(numbers)?.try_into().ok()
    }
}

fn number<T: Coordinates>(int: &T) -> i128 {
    const { assert!(matches!(T::COUNT, Some(1)), "each item has to be one integer") };
    int.to_numbers()[0]
}

/// A position of one game, or several added with `+`. It goes wherever the words of one do.
///
/// ```
/// use grundy::{Context, Outcome, Sum};
///
/// let sum = Sum::of("nim", &[13, 12]) + Sum::of("wythoff", &(2, 2));
/// assert_eq!(Context::default().solve(&sum)?.outcome, Outcome::P);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum(Vec<String>);

impl Sum {
    /// This position of the game with this name.
    pub fn of(game: &str, position: &impl Coordinates) -> Self {
        let numbers = position.to_numbers().into_iter().map(|number| number.to_string());
        Self([game.into()].into_iter().chain(numbers).collect())
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0, vec!["+".into()], other.0].concat())
    }
}

impl Deref for Sum {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

/// One range of integers for each coordinate, for a table, a pattern, a check or a plot.
///
/// ```
/// let context = grundy::Context::default();
/// assert_eq!(context.table("wythoff", &grundy::ranges([0..=2, 0..=4]))?.count(), 15);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn ranges<T: Coordinates>(ranges: impl IntoIterator<Item = RangeInclusive<T>>) -> Vec<String> {
    let word =
        |range: RangeInclusive<T>| format!("{}..{}", number(range.start()), number(range.end()));
    ranges.into_iter().map(word).collect()
}
