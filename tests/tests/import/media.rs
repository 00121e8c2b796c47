//! Sounds and photos as other programs save them.

use std::{io::Cursor, sync::Arc};

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, metadata::Orientation};
use ledge_engine::{
    content::{Image, Sound, SoundError},
    sound::Speaker,
};
use ledge_tests::{assert_near, strength, tone};

/// Two seconds of 440 Hz. Its bit rate drops part way, and it has no header that gives its length.
const MP3: &[u8] = include_bytes!("../files/tone.mp3");

fn sound(name: &str, bytes: &[u8]) -> Arc<Sound> {
    Sound::from_file(name, bytes.into()).unwrap().into()
}

/// Asserts that a file is whole, and still sounds at 440 Hz after a second and a half.
#[track_caller]
fn assert_plays(name: &str, bytes: &[u8]) {
    let (sound, mut speaker) = (sound(name, bytes), Speaker::buffered());
    assert_eq!(sound.damage(), None);
    assert_near!(sound.seconds().unwrap(), 2.1, 0.15);
    speaker.audition(&sound);
    speaker.render(1.5);
    assert_near!(strength(&speaker.render(0.25), 440.0)[0], 1.0, 0.1);
}

fn patched_wav(patches: &[(usize, u32)]) -> Vec<u8> {
    let mut file = tone(&[(440.0, 2.0)]);
    for (at, value) in patches {
        file[*at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
    file
}

#[test]
fn an_adpcm_wav_file_plays() {
    assert_plays("a.wav", include_bytes!("../files/tone-adpcm.wav"));
}

#[test]
fn a_wav_file_that_was_written_to_a_pipe_plays() {
    for length in [0, 0x7fff_f000, u32::MAX] {
        assert_plays("a.wav", &patched_wav(&[(4, length), (40, length)]));
    }
}

#[test]
fn a_wav_file_with_a_broken_list_of_tags_plays() {
    let file = patched_wav(&[]);
    assert_plays("a.wav", &[&file[..36], b"LIST\x03\0\0\0abc", &file[36..]].concat());
}

#[test]
fn a_wav_file_that_was_cut_short_is_told_from_one_of_unknown_length() {
    assert_eq!(sound("a.wav", &patched_wav(&[])[..9000]).damage(), Some(SoundError::CutShort));
}

#[test]
fn a_rare_compression_is_named() {
    let gsm_in_mono = 0x0001_0031;
    let error = Sound::from_file("a.wav", patched_wav(&[(20, gsm_in_mono)]).into()).unwrap_err();
    assert_eq!(error, SoundError::Compression(0x31));
}

#[test]
fn an_mp3_file_plays_to_its_end() {
    assert_plays("a.mp3", MP3);
}

#[test]
fn an_mp3_files_tags_are_not_taken_for_sound() {
    let cover = &MP3[..2048];
    assert_plays("a.mp3", &[b"ID3\x03\0\0\0\0\x10\0", cover, MP3, b"TAG", &[b' '; 125]].concat());
}

#[test]
fn an_mp3_file_with_a_damaged_frame_plays() {
    let mut file = MP3.to_vec();
    file[580..860].fill(0xfe);
    assert_plays("a.mp3", &file);
}

#[test]
fn a_file_that_is_only_called_mp3_is_refused() {
    assert_eq!(sound("a.mp3", b"<html>Not found</html>").seconds(), Err(SoundError::UnknownFormat));
}

#[test]
fn a_photo_is_turned_as_its_camera_noted() {
    let mut plain = Vec::new();
    let stored = RgbImage::from_fn(16, 8, |x, y| Rgb([x as u8 * 16, y as u8 * 32, 0]));
    stored.write_to(&mut Cursor::new(&mut plain), ImageFormat::Jpeg).unwrap();
    for number in 1..=8 {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file = [&plain[..2], exif, &[number], &[0; 6], &plain[2..]].concat();
        let mut wanted: DynamicImage = image::load_from_memory(&plain).unwrap();
        wanted.apply_orientation(Orientation::from_exif(number).unwrap());
        let photo = Image::from_file("a.jpg", file.into()).unwrap();
        assert_eq!(photo.size.to_array(), [wanted.width(), wanted.height()], "{number}");
        assert!(photo.decode().unwrap() == wanted.into_rgba8().into_raw(), "{number}");
    }
}
