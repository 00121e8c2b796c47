//! The chunks of a WAV file.
//!
//! Many programs write lengths that are wrong, above all those that write to a pipe and cannot go back to fill them
//! in. Players forgive that and the decoder does not, so it is given a header that is put together anew.

use super::read_u32;
use crate::media::{Encoding, SoundError};

const PCM: u16 = 0x01;
const MICROSOFT_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

/// The length of the fields that every format has.
const COMMON_FIELDS: usize = 16;

/// A length from here up stands for "unknown". Programs write numbers at or just under 2 or 4 GB for that.
const UNKNOWN_LENGTH: usize = 0x7000_0000;

/// The two chunks of a WAV file that playing it needs.
pub(super) struct Wav<'a> {
    format: &'a [u8],
    pub data: &'a [u8],
    /// Whether the file ends before its samples do.
    is_cut_short: bool,
}

impl<'a> Wav<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut chunks = bytes.strip_prefix(b"RIFF").or(bytes.strip_prefix(b"RF64"))?.get(8..)?;
        let (mut format, mut data, mut is_cut_short) = (None, None, false);
        while let Some(length) = read_u32(chunks, 4).filter(|_| format.is_none() || data.is_none()) {
            let (length, rest) = (length as usize, &chunks[8..]);
            let body = rest.get(..length).unwrap_or(rest);
            if chunks.starts_with(b"fmt ") {
                format = Some(body);
            } else if chunks.starts_with(b"data") {
                data = Some(if length == 0 && !is_chunk(rest) { rest } else { body });
                is_cut_short = (rest.len() + 1..UNKNOWN_LENGTH).contains(&length);
            }
            chunks = &rest[body.len()..];
            // A chunk of odd length should be followed by a zero, which some programs leave out.
            if length % 2 == 1 && !is_chunk(chunks) {
                chunks = chunks.get(1..).unwrap_or_default();
            }
        }
        let format = format.filter(|format| format.len() >= COMMON_FIELDS)?;
        Some(Self { format, data: data.unwrap_or_default(), is_cut_short })
    }

    fn field(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.format[at], self.format[at + 1]])
    }

    fn tag(&self) -> u16 {
        self.field(0)
    }

    pub(super) fn channels(&self) -> u32 {
        self.field(2).into()
    }

    pub(super) fn sample_rate(&self) -> u32 {
        read_u32(self.format, 4).unwrap_or(0)
    }

    pub(super) fn encoding(&self) -> Result<Encoding, SoundError> {
        match self.tag() {
            PCM | FLOAT | A_LAW | MU_LAW | MICROSOFT_ADPCM | IMA_ADPCM | EXTENSIBLE => {
                Ok(Encoding::Wav { header: self.repaired_header(), is_cut_short: self.is_cut_short })
            }
            MP3 => Ok(Encoding::Mp3),
            other => Err(SoundError::Compression(other)),
        }
    }

    /// What stands before the samples in a file of the two chunks alone, with their true lengths.
    fn repaired_header(&self) -> Vec<u8> {
        // These formats have no further fields, but are written with and without room for some.
        let format = match self.tag() {
            PCM | FLOAT | A_LAW | MU_LAW => [&self.format[..COMMON_FIELDS], &[0; 2]].concat(),
            _ => self.format[..self.format.len() / 2 * 2].to_vec(),
        };
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = length(20 + format.len() + self.data.len());
        let parts: [&[u8]; 7] =
            [b"RIFF", &whole, b"WAVEfmt ", &length(format.len()), &format, b"data", &length(self.data.len())];
        parts.concat()
    }
}

/// Whether bytes begin with a chunk's name.
fn is_chunk(bytes: &[u8]) -> bool {
    bytes.first_chunk::<4>().is_some_and(|name| name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' '))
}
