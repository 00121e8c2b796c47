//! A game's version, for the fields of Windows and macOS that take only numbers.

/// The numbers that a version begins with, and zeros after them: `v1.2-beta3` gives 1, 2, 0, 0.
pub fn numbers(version: &str) -> [u16; 4] {
    let from_first_digit = version.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let dotted = from_first_digit.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next();
    let mut parts = dotted.unwrap_or_default().split('.').take_while(|part| !part.is_empty());
    // A part is all digits, so it fails to parse only by being too large.
    std::array::from_fn(|_| parts.next().map_or(0, |part| part.parse().unwrap_or(u16::MAX)))
}
