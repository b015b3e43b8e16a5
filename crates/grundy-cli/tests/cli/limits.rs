//! Every question ends, within its memory.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{Ran, finish};

const CAP_MEGABYTES: u64 = 24;
/// What the allocator and the larger code of a hard question may add.
const SLACK_MEGABYTES: u64 = 10;

/// Runs a line of shell, and ends standard error with its peak memory in kilobytes.
const MEASURE: &str = "import os, resource, sys
status = os.spawnlp(os.P_WAIT, 'sh', 'sh', '-c', sys.argv[1])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(status)";

/// A folder of games that no memory holds.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path: String = (1..60_000).map(|to| format!("v{} v{to}\n", to - 1)).collect();
        for (name, contents) in [
            ("up.py", "def moves(n):\n    yield n + 1\n"),
            ("words.py", "def moves(w: str):\n    yield w + 'a'\n    yield w + 'b'\n"),
            ("guess.py", "def grundy(n):\n    return 0\n"),
            ("path.txt", &path),
        ] {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        Self(folder)
    }

    /// What a line of shell does, and its peak memory in megabytes.
    fn run(&self, line: &str) -> (Ran, u64) {
        let line = line.replace("grundy ", &format!("'{}' ", env!("CARGO_BIN_EXE_grundy")));
        let mut command = Command::new("python3");
        command.args(["-S", "-c", MEASURE, &line]).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ran = finish(command, "");
        let kilobytes: u64 = ran.err.lines().last().unwrap().parse().unwrap();
        (ran, kilobytes >> 10)
    }

    /// Asserts that each line, under the cap, ends at a limit whose message holds its cause.
    fn assert_limits(&self, lines: &[(&str, &str)]) {
        let (_, program) = self.run("grundy solve up.py 1 --steps 1e6");
        for (line, cause) in lines {
            let (ran, peak) = self.run(&format!("{line} --memory {CAP_MEGABYTES}M"));
            assert!(ran.status == 3 && ran.err.contains(cause), "{line}: {}", ran.err);
            assert!(peak <= program + CAP_MEGABYTES + SLACK_MEGABYTES, "{line}: {peak} MB");
        }
    }
}

#[test]
fn every_command_ends_on_a_hopeless_game() {
    const TABLE: &str = "would take";
    Folder::new().assert_limits(&[
        ("grundy solve up.py 1 --explain", TABLE),
        ("grundy solve up.py 1 --draws", TABLE),
        ("grundy solve words.py a --misere", TABLE),
        ("grundy solve 0.123 1e9 --every", TABLE),
        ("grundy solve chomp 20x21", TABLE),
        ("grundy solve cram 9x9 --steps 1e6", "--steps"),
        ("echo 1 | grundy solve up.py --batch -", TABLE),
        ("grundy table up.py 0..9", TABLE),
        ("grundy period up.py", TABLE),
        ("grundy pattern up.py 0..9", TABLE),
        ("grundy check up.py guess.py 0..9", TABLE),
        ("grundy play up.py 1", TABLE),
        ("grundy plot up.py 0..9 -o plot.svg", TABLE),
        ("grundy plot subtract:1,2 9e5 -o plot.dot", "the game graph"),
        ("grundy plot graph:path.txt -o plot.dot", TABLE),
        ("grundy survey up.py", TABLE),
    ]);
}

#[test]
fn listed_moves_count_under_every_ending() {
    const LIST: &str = "list fewer with --moves";
    let folder = Folder::new();
    folder.assert_limits(&[
        ("grundy solve kayles 1e30 --moves 1e18", LIST),
        ("grundy solve kayles 1e9999 --moves 1e5", LIST),
        ("grundy solve cram 1x1000000000 + nim 1 --moves 1e18", LIST),
        ("grundy solve subtract:1e9..3e9 1e30 2e9 --moves 1e18 --misere", LIST),
        ("grundy solve kayles 1e30 + graph:path.txt v59999 --moves 1e18 --draws", LIST),
        ("grundy solve nim 1e18 + subtract:1,2 7 4 --moves 1e18 --every", LIST),
    ]);
    // A long list that fits is whole.
    let (ran, _) = folder.run("grundy solve kayles 3e5 --moves 1e18 --memory 40M");
    let count = ran.out.lines().nth(2).unwrap().strip_suffix(" winning moves:").unwrap();
    assert!(count.parse() == Ok(ran.out.lines().count() - 3) && count.len() == 5, "{count}");
}

#[test]
fn input_counts() {
    const TEXT: &str = "memory has room for";
    Folder::new().assert_limits(&[
        ("yes 1 | grundy solve nim -", TEXT),
        ("yes 1 | tr -d '\\n' | grundy solve nim --batch -", TEXT),
        ("yes 1 | tr -d '\\n' | grundy play nim 5", TEXT),
        ("yes 1 | grundy judge poj2234", TEXT),
        ("yes 0.07 | grundy survey --games -", TEXT),
        ("seq 500000 | grundy solve nim -", "the position"),
        ("yes 1e99999 | head -n 9999 | grundy solve nim -", "the position"),
        ("(echo 500000; seq 500000) | grundy judge poj2975", "a list of numbers"),
        ("yes 0.07 | head -n 400000 | grundy survey --games -", "the list of games"),
        ("grundy survey '0.?????' --max 1", "the survey's results"),
    ]);
}

#[test]
fn memory_that_nothing_counts_is_seen_and_loses_no_answer() {
    let lines = "(echo 1; yes 1e99999+1 | head -n 9999 | tr '\\n' ' ') > lines.txt";
    let (ran, peak) =
        Folder::new().run(&format!("{lines}; grundy solve nim --batch lines.txt --memory 24M"));
    assert!(ran.status == 3 && ran.err.contains("has passed the limit of 24M"), "{ran:?}");
    assert!(ran.out.starts_with("1: N") && peak < 200, "{ran:?}");
}

#[test]
fn a_line_of_a_batch_gets_the_memory_that_earlier_ones_hold() {
    let lines = "printf '0.123 5e4\\n0.1023 5e4\\n0.1203 5e4\\n'";
    let (ran, _) =
        Folder::new().run(&format!("{lines} | grundy solve --batch - --every --memory 8M"));
    assert_eq!((ran.status, ran.out.lines().count()), (0, 3), "{ran:?}");
}

#[test]
fn the_limits_of_the_process_never_abort_it() {
    let folder = Folder::new();
    for (limit, flags, cause) in [
        ("-v 250000", "", "past the limit of"),
        ("-d 50000", "", "past the limit of"),
        ("-d 50000", "--memory 1000G --threads 999", "the system refused"),
    ] {
        let question = "solve kayles 1e5000 --moves 1e6";
        let (ran, _) = folder.run(&format!("ulimit {limit}; grundy {question} {flags}"));
        assert!(ran.status == 3 && ran.err.contains(cause), "{limit} {flags}: {ran:?}");
    }
    let (ran, _) = folder.run("ulimit -d 50000; grundy survey '0.1?' --max 99 --threads 999");
    assert_eq!(ran.status, 0, "{ran:?}");
}
