/// How grey it is. From 0 to 1.
var<private> amount = 1.0;

// Gives each pixel's colour. `pixel` has `color`, `uv`, `size`, `world` and `time`, and `picture(uv)` reads elsewhere.
fn shade(pixel: Pixel) -> vec4f {
    let grey = dot(pixel.color.rgb, vec3f(0.3, 0.6, 0.1));
    return vec4f(mix(pixel.color.rgb, vec3f(grey), amount), pixel.color.a);
}
