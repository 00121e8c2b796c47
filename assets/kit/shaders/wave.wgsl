// Sways the picture from side to side. As an effect, it puts the whole view under water.

/// How far, in the picture's pixels. From 0 to 8.
var<private> sway = 1.5;
/// The height of one wave, in pixels of the world. From 4 to 128.
var<private> wavelength = 16.0;
/// Waves each second. From 0 to 4.
var<private> speed = 1.0;

fn shade(pixel: Pixel) -> vec4f {
    let phase = floor(pixel.world.y) / wavelength + pixel.time * speed;
    return picture(pixel.uv + vec2f(sway * sin(6.2831853 * phase) / pixel.size.x, 0.0));
}
