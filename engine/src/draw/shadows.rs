//! Works out how far a light gets in each direction.
//!
//! A ray is at full strength until it enters a solid. It then fades, and is gone where it is [`FACE_DEPTH`] below the
//! surface or leaves the solid again. So a wall is lit on its face and hides what is behind it, however thin it is.

use std::sync::LazyLock;

use glam::Vec2;

/// The number of rays around a light.
pub const RAYS: usize = 512;

/// How far below its surface a solid is lit, in pixels of the world.
const FACE_DEPTH: f32 = 20.0;

/// How many rays lie between two samples of the softest shadow.
const SOFTEST_STEP: f32 = 8.0;

/// Distances are stored as a share of this many radii.
const RANGE: f32 = 2.0;

/// One side of a solid, going clockwise around it on the screen.
pub type Edge = [Vec2; 2];

/// A row of [`RAYS`] texels for each light. A texel has four neighbouring rays, which a soft shadow averages. Each of
/// those has where it begins to fade in its upper 16 bits, and where it ends in its lower.
#[derive(Default)]
pub struct ShadowMap {
    texels: Vec<[u32; 4]>,
    /// Kept for its capacity.
    edges: Vec<Edge>,
}

/// Grows with the angle from 0 to [`RAYS`], without trigonometry. `light.wgsl` has the same.
fn ray_number(direction: Vec2) -> f32 {
    let slope = direction.x / (direction.x.abs() + direction.y.abs());
    (if direction.y < 0.0 { 3.0 + slope } else { 1.0 - slope }) * (RAYS as f32 / 4.0)
}

static DIRECTIONS: LazyLock<[Vec2; RAYS]> = LazyLock::new(|| {
    std::array::from_fn(|ray| {
        let quarters = (ray as f32 + 0.5) / (RAYS as f32 / 4.0);
        let (x, side) = if quarters < 2.0 { (1.0 - quarters, 1.0) } else { (quarters - 3.0, -1.0) };
        Vec2::new(x, side * (1.0 - x.abs())).normalize()
    })
});

/// Visits each ray that crosses an edge, with its distance there and the cosine of its angle to the edge's normal.
/// The edge must go clockwise around the light.
fn cross_rays([from, to]: Edge, mut visit: impl FnMut(usize, f32, f32)) {
    let [first, end] = [from, to].map(|corner| (ray_number(corner) + 0.5) as usize);
    let count = (end + RAYS - first) % RAYS;
    // No edge spans over half the circle, unless rounding has swapped the ends of one that points at the light.
    if count > RAYS / 2 + 1 {
        return;
    }
    let (along, directions) = ((to - from).normalize(), &*DIRECTIONS);
    let height = from.perp_dot(along);
    for ray in (first..first + count).map(|ray| ray % RAYS) {
        let cosine = directions[ray].perp_dot(along).max(1e-6);
        visit(ray, height / cosine, cosine);
    }
}

impl ShadowMap {
    /// All rows, one after another.
    pub fn texels(&self) -> &[[u32; 4]] {
        &self.texels
    }

    pub(super) fn clear(&mut self) {
        self.texels.clear();
    }

    /// Adds the row of a light at (0, 0), unless nothing stands in its way.
    pub(super) fn add_row(
        &mut self,
        radius: f32,
        softness: f32,
        find_edges: impl FnOnce(&mut Vec<Edge>),
    ) -> Option<u32> {
        self.edges.clear();
        find_edges(&mut self.edges);
        if self.edges.is_empty() {
            return None;
        }
        let far = RANGE * radius;
        let mut rays = [(far, far); RAYS];
        for [from, to] in self.edges.iter().filter(|[from, to]| from.perp_dot(*to) < 0.0) {
            cross_rays([*to, *from], |ray, distance, cosine| {
                if distance < rays[ray].0 {
                    rays[ray] = (distance, distance + FACE_DEPTH / cosine.max(0.2));
                }
            });
        }
        // A light that is inside a solid shines out of it, since only the exits after an entry count.
        for edge in self.edges.iter().filter(|[from, to]| from.perp_dot(*to) > 0.0) {
            cross_rays(*edge, |ray, distance, _| {
                if distance >= rays[ray].0 {
                    rays[ray].1 = rays[ray].1.min(distance);
                }
            });
        }
        let stored = |distance: f32| u32::from((distance / far * 65535.0) as u16);
        let packed = rays.map(|(entry, end)| stored(entry) << 16 | stored(end));
        let offsets = [-1.5, -0.5, 0.5, 1.5].map(|step| (RAYS as f32 + step * Self::step(softness)).round() as usize);
        self.texels.extend((0..RAYS).map(|ray| offsets.map(|offset| packed[(ray + offset) % RAYS])));
        Some((self.texels.len() / RAYS - 1) as u32)
    }

    /// How many rays apart the four of a texel are.
    pub fn step(softness: f32) -> f32 {
        softness * SOFTEST_STEP
    }
}
