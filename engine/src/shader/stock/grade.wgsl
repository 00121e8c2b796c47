/// Multiplies every colour. From 0 to 2.
var<private> brightness = 1.0;
/// Moves colours away from middle grey. From 0 to 2.
var<private> contrast = 1.0;
/// At 0 the picture is grey. From 0 to 2.
var<private> saturation = 1.0;
/// Tints the picture. White becomes this.
var<private> tint = vec4f(1.0);
/// Tints the shadows. Black becomes this.
var<private> shadows = vec4f(0.0, 0.0, 0.0, 1.0);

fn shade(pixel: Pixel) -> vec4f {
    let color = (pixel.color.rgb * brightness - 0.5) * contrast + 0.5;
    let grey = vec3f(dot(color, vec3f(0.299, 0.587, 0.114)));
    return vec4f(mix(shadows.rgb, tint.rgb, saturate(mix(grey, color, saturation))), 1.0);
}
