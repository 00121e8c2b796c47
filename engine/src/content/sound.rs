//! Sounds. A tick only names them, so their samples are decoded when they are first heard.

use std::{fmt, sync::Arc};

use xxhash_rust::xxh3::xxh3_64;

use crate::project::Problem;

/// A WAV or Ogg Vorbis file.
pub struct Sound {
    /// Its path in the project.
    pub path: String,
    /// A hash of its content, by which a speaker knows it.
    pub id: u64,
    /// The file.
    pub bytes: Arc<[u8]>,
}

impl Sound {
    /// The warning that it cannot be played, for some reason.
    pub fn unplayable(&self, cause: &str) -> Problem {
        Problem::warning(&self.path, "", format!("cannot be played: {cause}"))
    }

    /// Takes a file whose header makes sense. The decoder panics on some that do not.
    pub fn from_file(path: &str, bytes: Arc<[u8]>) -> Result<Self, String> {
        match wav_format(&bytes).or_else(|| vorbis_format(&bytes)).ok_or("it is not a WAV or Ogg Vorbis file")? {
            (1 | 2, 1..=768_000) => Ok(Self { path: path.into(), id: xxh3_64(&bytes), bytes }),
            (1 | 2, rate) => Err(format!("it claims {rate} samples a second")),
            (channels, _) => Err(format!("it has {channels} channels, and must be mono or stereo")),
        }
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// The number of channels and the samples in a second.
fn wav_format(bytes: &[u8]) -> Option<(u32, u32)> {
    let mut chunks = bytes.strip_prefix(b"RIFF")?.get(8..)?;
    while !chunks.starts_with(b"fmt ") {
        chunks = chunks.get(8..)?.get((word(chunks, 4)? as usize).checked_next_multiple_of(2)?..)?;
    }
    Some((word(chunks, 8)? >> 16, word(chunks, 12)?))
}

/// The same from the first packet of an Ogg file, which follows its page's table of segments.
fn vorbis_format(bytes: &[u8]) -> Option<(u32, u32)> {
    let segments = bytes.starts_with(b"OggS").then_some(*bytes.get(26)?)?;
    let header = bytes.get(27 + usize::from(segments)..)?.strip_prefix(b"\x01vorbis")?;
    Some((u32::from(*header.get(4)?), word(header, 5)?))
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.path)
    }
}
