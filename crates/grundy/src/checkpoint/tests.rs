use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::{Context, Options, Solution, words};

const SUM: &str = "0.6 700 + subtract:squares 300";

fn context(path: &Path) -> Context {
    Context::new(Options { checkpoint: Some(path.into()), ..Options::default() }).unwrap()
}

fn ask(context: &Context, position: &str) -> Result<Solution> {
    let solution = context.solve(&words(position)?)?;
    context.save().map(|()| solution)
}

/// A disk whose operation number `fails_at` gets only `eighths` of the way.
struct Faulty {
    file: SharedFile,
    operations: Arc<AtomicUsize>,
    fails_at: usize,
    eighths: usize,
}

impl Faulty {
    fn fails(&self) -> bool {
        let number = self.operations.fetch_add(1, Relaxed);
        assert!(number <= self.fails_at, "nothing may follow a failed write");
        number == self.fails_at
    }
}

impl Disk for Faulty {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.fails() {
            return self.file.append(bytes);
        }
        self.file.append(&bytes[..bytes.len() * self.eighths / 8])?;
        Err(io::ErrorKind::StorageFull.into())
    }

    fn sync(&mut self) -> io::Result<()> {
        if self.fails() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

/// A context that saves after every frame, to a faulty disk.
fn faulty(path: &Path, fails_at: usize, eighths: usize) -> (Context, Arc<AtomicUsize>) {
    let counter = Arc::new(AtomicUsize::new(0));
    let operations = Arc::clone(&counter);
    let checkpoint = Arc::new(Checkpoint {
        pace: Pace { period: Duration::from_millis(1), batch: 1, backlog: 0 },
        disk: Box::new(move |file| {
            Box::new(Faulty { file, operations: Arc::clone(&operations), fails_at, eighths })
        }),
        ..Checkpoint::new(path)
    });
    let mut context = Context::default();
    context.budget = context.budget.saving_to(Arc::clone(&checkpoint) as _);
    context.checkpoint = Some(checkpoint);
    (context, counter)
}

fn records(path: &Path) -> usize {
    let contents = scan::read(&File::open(path).unwrap(), &Budget::default()).unwrap();
    contents.records.iter().map(Vec::len).sum()
}

fn survives_a_failure_at_every_write(position: &str) {
    let folder = tempfile::tempdir().unwrap();
    let unbroken = crate::solve(position).unwrap();
    let mut most_kept = 0;
    for fails_at in 0.. {
        let mut failed = false;
        for eighths in [0, 5, 8] {
            let path = folder.path().join(format!("{fails_at}-{eighths}"));
            let (broken, operations) = faulty(&path, fails_at, eighths);
            let answer = ask(&broken, position);
            drop(broken);
            assert_eq!(answer.is_err(), operations.load(Relaxed) > fails_at);
            if let Err(error) = answer {
                assert_eq!(error.kind(), ErrorKind::Io);
                assert!(error.to_string().contains("cannot write the checkpoint"), "{error}");
                failed = true;
                most_kept = most_kept.max(records(&path));
            }
            assert_eq!(ask(&context(&path), position).unwrap(), unbroken);
        }
        if !failed {
            break;
        }
    }
    assert!(most_kept >= 3, "the failures came between records");
}

#[test]
fn records_added_together_come_back_one_by_one() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let opened = || {
        let checkpoint = Checkpoint::new(&folder.path().join("file"));
        checkpoint.admit(&["chomp".into()], &budget).unwrap();
        checkpoint
    };
    let records = [vec![1, 2, 3], vec![], vec![7; 3 << 20], vec![4]];
    for count in [0, 4] {
        opened().append_with("blocks", count, &|at, record| record.extend(&records[at]));
    }
    let mut read = Vec::new();
    let mut keep = |record: &[u8]| {
        read.push(record.to_vec());
        Ok(())
    };
    opened().replay("blocks", &mut keep).unwrap();
    assert!(read == records);
}

#[test]
fn a_file_system_without_locks_is_no_other_run() {
    use std::fs::TryLockError;

    assert!(super::is_taken(Err(TryLockError::WouldBlock)));
    assert!(!super::is_taken(Err(TryLockError::Error(std::io::ErrorKind::Unsupported.into()))));
}

#[test]
fn a_heap_computation_survives_a_failure_at_every_write() {
    survives_a_failure_at_every_write(SUM);
}

#[test]
fn a_board_search_survives_a_failure_at_every_write() {
    survives_a_failure_at_every_write("cram 3x9");
}

/// A small finished checkpoint.
fn finished(path: &Path) -> (Solution, Vec<u8>) {
    (ask(&context(path), "0.6 60").unwrap(), fs::read(path).unwrap())
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_records() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut");
    let (unbroken, bytes) = finished(&path);
    let mut kept = 0;
    for length in 0..=bytes.len() {
        // After a power cut, the part of a file that was never written may read as zeros.
        let zeros = if length >= 20 && bytes.len() - length > 3 { length % 2 * 40 } else { 0 };
        fs::write(&path, [&bytes[..length], &vec![0; zeros]].concat()).unwrap();
        let in_seal_checksum = bytes[..length].windows(16).rev().take(4).any(|w| w == format::SEAL);
        if zeros > 0 && in_seal_checksum {
            fs::write(&path, &bytes[..length]).unwrap();
        }
        assert!(records(&path) >= kept);
        kept = records(&path);
        let (resumed, _) = faulty(&path, usize::MAX, 0);
        assert_eq!(ask(&resumed, "0.6 60").unwrap(), unbroken, "cut at {length}");
    }
    assert!(kept >= 2);
}

#[test]
fn a_change_of_any_byte_is_named_and_the_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged");
    let (unbroken, bytes) = finished(&path);
    for (index, flip) in (0..bytes.len()).flat_map(|index| [(index, 0x01), (index, 0x80)]) {
        let mut damaged = bytes.clone();
        damaged[index] ^= flip;
        fs::write(&path, &damaged).unwrap();
        let error = ask(&context(&path), "0.6 60").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("damaged"), "byte {index}: {error}");
        assert_eq!(fs::read(&path).unwrap(), damaged);

        // The remedy that the message gives works.
        if let Some((_, offset)) = error.to_string().split_once("truncate -s ") {
            fs::write(&path, &damaged[..offset.trim_end_matches('`').parse().unwrap()]).unwrap();
            assert_eq!(ask(&faulty(&path, usize::MAX, 0).0, "0.6 60").unwrap(), unbroken);
        }
    }
}

#[test]
fn lost_or_repeated_bytes_are_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("spliced");
    let (_, bytes) = finished(&path);
    for spliced in [[&bytes[..90], &bytes[97..]].concat(), [&bytes[..], &bytes[20..]].concat()] {
        fs::write(&path, spliced).unwrap();
        assert!(
            ask(&context(&path), "0.6 60").unwrap_err().to_string().contains("damaged at byte")
        );
    }
}

#[test]
fn every_kind_of_table_resumes_and_only_appends() {
    let folder = tempfile::tempdir().unwrap();
    let games = "0.6 grundy 0.F6 0.6(0000000004) subtract:primes subtract:squares \
                 subtract:6..180,340 allbut:2,3 4.0(3) nim";
    for (index, game) in games.split(' ').enumerate() {
        let (path, mut before) = (folder.path().join(index.to_string()), Vec::new());
        for heap in [100, 600, 600, 50] {
            let position = format!("{game} {heap} + {game} 7");
            assert_eq!(ask(&context(&path), &position), crate::solve(&position));
            let after = fs::read(&path).unwrap();
            assert!(after.starts_with(&before), "{game}");
            assert!(heap != 50 || after == before, "{game} has nothing new to save");
            before = after;
        }
    }
}

#[test]
fn two_spellings_of_a_game_share_a_file_even_in_one_sum() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("officers");
    for position in ["officers 90 + 0.60 200", "0.6 400"] {
        assert_eq!(ask(&context(&path), position), crate::solve(position));
    }
}

#[test]
fn saved_values_are_read_and_not_computed_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, budget) = (folder.path().join("planted"), Budget::default());
    let checkpoint = Checkpoint::new(&path);
    checkpoint.admit(&["0.6".into()], &budget).unwrap();
    checkpoint.append("heaps 0.6", &[&[0; 16][..], &[1], &[0, 0, 77]].concat());
    drop(checkpoint);
    assert_eq!(ask(&context(&path), "0.6 2").unwrap().value, Some(77.into()));
}

#[test]
fn a_search_that_stops_by_work_stops_at_the_same_heap_again() {
    let folder = tempfile::tempdir().unwrap();
    let period = |checkpoint| {
        let mut options = Options { checkpoint, ..Options::default() };
        options.limits.steps = Some(2000);
        Context::new(options).unwrap().period("0.007").unwrap()
    };
    let path = folder.path().join("period");
    assert_eq!([period(Some(path.clone())), period(Some(path))], [period(None), period(None)]);
}
