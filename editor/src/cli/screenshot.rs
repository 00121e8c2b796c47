//! `ledge screenshot`.

use std::{io::Cursor, path::PathBuf};

use anyhow::{Context, Result};
use glam::DVec2;
use ledge_engine::{
    Document, Registry, World,
    draw::{DrawList, View},
    gpu::{FORMAT, Gpu, Renderer},
    input::Replay,
    math::LIMIT,
};
use ledge_tools::disk::write_file;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The scene, if not the project's start scene
    #[arg(long)]
    scene: Option<String>,
    /// How many ticks to play first, if not none or the whole replay
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Take the input for those ticks from a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The language to play in, such as fr
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Draw it this many times as large
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: u32,
    /// Draw this part of the world, pixel for pixel, in place of the player's view
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<[f64; 4]>,
}

fn parse_region(text: &str) -> Result<[f64; 4], String> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|n: &f64| n.abs() <= LIMIT)).collect();
    let region = numbers.and_then(|numbers| <[f64; 4]>::try_from(numbers).ok());
    region
        .filter(|[.., width, height]| width.min(*height) >= 1.0)
        .ok_or("expected four numbers such as 0,0,640,360".into())
}

pub fn take(options: &Options, registry: Registry) -> Result<()> {
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    let mut replay =
        options.replay.as_ref().map(|path| Replay::read(path, &content.actions)).transpose()?.unwrap_or_default();
    replay.setup.language = options.language.clone().or(replay.setup.language);
    let scene = options.scene.as_ref().or(replay.scene.as_ref()).unwrap_or(&content.project.start_scene);
    let mut world = World::start_with(content.clone(), scene, &replay.setup)?;
    document.problems().iter().for_each(|problem| problem.message().print());
    for tick in 1..=options.ticks.unwrap_or_else(|| replay.ticks()) {
        world.take_log().for_each(|message| message.print());
        world.step(replay.input(tick));
    }
    world.take_log().for_each(|message| message.print());
    let view = match options.region {
        Some([x, y, width, height]) => View::free(
            DVec2::new(x, y),
            options.scale.into(),
            DVec2::new(width, height).as_uvec2() * options.scale,
            1.0,
        ),
        None => View::players(&world, content.project.view_size() * options.scale, 1.0),
    };
    let mut list = DrawList::default();
    list.build(&world, view);
    let gpu = Gpu::headless()?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, FORMAT);
    let picture = renderer.photograph(&list, view.size)?;
    renderer.take_problems().iter().for_each(|problem| problem.message().print());
    let mut png = Vec::new();
    picture.write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png).context("the picture cannot be encoded")?;
    Ok(write_file(&options.out, &png)?)
}
