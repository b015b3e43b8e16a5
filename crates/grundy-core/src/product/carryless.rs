//! The 64-bit nim product by one carry-less multiplication.
//!
//! A nimber t of over 32 bits lies in no smaller field, so every 64-bit nimber is one polynomial
//! in t of degree below 64. Both changes of basis are linear, so each is a look-up for each byte.

use std::array;
use std::sync::OnceLock;

use super::logarithms;
use crate::cpu;

/// A linear map on words: the image of each value of each byte.
struct Linear([[u64; 256]; 8]);

impl Linear {
    fn new(images: &[u64]) -> Self {
        let mut tables = [[0; 256]; 8];
        for (table, images) in tables.iter_mut().zip(images.chunks(8)) {
            for byte in 1..256usize {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn of(&self, word: u64) -> u64 {
        (0..8).fold(0, |image, at| image ^ self.0[at][(word >> (8 * at)) as usize & 0xFF])
    }
}

struct Bases {
    to_polynomial: Linear,
    /// From the terms of degree below 64, and from those above.
    to_nimber: [Linear; 2],
}

impl Bases {
    #[cold]
    fn new() -> Box<Self> {
        let mut powers = [1; 128];
        (1..128).for_each(|n| powers[n] = logarithms().product64(powers[n - 1], 1 << 32));
        // Gauss-Jordan elimination on pairs of a nimber and its polynomial.
        let mut rows: [(u64, u64); 64] = array::from_fn(|n| (powers[n], 1 << n));
        for bit in 0..64 {
            let has_bit = |row: &(u64, u64)| row.0 >> bit & 1 == 1;
            let found = rows[bit..].iter().position(has_bit).expect("the powers are a basis");
            rows.swap(bit, bit + found);
            let pivot = rows[bit];
            for row in rows.iter_mut().filter(|row| has_bit(row) && **row != pivot) {
                *row = (row.0 ^ pivot.0, row.1 ^ pivot.1);
            }
        }
        Box::new(Self {
            to_polynomial: Linear::new(&rows.map(|row| row.1)),
            to_nimber: [Linear::new(&powers[..64]), Linear::new(&powers[64..])],
        })
    }

    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "pclmulqdq"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "aes"))]
    fn product(&self, a: u64, b: u64) -> u64 {
        let [low, high] = multiply(self.to_polynomial.of(a), self.to_polynomial.of(b));
        self.to_nimber[0].of(low) ^ self.to_nimber[1].of(high)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
#[inline]
fn multiply(a: u64, b: u64) -> [u64; 2] {
    use std::arch::x86_64::{
        _mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_srli_si128,
    };
    let (a, b) = (_mm_cvtsi64_si128(a.cast_signed()), _mm_cvtsi64_si128(b.cast_signed()));
    let product = _mm_clmulepi64_si128::<0>(a, b);
    let high = _mm_srli_si128::<8>(product);
    [_mm_cvtsi128_si64(product).cast_unsigned(), _mm_cvtsi128_si64(high).cast_unsigned()]
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "aes")]
#[inline]
fn multiply(a: u64, b: u64) -> [u64; 2] {
    let product = std::arch::aarch64::vmull_p64(a, b);
    [product as u64, (product >> 64) as u64]
}

/// `None` on a processor without the instruction, or if `GRUNDY_SIMD` rules it out.
#[inline]
#[expect(unsafe_code, reason = "calls a function that needs a processor feature")]
pub fn product(a: u64, b: u64) -> Option<u64> {
    static BASES: OnceLock<Option<Box<Bases>>> = OnceLock::new();
    let bases = BASES.get_or_init(|| cpu::has_carryless().then(Bases::new));
    // SAFETY: there are bases only where the feature was detected.
    bases.as_ref().map(|bases| unsafe { bases.product(a, b) })
}

// An emulator cannot start the test again.
#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::process::Command;

    use crate::cpu::Level;

    /// The cap is read once, so the test runs itself again under each.
    #[test]
    fn the_environment_caps_the_vectors_and_the_product() {
        let Ok(cap) = std::env::var("GRUNDY_SIMD") else {
            for cap in [" Portable ", "avx2", "avx512", ""] {
                let mut test = Command::new(std::env::current_exe().unwrap());
                let output = test.arg("the_environment_caps").env("GRUNDY_SIMD", cap).output();
                let output = String::from_utf8(output.unwrap().stdout).unwrap();
                assert!(output.contains("ok. 1 passed"), "{cap}: {output}");
            }
            return;
        };
        let levels = match &*cap {
            " Portable " | "portable" => 1,
            "avx2" => 2,
            _ => 3,
        };
        assert_eq!(Some(Level::best()), Level::all().take(levels).last());
        let is_used = levels > 1 && is_x86_feature_detected!("pclmulqdq");
        assert_eq!(super::product(8, 8), is_used.then_some(13));
    }
}
