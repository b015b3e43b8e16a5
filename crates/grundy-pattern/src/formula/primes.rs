//! Prime factors of machine words, and how many primes lie below a number.

use std::sync::OnceLock;

/// The largest number whose primes are counted.
pub const COUNTED: i64 = 1 << 24;

/// The prime factors of `n >= 1`, repeated and in order.
pub fn factors(mut n: i64) -> Vec<i64> {
    let (mut found, mut trial) = (Vec::new(), 2);
    while trial < 1 << 10 && trial * trial <= n {
        if n % trial == 0 {
            found.push(trial);
            n /= trial;
        } else {
            trial += 1 + trial % 2;
        }
    }
    let mut open = vec![n];
    while let Some(rest) = open.pop().filter(|&rest| rest > 1) {
        if rest < trial * trial || primal_check::miller_rabin(rest as u64) {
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
