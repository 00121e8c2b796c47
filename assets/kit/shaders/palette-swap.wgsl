// Replaces up to four colours. One that is transparent is not used.

var<private> from_1 = vec4f(0.0);
var<private> to_1 = vec4f(1.0);
var<private> from_2 = vec4f(0.0);
var<private> to_2 = vec4f(1.0);
var<private> from_3 = vec4f(0.0);
var<private> to_3 = vec4f(1.0);
var<private> from_4 = vec4f(0.0);
var<private> to_4 = vec4f(1.0);
/// How near a colour must be to count. From 0 to 0.5.
var<private> tolerance = 0.02;

fn shade(pixel: Pixel) -> vec4f {
    let old_colors = array(from_1, from_2, from_3, from_4);
    let new_colors = array(to_1, to_2, to_3, to_4);
    for (var index = 0; index < 4; index++) {
        if old_colors[index].a > 0.0 && distance(pixel.color.rgb, old_colors[index].rgb) <= tolerance {
            return new_colors[index] * vec4f(1.0, 1.0, 1.0, pixel.color.a);
        }
    }
    return pixel.color;
}
