//! Turns a sound's file into samples, a few hundredths of a second at a time.
//!
//! kira's own loader gives up at the first bad frame of an MP3 file, and cuts one off at a length that it estimates.

use std::io::{Cursor, ErrorKind, Read};

use kira::Frame;
use symphonia::{
    core::{
        codecs::audio::AudioDecoder,
        errors::Error,
        formats::FormatReader,
        io::{MediaSource, MediaSourceStream, ReadOnlySource},
        packet::Packet,
    },
    default::formats::{MpaReader, OggReader, WavReader},
};

use crate::media::{Encoded, Encoding, Sound, SoundError};

/// A longer sound is streamed, as music is.
pub(super) const LONGEST_DECODED_SECS: u64 = 4;

/// How far before a place decoding begins, since a compressed packet draws on those before it.
const LEAD_IN_FRAMES: u64 = 16_384;

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Damaged,
        }
    }
}

/// A sound that is open for decoding.
pub(super) struct Stream {
    encoded: Encoded,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    pub sample_rate: u32,
    /// How many frames its header says that it has.
    pub declared_frames: Option<u64>,
    /// Kept for its memory.
    interleaved: Vec<f32>,
}

fn open_reader(encoded: &Encoded) -> Result<Box<dyn FormatReader>, SoundError> {
    let stream = |source: Box<dyn MediaSource>| MediaSourceStream::new(source, Default::default());
    let body = Cursor::new(encoded.clone());
    Ok(match &encoded.encoding {
        Encoding::Wav { header, .. } => {
            let file = ReadOnlySource::new(Cursor::new(header.clone()).chain(body));
            Box::new(WavReader::try_new(stream(Box::new(file)), Default::default())?)
        }
        Encoding::Vorbis => Box::new(OggReader::try_new(stream(Box::new(body)), Default::default())?),
        Encoding::Mp3 => {
            // Where it can seek, the reader guesses a length from the first frames, and drops what lies beyond it.
            let reader = MpaReader::try_new(stream(Box::new(ReadOnlySource::new(body))), Default::default());
            Box::new(reader.map_err(|_| SoundError::UnknownFormat)?)
        }
    })
}

impl Stream {
    pub fn open(sound: &Sound) -> Result<Self, SoundError> {
        let encoded = sound.encoded()?;
        let reader = open_reader(&encoded)?;
        let track = reader.tracks().first().ok_or(SoundError::Empty)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(SoundError::Damaged)?;
        Ok(Self {
            decoder: symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?,
            track: track.id,
            sample_rate: parameters.sample_rate.ok_or(SoundError::Damaged)?,
            declared_frames: track.num_frames,
            interleaved: Vec::new(),
            reader,
            encoded,
        })
    }

    /// Goes back to the beginning.
    pub fn rewind(&mut self) -> Result<(), SoundError> {
        self.reader = open_reader(&self.encoded)?;
        self.decoder.reset();
        Ok(())
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, SoundError> {
        loop {
            match self.reader.next_packet()? {
                Some(packet) if packet.track_id != self.track => {}
                packet => return Ok(packet),
            }
        }
    }

    fn decode(&mut self, packet: &Packet, frames: &mut Vec<Frame>) -> Result<(), SoundError> {
        let buffer = match self.decoder.decode(packet) {
            // Each frame of an MP3 file stands nearly alone, so players pass over a bad one.
            Err(_) if self.encoded.encoding == Encoding::Mp3 => return Ok(()),
            decoded => decoded?,
        };
        buffer.copy_to_vec_interleaved(&mut self.interleaved);
        let samples = &self.interleaved;
        // One sample that is not a number would silence the whole mix.
        if !samples.iter().all(|sample| sample.is_finite()) {
            return Err(SoundError::Damaged);
        }
        match buffer.num_planes() {
            1 => frames.extend(samples.iter().copied().map(Frame::from_mono)),
            2 => frames.extend(samples.as_chunks().0.iter().map(|[left, right]| Frame::new(*left, *right))),
            channels => return Err(SoundError::Channels(channels as u32)),
        }
        Ok(())
    }

    /// Adds the next few frames to a list. Gives false at the end, where it adds none.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool, SoundError> {
        let before = frames.len();
        while frames.len() == before {
            let Some(packet) = self.next_packet()? else { return Ok(false) };
            self.decode(&packet, frames)?;
        }
        Ok(true)
    }

    /// Goes from the beginning to a frame, counted round and round as a loop plays. Gives the first few from there.
    pub fn skip_to(&mut self, wanted: u64) -> Result<Vec<Frame>, SoundError> {
        let (mut reached, mut frames) = (0, Vec::new());
        while let Some(packet) = self.next_packet()? {
            reached += packet.dur.get();
            if reached + LEAD_IN_FRAMES > wanted {
                frames.clear();
                self.decode(&packet, &mut frames)?;
            }
            if reached > wanted {
                return Ok(frames.split_off(frames.len().saturating_sub((reached - wanted) as usize)));
            }
        }
        self.rewind()?;
        self.skip_to(wanted.checked_rem(reached).ok_or(SoundError::Empty)?)
    }

    /// The number of frames, from the header or else by adding up the packets without decoding them.
    fn count_frames(mut self) -> Result<u64, SoundError> {
        if let Some(frames) = self.declared_frames {
            return Ok(frames);
        }
        let mut frames = 0;
        while let Some(packet) = self.next_packet()? {
            frames += packet.dur.get();
        }
        Ok(frames)
    }
}

impl Sound {
    /// How long it lasts, or why it cannot be played, as far as that shows without decoding it.
    pub fn seconds(&self) -> Result<f64, SoundError> {
        let stream = Stream::open(self)?;
        let rate = f64::from(stream.sample_rate);
        match stream.count_frames()? {
            0 => Err(SoundError::Empty),
            frames => Ok(frames as f64 / rate),
        }
    }

    /// Whether it is so long that it is treated as music.
    pub fn is_long(&self) -> bool {
        self.seconds().is_ok_and(|seconds| seconds > LONGEST_DECODED_SECS as f64)
    }

    /// Why it cannot be played to its end, if it cannot. It is decoded to find out.
    pub fn damage(&self) -> Option<SoundError> {
        self.decode_to_end().err()
    }

    fn decode_to_end(&self) -> Result<(), SoundError> {
        if matches!(self.encoded()?.encoding, Encoding::Wav { is_cut_short: true, .. }) {
            return Err(SoundError::CutShort);
        }
        let (declared_secs, mut stream) = (self.seconds()?, Stream::open(self)?);
        let (mut count, mut frames) = (0, Vec::new());
        while stream.read(&mut frames)? {
            count += frames.len() as u64;
            frames.clear();
        }
        match count {
            0 => Err(SoundError::Empty),
            // A compressed sound's header may count some padding.
            _ if declared_secs - count as f64 / f64::from(stream.sample_rate) > 0.1 => Err(SoundError::CutShort),
            _ => Ok(()),
        }
    }
}
