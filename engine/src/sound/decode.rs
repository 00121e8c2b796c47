//! Turns a sound's file into samples.
//!
//! kira's own loader gives up at the first bad frame of an MP3 file, and cuts one off at a length that it estimates.

use std::io::{Cursor, ErrorKind};

use kira::{Frame, sound::static_sound::StaticSoundData};
use symphonia::{
    core::{
        codecs::audio::AudioDecoder,
        errors::Error,
        formats::FormatReader,
        io::{MediaSource, MediaSourceStream, ReadOnlySource},
    },
    default::formats::{MpaReader, OggReader, WavReader},
};

use crate::media::{Encoded, Sound, SoundError};

/// The most frames in a sound: 20 minutes at 48 kHz.
const MAX_FRAMES: usize = 20 * 60 * 48_000;

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Damaged,
        }
    }
}

/// A sound that is open for decoding.
struct Stream {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    /// How many frames its header says that it has.
    declared_frames: Option<u64>,
    /// Each frame of an MP3 file stands nearly alone, so players pass over a bad one.
    skips_bad_packets: bool,
}

impl Stream {
    fn open(sound: &Sound) -> Result<Self, SoundError> {
        let encoded = sound.encoded()?;
        let bytes = Cursor::new(encoded.bytes().into_owned());
        let stream = |source: Box<dyn MediaSource>| MediaSourceStream::new(source, Default::default());
        let reader: Box<dyn FormatReader> = match encoded {
            Encoded::Wav(_) => Box::new(WavReader::try_new(stream(Box::new(bytes)), Default::default())?),
            Encoded::Vorbis(_) => Box::new(OggReader::try_new(stream(Box::new(bytes)), Default::default())?),
            Encoded::Mp3(_) => {
                // Where it can seek, the reader guesses a length from the first frames, and drops what lies beyond it.
                let reader = MpaReader::try_new(stream(Box::new(ReadOnlySource::new(bytes))), Default::default());
                Box::new(reader.map_err(|_| SoundError::UnknownFormat)?)
            }
        };
        let track = reader.tracks().first().ok_or(SoundError::Empty)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(SoundError::Damaged)?;
        Ok(Self {
            decoder: symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?,
            track: track.id,
            sample_rate: parameters.sample_rate.ok_or(SoundError::Damaged)?,
            declared_frames: track.num_frames,
            skips_bad_packets: matches!(encoded, Encoded::Mp3(_)),
            reader,
        })
    }

    /// The number of frames, from the header or else by adding up the packets without decoding them.
    fn count_frames(mut self) -> Result<u64, SoundError> {
        if let Some(frames) = self.declared_frames {
            return Ok(frames);
        }
        let mut frames = 0;
        while let Some(packet) = self.reader.next_packet()? {
            frames += packet.dur.get();
        }
        Ok(frames)
    }

    fn decode(mut self) -> Result<Vec<Frame>, SoundError> {
        let mut frames = Vec::new();
        let mut samples: Vec<f32> = Vec::new();
        while let Some(packet) = self.reader.next_packet()? {
            if packet.track_id != self.track {
                continue;
            }
            let buffer = match self.decoder.decode(&packet) {
                Err(_) if self.skips_bad_packets => continue,
                decoded => decoded?,
            };
            buffer.copy_to_vec_interleaved(&mut samples);
            match buffer.num_planes() {
                1 => frames.extend(samples.iter().copied().map(Frame::from_mono)),
                2 => frames.extend(samples.as_chunks().0.iter().map(|[left, right]| Frame::new(*left, *right))),
                channels => return Err(SoundError::Channels(channels as u32)),
            }
            if frames.len() > MAX_FRAMES {
                return Err(SoundError::TooLong);
            }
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
            frames if frames > MAX_FRAMES as u64 => Err(SoundError::TooLong),
            frames => Ok(frames as f64 / rate),
        }
    }

    /// Why it cannot be played to its end, if it cannot. It is decoded to find out.
    pub fn damage(&self) -> Option<SoundError> {
        if matches!(self.encoded(), Ok(Encoded::Wav(wav)) if wav.is_cut_short) {
            return Some(SoundError::CutShort);
        }
        match self.seconds().and_then(|declared| Ok(declared - self.decode()?.duration().as_secs_f64())) {
            // A compressed sound's header may count some padding.
            Ok(missing_secs) => (missing_secs > 0.1).then_some(SoundError::CutShort),
            Err(error) => Some(error),
        }
    }

    pub(super) fn decode(&self) -> Result<StaticSoundData, SoundError> {
        let stream = Stream::open(self)?;
        if stream.declared_frames.is_some_and(|frames| frames > MAX_FRAMES as u64) {
            return Err(SoundError::TooLong);
        }
        let sample_rate = stream.sample_rate;
        let frames = stream.decode()?;
        if frames.is_empty() {
            return Err(SoundError::Empty);
        }
        // One sample that is not a number would silence the whole mix.
        if frames.iter().any(|frame| !(frame.left + frame.right).is_finite()) {
            return Err(SoundError::Damaged);
        }
        Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
    }
}
