//! The helper functions that generated code may need. In each library a blank line follows a
//! function, which may call those before it.

/// The name and the source of each function of a library.
pub fn helpers(library: &str) -> impl Iterator<Item = (&str, &str)> {
    library.trim_end().split("\n\n").filter_map(|source| {
        let (_, name) = source.split_once('(')?.0.rsplit_once(' ')?;
        Some((name, source))
    })
}

/// The helpers that `code` calls, and those that they call, in the order of definition.
pub fn needed<'a>(library: &'a str, code: &str) -> Vec<(&'a str, &'a str)> {
    let mut found: Vec<(&str, &str)> = Vec::new();
    for (name, source) in Vec::from_iter(helpers(library)).into_iter().rev() {
        if calls(code, name) || found.iter().any(|(_, user)| calls(user, name)) {
            found.insert(0, (name, source));
        }
    }
    found
}

/// Whether `code` calls the free function `name`.
pub fn calls(code: &str, name: &str) -> bool {
    let joined = |c: char| c.is_ascii_alphanumeric() || "_.:".contains(c);
    code.match_indices(&format!("{name}(")).any(|(at, _)| !code[..at].ends_with(joined))
}

pub const PYTHON: &str = "\
def ctz(n):
    return (n & -n).bit_length() - 1

def bit_count(n):
    return bin(n).count(\"1\")

def low_bit(n):
    return n & -n

def digit_sum(n, base):
    return n % base + digit_sum(n // base, base) if n > 0 else 0

def digit_count(n, base):
    return 1 + digit_count(n // base, base) if n > 0 else 0

def valuation(n, base):
    return 1 + valuation(n // base, base) if n > 0 and n % base == 0 else 0

def low_fibonacci(n):
    a, b = 1, 2
    while b <= n:
        a, b = b, a + b
    return low_fibonacci(n - a) if a < n else n

def prime_count(n):
    # Lucy's method: about n^(3/4) steps. For many small n, sieve once instead.
    if n < 2:
        return 0
    ends = sorted({n // i for i in range(1, isqrt(n) + 1)} | set(range(1, isqrt(n) + 1)))[::-1]
    count = {end: end - 1 for end in ends}
    for p in range(2, isqrt(n) + 1):
        if count[p] > count[p - 1]:
            for end in ends:
                if end < p * p:
                    break
                count[end] -= count[end // p] - count[p - 1]
    return count[n]

def is_prime(n):
    # Miller-Rabin: exact below 2^64, for n with no factor below 100.
    twos = ctz(n - 1)
    for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37):
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True

def factors(n):
    for p in range(2, 100):
        if n % p == 0:
            return [p] + factors(n // p)
    if n < 10000 or is_prime(n):
        return [n] if n > 1 else []
    d, shift = n, 0
    while d == n:  # Pollard's rho
        x, y, d, shift = 2, 2, 1, shift + 1
        while d == 1:
            x = (x * x + shift) % n
            y = ((y * y + shift) ** 2 + shift) % n
            d = gcd(x - y, n)
    return sorted(factors(d) + factors(n // d))

def exponents(n):
    primes = factors(n)
    return [primes.count(p) for p in sorted(set(primes))]

def gaps(items):
    return [b - a for a, b in zip(items, items[1:])]

def nonzero(items):
    return [item for item in items if item != 0]

def xor(items):
    total = 0
    for item in items:
        total ^= item
    return total

def gcd_of(items):
    total = 0
    for item in items:
        total = gcd(total, item)
    return total

def leading(tests):
    return (list(tests) + [False]).index(False)
";

/// `INT` stands for `long long`, or for `__int128` where some call needs it.
pub const CPP: &str = "\
long long narrow(__int128 n) {
    assert(n == (long long)n);
    return (long long)n;
}

INT floor_mod(INT a, INT b) { return a % b < 0 ? a % b + b : a % b; }

INT floor_div(INT a, INT b) { return a / b - (a % b < 0); }

INT magnitude(INT n) { return n < 0 ? -n : n; }

INT gcd_of_two(INT a, INT b) { return b ? gcd_of_two(b, a % b) : a < 0 ? -a : a; }

__int128 power(__int128 base, __int128 exponent) {
    __int128 result = 1;
    for (; exponent > 0; exponent--) {
        assert(result <= ((__int128)1 << 100) / base);
        result *= base;
    }
    return result;
}

long long ctz(INT n) { return n > 0 && n % 2 == 0 ? 1 + ctz(n / 2) : 0; }

long long bit_length(INT n) { return n > 0 ? 1 + bit_length(n / 2) : 0; }

long long bit_count(INT n) { return n > 0 ? n % 2 + bit_count(n / 2) : 0; }

INT low_bit(INT n) { return n & -n; }

INT isqrt(INT n) {
    if (n < 2) return n;
    INT root = 2 * isqrt(n / 4) + 1;
    return root <= n / root ? root : root - 1;
}

INT digit_sum(INT n, INT base) { return n > 0 ? n % base + digit_sum(n / base, base) : 0; }

long long digit_count(INT n, INT base) { return n > 0 ? 1 + digit_count(n / base, base) : 0; }

long long valuation(INT n, INT base) {
    return n > 0 && n % base == 0 ? 1 + valuation(n / base, base) : 0;
}

INT low_fibonacci(INT n) {
    INT a = 1, b = 1;
    while (b <= n - a) a += b, b = a - b;
    return a < n ? low_fibonacci(n - a) : n;
}

// Sieves up to the largest n so far.
long long prime_count(long long n) {
    static std::vector<int> primes;
    static long long sieved = 0;
    if (n > sieved) {
        assert(n <= 1000000000);
        std::vector<bool> composite((sieved = 2 * n) + 1);
        primes.clear();
        for (long long p = 2; p <= sieved; p++) {
            if (composite[p]) continue;
            primes.push_back((int)p);
            for (long long m = p * p; m <= sieved; m += p) composite[m] = true;
        }
    }
    return std::upper_bound(primes.begin(), primes.end(), n) - primes.begin();
}

bool among(INT n, std::initializer_list<long long> members) {
    return std::find(members.begin(), members.end(), n) != members.end();
}

List sorted(List items) {
    std::sort(items.begin(), items.end());
    return items;
}

List distinct(List items) {
    items = sorted(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

List nonzero(List items) {
    items.erase(std::remove(items.begin(), items.end(), 0), items.end());
    return items;
}

List reversed(const List& items) { return List(items.rbegin(), items.rend()); }

List gaps(const List& items) {
    List result;
    for (std::size_t i = 1; i < items.size(); i++) result.push_back(items[i] - items[i - 1]);
    return result;
}

List every_second(const List& items, std::size_t first) {
    List result;
    for (std::size_t i = first; i < items.size(); i += 2) result.push_back(items[i]);
    return result;
}

List prepend(long long first, List items) {
    items.insert(items.begin(), first);
    return items;
}

List range(long long end) {
    List result;
    for (long long i = 0; i < end; i++) result.push_back(i);
    return result;
}

// Miller-Rabin: exact for n with no factor below 100.
bool is_prime(long long n) {
    for (long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        __int128 x = 1;
        for (int bit = 62; bit >= 0; bit--) {
            __int128 square = x * x % n;
            if (square == 1 && x != 1 && x != n - 1) return false;
            x = (((n - 1) >> bit) & 1) ? square * base % n : square;
        }
        if (x != 1) return false;
    }
    return true;
}

List factors(long long n) {
    for (long long p = 2; p < 100; p++)
        if (n % p == 0) return prepend(p, factors(n / p));
    if (n < 10000 || is_prime(n)) return n > 1 ? List{n} : List{};
    long long d = n;
    for (long long shift = 1; d == n; shift++) {  // Pollard's rho
        auto step = [&](__int128 x) { return (long long)((x * x + shift) % n); };
        long long x = 2, y = 2;
        for (d = 1; d == 1; d = std::gcd(x - y, n)) x = step(x), y = step(step(y));
    }
    List result = factors(d);
    for (long long p : factors(n / d)) result.push_back(p);
    return sorted(result);
}

List exponents(long long n) {
    List primes = factors(n), result;
    for (long long p : distinct(primes)) result.push_back(std::count(primes.begin(), primes.end(), p));
    return result;
}

long long len(const List& items) { return (long long)items.size(); }

template <class Term> INT xor_of(const List& items, Term term) {
    INT total = 0;
    for (long long item : items) total ^= term(item);
    return total;
}

template <class Term> INT sum_of(const List& items, Term term) {
    INT total = 0;
    for (long long item : items) total += term(item);
    return total;
}

template <class Term> INT min_of(const List& items, Term term) {
    INT least = term(items.at(0));
    for (long long item : items) least = std::min<INT>(least, term(item));
    return least;
}

template <class Term> INT max_of(const List& items, Term term) {
    INT most = term(items.at(0));
    for (long long item : items) most = std::max<INT>(most, term(item));
    return most;
}

template <class Term> long long gcd_of(const List& items, Term term) {
    long long total = 0;
    for (long long item : items) total = std::gcd(total, (long long)term(item));
    return total;
}

template <class Test> bool all(const List& items, Test test) {
    return std::all_of(items.begin(), items.end(), test);
}

template <class Test> long long leading(const List& items, Test test) {
    return std::find_if_not(items.begin(), items.end(), test) - items.begin();
}
";
