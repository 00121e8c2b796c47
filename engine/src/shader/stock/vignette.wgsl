/// How much of the colour the corners get. From 0 to 1.
var<private> strength = 0.5;
/// How much of the middle is left alone. From 0 to 1.
var<private> clear = 0.4;
/// The colour that the edges fade to.
var<private> color = vec4f(0.0, 0.0, 0.0, 1.0);

fn shade(pixel: Pixel) -> vec4f {
    let from_middle = length(pixel.uv - 0.5) * sqrt(2.0);
    return vec4f(mix(pixel.color.rgb, color.rgb, strength * color.a * smoothstep(clear, 1.001, from_middle)), 1.0);
}
