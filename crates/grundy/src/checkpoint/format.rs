//! The bytes of a checkpoint: a line of text, then frames. `docs/checkpoints.md` has the layout.

/// What a checkpoint of any version begins with. The version and a line feed follow.
pub const SIGNATURE: &str = "grundy checkpoint ";
/// The first line of the version that this release writes.
pub const FIRST_LINE: &str = "grundy checkpoint 1\n";

/// The payload of a [`Kind::Seal`].
pub const SEAL: &[u8; 16] = b"\xFF\x00all is saved\x00\xFF";

pub const HEAD_BYTES: usize = 9;
pub const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// The names of games, one to a line.
    Games = b'G',
    /// Gives the next topic number its name.
    Topic = b'T',
    /// Proved results under a topic.
    Record = b'R',
    /// Everything before it had reached the disk when it was written.
    Seal = b'S',
}

/// What precedes a frame's payload.
pub struct Head {
    pub kind: Kind,
    pub topic: u32,
    pub length: u32,
}

impl Head {
    pub fn read([kind, a, b, c, d, length @ ..]: [u8; HEAD_BYTES]) -> Option<Self> {
        let kinds = [Kind::Games, Kind::Topic, Kind::Record, Kind::Seal];
        Some(Self {
            kind: kinds.into_iter().find(|&known| known as u8 == kind)?,
            topic: u32::from_le_bytes([a, b, c, d]),
            length: u32::from_le_bytes(length),
        })
    }

    pub fn frame_bytes(&self) -> usize {
        HEAD_BYTES + self.length as usize + CHECKSUM_BYTES
    }
}

/// Begins a frame's checksum. It covers the offset, so a frame is valid in one place only.
pub fn checksum_at(offset: u64) -> crc32fast::Hasher {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&offset.to_le_bytes());
    checksum
}

/// Appends a frame whose payload `write` pushes, and whose checksum is left for [`sign`].
pub fn push_frame(frames: &mut Vec<u8>, kind: Kind, topic: u32, write: impl FnOnce(&mut Vec<u8>)) {
    frames.push(kind as u8);
    frames.extend(topic.to_le_bytes());
    frames.extend([0; 4]);
    let start = frames.len();
    write(frames);
    let length = u32::try_from(frames.len() - start).expect("a payload is below 4 GiB");
    frames[start - 4..start].copy_from_slice(&length.to_le_bytes());
    frames.extend([0; CHECKSUM_BYTES]);
}

/// Fills in the checksums of frames that are to begin at `offset`.
pub fn sign(mut frames: &mut [u8], mut offset: u64) {
    while let Some(head) = frames.first_chunk().copied().and_then(Head::read) {
        let (frame, rest) = frames.split_at_mut(head.frame_bytes());
        let (signed, stored) = frame.split_at_mut(head.frame_bytes() - CHECKSUM_BYTES);
        let mut checksum = checksum_at(offset);
        checksum.update(signed);
        stored.copy_from_slice(&checksum.finalize().to_le_bytes());
        (frames, offset) = (rest, offset + head.frame_bytes() as u64);
    }
}
