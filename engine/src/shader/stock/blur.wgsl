// A Gaussian blur along one line, for bloom.

var<private> reach = vec2f(0.0);
var<private> gain = 1.0;

fn shade(pixel: Pixel) -> vec4f {
    var sum = vec4f(0.0);
    for (var tap = -7; tap <= 7; tap++) {
        let share = f32(tap) / 7.0;
        sum += vec4f(picture(pixel.uv + share * reach / pixel.size).rgb, 1.0) * exp(-3.5 * share * share);
    }
    return vec4f(gain * sum.rgb / sum.a, 1.0);
}
