//! Sounds. A tick only names them, so their samples are decoded when they are first heard.

use std::{fmt, sync::Arc};

use xxhash_rust::xxh3::xxh3_64;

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
    /// Takes a file that begins as a WAV or an Ogg file does.
    pub fn from_file(path: &str, bytes: Arc<[u8]>) -> Result<Self, String> {
        if !(bytes.starts_with(b"RIFF") || bytes.starts_with(b"OggS")) {
            return Err("it is not a WAV or Ogg Vorbis file".into());
        }
        Ok(Self { path: path.into(), id: xxh3_64(&bytes), bytes })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.path)
    }
}
