//! Reads a checkpoint through, and tells a save that was cut short from damage.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use grundy_core::{Budget, Error, Progress, Result};

use super::failed;
use super::format::{self, CHECKSUM_BYTES, FIRST_LINE, HEAD_BYTES, Head, Kind, SEAL, SIGNATURE};

const BUFFER_BYTES: usize = 1 << 18;

/// Where a record is.
#[derive(Clone, Copy)]
pub struct Span {
    pub frame: u64,
    pub length: u32,
}

impl Span {
    pub fn payload(self) -> u64 {
        self.frame + HEAD_BYTES as u64
    }
}

/// What the sound part of a file holds.
#[derive(Default)]
pub struct Contents {
    pub games: Vec<String>,
    pub topics: Vec<String>,
    /// By topic.
    pub records: Vec<Vec<Span>>,
    /// Where the sound part ends.
    pub end: u64,
    /// Where the file ends.
    pub length: u64,
}

pub fn damage(offset: u64, cause: &str) -> Error {
    Error::input(format!("the checkpoint is damaged at byte {offset}: {cause}")).with_remedy(format!("restore a copy, or keep the work before that by cutting the file short with `truncate -s \
         {offset}`"))
}

pub fn read(file: &File, budget: &Budget) -> Result<Contents> {
    let unreadable = |error| failed("read", &error);
    let length = file.metadata().map_err(unreadable)?.len();
    let (mut contents, mut first) = (Contents { length, ..Contents::default() }, Vec::new());
    file.take(64).read_to_end(&mut first).map_err(unreadable)?;
    if !first.starts_with(FIRST_LINE.as_bytes()) {
        let begun = FIRST_LINE.as_bytes().starts_with(&first);
        return if begun { Ok(contents) } else { Err(foreign(&first)) };
    }
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
    contents.end = reader.seek(SeekFrom::Start(FIRST_LINE.len() as u64)).map_err(unreadable)?;
    while contents.end < length {
        budget.report(Progress::new("bytes of the checkpoint", contents.end).of(length))?;
        match frame(&mut reader, contents.end, length).map_err(unreadable)? {
            Ok((head, text)) => contents.add(&head, text)?,
            Err(cause) if was_saved(file, contents.end, length).map_err(unreadable)? => {
                return Err(damage(contents.end, cause));
            }
            Err(_) => break,
        }
    }
    Ok(contents)
}

fn foreign(first: &[u8]) -> Error {
    let first = String::from_utf8_lossy(first);
    let version = first.strip_prefix(SIGNATURE).and_then(|rest| rest.split_once('\n'));
    let error = match version.and_then(|(version, _)| version.parse::<u64>().ok()) {
        Some(version @ 2..) => Error::input(format!(
            "the checkpoint has format version {version}, and this release reads up to 1"
        ))
        .with_remedy("use a newer grundy"),
        _ => Error::input(format!(
            "this file is no checkpoint, or its first line is damaged: it does not begin with `{}`",
            FIRST_LINE.trim_end()
        )),
    };
    error.or_remedy("name another file")
}

/// The frame at `offset`, with its payload unless it is a record; or what is wrong with it.
fn frame(
    reader: &mut impl BufRead,
    offset: u64,
    length: u64,
) -> io::Result<Result<(Head, Vec<u8>), &'static str>> {
    const TOO_LONG: &str = "a frame runs past the end of the file";
    let mut bytes = [0; HEAD_BYTES];
    if length - offset < HEAD_BYTES as u64 {
        return Ok(Err(TOO_LONG));
    }
    reader.read_exact(&mut bytes)?;
    let Some(head) = Head::read(bytes) else { return Ok(Err("no frame begins there")) };
    if length - offset < head.frame_bytes() as u64 {
        return Ok(Err(TOO_LONG));
    }
    let (mut checksum, mut text) = (format::checksum_at(offset), Vec::new());
    checksum.update(&bytes);
    let mut payload = reader.take(head.length.into());
    while let piece @ [_, ..] = payload.fill_buf()? {
        checksum.update(piece);
        if head.kind != Kind::Record {
            text.extend_from_slice(piece);
        }
        let read = piece.len();
        payload.consume(read);
    }
    let mut stored = [0; CHECKSUM_BYTES];
    reader.read_exact(&mut stored)?;
    let sound = checksum.finalize() == u32::from_le_bytes(stored);
    Ok(if sound { Ok((head, text)) } else { Err("a frame does not match its checksum") })
}

/// Whether the bad frame at `offset` was once whole on the disk: it is a seal, or one follows.
/// A seal whose checksum is missing or zero was itself cut short.
fn was_saved(mut file: &File, offset: u64, length: u64) -> io::Result<bool> {
    const TAIL: usize = SEAL.len() + CHECKSUM_BYTES;
    let signed = |bytes: &[u8]| !bytes.ends_with(&[0; CHECKSUM_BYTES]);
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    while file.take(BUFFER_BYTES as u64).read_to_end(&mut bytes)? > 0 {
        let last_seal = length - offset == (HEAD_BYTES + TAIL) as u64
            && bytes[0] == Kind::Seal as u8
            && signed(&bytes);
        if last_seal || bytes.windows(TAIL).any(|tail| tail.starts_with(SEAL) && signed(tail)) {
            return Ok(true);
        }
        bytes.drain(..bytes.len().saturating_sub(TAIL));
    }
    Ok(false)
}

impl Contents {
    fn add(&mut self, head: &Head, text: Vec<u8>) -> Result<()> {
        let (frame, topic) = (self.end, head.topic as usize);
        let name = || String::from_utf8(text).map_err(|_| damage(frame, "a name is not UTF-8"));
        match head.kind {
            Kind::Games => self.games.extend(name()?.split('\n').map(String::from)),
            Kind::Topic if topic == self.topics.len() => {
                let name = name()?;
                if self.topics.contains(&name) {
                    return Err(damage(frame, "a topic is named twice"));
                }
                self.topics.push(name);
                self.records.push(Vec::new());
            }
            Kind::Record if topic < self.topics.len() => {
                self.records[topic].push(Span { frame, length: head.length });
            }
            Kind::Seal => {}
            _ => return Err(damage(frame, "a frame has an unknown topic")),
        }
        self.end += head.frame_bytes() as u64;
        Ok(())
    }
}
