//! Appends frames from a thread of its own, so that the work never waits for a sync.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use grundy_core::lock;

use super::format::{self, FIRST_LINE, Kind, SEAL};

/// So many bytes are saved without waiting for the period, to keep the system's cache small.
const MOST_UNSYNCED: usize = 1 << 24;

/// Where frames go.
pub trait Disk: Send {
    /// After a failure, any first part of `bytes` may have been written.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Waits until all that was appended would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

/// When frames are written.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The time between saves.
    pub period: Duration,
    /// So many bytes are written at once, while they are still in the processor's cache.
    pub batch: usize,
    /// With more bytes than this unwritten, the work waits for the disk.
    pub backlog: usize,
}

impl Pace {
    pub const USUAL: Self =
        Self { period: Duration::from_secs(1), batch: 1 << 18, backlog: 1 << 26 };
}

pub struct Writer {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    pace: Pace,
    queue: Mutex<Queue>,
    changed: Condvar,
    /// Nothing is written after a failure, since it would follow a torn frame.
    failure: OnceLock<io::Error>,
}

#[derive(Default)]
struct Queue {
    frames: Vec<u8>,
    /// How many frames have been added, are waited for, and are sealed on the disk.
    added: u64,
    wanted: u64,
    saved: u64,
    closed: bool,
}

impl Writer {
    /// Carries on a file that is sound up to `end`, where it ends.
    pub fn start(disk: Box<dyn Disk>, end: u64, pace: Pace) -> io::Result<Self> {
        let (queue, changed, failure) = Default::default();
        let shared = Arc::new(Shared { pace, queue, changed, failure });
        let own = Arc::clone(&shared);
        let thread = std::thread::Builder::new().spawn(move || {
            if let Err(error) = own.write(disk, end) {
                let _queue = lock(&own.queue);
                _ = own.failure.set(error);
                own.changed.notify_all();
            }
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    pub fn failure(&self) -> Option<&io::Error> {
        self.shared.failure.get()
    }

    pub fn add(&self, kind: Kind, topic: u32, payload: &[u8]) {
        self.add_with(kind, topic, 1, &|_, frames| frames.extend(payload));
    }

    /// Adds `count` frames, whose payloads `write` pushes.
    pub fn add_with(
        &self,
        kind: Kind,
        topic: u32,
        count: usize,
        write: &dyn Fn(usize, &mut Vec<u8>),
    ) {
        let Shared { pace, queue, changed, .. } = &*self.shared;
        if self.failure().is_some() {
            return;
        }
        let mut queue = lock(queue);
        for number in 0..count {
            format::push_frame(&mut queue.frames, kind, topic, |frames| write(number, frames));
        }
        queue.added += count as u64;
        if queue.frames.len() >= pace.batch {
            changed.notify_all();
        }
        self.wait_while(queue, |queue| queue.frames.len() > pace.backlog);
    }

    /// Waits until every frame so far is sealed on the disk, or writing has failed.
    pub fn save(&self) {
        let mut queue = lock(&self.shared.queue);
        let wanted = queue.added;
        if queue.saved < wanted {
            queue.wanted = wanted;
            self.shared.changed.notify_all();
            self.wait_while(queue, |queue| queue.saved < wanted);
        }
    }

    fn wait_while(&self, queue: MutexGuard<'_, Queue>, busy: impl Fn(&Queue) -> bool) {
        drop(
            self.shared.changed.wait_while(queue, |queue| busy(queue) && self.failure().is_none()),
        );
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.save();
        lock(&self.shared.queue).closed = true;
        self.shared.changed.notify_all();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn write(&self, mut disk: Box<dyn Disk>, mut end: u64) -> io::Result<()> {
        if end == 0 {
            disk.append(FIRST_LINE.as_bytes())?;
            end = FIRST_LINE.len() as u64;
        }
        let mut flush = |disk: &mut dyn Disk, frames: &mut Vec<u8>| {
            format::sign(frames, end);
            end += frames.len() as u64;
            let written = if frames.is_empty() { Ok(()) } else { disk.append(frames) };
            frames.clear();
            written
        };
        let (mut frames, mut unsynced, mut last_save) = (Vec::new(), 0, Instant::now());
        loop {
            let idle = |queue: &mut Queue| {
                queue.frames.len() < self.pace.batch && queue.wanted <= queue.saved && !queue.closed
            };
            let rest = self.pace.period.saturating_sub(last_save.elapsed());
            let waited = self.changed.wait_timeout_while(lock(&self.queue), rest, idle);
            let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if queue.closed {
                return Ok(());
            }
            std::mem::swap(&mut frames, &mut queue.frames);
            let (added, saved, asked) = (queue.added, queue.saved, queue.wanted > queue.saved);
            drop(queue);
            self.changed.notify_all();

            unsynced += frames.len();
            flush(&mut *disk, &mut frames)?;
            if !asked && unsynced < MOST_UNSYNCED && last_save.elapsed() < self.pace.period {
                continue;
            }
            if saved < added {
                // The seal itself may be lost in a power cut: the frames before it still count.
                disk.sync()?;
                format::push_frame(&mut frames, Kind::Seal, 0, |frames| frames.extend(SEAL));
                flush(&mut *disk, &mut frames)?;
                lock(&self.queue).saved = added;
                self.changed.notify_all();
            }
            (unsynced, last_save) = (0, Instant::now());
        }
    }
}
