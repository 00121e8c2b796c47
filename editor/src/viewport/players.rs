//! Real players' paths, and where they died or gave up.

use std::collections::BTreeMap;

use egui::{Color32, Id, Painter, Ui, vec2};
use glam::DVec2;
use ledge_tools::time::{
    Spot,
    recordings::{Ending, Recording},
};
use lucide_icons::Icon;

use super::{pins::Pin, trails::OutlinePainter};
use crate::{playtest::players::PlayersState, theme, view::painting::tag, workspace::Workspace};

const PATH: Color32 = Color32::from_rgb(0xff, 0x5c, 0xd6);

/// Places that are this near on the screen, in points, share a pin.
const CLUSTER_RADIUS: f32 = 26.0;

/// How many players a pin's tooltip names.
const MAX_NAMED: usize = 8;

pub(super) fn draw_paths(painter: &Painter, Workspace { session, viewport, states, .. }: &mut Workspace) {
    let PlayersState { recordings: Some(all), highlighted, .. } = states.get() else { return };
    if session.play.is_some() {
        return;
    }
    let pen = OutlinePainter { painter, projection: &viewport.projection, scene: session.scene_name() };
    let pieces = |recording: &Recording| -> Vec<_> {
        recording.lines.get(pen.scene).into_iter().flatten().flat_map(|line| pen.pieces(line)).collect()
    };
    // Many faint lines add up where most players go.
    let opacity = (1.5 / (all.recordings.len() as f32).sqrt()).clamp(0.15, 0.9);
    for piece in all.recordings.iter().flat_map(pieces) {
        painter.line(piece, (1.75, PATH.gamma_multiply(opacity)));
    }
    for piece in highlighted.and_then(|index| all.recordings.get(index)).into_iter().flat_map(pieces) {
        pen.line(piece, Color32::WHITE);
    }
}

pub(super) fn draw_pins(ui: &Ui, painter: &Painter, workspace: &mut Workspace) {
    let all = workspace.states.get::<PlayersState>().recordings.clone();
    let Some(all) = all.filter(|_| workspace.session.play.is_none()) else { return };
    let deaths = all.recordings.iter().flat_map(|it| it.deaths.iter().map(move |spot| (it, spot)));
    let ends = all.recordings.iter().filter_map(|it| match &it.ending {
        Ending::GaveUp(spot) => Some((it, spot)),
        Ending::Finished | Ending::NeverPlayed => None,
    });
    // Players often give up where they died, so those pins lean aside.
    let kinds = [
        (clusters(workspace, ends), "gave up", Icon::Flag, theme::ACCENT, 24.0),
        (clusters(workspace, deaths), "died", Icon::Skull, theme::RED, 0.0),
    ];
    for (clusters, verb, icon, color, lean) in kinds {
        for (index, cluster) in clusters.iter().enumerate() {
            let at = cluster.iter().map(|(_, spot)| spot.at).sum::<DVec2>() / cluster.len() as f64;
            let name = format!("{} {verb} here", cluster.len());
            let pin = Pin::new(at, icon, color, &name).leaning(lean);
            let Some(head) = pin.show(ui, painter, workspace, Id::unique((verb, index))) else { continue };
            if cluster.len() > 1 {
                tag(painter, head.rect.center_top() + vec2(-7.0, -18.0), &cluster.len().to_string());
            }
            if head.on_hover_ui(|ui| _ = ui.label(describe(&name, cluster))).clicked() {
                let (recording, spot) = cluster[0];
                workspace.watch(&recording.replay_for(workspace.session.content()), Some(spot.tick));
            }
        }
    }
}

type Cluster<'a> = Vec<(&'a Recording, &'a Spot)>;

/// Groups the spots in view that are too near for a pin each.
fn clusters<'a>(workspace: &Workspace, spots: impl Iterator<Item = (&'a Recording, &'a Spot)>) -> Vec<Cluster<'a>> {
    let projection = &workspace.viewport.projection;
    let mut clusters: Vec<(egui::Pos2, Cluster)> = Vec::new();
    for (recording, spot) in spots.filter(|(_, spot)| spot.scene == workspace.session.scene_name()) {
        let at = projection.screen(spot.at);
        match clusters.iter_mut().find(|(first, _)| first.distance(at) < CLUSTER_RADIUS) {
            Some((_, cluster)) => cluster.push((recording, spot)),
            None if projection.rect.expand(2.0 * CLUSTER_RADIUS).contains(at) => {
                clusters.push((at, vec![(recording, spot)]))
            }
            None => {}
        }
    }
    clusters.into_iter().map(|(_, cluster)| cluster).collect()
}

fn describe(title: &str, cluster: &Cluster) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (recording, _) in cluster {
        *counts.entry(&recording.name).or_default() += 1;
    }
    let line =
        |(name, count): (&&str, &usize)| if *count > 1 { format!("{name}, {count} times") } else { name.to_string() };
    let mut lines = vec![format!("{title}:")];
    lines.extend(counts.iter().take(MAX_NAMED).map(line));
    if counts.len() > MAX_NAMED {
        lines.push(format!("and {} more", counts.len() - MAX_NAMED));
    }
    lines.push("Click to open the first on the timeline.".into());
    lines.join("\n")
}
