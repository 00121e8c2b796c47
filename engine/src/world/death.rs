//! Harm, death, and the screen that offers another try.

use super::{EventKind, Mode, Obj, World};
use crate::{
    components::{BoxCollider2D, Health, PlayerController, Rigidbody2D},
    math::{Fixed, PIXEL, Point, Rect, X, Y, along},
    menu::MenuState,
    project::DeathMode,
};

/// How far below the level something falls before it dies.
const FALL_MARGIN: Fixed = 64 * PIXEL;

impl World {
    /// The death screen, while it is up.
    pub fn death_screen(&self) -> Option<MenuState> {
        if let Mode::Dead(screen) = self.flow.mode { Some(screen) } else { None }
    }

    /// Takes health from an object that has some, and kills a player that has none.
    pub fn hurt(&mut self, object: Obj, damage: f64, source: Option<Obj>) {
        match self.enabled::<Health>(object) {
            Some(health) => Health::hurt(self, health, damage, source),
            None if damage > 0.0 && self.get::<PlayerController>(object).is_some() => self.kill(object, source),
            None => {}
        }
    }

    /// A player's death brings the death screen or a retry. Anything else is destroyed once it has heard of it.
    pub fn kill(&mut self, object: Obj, killer: Option<Obj>) {
        if !self.is_active(object) || self.place(object).is_doomed {
            return;
        }
        if self.get::<PlayerController>(object).is_none() {
            self.place_mut(object).is_doomed = true;
            self.life.doomed.push(object);
        } else if self.is_on_its_way_out(object) {
            return;
        } else if self.content.project.on_death == DeathMode::Respawn || self.content.project.menus.death.is_empty() {
            self.retry();
        } else {
            self.flow.mode = Mode::Dead(MenuState::default());
        }
        self.emit(EventKind::Died, object, killer);
    }

    /// Whether an object is a player that has died or is leaving the scene, and so is past harm.
    pub(crate) fn is_on_its_way_out(&self, object: Obj) -> bool {
        (self.death_screen().is_some() || self.flow.next.is_some()) && self.get::<PlayerController>(object).is_some()
    }

    /// Whether hazards, falls and crushing can harm the object.
    pub fn is_mortal(&self, object: Obj) -> bool {
        self.get::<PlayerController>(object).is_some() || self.enabled::<Health>(object).is_some()
    }

    pub(super) fn revive(&mut self, object: Obj) {
        if self.get::<PlayerController>(object).is_some() {
            self.set_active(object, true);
            self.emit(EventKind::Respawned, object, None);
        }
    }

    pub(super) fn bury_the_dead(&mut self) {
        std::mem::take(&mut self.life.doomed).into_iter().for_each(|object| self.destroy(object));
    }

    pub(super) fn check_dangers(&mut self) {
        let _span = crate::profile::phase("Falls and hazard tiles");
        let lowest = self.flow.lowest.unwrap_or_else(|| self.measure_lowest());
        let hazards = self.physics.has_hazard_tiles();
        let mut endangered = Vec::new();
        for meta in self.stores.of::<PlayerController>().metas.iter().chain(self.stores.of::<Health>().metas.iter()) {
            let object = meta.object;
            if self.runs(meta) && (self.has_fallen(object, lowest) || hazards && self.touches_hazard_tile(object)) {
                endangered.push(object);
            }
        }
        self.put_in_order(&mut endangered);
        endangered.dedup();
        // A lift may have gone lower since the level was measured.
        let lowest = if endangered.iter().any(|object| self.has_fallen(*object, lowest)) {
            self.measure_lowest()
        } else {
            lowest
        };
        for object in endangered {
            if self.has_fallen(object, lowest) {
                self.kill(object, None);
            } else if self.touches_hazard_tile(object) {
                self.hurt(object, 1.0, None);
            }
        }
    }

    /// The bottom of the room if it states one, and else of everything that can be stood on.
    fn measure_lowest(&mut self) -> Fixed {
        let stated = self.scene().settings.bounds.and(self.scene().bounds()).map(|room| room.max.y);
        *self.flow.lowest.insert(stated.or_else(|| self.physics.lowest_ground(self)).unwrap_or(Fixed::MAX))
    }

    #[inline(always)]
    fn has_fallen(&self, object: Obj, lowest: Fixed) -> bool {
        self.transform(object).position.y - FALL_MARGIN > lowest
            && self
                .enabled::<Rigidbody2D>(object)
                .map(|body| self.state(body))
                .is_some_and(|body| !body.top_down && body.velocity.y > 0.0)
    }

    /// Whether an object is in a hazard tile, or went through one in this tick.
    pub(super) fn touches_hazard_tile(&self, object: Obj) -> bool {
        let Some(collider) = BoxCollider2D::main(self, object) else { return false };
        let (rect, travel) = (BoxCollider2D::rect(self, collider), self.travel(object));
        let touches = |area: Rect| self.has_hazard_tile(area, collider);
        // Bodies move along x and then y. On a slope that corner is in the ground, where it finds no hazard.
        let corner = rect.moved(along(Y, -travel.y));
        touches(rect.swept(along(Y, -travel.y))) || travel != Point::ZERO && touches(corner.swept(along(X, -travel.x)))
    }
}
