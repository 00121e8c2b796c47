//! Names as the user reads them.

use std::cmp::Ordering;

/// `jump_force` as "Jump force".
pub fn humanise(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A number of things whose plural ends in "s".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Orders names as people count, so that `run2` comes before `run10`. Case is ignored, and a folder's contents follow it.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    /// Each number as its length and digits without zeros in front, and each other byte.
    fn parts(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|part| match part[0] {
            b'0'..=b'9' => {
                let digits = &part[part.iter().take_while(|digit| **digit == b'0').count()..];
                (b'0', digits.len(), digits)
            }
            b'/' => (0, 0, &part[..0]),
            other => (other.to_ascii_lowercase(), 0, &part[..0]),
        })
    }
    parts(a).cmp(parts(b)).then_with(|| a.cmp(b))
}
