//! A layer's blend modes, by the formulas of the W3C's "Compositing and Blending".

use glam::{Vec3, Vec4};

/// `front` laid over `back`. Neither is premultiplied, and `mode` is Aseprite's number for it.
pub(super) fn blend(mode: u16, back: [u8; 4], front: [u8; 4], opacity: f32) -> [u8; 4] {
    let [back, front] = [back, front].map(|color| Vec4::from(color.map(f32::from)) / 255.0);
    let cover = front.w * opacity;
    let alpha = cover + back.w * (1.0 - cover);
    if alpha == 0.0 {
        return [0; 4];
    }
    let mixed = front.truncate().lerp(mix(mode, back.truncate(), front.truncate()), back.w);
    let color = back.truncate().lerp(mixed, cover / alpha);
    color.extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
}

fn mix(mode: u16, back: Vec3, front: Vec3) -> Vec3 {
    match mode {
        12 => with_luminosity(with_saturation(front, back), back),
        13 => with_luminosity(with_saturation(back, front), back),
        14 => with_luminosity(front, back),
        15 => with_luminosity(back, front),
        _ => Vec3::from_array(std::array::from_fn(|channel| mix_channel(mode, back[channel], front[channel]))),
    }
}

fn mix_channel(mode: u16, back: f32, front: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => divide(back, 1.0 - front),
        7 => 1.0 - divide(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 => {
            let lifted = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lifted - back)
        }
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => (back + front).min(1.0),
        17 => (back - front).max(0.0),
        18 => divide(back, front),
        _ => front,
    }
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * spread(model) / spread(color).max(f32::EPSILON)
}

fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let weights = Vec3::new(0.3, 0.59, 0.11);
    let wanted = model.dot(weights);
    let around = color - color.dot(weights);
    // Channels that would leave the range are drawn towards the grey of the same luminosity.
    let room = (wanted / -around.min_element().min(-f32::EPSILON))
        .min((1.0 - wanted) / around.max_element().max(f32::EPSILON));
    wanted + around * room.min(1.0)
}
