/// How much the glass bulges. From 0 to 0.3.
var<private> curve = 0.06;
/// How dark it is between the lines. From 0 to 1.
var<private> scanlines = 0.35;
/// How far red and blue miss, in pixels of the view. From 0 to 2.
var<private> fringe = 0.35;

fn shade(pixel: Pixel) -> vec4f {
    let centered = pixel.uv * 2.0 - 1.0;
    let uv = centered * (1.0 + curve * centered.yx * centered.yx) / 2.0 + 0.5;
    let miss = vec2f(fringe / pixel.size.x, 0.0);
    let color = vec3f(picture(uv + miss).r, picture(uv).g, picture(uv - miss).b);
    // Lines finer than the screen can show would only make a moiré, so they are drawn wider.
    let lines = pixel.size.y / ceil(2.0 * pixel.size.y * abs(dpdy(pixel.uv.y)) - 0.01);
    let gap = 0.5 + 0.5 * sin(6.2831853 * uv.y * lines);
    let inside = saturate(min(uv, 1.0 - uv) * pixel.size + 0.5);
    return vec4f(color * (1.0 + scanlines * (0.35 - gap)) * inside.x * inside.y, 1.0);
}
