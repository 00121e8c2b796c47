//! Where a pack's bytes are kept.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{Mutex, PoisonError},
};

/// Gives any stretch of a pack's parts, which are numbered from 0.
pub trait Storage: Send + Sync + 'static {
    /// The size of a part, once it is there.
    fn length(&self, part: usize) -> Option<u64>;

    /// Fills a buffer from a place in a part.
    fn read(&self, part: usize, start: u64, buffer: &mut [u8]) -> io::Result<()>;
}

/// A pack of one part, in memory.
impl Storage for Vec<u8> {
    fn length(&self, part: usize) -> Option<u64> {
        (part == 0).then_some(self.len() as u64)
    }

    fn read(&self, _: usize, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.get(start as usize..).unwrap_or_default().read_exact(buffer)
    }
}

/// A pack of one part, in a file that stays open. The file may be moved or replaced meanwhile.
impl Storage for Mutex<File> {
    fn length(&self, part: usize) -> Option<u64> {
        let file = self.lock().unwrap_or_else(PoisonError::into_inner);
        (part == 0).then(|| file.metadata().map_or(0, |metadata| metadata.len()))
    }

    fn read(&self, _: usize, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(buffer)
    }
}
