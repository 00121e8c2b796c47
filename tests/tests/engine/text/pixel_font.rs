//! Pixel fonts, and the starter kit's.

use std::collections::BTreeSet;

use image::RgbaImage;
use ledge_engine::typography::Font;
use ledge_tests::{Photographer, build_pixel_font};

use super::*;

fn source() -> String {
    fs::read_to_string(repository().join("assets/fonts/pixel.txt")).unwrap()
}

fn photo(fields: Value, target: UVec2) -> RgbaImage {
    let level = in_pixel_font(showing(json!({ "size": 12 }))).change("words", |words| words.with("Text", fields));
    let game = level.project(json!({ "background": "#000" })).play();
    Photographer::default().shoot(&game.world, View::players(&game.world, target, 1.0))
}

#[test]
fn the_font_files_are_built_from_their_source() {
    let built = build_pixel_font(&source());
    for project in ["assets/kit", "projects/tindertail", "projects/wickwood"] {
        let path = repository().join(project).join(PIXEL_FONT);
        if std::env::var_os("LEDGE_WRITE_FONT").is_some() {
            fs::write(&path, &built).unwrap();
        }
        assert!(fs::read(path).unwrap() == built, "{project}: see the top of assets/fonts/pixel.txt");
    }
}

#[test]
fn the_kit_s_font_has_latin_1_and_russian_with_their_punctuation() {
    let font = Font::from_file(build_pixel_font(&source()).into()).unwrap();
    // A soft hyphen is never drawn.
    let latin = (' '..='~').chain('\u{a0}'..='ÿ').filter(|letter| *letter != '\u{ad}');
    let wanted = latin.chain('А'..='я').chain("‘’“”„–—…€←↑→↓".chars());
    assert_eq!(String::from_iter(wanted.filter(|letter| !font.has(*letter))), "");
}

#[test]
fn at_a_whole_scale_letters_and_their_outline_have_no_mixed_pixels() {
    for scale in 1..=5 {
        let fields = json!({ "text": "Sphinx, 42 é", "outline": "#f00", "anchor": "midtop", "size": 12 });
        let colors = BTreeSet::from_iter(photo(fields, VIEW * scale).pixels().map(|pixel| pixel.0));
        assert_eq!(colors, [[0, 0, 0, 255], [255, 0, 0, 255], [255; 4]].into(), "{scale}");
    }
}

#[test]
fn at_other_scales_every_stroke_is_as_thick_and_only_its_edges_are_mixed() {
    for scale in [1.5, 2.25, 4.8] {
        let picture = photo(json!({ "text": "||||||" }), (VIEW.as_dvec2() * scale).as_uvec2());
        let row: Vec<_> = (0..picture.width()).map(|x| picture[(x, (16.0 * scale) as u32)][0]).collect();
        let strokes: Vec<_> = row.split(|value| *value < 8).filter(|stroke| !stroke.is_empty()).collect();
        let ink: f64 = row.iter().map(|value| f64::from(*value) / 255.0).sum();
        assert!((ink / 6.0 - scale).abs() < 0.05, "{scale}: {strokes:?}");
        // Narrow gaps have no pixel of their own.
        for stroke in strokes.iter().filter(|_| scale > 2.0) {
            let thickness: f64 = stroke.iter().map(|value| f64::from(*value) / 255.0).sum();
            let is_solid = stroke[1..stroke.len() - 1].iter().all(|value| *value >= 250);
            assert!(is_solid && (thickness - scale).abs() < 0.1, "{scale}: {strokes:?}");
        }
    }
}
