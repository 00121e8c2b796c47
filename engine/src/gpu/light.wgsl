// Adds lights up in the light map, at a quarter of their strength so that it holds up to four times full light.

const RAYS = 512.0;

@group(0) @binding(0) var shadows: texture_2d<u32>;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(2) var page_sampler: sampler;

struct Light {
    @builtin(position) position: vec4f,
    // From the light's middle, in radii.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
    // Its row of shadows, and how many rays to either side a soft shadow is read.
    @location(2) @interpolate(flat) shadow: vec2f,
    // Its direction, and the cosines at which its cone ends and is full.
    @location(3) @interpolate(flat) cone: vec4f,
    // Its picture's region in texels.
    @location(4) @interpolate(flat) region: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    // Its middle and its radius along each axis, in clip space.
    @location(0) place: vec4f,
    @location(1) color: vec3f,
    @location(2) shadow: vec2f,
    @location(3) cone: vec4f,
    @location(4) region: vec4f,
) -> Light {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let offset = cone.xy * corner.x + vec2f(-cone.y, cone.x) * corner.y;
    return Light(vec4f(place.xy + place.zw * offset, 0.0, 1.0), offset, color, shadow, cone, region);
}

// How much of four rays gets so far. `draw/shadows.rs` describes the texels.
fn unblocked(ray: f32, row: f32, distance: f32) -> f32 {
    let rays = textureLoad(shadows, vec2i(i32(ray + RAYS) & (i32(RAYS) - 1), i32(row)), 0);
    let entry = vec4f(vec4i(rays >> vec4u(16u)));
    let end = vec4f(vec4i(rays & vec4u(65535u)));
    let depth = saturate((distance * 32767.5 - entry) / (end - entry + 1.0));
    return dot(1.0 - depth * depth, vec4f(0.25));
}

fn brightness(light: Light) -> vec3f {
    let offset = light.offset;
    let distance = length(offset);
    let fading = max(1.0 - distance * distance, 0.0);
    var color = light.color * fading * fading;
    if HAS_PICTURE {
        let turned = vec2f(dot(offset, light.cone.xy), dot(offset, vec2f(-light.cone.y, light.cone.x)));
        let texel = clamp((turned * 0.5 + 0.5) * light.region.zw, vec2f(0.5), light.region.zw - 0.5);
        let uv = (light.region.xy + texel) / vec2f(textureDimensions(page));
        color = light.color * textureSampleLevel(page, page_sampler, uv, 0.0).rgb;
    }
    color *= smoothstep(light.cone.z, light.cone.w, dot(offset, light.cone.xy) / max(distance, 0.00001));
    if HAS_SHADOWS {
        let slope = offset.x / max(abs(offset.x) + abs(offset.y), 0.00001);
        let ray = select(1.0 - slope, 3.0 + slope, offset.y < 0.0) * (RAYS / 4.0);
        let row = light.shadow.x;
        color *= (unblocked(ray - light.shadow.y, row, distance) + unblocked(ray + light.shadow.y, row, distance)) / 2.0;
    }
    return color / 4.0;
}

@fragment
fn add_color(light: Light) -> @location(0) vec4f {
    return vec4f(brightness(light), 0.0);
}

// For normal maps: the way to the light, moved into the range from 0 to 1 and weighted, and then the weight.
@fragment
fn add_direction(light: Light) -> @location(0) vec4f {
    let color = brightness(light);
    let to_light = -light.offset / (length(light.offset) + 0.1);
    return vec4f(vec3f(to_light * 0.5 + 0.5, 1.0) * max(color.r, max(color.g, color.b)), 0.0);
}
