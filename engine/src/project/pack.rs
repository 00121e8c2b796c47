//! A game's files as one block of bytes, which follows the runtime in an exported program or lies beside it on the web.

use std::{
    hint::black_box,
    io::{Read, Write},
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::Document;
use crate::files::Files;

/// The pack was cut short or changed after it was made.
#[derive(Debug, thiserror::Error)]
#[error("this game's file is damaged; download or copy it again")]
pub struct Damaged;

/// What a pack begins with. It is put together here so that a runtime's own bytes never hold it.
fn magic() -> Vec<u8> {
    black_box(b">1 kcap-egdel<").iter().rev().copied().collect()
}

/// Where the pack in a program begins. It is searched for, since signing a program adds bytes after its end.
pub fn find(program: &[u8]) -> Option<usize> {
    memchr::memmem::find(program, &magic())
}

/// Packs files. The same files give the same bytes.
pub fn write(files: &Files) -> Vec<u8> {
    let entries: Vec<(&str, &[u8])> = files.iter().map(|(path, bytes)| (path, &**bytes)).collect();
    let plain = postcard::to_extend(&entries, Vec::new()).expect("a list of known length can be written");
    let mut encoder = GzEncoder::new(magic(), Compression::default());
    encoder.write_all(&plain).and_then(|()| encoder.finish()).expect("memory can be written to")
}

/// The files in a pack. Its checksum covers every byte of them.
pub fn read(pack: &[u8]) -> Result<Files, Damaged> {
    let mut plain = Vec::new();
    GzDecoder::new(pack.strip_prefix(&*magic()).ok_or(Damaged)?).read_to_end(&mut plain).or(Err(Damaged))?;
    postcard::from_bytes::<Vec<(&str, &[u8])>>(&plain).map(Files::from_iter).or(Err(Damaged))
}

impl Document {
    /// The files as they would be after saving everything.
    pub fn files_to_save(&self) -> Files {
        let mut files = self.disk.clone();
        for path in self.unsaved() {
            files.set(&path, self.bytes_to_save(&path));
        }
        files
    }
}
