//! Sounds. A tick only names them, so their samples are decoded when they are heard.

mod wav;

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    pack::{FileBytes, PackError},
    problem::Problem,
};
use wav::Wav;

/// A WAV, Ogg Vorbis or MP3 file.
pub struct Sound {
    /// Its path in the project.
    pub path: String,
    /// A hash of its content, by which a speaker knows it.
    pub id: u64,
    file: FileBytes,
    /// Why it cannot be played, once a check has read its header.
    #[cfg_attr(any(not(feature = "sound"), target_arch = "wasm32"), expect(dead_code, reason = "nothing checks it"))]
    pub(crate) header_fault: OnceLock<Option<SoundError>>,
}

/// Why a sound cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    /// It is some other kind of file.
    #[error("it is not a WAV, Ogg Vorbis or MP3 file")]
    UnknownFormat,
    /// It is a WAV file with a rare compression, given by its format tag.
    #[error("its compression (WAV format {0:#06x}) is not one that Ledge reads; save it as PCM, Ogg Vorbis or MP3")]
    Compression(u16),
    /// It has this many channels.
    #[error("it has {0} channels, and must be mono or stereo")]
    Channels(u32),
    /// Its header gives this impossible rate.
    #[error("it claims {0} samples a second")]
    SampleRate(u32),
    /// It has no samples.
    #[error("it is empty")]
    Empty,
    /// It ends before its header says that it does.
    #[error("the file has been cut short")]
    CutShort,
    /// The decoder cannot make sense of it.
    #[error("it is damaged; save it again from a sound editor")]
    Damaged,
    /// Its file cannot be had from an exported game's pack.
    #[error(transparent)]
    Pack(#[from] PackError),
}

/// The sound in a file, without the tags around it. A clone shares the file's bytes.
#[derive(Clone)]
pub struct Encoded {
    /// How its bytes are to be read.
    pub encoding: Encoding,
    file: Arc<[u8]>,
    range: Range<usize>,
}

/// The form that a sound's bytes have.
#[derive(Clone, PartialEq, Eq)]
pub enum Encoding {
    /// The samples of a WAV file.
    Wav {
        /// What makes a correct file of them.
        header: Vec<u8>,
        /// Whether the file ends before its samples do.
        is_cut_short: bool,
    },
    /// An Ogg Vorbis stream.
    Vorbis,
    /// MP3 frames.
    Mp3,
}

impl AsRef<[u8]> for Encoded {
    fn as_ref(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }
}

impl Sound {
    /// The warning that it cannot be played.
    pub fn unplayable(&self, cause: &SoundError) -> Problem {
        Problem::warning(&self.path, "", format!("cannot be played: {cause}"))
    }

    /// Takes a file whose header makes sense. The decoder panics on some that do not.
    pub fn from_file(path: &str, bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let sound = Self::unread(path, xxh3_64(&bytes), FileBytes::InMemory(bytes));
        sound.encoded()?;
        Ok(sound)
    }

    /// One whose header has been looked at before.
    pub(crate) fn unread(path: &str, id: u64, file: FileBytes) -> Self {
        Self { path: path.into(), id, file, header_fault: OnceLock::new() }
    }

    /// Reads the file, and finds the sound in it.
    pub fn encoded(&self) -> Result<Encoded, SoundError> {
        let file = self.file.read()?;
        let (encoding, bytes) = self.find_sound(without_id3_tags(&file))?;
        let start = bytes.first().and_then(|first| file.element_offset(first)).unwrap_or(0);
        Ok(Encoded { encoding, range: start..start + bytes.len(), file })
    }

    /// The content decides the format, since files are often given the wrong ending.
    fn find_sound<'a>(&self, bytes: &'a [u8]) -> Result<(Encoding, &'a [u8]), SoundError> {
        if let Some(wav) = Wav::parse(bytes) {
            check_format(wav.channels(), wav.sample_rate())?;
            return Ok((wav.encoding()?, wav.data));
        }
        if let Some((channels, rate)) = vorbis_format(bytes) {
            check_format(channels, rate)?;
            return Ok((Encoding::Vorbis, bytes));
        }
        // An MP3 file has no header, and one that was cut from a stream begins in the middle of a frame.
        let is_mp3 = matches!(bytes, [0xff, 0xe0..=0xff, ..]) || self.path.to_ascii_lowercase().ends_with(".mp3");
        if is_mp3 { Ok((Encoding::Mp3, bytes)) } else { Err(SoundError::UnknownFormat) }
    }
}

fn check_format(channels: u32, rate: u32) -> Result<(), SoundError> {
    match (channels, rate) {
        (1 | 2, 1..=768_000) => Ok(()),
        (1 | 2, _) => Err(SoundError::SampleRate(rate)),
        _ => Err(SoundError::Channels(channels)),
    }
}

fn read_u32(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// What follows the tags at the start of a file. They may hold a cover picture, parts of which look like MP3 frames.
fn without_id3_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes.first_chunk::<10>() {
        let length = size.iter().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        bytes = bytes.get(10 + length + footer..).unwrap_or_default();
    }
    bytes
}

/// The number of channels and the samples in a second, from the packet that follows an Ogg page's table of segments.
fn vorbis_format(bytes: &[u8]) -> Option<(u32, u32)> {
    let segments = bytes.starts_with(b"OggS").then_some(*bytes.get(26)?)?;
    let header = bytes.get(27 + usize::from(segments)..)?.strip_prefix(b"\x01vorbis")?;
    Some((u32::from(*header.get(4)?), read_u32(header, 5)?))
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.path)
    }
}
