use ledge_engine::{Document, Registry, schema::FieldType, shader::Shader};
use ledge_tests::png;

use super::*;

const TINT: &str = "/// How red it is. From 0 to 1.
var<private> amount = 0.2;
var<private> extra = vec4f(0.0, 0.0, 1.0, 1.0);
fn shade(pixel: Pixel) -> vec4f { return vec4f(amount, extra.gb, 1.0); }";

fn shaded(source: &str, values: Value) -> Level {
    stage([patch("a", "#ffffff", json!({ "material": "a.wgsl", "material_values": values }))]).file("a.wgsl", source)
}

fn error(source: &str) -> String {
    Shader::compile("a.wgsl", source.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_material_gets_its_defaults_and_the_values_that_are_given() {
    assert_near(rgb(&photo(&shaded(TINT, json!({}))), 9, 9), [51, 0, 255]);
    assert_near(rgb(&photo(&shaded(TINT, json!({ "amount": 1, "extra": "#00ff00" }))), 9, 9), [255, 255, 0]);
}

#[test]
fn a_material_gets_its_place_and_the_worlds_time() {
    let source =
        "fn shade(pixel: Pixel) -> vec4f { return vec4f(pixel.world.x / 255.0, pixel.uv.y, pixel.time, 1.0); }";
    assert_near(rgb(&shoot(shaded(source, json!({})).play().wait(30)), 100, 24), [100, 65, 128]);
}

#[test]
fn a_shader_with_the_no_break_spaces_of_a_web_page_compiles() {
    assert_eq!(Shader::compile("a.wgsl", TINT.replace(' ', "\u{a0}").as_bytes()).unwrap().fields.len(), 2);
}

#[test]
fn a_declared_value_has_its_comment_and_range() {
    let shader = Shader::compile("a.wgsl", format!("\u{feff}{}", TINT.replace('\n', "\r\n")).as_bytes()).unwrap();
    let [amount, extra] = &shader.fields[..] else { panic!("{:?}", shader.fields) };
    assert_eq!(
        (&*amount.doc, amount.slider, &amount.default),
        ("How red it is. From 0 to 1.", Some([0.0, 1.0]), &json!(0.2))
    );
    assert!(matches!(extra.kind, FieldType::Color) && extra.default == "#0000ff");
}

#[test]
fn a_script_sets_and_tweens_values() {
    let script = r##"fn start(me) { me.set_material("extra", "#00ff00"); me.tween("material.amount", 1.0, 1.0); }"##;
    let level = shaded(TINT, json!({ "amount": 0 })).script("a", script);
    assert_eq!(level.document().check(), []);
    assert_near(rgb(&shoot(level.play().wait(30)), 9, 9), [128, 255, 0]);
}

#[test]
fn a_mistyped_value_is_reported_with_the_nearest_name() {
    let problems = shaded(TINT, json!({ "amont": 1 })).document().check();
    assert!(
        problems[0]
            .to_string()
            .contains(r#"material_values.amont: unknown field, kept as it is; did you mean "amount"?"#)
    );
}

#[test]
fn an_error_names_its_line_and_cause() {
    let body = |line: &str| format!("\nfn shade(pixel: Pixel) -> vec4f {{\n{line}\n}}");
    for (source, expected) in [
        (body("return colour;"), "line 3: no definition in scope for identifier: `colour`"),
        (body("return pixel.uv;"), "line 3: "),
        ("// Nothing.".into(), "line 1: the file must have `fn shade(pixel: Pixel) -> vec4f`"),
        (
            "@group(3) @binding(0) var<uniform> a: vec4f;".to_owned() + body("return a;").as_str(),
            "line 1: a shader can only declare",
        ),
        (
            "var<private> a = vec3f(1.0);".to_owned() + body("return pixel.color;").as_str(),
            "line 1: `a` must be an f32",
        ),
        (body("return vec4f(f32(countOneBits(u32(pixel.time))));"), "WebGL 2 cannot run this shader"),
    ] {
        assert!(error(&source).contains(expected), "{}", error(&source));
    }
}

#[test]
fn the_last_good_version_keeps_drawing() {
    let folder = tempfile::tempdir().unwrap();
    shaded(TINT, json!({})).write(folder.path());
    let mut document = Document::open(folder.path(), Registry::standard()).unwrap();
    std::fs::write(folder.path().join("a.wgsl"), "fn (").unwrap();
    document.refresh().unwrap();
    assert!(document.check().iter().any(|problem| problem.is_error() && problem.file == "a.wgsl"));
    assert_near(rgb(&shoot(&Game::start(document)), 9, 9), [51, 0, 255]);
}

#[test]
fn the_kits_materials_look_as_they_did() {
    let swap = json!({ "from_1": "#ff0000", "to_1": "#00ff00" });
    let kit = [("outline", json!({})), ("dissolve", json!({})), ("wave", json!({})), ("palette-swap", swap)];
    let square = png(16, 16, |x, y| if x.min(y) < 3 || x.max(y) > 12 { [0; 4] } else { [255, 0, 0, 255] });
    let mut level = stage([]).file("assets/square.png", square);
    for (index, (name, values)) in (0..).zip(kit) {
        let path = format!("shaders/{name}.wgsl");
        let source = std::fs::read(format!("{}/../assets/kit/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let fields =
            json!({ "sprite": "assets/square.png", "size": [32, 32], "material": path, "material_values": values });
        level = level.file(&path, source).with(patch(name, "#ffffff", fields).at(40 * index, 32));
    }
    assert_eq!(level.document().check(), []);
    assert_matches_reference(&photo(&level), "kit-materials");
}
