// Burns the picture away, pixel by pixel. Tween `material.amount` to 1.

/// How much is gone. From 0 to 1.
var<private> amount = 0.4;
/// The colour of what is about to go.
var<private> edge = vec4f(1.0, 0.6, 0.2, 1.0);

// In whole numbers, so that it is the same on every device.
fn noise(cell: vec2f) -> f32 {
    var bits = u32(cell.x) * 374761393u + u32(cell.y) * 668265263u + 1u;
    bits = (bits ^ (bits >> 13u)) * 1274126177u;
    return f32(bits >> 16u) / 65536.0;
}

fn shade(pixel: Pixel) -> vec4f {
    let texel = floor(pixel.uv * pixel.size);
    let left = 0.6 * noise(floor(texel / 3.0)) + 0.4 * noise(texel) - amount;
    if left < 0.0 {
        return vec4f(0.0);
    }
    let is_burning = left < min(amount, 0.12);
    return vec4f(mix(pixel.color.rgb, edge.rgb, edge.a * f32(is_burning)), pixel.color.a);
}
