//! Some seconds of play as a moving picture.

use glam::{DVec2, UVec2};
use image::RgbaImage;
use ledge_engine::{
    World,
    draw::{DrawList, View},
};

use super::{
    Excerpt,
    ghost::{Poses, add_pose},
};
use crate::jobs::Progress;

/// The shortest that a frame is shown, in seconds. A GIF counts in hundredths, and viewers slow down anything under two.
const FRAME_SECS: f64 = 1.0 / 30.0;

/// A small view is enlarged by a whole number up to this width, and a larger one is reduced to it.
const WIDTH: f64 = 960.0;

/// How far into the past and the future the ghost reaches.
const GHOST_SECS: f64 = 1.5;

/// The poses of the whole recording have at most so many objects, which bounds their memory.
const POSED_OBJECTS: usize = 200_000;

/// From 1, the best colours, to 30, the quickest. It matters only for a frame of over 256 colours.
const QUANTIZER_SPEED: i32 = 10;

/// Why there is no GIF.
#[derive(Debug, thiserror::Error)]
pub enum GifError<E> {
    /// The user stopped it.
    #[error("the recording was cancelled")]
    Cancelled,
    /// A frame could not be drawn.
    #[error(transparent)]
    Drawing(E),
    /// The frames could not be encoded.
    #[error("the GIF cannot be encoded: {0}")]
    Encoding(#[from] gif::EncodingError),
}

/// Records the player's view. `photograph` draws a frame at a size.
pub fn record_gif<E>(
    excerpt: &Excerpt,
    with_ghost: bool,
    progress: &Progress,
    mut photograph: impl FnMut(&DrawList, UVec2) -> Result<RgbaImage, E>,
) -> Result<Vec<u8>, GifError<E>> {
    let (first_tick, dt) = (excerpt.start().tick(), excerpt.start().dt());
    let size = picture_size(excerpt.start());
    let ticks_per_frame = (FRAME_SECS / dt).round().max(1.0) as u64;
    // Rounding the time and not the delay keeps the whole at the game's speed.
    let hundredths = |ticks: u64| (ticks as f64 * dt * 100.0).round() as u64;
    let poses = if with_ghost { player_poses(excerpt) } else { Poses::default() };
    let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut list, mut last_picture) = (DrawList::default(), None);
    excerpt.play(|world| {
        let ticks = world.tick() - first_tick;
        progress.set(ticks as usize, excerpt.tick_count());
        if progress.is_cancelled() {
            return Err(GifError::Cancelled);
        }
        if ticks.is_multiple_of(ticks_per_frame) {
            // An edit on the way may have changed the view's shape, and every frame must have one size.
            list.build(world, View::players(world, size, 1.0));
            add_ghost(&mut list, world, &poses);
            let picture = photograph(&list, size).map_err(GifError::Drawing)?;
            let delay = (hundredths(ticks + ticks_per_frame) - hundredths(ticks)) as u16;
            encoder.write_frame(&gif::Frame { delay, ..changes(last_picture.as_ref(), &picture) })?;
            last_picture = Some(picture);
        }
        Ok(())
    })?;
    Ok(encoder.into_inner()?)
}

fn picture_size(world: &World) -> UVec2 {
    let view = world.content().project.view_size().as_dvec2();
    let fit = WIDTH / view.max_element();
    (view * if fit >= 1.0 { fit.floor() } else { fit }).round().max(DVec2::ONE).as_uvec2()
}

fn player_poses(excerpt: &Excerpt) -> Poses {
    let mut poses = Poses::default();
    let Ok(()) = excerpt.play(|world| {
        if let Some(player) = world.player() {
            poses.offer(world, player, POSED_OBJECTS);
        }
        Ok::<_, std::convert::Infallible>(())
    });
    poses
}

fn add_ghost(list: &mut DrawList, world: &World, poses: &Poses) {
    let reach = f64::from(world.ticks(GHOST_SECS));
    for pose in poses.worlds.iter().filter(|pose| pose.scene_name() == world.scene_name()) {
        let nearness = 1.0 - pose.tick().abs_diff(world.tick()) as f64 / reach;
        if nearness > 0.0 {
            add_pose(list, pose, pose.player(), 0.5 * nearness);
        }
    }
}

/// A frame in which the pixels that are as before are transparent, which makes a still camera cost almost nothing.
fn changes(before: Option<&RgbaImage>, picture: &RgbaImage) -> gif::Frame<'static> {
    let mut changed = picture.clone();
    for (pixel, old) in changed.pixels_mut().zip(before.into_iter().flat_map(RgbaImage::pixels)) {
        if pixel == old {
            pixel.0 = [0; 4];
        }
    }
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let frame = gif::Frame::from_rgba_speed(width, height, &mut changed, QUANTIZER_SPEED);
    gif::Frame { dispose: gif::DisposalMethod::Keep, ..frame }
}
