//! A game's files as one block of bytes, which follows the runtime in an exported program or lies beside it on the web.
//!
//! ```text
//! mark │ file, file, … │ index │ mark, the index's length, its checksum
//! ```
//!
//! Opening a pack reads only its index. Each file is compressed and checked by itself, when it is asked for. On the web
//! some files lie in further parts, which hold nothing else and arrive while the game runs.

mod storage;
mod writing;

pub use storage::Storage;
pub use writing::{Placement, write, write_parts};

use std::{
    fmt,
    hint::black_box,
    io::{self, Read},
    sync::{Arc, OnceLock},
};

use flate2::bufread::DeflateDecoder;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::Files;

/// Why a pack, or a file in it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    /// It was cut short or changed after it was made.
    #[error("this game's file is damaged; download or copy it again")]
    Damaged,
    /// The system has refused to read it.
    #[error("the game cannot read its own file: {0}")]
    Unreadable(io::ErrorKind),
    /// The file is in a part that is still being downloaded.
    #[error("it has not been downloaded yet")]
    NotArrived,
    /// The runtime has other components or script functions than the editor had. The text names what differs.
    #[error("the editor that exported this game does not fit its runtime ({0}); build both from the same source")]
    OtherRuntime(String),
}

impl From<io::Error> for PackError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Unreadable(error.kind()) }
    }
}

#[derive(Serialize, Deserialize)]
struct Index {
    /// The first is all that stands before the index.
    parts: Vec<Part>,
    /// In the order of their paths.
    entries: Vec<Entry>,
}

/// A block of files that is downloaded as one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Part {
    /// Its size in bytes.
    pub length: u64,
    checksum: u64,
}

impl Part {
    /// What it is called on a server. The name changes with the content, so no cache can give another version's.
    pub fn file_name(&self) -> String {
        format!("game-{:016x}.pack", self.checksum)
    }

    /// Whether a name is that of a part of any pack.
    pub fn is_file_name(name: &str) -> bool {
        let digits = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".pack"));
        digits.is_some_and(|digits| digits.len() == 16 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    path: String,
    placement: Placement,
    /// These three are of the bytes as they are stored.
    start: u64,
    length: u64,
    checksum: u64,
    is_compressed: bool,
}

/// What a pack begins and ends with. It is put together here so that a runtime's own bytes never hold it.
fn mark() -> Vec<u8> {
    black_box(b">2 kcap-egdel<").iter().rev().copied().collect()
}

/// Where the pack in a program's bytes begins. Packs of any version are found.
pub fn find(program: &[u8]) -> Option<usize> {
    let mark = mark();
    memchr::memmem::find(program, &mark[..mark.len() - "2>".len()])
}

/// All the files in a pack of one part.
pub fn read(pack: &[u8]) -> Result<Files, PackError> {
    Pack::open(pack.to_vec())?.read_all()
}

/// An open pack. A clone is cheap.
#[derive(Clone)]
pub struct Pack(Arc<OpenPack>);

struct OpenPack {
    storage: Box<dyn Storage>,
    /// How many bytes of other things, such as a program, stand before the first part.
    start: u64,
    index: Index,
    failure: OnceLock<PackError>,
}

impl Pack {
    /// Opens the pack that some storage holds.
    pub fn open(storage: impl Storage) -> Result<Self, PackError> {
        Self::open_if_present(storage)?.ok_or(PackError::Damaged)
    }

    /// The same for storage that need not hold one. Any bytes may stand before it, and a signature after it.
    pub fn open_if_present(storage: impl Storage) -> Result<Option<Self>, PackError> {
        let (storage, mark): (Box<dyn Storage>, _) = (Box::new(storage), mark());
        let Some(end) = storage.find_last(&mark)? else { return Ok(None) };
        let mut numbers = [[0; 8]; 2];
        storage.read(0, end + mark.len() as u64, numbers.as_flattened_mut())?;
        let [length, checksum] = numbers.map(u64::from_le_bytes);
        let index_start = end.checked_sub(length).ok_or(PackError::Damaged)?;
        let index = inflate(&storage.read_checked(0, index_start, length, checksum)?)?;
        let index: Index = postcard::from_bytes(&index).or(Err(PackError::Damaged))?;
        let start = index.parts.first().and_then(|first| index_start.checked_sub(first.length));
        let start = start.ok_or(PackError::Damaged)?;
        Ok(Some(Self(Arc::new(OpenPack { storage, start, index, failure: OnceLock::new() }))))
    }

    /// Its parts. The first is the one that was opened.
    pub fn parts(&self) -> &[Part] {
        &self.0.index.parts
    }

    /// The paths of its files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.index.entries.iter().map(|entry| entry.path.as_str())
    }

    fn position(&self, path: &str) -> Option<usize> {
        self.0.index.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)).ok()
    }

    /// Whether it has a file at a path.
    pub fn has(&self, path: &str) -> bool {
        self.position(path).is_some()
    }

    /// A file that it is known to have, which is not read yet.
    pub(crate) fn file(&self, path: &str) -> Result<FileBytes, PackError> {
        Ok(FileBytes::Packed(self.clone(), self.position(path).ok_or(PackError::Damaged)?))
    }

    /// Reads all its files.
    pub fn read_all(&self) -> Result<Files, PackError> {
        self.paths().enumerate().map(|(position, path)| Ok((path, self.read_entry(position)?))).collect()
    }

    /// Whether every part has arrived.
    pub fn has_all_parts(&self) -> bool {
        (1..self.parts().len()).rev().all(|part| self.0.storage.length(part).is_some())
    }

    /// The numbers of the parts that have yet to arrive, of those that a file is in or needs.
    pub fn missing_parts(&self, path: &str) -> impl Iterator<Item = usize> {
        let placement = self.position(path).map(|position| &self.0.index.entries[position].placement);
        let parts = placement.into_iter().flat_map(|it| it.needed_parts.iter().chain([&it.part]));
        parts.copied().filter(|part| *part > 0 && self.0.storage.length(*part).is_none())
    }

    /// Why a file could not be read, if any could not. A game that lacks one is no longer the game that was made, so a
    /// host asks this after each tick, and stops before it saves or shows anything.
    pub fn failure(&self) -> Option<&PackError> {
        self.0.failure.get()
    }

    pub(crate) fn note_failure(&self, error: &PackError) {
        if *error != PackError::NotArrived {
            self.0.failure.get_or_init(|| error.clone());
        }
    }

    fn read_entry(&self, position: usize) -> Result<Vec<u8>, PackError> {
        let Entry { placement: Placement { part, .. }, start, length, checksum, is_compressed, .. } =
            self.0.index.entries[position];
        let start = if part == 0 { start.saturating_add(self.0.start) } else { start };
        let stored = self.0.storage.read_checked(part, start, length, checksum);
        let bytes = stored.and_then(|stored| if is_compressed { inflate(&stored) } else { Ok(stored) });
        bytes.inspect_err(|error| self.note_failure(error))
    }
}

impl dyn Storage {
    /// Where some bytes last stand in the first part. It reads from the end, and no further than it must.
    fn find_last(&self, wanted: &[u8]) -> Result<Option<u64>, PackError> {
        const BLOCK_BYTES: u64 = 1 << 15;
        let mut end = self.length(0).ok_or(PackError::NotArrived)?;
        loop {
            let start = end.saturating_sub(BLOCK_BYTES);
            let mut block = vec![0; (end - start) as usize];
            self.read(0, start, &mut block)?;
            match block.windows(wanted.len()).rposition(|bytes| bytes == wanted) {
                Some(at) => return Ok(Some(start + at as u64)),
                None if start == 0 => return Ok(None),
                // The blocks overlap, since the bytes may lie across their border.
                None => end = start + wanted.len() as u64 - 1,
            }
        }
    }

    fn read_checked(&self, part: usize, start: u64, length: u64, checksum: u64) -> Result<Vec<u8>, PackError> {
        if start.saturating_add(length) > self.length(part).ok_or(PackError::NotArrived)? {
            return Err(PackError::Damaged);
        }
        let mut bytes = vec![0; length as usize];
        self.read(part, start, &mut bytes)?;
        if xxh3_64(&bytes) == checksum { Ok(bytes) } else { Err(PackError::Damaged) }
    }
}

fn inflate(stored: &[u8]) -> Result<Vec<u8>, PackError> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(stored).read_to_end(&mut bytes).or(Err(PackError::Damaged))?;
    Ok(bytes)
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pack({} files)", self.0.index.entries.len())
    }
}

/// Where the bytes of one file are to be had.
#[derive(Clone, Debug)]
pub(crate) enum FileBytes {
    InMemory(Arc<[u8]>),
    /// With the file's place in the index. It is read anew each time, so it takes no memory meanwhile.
    Packed(Pack, usize),
}

impl FileBytes {
    pub fn read(&self) -> Result<Arc<[u8]>, PackError> {
        match self {
            Self::InMemory(bytes) => Ok(bytes.clone()),
            Self::Packed(pack, position) => pack.read_entry(*position).map(Arc::from),
        }
    }
}
