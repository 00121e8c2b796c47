//! A script's `draw`. It runs on a copy of the world that is then dropped, so it cannot change the game, and costs a
//! tick nothing.

use glam::DVec2;
use ledge_script::{FunctionId, Library};

use super::{
    Script,
    calls::{self, Entry},
};
use crate::{
    color::Color,
    draw::{Blend, Depth, DrawList, Label, Shape, Sprite, Style},
    math::{LIMIT, Point, Transform, in_limits, point, vector},
    media::Image,
    problem::Problem,
    script::{Answer, Program},
    world::{Handle, Obj, Resource, StateVisitor, World},
};

const CALLBACK: &str = "draw";
const FUNCTIONS: [&str; 5] = ["draw_line", "draw_rect", "draw_circle", "draw_text", "draw_sprite"];

/// The most that one call of `draw` may draw.
const MAX_COMMANDS: usize = 20_000;

#[derive(Clone)]
enum Command {
    Shape(Shape, Color),
    Text { text: String, at: DVec2, color: Color, size: f64 },
    Sprite { path: String, at: DVec2 },
    ZIndex(i32),
    Blend(Blend),
    Unlit(bool),
}

/// What the running `draw` has asked for. It is unset in a world that is played.
#[derive(Clone, Default)]
pub(super) struct Canvas(Option<Vec<Command>>);

impl Resource for Canvas {
    fn visit_state(&self, _: &mut StateVisitor) {}
}

/// A function that is called `draw` and draws nothing is the script's own.
fn callback(program: &Program) -> Option<FunctionId> {
    program.code().function(CALLBACK, 1).filter(|_| FUNCTIONS.iter().any(|function| program.calls(function)))
}

/// Adds what all running scripts draw.
pub(super) fn draw_scripts(world: &World, list: &mut DrawList) {
    let drawing =
        world.content().assets.programs().filter_map(|program| Some((program.code().hash(), callback(program)?)));
    let drawing: Vec<_> = drawing.filter(|(program, _)| !list.runaway_scripts.contains(program)).collect();
    if drawing.is_empty() {
        return;
    }
    let mut copy = None;
    for script in world.running::<Script>().filter(|script| !world.state(*script).failed) {
        let program = world.state(script).program().map(|program| program.code().hash());
        let Some(&(program, function)) = drawing.iter().find(|(hash, _)| Some(*hash) == program) else { continue };
        let copy = copy.get_or_insert_with(|| between_ticks(world, list.view().blend));
        if !list.runaway_scripts.contains(&program) && copy.is_running(script) {
            let commands = run(copy, script, function);
            if copy.state(script).failed {
                list.runaway_scripts.push(program);
            }
            add_commands(list, world, world.owner(script), commands);
        }
    }
    for message in copy.iter_mut().flat_map(World::take_log) {
        list.problems.push(Problem { level: message.level, ..Problem::error(message.source, "", message.text) });
    }
}

/// A copy in which objects are where the frame shows them, so that a line stays on what it is tied to.
fn between_ticks(world: &World, blend: f64) -> World {
    let mut copy = world.clone();
    if blend < 1.0 {
        for object in world.objects().filter(|object| world.travel(*object) != Point::ZERO) {
            copy.set_position(object, vector(world.blended(object, world.transform(object), blend).position));
        }
    }
    // What the game itself has logged is passed on by its host.
    copy.take_log().for_each(drop);
    copy
}

fn run(copy: &mut World, script: Handle<Script>, function: FunctionId) -> Vec<Command> {
    *copy.resource_mut() = Canvas(Some(Vec::new()));
    calls::call(copy, script, &Entry::Function(function), &[copy.owner(script).into()]);
    copy.resource_mut::<Canvas>().0.take().unwrap_or_default()
}

fn add_commands(list: &mut DrawList, world: &World, object: Obj, commands: Vec<Command>) {
    let (assets, parallax) = (&world.content().assets, DVec2::ONE);
    let (mut depth, mut style) = (Depth { z_index: 0, y: f64::MAX, object }, Style::default());
    for command in commands {
        match command {
            Command::ZIndex(z_index) => depth.z_index = z_index,
            Command::Blend(blend) => style.blend = blend,
            Command::Unlit(unlit) => style.unlit = unlit,
            Command::Shape(shape, color) => list.with_style(style.clone(), |list| list.shape(depth, shape, color)),
            Command::Text { text, at, color, size } => {
                let label = Label { position: at, color, ..Label::new(&text, world.content().fonts(""), size) };
                list.with_style(style.clone(), |list| list.text(depth, &label));
            }
            Command::Sprite { path, at } => {
                let image = assets.image(&path).unwrap_or_else(|| Image::placeholder());
                let region @ [.., width, height] = image.whole();
                let sprite = Sprite {
                    image,
                    region,
                    transform: Transform { position: point(at), rotation: 0.0, scale: DVec2::ONE },
                    corner: DVec2::ZERO,
                    size: DVec2::new(width.into(), height.into()),
                    flip: [false; 2],
                    color: Color::WHITE,
                    parallax,
                    repeat: [false; 2],
                };
                list.with_style(style.clone(), |list| list.sprite(depth, &sprite));
            }
        }
    }
}

/// Adds a command whose points and sizes are these.
fn push(world: &mut World, numbers: &[DVec2], command: Command) -> Answer {
    if !numbers.iter().copied().all(in_limits) {
        return Err(format!("expected numbers from -{LIMIT} to {LIMIT}").into());
    }
    match &mut world.resource_mut::<Canvas>().0 {
        None => return Err("this can only be called in `fn draw(me)`".into()),
        Some(commands) if commands.len() == MAX_COMMANDS => {
            return Err(format!("`draw` can draw at most {MAX_COMMANDS} things").into());
        }
        Some(commands) => commands.push(command),
    }
    Ok(())
}

fn parse_color(text: &str) -> Answer<Color> {
    Color::try_from(text.to_owned()).map_err(|error| error.to_string().into())
}

fn push_shape(world: &mut World, numbers: &[DVec2], shape: Shape, color: &str) -> Answer {
    push(world, numbers, Command::Shape(shape, parse_color(color)?))
}

fn line(world: &mut World, from: DVec2, to: DVec2, color: &str, width: f64) -> Answer {
    push_shape(world, &[from, to, DVec2::splat(width)], Shape::Line { from, to, width }, color)
}

fn text(world: &mut World, text: &str, at: DVec2, color: &str, size: f64) -> Answer {
    let (text, color) = (text.chars().take(2000).collect(), parse_color(color)?);
    push(world, &[at, DVec2::splat(size)], Command::Text { text, at, color, size })
}

fn set_blend(world: &mut World, name: &str) -> Answer {
    let blend = match name {
        "normal" => Blend::Normal,
        "add" => Blend::Add,
        "multiply" => Blend::Multiply,
        _ => return Err(format!("expected normal, add or multiply, found {name:?}").into()),
    };
    push(world, &[], Command::Blend(blend))
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Drawing", "Places are in the world. See [Looks](looks.md#drawing-from-scripts).")
        .callback("draw(me)", "For each frame of a running game. Only here can a script draw, and whatever else it changes here is dropped.")
        .function("draw_line(from, to, color)", "A line, usually 1 px wide.", |world: &mut World, from: DVec2, to: DVec2, color: &str| {
            line(world, from, to, color, 1.0)
        })
        .function("draw_line(from, to, color, width)", "", line)
        .function("draw_rect(corner, size, color)", "A filled rectangle.", |world: &mut World, corner: DVec2, size: DVec2, color: &str| {
            push_shape(world, &[corner, size], Shape::Rect { corner, size }, color)
        })
        .function("draw_circle(center, radius, color)", "A filled circle.", |world: &mut World, center: DVec2, radius: f64, color: &str| {
            push_shape(world, &[center, DVec2::splat(radius)], Shape::Circle { center, radius }, color)
        })
        .function("draw_text(text, at)", "Text with its top-left there, usually white and 8 px high.", |world: &mut World, words: &str, at: DVec2| {
            text(world, words, at, "#ffffff", 8.0)
        })
        .function("draw_text(text, at, color, size)", "", text)
        .function("draw_sprite(path, at)", "An image with its top-left there.", |world: &mut World, path: &str, at: DVec2| {
            push(world, &[at], Command::Sprite { path: path.into(), at })
        })
        .names("path", "image")
        .function("draw_z_index(z_index)", "For what this call draws from here on. It begins at 0, in front of sprites that have the same.", |world: &mut World, z_index: f64| {
            push(world, &[], Command::ZIndex(z_index as i32))
        })
        .function("draw_blend(blend)", "Likewise: `normal`, `add` or `multiply`.", set_blend)
        .function("draw_unlit(unlit)", "Likewise: whether it ignores lighting.", |world: &mut World, unlit: bool| {
            push(world, &[], Command::Unlit(unlit))
        });
}
