//! Fonts for other scripts, from the Debian packages that `./run test` installs.

use serde_json::json;

use crate::Level;

/// A font that the system has.
#[derive(Clone, Copy, Debug)]
pub enum SystemFont {
    /// DejaVu Sans, which has Hebrew too, and kerning and ligatures.
    Arabic,
    /// VL Gothic.
    Japanese,
    /// Cantarell, whose outlines are PostScript's and not TrueType's.
    PostScript,
}

impl SystemFont {
    /// Its file.
    pub fn bytes(self) -> Vec<u8> {
        let path = match self {
            Self::Arabic => "truetype/dejavu/DejaVuSans.ttf",
            Self::Japanese => "truetype/vlgothic/VL-Gothic-Regular.ttf",
            Self::PostScript => "opentype/cantarell/Cantarell-Regular.otf",
        };
        std::fs::read(format!("/usr/share/fonts/{path}")).expect("`./run test` installs the font")
    }

    /// Its path in a [`Level::with_fallback_fonts`].
    pub fn path(self) -> String {
        format!("assets/{self:?}.ttf")
    }
}

impl Level {
    /// Adds fonts, and makes them the project's `fallback_fonts`.
    pub fn with_fallback_fonts(self, fonts: &[SystemFont]) -> Self {
        let level = self.project(json!({ "fallback_fonts": Vec::from_iter(fonts.iter().map(|font| font.path())) }));
        fonts.iter().fold(level, |level, font| level.file(&font.path(), font.bytes()))
    }
}
