//! Prime factors of machine words, and how many primes lie below a number.

use std::sync::{LazyLock, OnceLock};

/// The largest number whose primes are counted.
pub const COUNTED: i64 = 1 << 24;

/// Primes below this are found by trial.
const TRIED: i64 = 1 << 10;

/// The prime factors of `n >= 1`, repeated and in order.
pub fn factors(mut n: i64) -> Vec<i64> {
    static ODD_PRIMES: LazyLock<Vec<[u64; 3]>> = LazyLock::new(|| {
        // Newton's method doubles the bits of an inverse modulo 2^64.
        let closer = |p: u64, x: u64| x.wrapping_mul(2u64.wrapping_sub(p.wrapping_mul(x)));
        let primes = sieve(TRIED as usize).into_iter().skip(1).map(u64::from);
        primes.map(|p| [p, (0..5).fold(p, |x, _| closer(p, x)), u64::MAX / p]).collect()
    });
    let mut found = vec![2; n.trailing_zeros() as usize];
    n >>= found.len();
    for &[prime, inverse, most] in ODD_PRIMES.iter() {
        if prime * prime > n as u64 {
            break;
        }
        // The product with the inverse is the quotient of a multiple, and else too large for one.
        while (n as u64).wrapping_mul(inverse) <= most {
            found.push(prime as i64);
            n = (n as u64).wrapping_mul(inverse) as i64;
        }
    }
    if n < TRIED * TRIED {
        found.extend((n > 1).then_some(n));
        return found;
    }
    let mut open = vec![n];
    while let Some(rest) = open.pop().filter(|&rest| rest > 1) {
        if rest < TRIED * TRIED || primal_check::miller_rabin(rest as u64) {
            found.push(rest);
        } else {
            let factor = rho(rest);
            open.extend([factor, rest / factor]);
        }
    }
    found.sort_unstable();
    found
}

/// A proper factor of a composite, by Pollard's rho: about n^(1/4) steps.
fn rho(n: i64) -> i64 {
    let attempt = |shift: i64| {
        let square = |x: i64| (i128::from(x).pow(2) % i128::from(n)) as i64;
        let next = |x| (square(x) - shift).rem_euclid(n);
        let (mut slow, mut fast, mut factor) = (2, 2, 1);
        while factor == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
            factor = gcd((slow - fast).abs(), n);
        }
        factor
    };
    (3..).map(attempt).find(|&factor| factor < n).expect("some shift splits a composite")
}

/// How many primes are at most `n`, up to [`COUNTED`].
pub fn count(n: i64) -> Option<i64> {
    static SIEVES: [OnceLock<Vec<u32>>; 3] = [const { OnceLock::new() }; 3];
    let ends = [COUNTED >> 8, COUNTED >> 4, COUNTED];
    let size = ends.iter().position(|&end| n <= end)?;
    let primes = SIEVES[size].get_or_init(|| sieve(ends[size] as usize));
    Some(primes.partition_point(|&prime| i64::from(prime) <= n) as i64)
}

fn sieve(last: usize) -> Vec<u32> {
    let mut composite = vec![false; last + 1];
    for n in 2..=last.isqrt() {
        if !composite[n] {
            (n * n..=last).step_by(n).for_each(|multiple| composite[multiple] = true);
        }
    }
    (2..=last).filter(|&n| !composite[n]).map(|n| n as u32).collect()
}

/// Of two numbers that are not negative.
pub fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_are_primes_whose_product_is_the_number() {
        let plainly_prime = |n: i64| n > 1 && (2..=n.isqrt()).all(|d| n % d != 0);
        for n in (1..2000).chain([1031 * 1031, 3_215_031_751, 999_999_937 * 1_000_000_007]) {
            let found = factors(n);
            assert_eq!(found.iter().product::<i64>(), n);
            assert!(found.is_sorted() && found.into_iter().all(plainly_prime), "{n}");
        }
        assert_eq!(factors((1 << 61) - 1), [(1 << 61) - 1]);
        assert_eq!(count(2000), Some((0..=2000).filter(|&n| plainly_prime(n)).count() as i64));
    }
}
