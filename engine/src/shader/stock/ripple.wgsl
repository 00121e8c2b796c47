// A ring that pushes the picture outwards. Lengths are in pixels of the view.

var<private> center = vec2f(0.0);
var<private> radius = 0.0;
var<private> width = 1.0;
var<private> push = 0.0;

fn shade(pixel: Pixel) -> vec4f {
    let offset = pixel.uv * pixel.size - center;
    let from_ring = clamp((length(offset) - radius) / width, -1.0, 1.0);
    let shift = sin(3.1415927 * from_ring) * (1.0 - from_ring * from_ring) * push;
    return picture(pixel.uv - offset / max(length(offset), 0.001) * shift / pixel.size);
}
