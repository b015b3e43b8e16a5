//! The results file: one line of JSON for each game.
//!
//! A result is appended, so a crash can tear only the last line. A game that is tried again has
//! two lines until the file is tidied, which replaces it whole; the later line counts.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grundy_core::{Budget, Error, Reservation, Result, format_size, memory, text};

use super::SurveyResult;
use crate::checkpoint::is_taken;

const MOST_BYTES: u64 = 1 << 30;
/// A file takes so many times its size once it is read.
const COPIES: u64 = 8;
/// Results that come faster than this share one wait for the disk.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct ResultsFile {
    /// With links resolved, so that replacing the file keeps them.
    path: PathBuf,
    shown: String,
    /// It holds the lock.
    file: File,
    /// The lines as they were written, with any fields that this release does not know.
    lines: Vec<String>,
    places: HashMap<String, usize>,
    /// Whether the file holds anything but `lines`.
    untidy: bool,
    /// Whether its last line may be torn, so that nothing may follow.
    torn: bool,
    synced: Instant,
    /// That of the results which it held when it was opened.
    _memory: Reservation,
}

impl ResultsFile {
    /// Opens or makes the file, and reads its results. One that is refused stays untouched.
    pub fn open(path: &Path, misere: bool, budget: &Budget) -> Result<(Self, Vec<SurveyResult>)> {
        let shown = text::brief(&path.to_string_lossy());
        let (path, file, bytes, _memory) =
            lock_and_read(path, budget).map_err(|error| error.at(&shown))?;
        let (lines, places, synced) = (Vec::new(), HashMap::new(), Instant::now());
        let mut this =
            Self { path, shown, file, lines, places, untidy: false, torn: false, synced, _memory };

        // A crash can cut a character in two, and some file systems then pad with zeros.
        let text =
            text::decode(bytes.clone()).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        let text = text.trim_end_matches(|c: char| c == '\0' || c.is_whitespace());
        let (mut saved, count) = (Vec::new(), text.lines().count());
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            match line.parse().and_then(|result: SurveyResult| result.of_play(misere)) {
                Ok(result) => saved.push((result, line)),
                Err(_) if line.is_empty() || (number == count && is_torn(line)) => {}
                Err(error) => return Err(error.at(format!("{}, line {number}", this.shown))),
            }
        }
        if text.is_empty() && bytes.contains(&0) {
            return Err(Error::input("this is no survey")
                .with_remedy("name another file")
                .at(&this.shown));
        }
        saved.iter().for_each(|(result, line)| this.keep(result, (*line).into()));
        this.untidy = this.contents().as_bytes() != bytes;
        this.tidy()?;
        Ok((this, saved.into_iter().map(|(result, _)| result).collect()))
    }

    pub fn append(&mut self, result: &SurveyResult) -> Result<()> {
        if self.torn {
            self.tidy()?;
        }
        let line = result.to_string();
        if let Err(error) = self.file.write_all(format!("{line}\n").as_bytes()) {
            (self.torn, self.untidy) = (true, true);
            return Err(unwritable(&error).at(&self.shown));
        }
        self.keep(result, line);
        if self.synced.elapsed() > SYNC_INTERVAL {
            self.file.sync_data().map_err(|error| unwritable(&error).at(&self.shown))?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Leaves just the last line of each game, safe on disk.
    pub fn tidy(&mut self) -> Result<()> {
        let done = if self.untidy { self.replace() } else { self.file.sync_data() };
        done.map_err(|error| unwritable(&error).at(&self.shown))
    }

    fn keep(&mut self, result: &SurveyResult, line: String) {
        let place = *self.places.entry(result.report.game.clone()).or_insert(self.lines.len());
        match self.lines.get_mut(place) {
            Some(earlier) => (*earlier, self.untidy) = (line, true),
            None => self.lines.push(line),
        }
    }

    fn contents(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    fn replace(&mut self) -> io::Result<()> {
        let draft = self.path.with_added_extension("grundy-draft");
        let write = || {
            let mut file = File::create(&draft)?;
            lock(&file).map_err(io::Error::other)?;
            file.set_permissions(self.file.metadata()?.permissions())?;
            file.write_all(self.contents().as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &self.path).map(|()| file)
        };
        self.file = write().inspect_err(|_| _ = fs::remove_file(&draft))?;
        (self.untidy, self.torn) = (false, false);
        Ok(())
    }
}

impl Drop for ResultsFile {
    fn drop(&mut self) {
        // If this fails, the next run tidies the file.
        _ = self.tidy();
    }
}

fn lock_and_read(path: &Path, budget: &Budget) -> Result<(PathBuf, File, Vec<u8>, Reservation)> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::input("this is no ordinary file, so it cannot hold results")
            .with_remedy("name one"));
    }
    let failed = |error| Error::io("open the file", &error);
    let mut file =
        File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
    lock(&file)?;
    // Another run may have replaced the file between the opening and the lock.
    let stamp = |metadata: fs::Metadata| (metadata.len(), metadata.modified().ok());
    let held = file.metadata().map(stamp).map_err(failed)?;
    if held != fs::metadata(path).map(stamp).map_err(failed)? {
        return Err(in_use());
    }
    if held.0 > MOST_BYTES {
        let limit = format_size(MOST_BYTES);
        return Err(Error::input(format!("a survey's file holds at most {limit}"))
            .with_remedy("name another file"));
    }
    let memory = memory::reserve(budget, "the saved results", COPIES * held.0)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(failed)?;
    Ok((fs::canonicalize(path).map_err(failed)?, file, bytes, memory))
}

fn lock(file: &File) -> Result<()> {
    if is_taken(file.try_lock()) { Err(in_use()) } else { Ok(()) }
}

fn in_use() -> Error {
    Error::input("another survey is using this file")
        .with_remedy("wait for it, or name another file")
}

fn unwritable(error: &io::Error) -> Error {
    Error::io("write the file", error).with_remedy("run the survey again to carry on")
}

/// Whether `line` is the beginning of a result, and no more.
fn is_torn(line: &str) -> bool {
    const START: &str = "{\"game\"";
    (line.starts_with(START) || START.starts_with(line))
        && serde_json::from_str::<serde_json::Value>(line).is_err()
}
