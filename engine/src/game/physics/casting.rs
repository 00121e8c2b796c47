//! When a box that moves in a straight line first meets a shape: the share of the way, and the normal there.

use glam::DVec2;

use crate::math::{Form, Point, Rect, RoundedRect, Solid, X, Y, along, pixels, vector};

/// Clips the path against each side of the solid, grown by the box. Sliding along a side is no hit, except that a
/// ray counts the top and left edges as inside, so that it cannot slip between two tiles.
pub(super) fn time_of_impact(rect: Rect, offset: DVec2, solid: Solid) -> Option<(f64, DVec2)> {
    let size = vector(rect.size());
    let local = |at: Point| vector(at - rect.min);
    let bounds = solid.under(solid.rect);
    let (min, max) = (local(bounds.min), local(bounds.max));
    let slope = match solid.form {
        Form::Floor(line) => Some((line, 1.0)),
        Form::Ceiling(line) => Some((line, -1.0)),
        _ => None,
    };
    let slope = slope.map(|([left, right], sign)| {
        let run = vector(Point::new(solid.rect.size().x, right - left));
        ((DVec2::new(run.y, -run.x) * sign).normalize(), local(Point::new(solid.rect.min.x, left)))
    });
    let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec2::ZERO);
    for (side, on_side) in
        [(DVec2::NEG_Y, min), (DVec2::NEG_X, min), (DVec2::X, max), (DVec2::Y, max)].into_iter().chain(slope)
    {
        let outside = (side * size).min(DVec2::ZERO).element_sum() - side.dot(on_side);
        let approach = -side.dot(offset);
        if approach > 0.0 && outside / approach > enter {
            (enter, normal) = (outside / approach, side);
        } else if approach < 0.0 {
            leave = leave.min(outside / approach);
        } else if approach == 0.0 && (outside > 0.0 || outside == 0.0 && !(size == DVec2::ZERO && on_side == min)) {
            return None;
        }
    }
    let stops = solid.form != Form::OneWay || normal == DVec2::NEG_Y && enter >= 0.0;
    let meets = enter < leave && (enter < 1.0 || enter == 1.0 && size == DVec2::ZERO) && leave > 0.0;
    (meets && stops).then(|| if enter < 0.0 { (0.0, DVec2::ZERO) } else { (enter.abs(), normal) })
}

/// The box meets a circle either with one of its sides, at an end of a diameter, or with one of its corners.
pub(super) fn time_of_impact_on_circle(rect: Rect, offset: DVec2, circle: RoundedRect) -> Option<(f64, DVec2)> {
    if circle.overlaps(rect.into()) {
        return Some((0.0, DVec2::ZERO));
    }
    let (middle, radius) = (circle.core.min, pixels(circle.radius));
    let by_side = [X, Y].map(|axis| {
        let diameter = Rect { min: middle - along(axis, circle.radius), max: middle + along(axis, circle.radius) };
        time_of_impact(rect, offset, Solid { rect: diameter, form: Form::Box })
    });
    let corners = [rect.min, rect.max, rect.min.with_x(rect.max.x), rect.min.with_y(rect.max.y)];
    let by_corner = corners.map(|corner| {
        let start = vector(corner - middle);
        let approach = -start.dot(offset);
        let discriminant = approach * approach - offset.length_squared() * (start.length_squared() - radius * radius);
        let fraction = ((approach - discriminant.sqrt()) / offset.length_squared()).max(0.0);
        (approach > 0.0 && discriminant > 0.0 && fraction < 1.0)
            .then(|| (fraction, (start + offset * fraction).normalize_or_zero()))
    });
    by_side.into_iter().chain(by_corner).flatten().min_by(|a, b| a.0.total_cmp(&b.0))
}
