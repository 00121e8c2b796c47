// Draws a line around the picture, in its transparent margin.

/// The colour of the line.
var<private> color = vec4f(1.0, 1.0, 1.0, 1.0);
/// How thick it is, in the picture's pixels. From 0 to 4.
var<private> width = 1.0;

fn shade(pixel: Pixel) -> vec4f {
    let x = vec2f(width / pixel.size.x, 0.0);
    let y = vec2f(0.0, width / pixel.size.y);
    let beside = max(picture(pixel.uv + x).a, picture(pixel.uv - x).a);
    let above_or_below = max(picture(pixel.uv + y).a, picture(pixel.uv - y).a);
    if pixel.color.a > 0.0 {
        return pixel.color;
    }
    return vec4f(color.rgb, color.a * max(beside, above_or_below));
}
