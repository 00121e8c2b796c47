//! Lining up the selected objects, and spacing them evenly.

use glam::DVec2;
use ledge_engine::{
    Obj, World,
    math::{Rect, vector},
};

use super::moving;
use crate::session::Session;

/// An object to arrange, with where its box begins and how long it is along the axis.
struct Extent {
    object: Obj,
    start: f64,
    length: f64,
}

/// Gives the box of one object. Its children's are added to it.
pub type BoxOf = fn(&World, Obj) -> Rect;

fn extents(session: &Session, axis: usize, box_of: BoxOf) -> Vec<Extent> {
    let world = session.world();
    let extent = |object: Obj| {
        let boxes = world.family(object).into_iter().map(|member| box_of(world, member));
        let whole = boxes.reduce(Rect::union)?;
        Some(Extent { object, start: vector(whole.min)[axis], length: vector(whole.size())[axis] })
    };
    moving::selected_tops(session).into_iter().filter_map(extent).collect()
}

/// Where all the boxes together begin and end.
fn span(extents: &[Extent]) -> (f64, f64) {
    let grow = |(start, end): (f64, f64), it: &Extent| (start.min(it.start), end.max(it.start + it.length));
    extents.iter().fold((f64::INFINITY, f64::NEG_INFINITY), grow)
}

/// Moves each object so that its box begins at the coordinate given with it.
fn move_to(session: &mut Session, label: &str, axis: usize, starts: Vec<(&Extent, f64)>) {
    let world = session.world();
    let moved = starts
        .into_iter()
        .filter(|(extent, start)| extent.start != *start && !session.is_marked(&session.locked, extent.object));
    let places: Vec<_> = moved
        .map(|(extent, start)| {
            let offset = DVec2::AXES[axis] * (start - extent.start);
            (world.id(extent.object).into(), world.position(extent.object) + offset)
        })
        .collect();
    moving::place(session, label, places);
}

/// Lines up the selected objects along an axis: by the starts of their boxes at a `share` of 0, by their middles at 0.5
/// and by their ends at 1.
pub fn align(session: &mut Session, axis: usize, share: f64, box_of: BoxOf) {
    let extents = extents(session, axis, box_of);
    let (start, end) = span(&extents);
    let place = |extent: &Extent| {
        let room = end - start - extent.length;
        // Half a pixel would blur pixel art.
        start + if share == 0.5 { (room / 2.0).floor() } else { room * share }
    };
    move_to(session, "Align", axis, extents.iter().map(|extent| (extent, place(extent))).collect());
}

/// Makes the gaps between the selected objects equal, to the nearest pixel. The first and the last stay.
pub fn distribute(session: &mut Session, axis: usize, box_of: BoxOf) {
    let mut extents = extents(session, axis, box_of);
    extents.sort_by(|a, b| (a.start + a.length / 2.0).total_cmp(&(b.start + b.length / 2.0)));
    let [first, between @ .., last] = &extents[..] else { return };
    let mut end = first.start + first.length;
    let free = last.start - end - between.iter().map(|extent| extent.length).sum::<f64>();
    let gap = free / (between.len() + 1) as f64;
    let mut starts = Vec::new();
    for extent in between {
        starts.push((extent, first.start + (end + gap - first.start).round()));
        end += gap + extent.length;
    }
    move_to(session, "Distribute", axis, starts);
}
