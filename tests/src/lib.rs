//! What Ledge's tests and benchmarks share: levels drawn in text, a game to play them in, a camera and a display.
//!
//! ```
//! use ledge_tests::{level, tiles};
//!
//! let mut game = level! {
//!     "P....#"
//!     "######"
//! }
//! .play();
//! game.hold("right", 120);
//! assert_eq!(game.player().right, tiles(5));
//! ```

mod browser;
pub mod crowd;
mod damage;
mod devices;
mod display;
#[cfg(feature = "drawing")]
mod editor;
mod firefox;
mod fonts;
mod game;
pub mod large;
mod level;
mod object;
#[cfg(feature = "tools")]
mod photo;
mod pixel_font;
mod seeds;
mod tone;
mod wine;

pub use browser::Browser;
pub use damage::{damage, damage_bytes};
pub use devices::{GraphicsDriver, SoundCard};
pub use display::{Display, Window, eventually, program};
#[cfg(feature = "drawing")]
pub use editor::TestEditor;
pub use firefox::Firefox;
pub use fonts::SystemFont;
pub use game::{BodyState, Game, RecordedEvent};
pub use level::{Level, TILE, png, tiles};
pub use object::{ObjectBuilder, lift, loose, object, solid, trigger};
#[cfg(feature = "tools")]
pub use photo::Photographer;
pub use pixel_font::build_pixel_font;
pub use seeds::for_each_seed;
pub use tone::{strength, tone};
pub use wine::{HeldFile, Wine, windows_program};

/// The folder that holds the workspace.
pub fn repository() -> &'static std::path::Path {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are a member of the workspace")
}

/// Asserts that two numbers differ by less than a tolerance, which is 0.01 unless given.
#[macro_export]
macro_rules! assert_near {
    ($found:expr, $wanted:expr) => {
        $crate::assert_near!($found, $wanted, 0.01)
    };
    ($found:expr, $wanted:expr, $tolerance:expr) => {{
        let (found, wanted): (f64, f64) = ($found, $wanted);
        assert!((found - wanted).abs() < $tolerance, "{} is {found}, not {wanted}", stringify!($found));
    }};
}
