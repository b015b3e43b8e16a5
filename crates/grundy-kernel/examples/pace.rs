//! Times the kernel alone: `cargo run --release --example pace -- THREADS CODE:HEAP...`.
//!
//! With `CODE@HEAP` it goes on in a window.

use std::error::Error;
use std::time::Instant;

use grundy_core::{Budget, Limits};
use grundy_kernel::{OctalRules, OctalTable, OctalWindow};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut limits = Limits::default();
    limits.threads = arguments.next().ok_or("usage: pace THREADS CODE:HEAP...")?.parse()?;
    let budget = Budget::new(limits);
    for case in arguments {
        let (code, heap) = case.split_once([':', '@']).ok_or("a case is CODE:HEAP")?;
        let heap: usize = heap.parse()?;
        let digits: Vec<u8> = code.chars().filter_map(|c| Some(c.to_digit(8)? as u8)).collect();
        let rules =
            if code == "grundy" { OctalRules::grundy() } else { OctalRules::octal(&digits) };
        let start = Instant::now();
        let mut table = OctalTable::new(rules, &budget)?;
        if case.contains('@') {
            table.extend_to(1 << 20, &budget)?;
            let mut window =
                OctalWindow::open(&table, &budget)?.ok_or("the game allows no window")?;
            window.extend_to(&table, heap as u64 + 1, None, &budget)?;
            println!("{case}: {:?}, {:.3} s", window.standing(), start.elapsed().as_secs_f64());
            continue;
        }
        table.extend_to(heap + 1, &budget)?;
        let (seconds, estimate) = (start.elapsed().as_secs_f64(), table.work() as f64 / 1e9);
        let total: u64 = (0..=heap).map(|n| u64::from(table.get(n))).sum();
        let value = table.get(heap);
        println!("{case}: value {value}, total {total}, {seconds:.3} s, estimated {estimate:.3} s");
    }
    Ok(())
}
