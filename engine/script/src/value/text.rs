//! Texts. A short one, such as a key or the name of a state, needs no allocation.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

use triomphe::Arc;

use crate::limits::{Limit, Meter, check_text};

/// The most bytes that fit in a value itself.
const MAX_SHORT: usize = 14;
/// What a long text takes besides its bytes.
const HEADER_BYTES: usize = 64;

/// A text that is cheap to clone.
#[derive(Clone)]
pub struct Text(Form);

#[derive(Clone)]
enum Form {
    /// The bytes, then zeros, and last the length.
    Short([u8; MAX_SHORT + 1]),
    /// Always more than [`MAX_SHORT`] bytes.
    Long(Arc<LongText>),
}

#[derive(Clone)]
struct LongText {
    string: String,
    char_count: usize,
    /// See [`Meter::begin_call`].
    written_in: u64,
}

impl LongText {
    /// Kept out of line, since texts are compared in many places of the machine's loop.
    #[cold]
    #[inline(never)]
    fn has_same_text(&self, other: &Self) -> bool {
        self.string == other.string
    }
}

impl Text {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Form::Short(_) => str::from_utf8(self.as_bytes()).unwrap_or_default(),
            Form::Long(long) => &long.string,
        }
    }

    /// Its bytes, which are quicker to get than [`Self::as_str`].
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Form::Short(bytes) => &bytes[..usize::from(bytes[MAX_SHORT]).min(MAX_SHORT)],
            Form::Long(long) => long.string.as_bytes(),
        }
    }

    /// How many characters it has. This takes constant time.
    #[inline]
    pub fn char_count(&self) -> usize {
        match &self.0 {
            Form::Short(_) if self.as_bytes().is_ascii() => self.as_bytes().len(),
            Form::Short(_) => self.chars().count(),
            Form::Long(long) => long.char_count,
        }
    }

    /// The byte at which a character begins, or the end of the text if there are not so many.
    pub(crate) fn byte_offset(&self, character: usize, meter: &mut Meter) -> usize {
        let length = self.as_bytes().len();
        if self.char_count() == length {
            return character.min(length);
        }
        meter.spend(character.min(length) / 4);
        self.char_indices().nth(character).map_or(length, |(offset, _)| offset)
    }

    /// The bytes of memory that it points to.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Short(_) => 0,
            Form::Long(long) => HEADER_BYTES + long.string.len(),
        }
    }

    /// A text that a script has made.
    #[inline]
    pub(crate) fn counted(text: impl Into<Self>, meter: &mut Meter) -> Result<Self, Limit> {
        let text = text.into();
        check_text(text.as_bytes().len())?;
        meter.allocate(text.heap_bytes());
        Ok(text)
    }

    pub(crate) fn append(&mut self, more: &str, meter: &mut Meter) -> Result<(), Limit> {
        check_text(self.as_bytes().len() + more.len())?;
        let Form::Long(long) = &mut self.0 else {
            *self = Self::counted([self.as_str(), more].concat(), meter)?;
            return Ok(());
        };
        if long.written_in != meter.epoch || !long.is_unique() {
            meter.allocate(long.string.len());
        }
        meter.allocate(more.len());
        let long = Arc::make_mut(long);
        long.written_in = meter.epoch;
        long.string.push_str(more);
        long.char_count += more.chars().count();
        Ok(())
    }

    pub(super) fn address(&self) -> Option<usize> {
        match &self.0 {
            Form::Short(_) => None,
            Form::Long(long) => Some(long.as_ptr().addr()),
        }
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        if text.len() > MAX_SHORT {
            return text.to_owned().into();
        }
        let mut bytes = [0; MAX_SHORT + 1];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        bytes[MAX_SHORT] = text.len() as u8;
        Self(Form::Short(bytes))
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        if string.len() <= MAX_SHORT {
            return string.as_str().into();
        }
        Self(Form::Long(Arc::new(LongText { char_count: string.chars().count(), string, written_in: 0 })))
    }
}

impl From<char> for Text {
    fn from(character: char) -> Self {
        Self::from(&*character.encode_utf8(&mut [0; 4]))
    }
}

impl Default for Text {
    fn default() -> Self {
        "".into()
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            // Two words that overlap, where comparing the arrays would go through several smaller pieces.
            (Form::Short(a), Form::Short(b)) => {
                a.first_chunk::<8>() == b.first_chunk() && a.last_chunk::<8>() == b.last_chunk()
            }
            (Form::Long(a), Form::Long(b)) => Arc::ptr_eq(a, b) || a.has_same_text(b),
            _ => false,
        }
    }
}

impl Eq for Text {}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Ord for Text {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Form::Short(bytes) => state.write(bytes),
            Form::Long(long) => state.write(long.string.as_bytes()),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl serde::Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Text {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
