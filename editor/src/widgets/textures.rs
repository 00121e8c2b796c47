//! Keeps images as egui textures. All but the smallest are decoded in the background, and only while they are in view.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions};
use ledge_engine::content::Image;

use crate::job::{Job, JobOptions, repainting_jobs};

/// The longest side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: u32 = 128;

/// An image with no more pixels than this takes a millisecond or two, and is decoded at once when it is needed whole.
const QUICK_PIXELS: u32 = 512 * 512;

/// When the textures take more bytes than this, those that are out of view are dropped.
const BUDGET: usize = 32 << 20;

/// What a texture is taken to cost besides its pixels.
const OVERHEAD: usize = 16 << 10;

/// A job begins no further image after this long, so that it follows the scrolling.
const BATCH: Duration = Duration::from_millis(40);

/// Which texture of an image is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    /// The whole of it, as sharp as the GPU allows.
    Full,
    /// A region, no larger than a thumbnail.
    Thumbnail([u32; 4]),
}

/// An image's id, and its version.
type Key = (u64, Version);

struct Texture {
    handle: TextureHandle,
    last_frame: u64,
}

struct Decoded {
    key: Key,
    pixels: ColorImage,
    filter: TextureFilter,
}

#[derive(Default)]
pub(super) struct Textures {
    ready: BTreeMap<Key, Texture>,
    /// What this frame has asked for in vain, in that order.
    wanted: Vec<(Image, Vec<Version>)>,
    job: Job<Vec<Decoded>>,
    frame: u64,
}

impl Textures {
    /// An image's texture, or nothing while it is being decoded.
    pub fn get(&mut self, ctx: &Context, image: &Image, version: Version) -> Option<TextureId> {
        if self.frame != ctx.cumulative_frame_nr() {
            self.begin_frame(ctx);
        }
        let key = (image.id, version);
        if version == Version::Full && image.size.element_product() <= QUICK_PIXELS && !self.ready.contains_key(&key) {
            self.upload(ctx, decode(image, &[version], longest_side(ctx)));
        }
        if let Some(texture) = self.ready.get_mut(&key) {
            texture.last_frame = self.frame;
            return Some(texture.handle.id());
        }
        match self.wanted.iter_mut().find(|(known, _)| known.id == image.id) {
            Some((_, versions)) if versions.contains(&version) => {}
            Some((_, versions)) => versions.push(version),
            None => self.wanted.push((image.clone(), vec![version])),
        }
        if !self.job.is_running() {
            ctx.request_repaint();
        }
        None
    }

    /// Takes in what has been decoded, and starts on what the last frame wanted.
    fn begin_frame(&mut self, ctx: &Context) {
        let last_frame = std::mem::replace(&mut self.frame, ctx.cumulative_frame_nr());
        if self.ready.values().map(|texture| texture.handle.byte_size() + OVERHEAD).sum::<usize>() > BUDGET {
            self.ready.retain(|_, texture| texture.last_frame >= last_frame);
        }
        if let Some(decoded) = self.job.poll() {
            self.upload(ctx, decoded);
        }
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.retain_mut(|(image, versions)| {
            versions.retain(|version| !self.ready.contains_key(&(image.id, *version)));
            !versions.is_empty()
        });
        if self.job.is_running() || wanted.is_empty() {
            return;
        }
        let longest_side = longest_side(ctx);
        // One image at a time, since a large one takes 64 MB while it is decoded.
        self.job = repainting_jobs(ctx).start(JobOptions::new("Decoding pictures").hidden(), move |_| {
            let (began, mut decoded) = (Instant::now(), Vec::new());
            for (image, versions) in &wanted {
                decoded.extend(decode(image, versions, longest_side));
                if began.elapsed() > BATCH {
                    break;
                }
            }
            decoded
        });
    }

    fn upload(&mut self, ctx: &Context, decoded: Vec<Decoded>) {
        for Decoded { key, pixels, filter } in decoded {
            let options = TextureOptions { minification: filter, ..TextureOptions::NEAREST };
            let handle = ctx.load_texture("A project's image", pixels, options);
            self.ready.insert(key, Texture { handle, last_frame: self.frame });
        }
    }
}

fn longest_side(ctx: &Context) -> u32 {
    ctx.input(|input| input.max_texture_side) as u32
}

/// Makes several versions of an image from one decoding. Those of a damaged one are magenta.
fn decode(image: &Image, versions: &[Version], longest_side: u32) -> Vec<Decoded> {
    let part = |version: &Version| match *version {
        Version::Full => ([0, 0, image.size.x, image.size.y], longest_side),
        Version::Thumbnail(region) => (region, THUMBNAIL_SIDE),
    };
    let parts: Vec<_> = versions.iter().map(part).collect();
    let mut pictures = image.decode_parts(&parts).unwrap_or_default().into_iter();
    let decoded = |version: &Version| {
        let pixels = match pictures.next().filter(|picture| !picture.is_empty()) {
            Some(picture) => {
                ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture)
            }
            None => ColorImage::filled([1, 1], egui::Color32::MAGENTA),
        };
        // A sheet's tiles must not bleed into each other.
        let filter = if *version == Version::Full { TextureFilter::Nearest } else { TextureFilter::Linear };
        Decoded { key: (image.id, *version), pixels, filter }
    };
    versions.iter().map(decoded).collect()
}
