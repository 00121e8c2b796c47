// Draws quads. Sprites arrive in pixels; tiles arrive in cells, and their layer turns those into pixels.
//
// An author's shader is put before this file, so its names begin with `ledge_`, but for those that authors use.
// Colours are premultiplied by their opacity, except where authors see them.

struct Pixel {
    // The picture's colour here, tinted.
    color: vec4f,
    // The place in the picture, from (0, 0) at its top-left to (1, 1).
    uv: vec2f,
    // The picture's size in its own pixels.
    size: vec2f,
    // The place in the world.
    world: vec2f,
    // Seconds since the game began.
    time: f32,
}

struct LedgeLayer {
    // Added to a corner's coordinates before scaling.
    offset: vec2f,
    scale: vec2f,
    // The origin is split so that rounding does not depend on where the camera is.
    fraction: vec2f,
    whole: vec2f,
    picture_size: vec2f,
    snaps: f32,
    tint: u32,
    flash: vec4f,
    ambient: vec3f,
    light_bands: f32,
    // These turn a pixel into a place in the light map, and in the world.
    light_scale: vec2f,
    light_offset: vec2f,
    world_offset: vec2f,
    world_scale: f32,
    time: f32,
    // For an effect, the size of the view in its own pixels. Otherwise zero.
    view_size: vec4f,
    values: array<vec4f, 16>,
}

@group(0) @binding(0) var<uniform> ledge_layer: LedgeLayer;
@group(1) @binding(0) var ledge_page: texture_2d<f32>;
@group(1) @binding(1) var ledge_normals: texture_2d<f32>;
@group(1) @binding(2) var ledge_sampler: sampler;
@group(2) @binding(0) var ledge_lights: texture_2d<f32>;
@group(2) @binding(1) var ledge_directions: texture_2d<f32>;
@group(2) @binding(2) var ledge_light_sampler: sampler;
// A row has 64 quads: two texels for the shape of each, and then a quarter of one for each colour.
@group(3) @binding(0) var ledge_quads: texture_2d<u32>;

struct LedgeCorner {
    @builtin(position) position: vec4f,
    // The place in the region in texels, and then the size of a texel as a share of the page.
    @location(0) texel: vec4f,
    @location(1) @interpolate(flat) region: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) pixel: vec2f,
}

var<private> ledge_corner: LedgeCorner;
// How far the place in the region moves for a pixel to the right, and for a pixel down.
var<private> ledge_across: vec2f;
var<private> ledge_down: vec2f;

fn ledge_channels(color: u32) -> vec4f {
    return vec4f((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
}

@vertex
fn ledge_vertex(@builtin(vertex_index) ledge_index: u32) -> LedgeCorner {
    let at = vec2u((ledge_index >> 2u) & 63u, ledge_index >> 8u);
    let first = bitcast<vec4f>(textureLoad(ledge_quads, vec2u(2u * at.x, at.y), 0));
    let second = textureLoad(ledge_quads, vec2u(2u * at.x + 1u, at.y), 0);
    let colors = textureLoad(ledge_quads, vec2u(128u + (at.x >> 2u), at.y), 0);
    let region = (second.zzww >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u);
    let color = ledge_channels(colors[at.x & 3u]) / 255.0;
    let share = vec2f(f32(ledge_index & 1u), f32((ledge_index >> 1u) & 1u));
    let place = first.xy + first.zw * share.x + bitcast<vec2f>(second.xy) * share.y;
    let exact = (place + ledge_layer.offset) * ledge_layer.scale + ledge_layer.fraction;
    // Neighbouring tiles work out a shared edge from the same numbers, so no gap can open between them.
    let pixel = select(exact, floor(exact + 0.5), ledge_layer.snaps > 0.0) + ledge_layer.whole;
    let clip = pixel / ledge_layer.picture_size * 2.0 - 1.0;
    let tint = color * ledge_channels(ledge_layer.tint) / 255.0;
    let texel = vec4f(vec2f(region.zw) * share, 1.0 / vec2f(textureDimensions(ledge_page)));
    return LedgeCorner(vec4f(clip.x, -clip.y, 0.0, 1.0), texel, vec4f(region), vec4f(tint.rgb * tint.a, tint.a), pixel);
}

// Where in the page, and at which mip level, a place in the region is read. Clamping to the region keeps a neighbour in
// the sheet from bleeding in.
fn ledge_lookup(texel: vec2f) -> vec3f {
    var place = texel;
    var level = 0.0;
    var inset = vec2f(0.5);
    if LEDGE_FILTER == 0 {
        // The nudge settles a pixel that lies exactly between two texels the same way every time.
        place = floor(texel + 0.001) + 0.5;
    } else if LEDGE_FILTER == 1 {
        // Only the pixel that a seam runs through is mixed, by how much of it each texel covers.
        let seam = floor(texel + 0.5);
        let pixel_size = clamp(abs(ledge_across) + abs(ledge_down), vec2f(0.0001), vec2f(1.0));
        place = seam + clamp((texel - seam) / pixel_size, vec2f(-0.5), vec2f(0.5));
    } else {
        let shrink = max(max(length(ledge_across), length(ledge_down)), 1.0);
        level = log2(shrink);
        inset = min(vec2f(shrink - 0.5), ledge_corner.region.zw / 2.0);
    }
    place = ledge_corner.region.xy + clamp(place, inset, ledge_corner.region.zw - inset);
    return vec3f(place * ledge_corner.texel.zw, level);
}

fn ledge_sample(texel: vec2f) -> vec4f {
    let at = ledge_lookup(texel);
    return textureSampleLevel(ledge_page, ledge_sampler, at.xy, at.z) * ledge_corner.color;
}

// The picture's tinted colour at any place. Around a sprite there is nothing; around the view, its edge goes on.
fn picture(uv: vec2f) -> vec4f {
    let color = ledge_sample(uv * ledge_corner.region.zw);
    let is_inside = all(uv >= vec2f(-0.0001)) && all(uv <= vec2f(1.0001)) || ledge_layer.view_size.x > 0.0;
    return select(vec4f(0.0), vec4f(color.rgb / max(color.a, 0.0001), color.a), is_inside);
}

// How much more or less light a bump gets than a flat surface would.
fn ledge_relief(light_uv: vec2f) -> f32 {
    let sum = textureSampleLevel(ledge_directions, ledge_light_sampler, light_uv, 0.0).rgb;
    let to_light = vec3f((2.0 * sum.xy - sum.z) / max(sum.z, 0.004), 0.5);
    let at = ledge_lookup(ledge_corner.texel.xy);
    let bump = textureSampleLevel(ledge_normals, ledge_sampler, at.xy, at.z).rgb * 2.0 - 1.0;
    // The picture may be turned or mirrored. Green points to its top.
    let right = normalize(vec2f(ledge_across.x, ledge_down.x));
    let up = -normalize(vec2f(ledge_across.y, ledge_down.y));
    return max(dot(vec3f(bump.x * right + bump.y * up, bump.z), to_light), 0.0) / to_light.z;
}

fn ledge_light() -> vec3f {
    let uv = ledge_corner.pixel * ledge_layer.light_scale + ledge_layer.light_offset;
    var light = 4.0 * textureSampleLevel(ledge_lights, ledge_light_sampler, uv, 0.0).rgb;
    if LEDGE_HAS_RELIEF {
        light *= ledge_relief(uv);
    }
    if ledge_layer.light_bands > 0.0 {
        let brightness = max(max(light.r, light.g), max(light.b, 0.0001));
        light *= round(brightness * ledge_layer.light_bands) / (ledge_layer.light_bands * brightness);
    }
    return ledge_layer.ambient + light;
}

@fragment
fn ledge_fragment(corner: LedgeCorner) -> @location(0) vec4f {
    ledge_corner = corner;
    ledge_across = dpdx(corner.texel.xy);
    ledge_down = dpdy(corner.texel.xy);
    var color: vec4f;
    if LEDGE_HAS_SHADER {
        ledge_load_values();
        let uv = corner.texel.xy / corner.region.zw;
        let size = select(corner.region.zw, ledge_layer.view_size.xy, ledge_layer.view_size.x > 0.0);
        let world = corner.pixel * ledge_layer.world_scale + ledge_layer.world_offset;
        let shaded = saturate(shade(Pixel(picture(uv), uv, size, world, ledge_layer.time)));
        color = vec4f(shaded.rgb * shaded.a, shaded.a);
    } else if LEDGE_FILTER == 0 {
        // Software drivers take longer when they are told the level.
        color = textureSample(ledge_page, ledge_sampler, ledge_lookup(corner.texel.xy).xy) * corner.color;
    } else {
        color = ledge_sample(corner.texel.xy);
    }
    if LEDGE_IS_LIT {
        color = vec4f(min(color.rgb * ledge_light(), vec3f(color.a)), color.a);
    }
    if LEDGE_HAS_FLASH {
        color = vec4f(mix(color.rgb, ledge_layer.flash.rgb * color.a, ledge_layer.flash.a), color.a);
    }
    return color;
}
