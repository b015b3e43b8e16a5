//! Checkpoints: a file in which long work keeps what it has proved.

mod format;
mod questions;
mod scan;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashMap;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use grundy_core::{Budget, Error, ErrorKind, Journal, Result, lock, text};

use self::format::Kind;
use self::scan::{Contents, Span};
use self::writer::{Disk, Pace, Writer};

/// A checkpoint file. It is opened by the first question, which names the games.
pub(crate) struct Checkpoint {
    path: PathBuf,
    pace: Pace,
    /// Makes the disk that is written to, so that tests can make it fail.
    disk: Box<dyn Fn(SharedFile) -> Box<dyn Disk> + Send + Sync>,
    open: OnceLock<Open>,
}

struct Open {
    file: SharedFile,
    /// The games, and the topics by their numbers.
    names: Mutex<(Vec<String>, HashMap<String, u32>)>,
    /// Where the records of earlier runs are, by topic.
    records: Vec<Vec<Span>>,
    writer: Writer,
}

/// The locked file. Reading and appending share its one offset.
#[derive(Clone)]
struct SharedFile(Arc<(File, Mutex<()>)>);

impl SharedFile {
    fn at<T>(&self, place: SeekFrom, work: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        let (mut file, _turn) = (&self.0.0, lock(&self.0.1));
        file.seek(place)?;
        work(file)
    }
}

impl Disk for SharedFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.at(SeekFrom::End(0), |mut file| file.write_all(bytes))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.0.0.sync_data()?;
        // Reusing these pages of the cache is several times cheaper than getting fresh ones,
        // and it leaves the memory to the table.
        #[cfg(target_os = "linux")]
        grundy_core::hardware::uncache(&self.0.0);
        Ok(())
    }
}

/// Whether another run holds a lock. Some cluster file systems have no locks, and long work has
/// to run there too.
pub(crate) fn is_taken(attempt: Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

fn failed(doing: &str, error: &io::Error) -> Error {
    Error::io(&format!("{doing} the checkpoint"), error)
}

fn list(games: &[String]) -> String {
    games.iter().take(10).map(|game| text::quoted(game)).collect::<Vec<_>>().join(" + ")
}

impl Checkpoint {
    pub fn new(path: &Path) -> Self {
        let disk = Box::new(|file| Box::new(file) as Box<dyn Disk>);
        Self { path: path.into(), pace: Pace::USUAL, disk, open: OnceLock::new() }
    }

    fn place(&self) -> String {
        text::brief(&self.path.to_string_lossy())
    }

    /// Makes ready to save these games. A file from an earlier run has to hold all the games of
    /// the first question; later questions may add more.
    pub fn admit(&self, games: &[String], budget: &Budget) -> Result<()> {
        let open = match self.open.get() {
            Some(open) => open,
            None => {
                let open = self.open_for(games, budget).map_err(|error| error.at(self.place()))?;
                self.open.get_or_init(|| open)
            }
        };
        let known = &mut lock(&open.names).0;
        let new: Vec<String> = games.iter().filter(|game| !known.contains(game)).cloned().collect();
        if new.is_empty() {
            return Ok(());
        }
        open.writer.add(Kind::Games, 0, new.join("\n").as_bytes());
        known.extend(new);
        // A disk that cannot be written should show before the work, not after it.
        self.save()
    }

    fn open_for(&self, games: &[String], budget: &Budget) -> Result<Open> {
        let file = self.locked_file()?;
        let Contents { games: known, topics, records, end, length } = scan::read(&file, budget)?;
        if !known.is_empty() && games.iter().any(|game| !known.contains(game)) {
            let cause = format!("this is a checkpoint of {}, not of {}", list(&known), list(games));
            return Err(Error::input(cause).with_remedy("name another file"));
        }
        if end < length {
            file.set_len(end).map_err(|error| failed("write", &error))?;
            budget.note(&format!(
                "{}: the last save was cut short; dropped its {} from byte {end} on",
                self.place(),
                text::count(length - end, "byte"),
            ));
        }
        let file = SharedFile(Arc::new((file, Mutex::default())));
        // The writer holds two backlogs: one that it writes, and one that fills.
        let room = usize::try_from(budget.limits().memory / 32).unwrap_or(usize::MAX);
        let backlog = self.pace.backlog.min(room.max(4 * self.pace.batch));
        let writer = Writer::start((self.disk)(file.clone()), end, Pace { backlog, ..self.pace })
            .map_err(|error| failed("start writing", &error))?;
        let topics = topics.into_iter().zip(0..).collect();
        Ok(Open { file, names: Mutex::new((known, topics)), records, writer })
    }

    fn locked_file(&self) -> Result<File> {
        let found = std::fs::metadata(&self.path);
        if found.as_ref().is_ok_and(|found| !found.is_file()) {
            return Err(
                Error::input("a checkpoint has to be an ordinary file").with_remedy("name another")
            );
        }
        let mut options = OpenOptions::new();
        let file = options.read(true).write(true).create(true).truncate(false).open(&self.path);
        let file = file.map_err(|error| failed("open", &error))?;
        if is_taken(file.try_lock()) {
            return Err(Error::input("the checkpoint is in use by another run")
                .with_remedy("wait for it, or name another file"));
        }
        if found.is_err() {
            // A new name survives a power cut once its folder is synced, where that can be done.
            let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
            _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
        }
        Ok(file)
    }

    /// Waits until all that was proved is on the disk.
    pub fn save(&self) -> Result<()> {
        if let Some(open) = self.open.get() {
            open.writer.save();
        }
        self.check()
    }
}

impl Journal for Checkpoint {
    fn replay(&self, topic: &str, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let Some(open) = self.open.get() else { return Ok(()) };
        let number = lock(&open.names).1.get(topic).copied();
        let mut record = Vec::new();
        for span in number.and_then(|n| open.records.get(n as usize)).into_iter().flatten() {
            record.resize(span.length as usize, 0);
            (open
                .file
                .at(SeekFrom::Start(span.payload()), |mut file| file.read_exact(&mut record)))
            .map_err(|error| failed("read", &error).at(self.place()))?;
            visit(&record).map_err(|error| match error.kind() {
                ErrorKind::Input => scan::damage(span.frame, error.message()).at(self.place()),
                _ => error,
            })?;
        }
        Ok(())
    }

    fn append(&self, topic: &str, record: &[u8]) {
        self.append_with(topic, 1, &|_, frames| frames.extend(record));
    }

    fn append_with(&self, topic: &str, count: usize, write: &dyn Fn(usize, &mut Vec<u8>)) {
        let Some(open) = self.open.get() else { return };
        let topics = &mut lock(&open.names).1;
        let number = topics.get(topic).copied().unwrap_or_else(|| {
            let number = topics.len() as u32;
            open.writer.add(Kind::Topic, number, topic.as_bytes());
            topics.insert(topic.into(), number);
            number
        });
        open.writer.add_with(Kind::Record, number, count, write);
    }

    fn check(&self) -> Result<()> {
        let Some(error) = self.open.get().and_then(|open| open.writer.failure()) else {
            return Ok(());
        };
        let remedy =
            "what was saved before is kept, so put that right and run the same command again";
        Err(failed("write", error).with_remedy(remedy).at(self.place()))
    }
}
