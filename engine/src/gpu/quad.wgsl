// Draws quads. Sprites arrive in pixels; tiles arrive in cells, and their layer turns those into pixels.

struct Layer {
    // Added to a corner's coordinates before scaling.
    offset: vec2f,
    scale: vec2f,
    // The origin is split so that rounding does not depend on where the camera is.
    fraction: vec2f,
    whole: vec2f,
    picture_size: vec2f,
    snaps: f32,
    tint: u32,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    // The place in the region in texels, and then the size of a texel as a share of the page.
    @location(0) texel: vec4f,
    // The middle of the region's first texel, and then how far it is to the last.
    @location(1) @interpolate(flat) region: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) place: vec2f,
    @location(1) region: vec4u,
    @location(2) color: vec4f,
) -> Corner {
    let share = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let exact = (place + layer.offset) * layer.scale + layer.fraction;
    // Neighbouring tiles work out a shared edge from the same numbers, so no gap can open between them.
    let pixel = select(exact, floor(exact + 0.5), layer.snaps > 0.0) + layer.whole;
    let clip = pixel / layer.picture_size * 2.0 - 1.0;
    let tint = vec4f((vec4u(layer.tint) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
    let texel = vec4f(vec2f(region.zw) * share, 1.0 / vec2f(textureDimensions(page)));
    return Corner(vec4f(clip.x, -clip.y, 0.0, 1.0), texel, vec4f(region) + vec4f(0.5, 0.5, -1.0, -1.0), color * tint);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    // Clamping to the region keeps a neighbour in the sheet from bleeding in. The nudge settles a pixel that lies
    // exactly between two texels the same way every time.
    let texel = clamp(floor(corner.texel.xy + 0.001), vec2f(0.0), corner.region.zw);
    return textureSample(page, nearest, (corner.region.xy + texel) * corner.texel.zw) * corner.color;
}
