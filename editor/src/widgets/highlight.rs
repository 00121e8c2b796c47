//! Colours Rhai source. It only looks at tokens, so it copes with text that is half typed.

use egui::{Color32, TextFormat, TextStyle, Ui, text::LayoutJob};
use ledge_tools::language::{Token, TokenKind, tokens};

/// The colour of a token of a script.
fn color(ui: &Ui, script: &str, token: &Token) -> Color32 {
    let [dark, light] = match token.kind {
        TokenKind::Comment => [0x7f8896, 0x667080],
        TokenKind::Keyword => [0xc792ea, 0x8430b0],
        TokenKind::Name if script[token.span.end..].starts_with('(') => [0x78b4f5, 0x1b62b5],
        TokenKind::Number => [0xf0a868, 0xa8500a],
        TokenKind::String => [0x9fd08a, 0x27762a],
        TokenKind::Name | TokenKind::Sign => return ui.visuals().text_color(),
    };
    let [_, red, green, blue] = u32::to_be_bytes(if ui.visuals().dark_mode { dark } else { light });
    Color32::from_rgb(red, green, blue)
}

/// A script's text, ready to lay out.
pub fn highlighted(ui: &Ui, script: &str) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), TextStyle::Monospace.resolve(ui.style()));
    let mut done = 0;
    for token in tokens(script) {
        job.append(&script[done..token.span.end], 0.0, TextFormat::simple(font.clone(), color(ui, script, &token)));
        done = token.span.end;
    }
    // Also when nothing is left: an empty text needs a font, for the height of its cursor.
    job.append(&script[done..], 0.0, TextFormat::simple(font, ui.visuals().text_color()));
    job
}
