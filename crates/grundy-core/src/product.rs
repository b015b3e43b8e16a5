//! The nim product, which makes the nimbers a field (Conway).
//!
//! Let F be a Fermat power 2^(2^k). The nimbers below F are a field. For x < F the nim product
//! of x and F is the ordinary one, and F * F = F + F/2. So a nimber below F^2 is `aF + b`, and
//! every operation here works on the two halves, down to tables of logarithms for 16 bits.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod carryless;

use std::ops::Mul;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::Nimber;

/// The order of the multiplicative group of the 16-bit nimbers.
const ORDER: u32 = 0xFFFF;
/// The least nimber of that order.
const GENERATOR: u16 = 258;

struct Logarithms {
    log: [u16; 1 << 16],
    /// Runs a little past the order, so that one fold reduces any sum of four logarithms.
    power: [u16; (1 << 16) + 4],
}

/// Built at the first product, in a fraction of a millisecond.
#[inline]
fn logarithms() -> &'static Logarithms {
    static TABLES: OnceLock<Box<Logarithms>> = OnceLock::new();
    TABLES.get_or_init(Logarithms::new)
}

/// The product of two nimbers of `bits` bits, without tables.
fn plain_product(a: u16, b: u16, bits: u32) -> u16 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let mask = (1 << half) - 1;
    let low = plain_product(a & mask, b & mask, half);
    let high = plain_product(a >> half, b >> half, half);
    let cross = plain_product((a >> half) ^ (a & mask), (b >> half) ^ (b & mask), half);
    (cross ^ low) << half | (low ^ plain_product(high, 1 << (half - 1), half))
}

impl Logarithms {
    #[cold]
    fn new() -> Box<Self> {
        // Multiplying by the generator is linear, so two tables of a byte each do it.
        let mut times = [[0; 256]; 2];
        for bit in 0..16 {
            let (table, done) = (&mut times[bit / 8], 1 << (bit % 8));
            let image = plain_product(GENERATOR, 1 << bit, 16);
            for byte in 0..done {
                table[done + byte] = table[byte] ^ image;
            }
        }
        let mut tables = Box::new(Self { log: [0; _], power: [0; _] });
        let mut x = 1u16;
        for (exponent, power) in tables.power.iter_mut().enumerate() {
            *power = x;
            tables.log[usize::from(x)] = (exponent % ORDER as usize) as u16;
            x = times[0][usize::from(x & 0xFF)] ^ times[1][usize::from(x >> 8)];
        }
        tables
    }

    #[inline(always)]
    fn product16<const N: usize>(&self, factors: [u16; N]) -> u16 {
        if factors.contains(&0) {
            return 0;
        }
        let sum: u32 = factors.iter().map(|&x| u32::from(self.log[usize::from(x)])).sum();
        self.power[((sum & ORDER) + (sum >> 16)) as usize]
    }

    #[inline(always)]
    fn product32(&self, a: u32, b: u32) -> u32 {
        let (a1, a0, b1, b0) = ((a >> 16) as u16, a as u16, (b >> 16) as u16, b as u16);
        let low = self.product16([a0, b0]);
        let cross = self.product16([a1 ^ a0, b1 ^ b0]);
        u32::from(cross ^ low) << 16 | u32::from(low ^ self.product16([a1, b1, 1 << 15]))
    }

    #[inline(always)]
    fn product64(&self, a: u64, b: u64) -> u64 {
        let (a1, a0, b1, b0) = ((a >> 32) as u32, a as u32, (b >> 32) as u32, b as u32);
        let low = self.product32(a0, b0);
        let cross = self.product32(a1 ^ a0, b1 ^ b0);
        let high = self.product32(a1, b1);
        let (h1, h0) = ((high >> 16) as u16, high as u16);
        let carried = u32::from(self.product16([h1 ^ h0, 1 << 15])) << 16
            | u32::from(self.product16([h1, 1 << 15, 1 << 15]));
        u64::from(cross ^ low) << 32 | u64::from(low ^ carried)
    }

    /// `1 / (aF + b) = (aF + a + b) / norm`, where the norm `a^2 F/2 + b(a + b)` is below F.
    fn inverse(&self, x: u64) -> u64 {
        if x <= 0xFFFF {
            return self.power[(ORDER - u32::from(self.log[x as usize])) as usize].into();
        }
        let half = if x >> 32 == 0 { 16 } else { 32 };
        let (a, b) = ((x >> half) as u32, (x & ((1 << half) - 1)) as u32);
        let norm = self.product32(self.product32(a, a), 1 << (half - 1)) ^ self.product32(b, a ^ b);
        let scale = self.inverse(norm.into()) as u32;
        u64::from(self.product32(a, scale)) << half | u64::from(self.product32(a ^ b, scale))
    }
}

/// The nim product of two machine words, which always fits in one.
///
/// ```
/// # use grundy_core::nim_product;
/// assert_eq!(nim_product(2, 2), 3);
/// assert_eq!(nim_product(8, 8), 13);
/// ```
#[inline]
pub fn nim_product(a: u64, b: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    if let Some(product) = carryless::product(a, b) {
        return product;
    }
    logarithms().product64(a, b)
}

/// The bits in each half of the least field that holds a nimber of `bits` bits.
fn half_of(bits: usize) -> usize {
    bits.next_power_of_two() / 2
}

fn halves(x: &UBig, half: usize) -> (UBig, UBig) {
    let (low, high) = x.clone().split_bits(half);
    (high, low)
}

/// Cost: three products of half the size, and a carry. That is about n^1.6 log n for n words.
fn product(a: &UBig, b: &UBig) -> UBig {
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return nim_product(a, b).into();
    }
    let (a, b) = if a < b { (b, a) } else { (a, b) };
    let half = half_of(a.bit_len());
    let (a1, a0) = halves(a, half);
    if b.bit_len() <= half {
        return product(&a1, b) << half | product(&a0, b);
    }
    let (b1, b0) = halves(b, half);
    let (low, high) = (product(&a0, &b0), product(&a1, &b1));
    (product(&(a1 ^ a0), &(b1 ^ b0)) ^ &low) << half | (low ^ carry(&high, half))
}

/// The product of `x`, in the field of `bits` bits, with that field's top bit.
fn carry(x: &UBig, bits: usize) -> UBig {
    if bits <= 64 || x.is_zero() {
        return u64::try_from(x).map_or(0, |x| nim_product(x, 1 << (bits.min(64) - 1))).into();
    }
    let half = bits / 2;
    let (a, b) = halves(x, half);
    carry(&(&a ^ b), half) << half | carry(&carry(&a, half), half)
}

fn inverse(x: &UBig) -> UBig {
    if let Ok(x) = u64::try_from(x) {
        return logarithms().inverse(x).into();
    }
    let half = half_of(x.bit_len());
    let (a, b) = halves(x, half);
    let sum = &a ^ &b;
    let scale = inverse(&(carry(&product(&a, &a), half) ^ product(&b, &sum)));
    product(&a, &scale) << half | product(&sum, &scale)
}

/// `(cF + d)^2 = c^2 F + c^2 F/2 + d^2`.
fn root(x: &UBig) -> UBig {
    if x.bit_len() <= 1 {
        return x.clone();
    }
    let half = half_of(x.bit_len());
    let (a, b) = halves(x, half);
    root(&a) << half | root(&(b ^ carry(&a, half)))
}

impl Nimber {
    /// The nimber whose product with this one is 1. Only zero has none.
    ///
    /// ```
    /// # use grundy_core::Nimber;
    /// let eight = Nimber::from(8);
    /// assert_eq!(&eight * &eight, Nimber::from(13));
    /// assert_eq!(eight.inverse().unwrap() * eight, Nimber::from(1));
    /// ```
    pub fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Self::from_big(inverse(self.big())))
    }

    /// The one nimber whose square is this one.
    #[must_use]
    pub fn sqrt(&self) -> Self {
        Self::from_big(root(self.big()))
    }

    /// The product of `exponent` copies.
    #[must_use]
    pub fn pow(&self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Self::from(1), |power, bit| {
            let square = &power * &power;
            if exponent >> bit & 1 == 1 { &square * self } else { square }
        })
    }
}

impl Mul for &Nimber {
    type Output = Nimber;

    /// The nim product.
    #[inline]
    fn mul(self, other: Self) -> Nimber {
        match (self.to_u64(), other.to_u64()) {
            (Some(a), Some(b)) => nim_product(a, b).into(),
            _ => Nimber::from_big(product(self.big(), other.big())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mex;

    /// Sizes on both sides of every field's edge, with runs of zero bytes.
    fn random(rng: &mut fastrand::Rng) -> Nimber {
        let (length, sparse) = (1 << rng.usize(..8), rng.bool());
        let bytes: Vec<u8> =
            (0..length).map(|_| if sparse && rng.u8(..4) > 0 { 0 } else { rng.u8(..) }).collect();
        Nimber::from_big(UBig::from_le_bytes(&bytes) >> rng.usize(..4 * length))
    }

    #[test]
    fn the_product_is_the_mex_of_its_definition() {
        let mut table = [[0; 40]; 40];
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let corners = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
            let options: Vec<u64> =
                corners.map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]).collect();
            table[a][b] = Mex::default().of(options.len(), options);
            assert_eq!(nim_product(a as u64, b as u64), table[a][b], "{a} * {b}");
        }
    }

    #[test]
    fn every_16_bit_nimber_has_a_logarithm() {
        for x in 1..=u16::MAX {
            let other = x.wrapping_mul(40_503);
            assert_eq!(logarithms().product16([x, other]), plain_product(x, other, 16));
        }
    }

    #[test]
    fn the_portable_product_is_the_same() {
        let rng = &mut fastrand::Rng::with_seed(3);
        for _ in 0..100_000 {
            let [a, b] = [(); 2].map(|()| rng.u64(..) >> rng.u32(..64) << rng.u32(..32));
            assert_eq!(logarithms().product64(a, b), nim_product(a, b), "{a} * {b}");
        }
    }

    /// With the field laws, these rules fix every product.
    #[test]
    fn fermat_powers_follow_conways_rules() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for bits in (0..12).map(|k| 1 << k) {
            let fermat = Nimber::from_big(UBig::ONE << bits);
            assert_eq!(fermat.pow(2).big(), &(UBig::from(3u8) << (bits - 1)));
            for _ in 0..20 {
                let smaller = Nimber::from_big(random(rng).big() % fermat.big());
                assert_eq!((&fermat * &smaller).big(), &(smaller.big() << bits));
            }
        }
    }

    #[test]
    fn the_field_laws_hold() {
        let (rng, one) = (&mut fastrand::Rng::with_seed(2), Nimber::from(1));
        for _ in 0..1500 {
            let (a, b, c) = (random(rng), random(rng), random(rng));
            assert_eq!(&a * &b, &b * &a);
            assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
            assert_eq!(&a * &(&b + &c), &a * &b + &a * &c);
            assert_eq!(&a * &one, a);
            assert_eq!(a.inverse().map(|inverse| &inverse * &a), (!a.is_zero()).then(|| 1.into()));
            assert_eq!(a.sqrt().pow(2), a);
            assert_eq!([a.clone(), a.clone(), a.clone()].into_iter().product::<Nimber>(), a.pow(3));
            assert_eq!(Nimber::from(rng.u64(1..)).pow(u64::MAX), one);
        }
    }
}
