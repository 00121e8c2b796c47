//! Sound. A [`World`](crate::World) only says what is to be heard, so stepping one is silent. A host that wants to
//! hear it shows each live tick to a `Speaker`, which the feature `sound` adds.

mod card;
mod decode;
mod library;
mod output;
mod source;
mod speaker;
mod voice;

pub use speaker::Speaker;
