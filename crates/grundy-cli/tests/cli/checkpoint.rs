use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::support::{assert_fails, command, output, root, run_with};

/// A path for a checkpoint, and the flag that names it.
fn scratch() -> (TempDir, PathBuf, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ckpt");
    let flag = format!("--checkpoint '{}'", path.display());
    (folder, path, flag)
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |found| found.len())
}

#[test]
fn solve_table_and_period_carry_on_from_one_another() {
    let (_folder, path, flag) = scratch();
    let mut before = 0;
    for question in ["solve 0.6 300", "table officers 0..900 --csv", "period .6 --max 2000 --json"]
    {
        let ran = run_with(&format!("{question} {flag}"), "");
        assert_eq!((ran.status, ran.out), (0, output(question)));
        assert_eq!(ran.err.contains("resuming from the saved values"), before > 0, "{}", ran.err);
        assert!(size(&path) > before);
        before = size(&path);
    }
}

#[test]
fn files_that_are_not_this_run_s_stay_untouched() {
    let (_folder, path, flag) = scratch();
    output(&format!("solve kayles 50 {flag}"));
    let own = fs::read(&path).unwrap();
    let torn = own[..own.len() - 3].to_vec();
    let newer = [b"grundy checkpoint 2\n", &own[20..]].concat();
    for (bytes, question, cause) in [
        (&own[..], "period 0.6", "a checkpoint of `0.77`, not of `0.6`"),
        (&torn, "solve kayles 5 + grundy 9", "not of `0.77` + `grundy`"),
        (&newer, "solve kayles 50", "format version 2"),
        (b"my notes\n", "table kayles 0..5", "is no checkpoint"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_fails(&format!("{question} {flag}"), 2, cause);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, &torn).unwrap();
    let held = File::open(&path).unwrap();
    held.lock().unwrap();
    assert_fails(&format!("solve kayles 60 {flag}"), 2, "in use by another run");
    assert_eq!(fs::read(&path).unwrap(), torn);
    held.unlock().unwrap();
    assert!(run_with(&format!("solve kayles 60 {flag}"), "").err.contains("was cut short"));
}

#[test]
fn what_cannot_be_saved_is_said() {
    let (folder, path, flag) = scratch();
    let graph = "graph:examples/graphs/small.txt a";
    assert_fails(&format!("solve {graph} {flag}"), 2, "--checkpoint cannot save `graph:");
    assert_fails(&format!("solve kayles 9 --misere {flag}"), 2, "does not combine");
    assert_fails(&format!("solve kayles nine {flag}"), 2, "nine");
    assert!(!path.exists());
    let ran = run_with(&format!("solve {graph} + kayles 9 {flag}"), "");
    assert!(ran.status == 0 && ran.err.contains("the other games are saved"), "{ran:?}");
    let folder = folder.path().display();
    assert_fails(&format!("solve kayles 9 --checkpoint '{folder}'"), 2, "an ordinary file");
    assert_fails(&format!("solve kayles 9 --checkpoint '{folder}/no/such'"), 2, "cannot open");
}

#[cfg(unix)]
#[test]
fn a_run_saves_as_it_goes_and_on_a_signal() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let (_folder, path, flag) = scratch();
        let mut run =
            command(&format!("period 0.007 --max 1e8 --threads 1 {flag}")).spawn().unwrap();
        // Only a periodic save can have written values before the signal.
        let least = if signal == "KILL" { 1000 } else { 30 };
        while size(&path) < least {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(20));
        }
        std::thread::sleep(Duration::from_millis(200));
        assert_fails(&format!("solve 0.007 9 {flag}"), 2, "in use by another run");
        let kill = format!("kill -{signal} {}", run.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(run.wait().unwrap().code(), status);
        let ran = run_with(&format!("table 0.007 0..3000 --csv {flag}"), "");
        assert!(ran.err.contains("resuming"), "{signal}: {ran:?}");
        assert_eq!(ran.out, output("table 0.007 0..3000 --csv"));
    }
}

/// Every release has to open the fixtures. Never write them again: a new format adds new ones.
fn assert_fixture_answers(name: &str, question: &str) {
    let (_folder, path, flag) = scratch();
    let fixture = format!("crates/grundy-cli/tests/fixtures/checkpoint-{name}.ckpt");
    fs::copy(root().join(fixture), &path).unwrap();
    let ran = run_with(&format!("{question} {flag}"), "");
    assert_eq!((ran.status, ran.out), (0, output(question)));
    assert!(ran.err.contains("resuming"), "{}", ran.err);
}

#[test]
fn heap_values_in_format_1_are_extended() {
    assert_fixture_answers("1-heaps", "solve 0.6 1200 + 0.(7) 320");
}

#[test]
fn a_window_in_format_1_is_extended() {
    assert_fixture_answers("1-window", "solve 0.354 1e18 --max 1e8 --memory 4M --moves 0");
    assert_fixture_answers("1-window", "solve 0.354 5e6 --memory 4M");
}

#[test]
fn board_results_in_format_1_are_extended() {
    assert_fixture_answers("1-boards", "solve cram 5x5 + node-kayles petersen:11,2 + chomp 5x6");
    assert_fixture_answers("1-boards", "solve cram 5x6 --threads 2");
}
