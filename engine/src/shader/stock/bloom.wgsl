// Keeps what is bright. The renderer blurs that and adds it to the picture.

/// How bright a pixel must be to glow. From 0 to 1.
var<private> threshold = 0.7;
/// How strong the glow is. From 0 to 4.
var<private> strength = 1.0;
/// How far it spreads, in pixels of the view. From 2 to 48.
var<private> radius = 14.0;

fn shade(pixel: Pixel) -> vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let color = picture(pixel.uv + (vec2f(f32(corner % 2), f32(corner / 2)) - 0.5) / 360.0).rgb;
        sum += color * smoothstep(threshold, threshold + 0.25, max(color.r, max(color.g, color.b)));
    }
    return vec4f(sum / 4.0, 1.0);
}
