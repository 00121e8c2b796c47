//! Functions for vectors.

use glam::DVec2;

use crate::{host::Context, library::Library};

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Vectors",
            "They can be added, subtracted, negated and compared, and multiplied or divided by a number.",
        )
        .function("vec2(x, y)", "A vector, and its parts.", DVec2::new)
        .getter("v.x", "", |v: DVec2| v.x)
        .changing_setter(|_: &mut Context, v: &mut DVec2, x: f64| v.x = x)
        .getter("v.y", "", |v: DVec2| v.y)
        .changing_setter(|_: &mut Context, v: &mut DVec2, y: f64| v.y = y)
        .function("v.length()", "Measures.", DVec2::length)
        .function("v.distance(w)", "", DVec2::distance)
        .function("v.dot(w)", "", DVec2::dot)
        .function("v.normalize()", "Of length 1, or zero for zero.", DVec2::normalize_or_zero)
        .function("v.angle()", "In degrees, clockwise from the right.", |v: DVec2| libm::atan2(v.y, v.x).to_degrees())
        .function("v.rotated(degrees)", "", rotate);
}

/// A vector turned clockwise by so many degrees.
pub fn rotate(vector: DVec2, degrees: f64) -> DVec2 {
    if degrees == 0.0 {
        return vector;
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}
