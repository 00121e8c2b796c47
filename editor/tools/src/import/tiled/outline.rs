//! The areas that Tiled's shapes cover.

use glam::DVec2;

use super::model::Object;

impl Object {
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    pub fn position(&self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    fn turn(&self) -> DVec2 {
        DVec2::from_angle(self.rotation.unwrap_or(0.0).to_radians())
    }

    /// Its corners from its position, before it is turned.
    pub fn points(&self) -> Vec<DVec2> {
        match self.polygon.as_ref().or(self.polyline.as_ref()) {
            Some(points) => points.iter().map(|point| (*point).into()).collect(),
            None => [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * self.size()).into(),
        }
    }

    /// The top-left, from its position, and the size of the upright box around it.
    pub fn upright_box(&self) -> (DVec2, DVec2) {
        box_around(self.points().into_iter().map(|point| self.turn().rotate(point)))
    }

    /// Whether it is a rectangle that is still upright after turning.
    pub fn is_box(&self) -> bool {
        let is_round = self.ellipse || self.capsule;
        !is_round && self.polygon.is_none() && self.polyline.is_none() && self.rotation.unwrap_or(0.0) % 90.0 == 0.0
    }

    /// Whether it has a straight edge that is neither level nor upright. A hand may be off by up to a pixel.
    pub fn has_slant(&self) -> bool {
        let points = self.points();
        let mut edges = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| self.turn().rotate(b - a));
        !self.ellipse && !self.capsule && edges.any(|edge| edge.abs().min_element() > 1.0)
    }

    /// Whether it covers a point that is measured as its position is.
    pub fn covers(&self, point: DVec2) -> bool {
        let (at, half) = ((self.turn() * DVec2::new(1.0, -1.0)).rotate(point - self.position()), self.size() / 2.0);
        if self.ellipse {
            return ((at - half) / half).length() <= 1.0;
        } else if self.capsule {
            return ((at - half).abs() - (half - half.min_element())).max(DVec2::ZERO).length() <= half.min_element();
        }
        let points = self.points();
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let crosses = |(a, b): &(&DVec2, &DVec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        edges.filter(crosses).count() % 2 == 1
    }
}

/// The top-left and the size of the box around some points. Turning by a right angle leaves errors of a billionth,
/// which are rounded away to keep them out of the files.
pub fn box_around(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    let points = points.into_iter().map(|point| (point * 1e6).round() / 1e6).map(|point| (point, point));
    let (min, max) = points.reduce(|(min, max), (point, _)| (min.min(point), max.max(point))).unwrap_or_default();
    (min, max - min)
}
