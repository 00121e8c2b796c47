//! Makes packs. The same files give the same bytes.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, Index, Part, mark};
use crate::{
    files::{Files, asset_kind},
    schema::Link,
};

/// A larger sound is stored as it is, since unpacking it as it begins would hold up a frame.
const LARGEST_COMPRESSED_SOUND: usize = 1 << 19;

/// Where a file goes in a pack of several parts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Placement {
    /// The number of the part that holds it.
    pub part: usize,
    /// The other parts that must be there before it is used, such as those with a scene's images.
    pub needed_parts: Vec<usize>,
}

/// Packs files into one part.
pub fn write(files: &Files) -> Vec<u8> {
    write_parts(files, &|_| Placement::default()).0
}

/// Packs files, each where `place` says. Gives the first part, and the others with their names.
pub fn write_parts(files: &Files, place: &dyn Fn(&str) -> Placement) -> (Vec<u8>, Vec<(String, Vec<u8>)>) {
    let (mut parts, mut entries) = (vec![mark()], Vec::new());
    for (path, bytes) in files.iter() {
        let is_long_sound = asset_kind(path) == Some(Link::Sound) && bytes.len() > LARGEST_COMPRESSED_SOUND;
        let compressed = (!is_long_sound).then(|| deflate(bytes)).filter(|it| it.len() < bytes.len() / 20 * 19);
        let (stored, placement) = (compressed.as_deref().unwrap_or(bytes), place(path));
        parts.resize_with(parts.len().max(placement.part + 1), Vec::new);
        let part = &mut parts[placement.part];
        entries.push(Entry {
            path: path.into(),
            placement,
            start: part.len() as u64,
            length: stored.len() as u64,
            checksum: xxh3_64(stored),
            is_compressed: compressed.is_some(),
        });
        part.extend_from_slice(stored);
    }
    let describe = |bytes: &Vec<u8>| Part { length: bytes.len() as u64, checksum: xxh3_64(bytes) };
    let index = Index { parts: parts.iter().map(describe).collect(), entries };
    let stored_index = deflate(&postcard::to_extend(&index, Vec::new()).expect("lists of known length can be written"));
    let numbers = [stored_index.len() as u64, xxh3_64(&stored_index)].map(u64::to_le_bytes);
    let mut first = parts.remove(0);
    first.extend([stored_index, mark(), numbers.concat()].concat());
    (first, index.parts[1..].iter().map(Part::file_name).zip(parts).collect())
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}
