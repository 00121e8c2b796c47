//! The editor, used at random. `LEDGE_SEEDS=100..200` tries other seeds, and a failure names its own.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, accesskit::Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use ledge_editor::{Panel, all_commands};
use ledge_engine::{Document, Registry, World, project::FileKind};
use ledge_tests::{TestEditor, for_each_seed, tone};
use ledge_tools::templates::Template;

const STEPS: usize = 250;

/// The steps that a seed spends in each panel.
const STEPS_IN_A_PANEL: usize = 25;

/// What the templates lack, so that no panel is empty.
const MORE_FILES: [(&str, &str); 4] = [
    ("data/items.csv", "name,price\nbomb,5\n"),
    ("locales/fr.po", "msgid \"Resume\"\nmsgstr \"Reprendre\"\n"),
    ("replays/walk.json", r#"{ "format": 1, "inputs": [[20, ["right"]], [10, ["right", "jump"]]] }"#),
    (
        "scenes/cave.json",
        r##"{ "format": 1, "world_position": [0, 400], "bounds": [0, 0, 400, 224], "ambient": "#404060",
              "effects": [{ "effect": "bloom" }],
              "objects": [{ "id": "lamp", "components": [{ "type": "Light" }] },
                          { "id": "shop", "prefab": "prefabs/shop.json" },
                          { "id": "villager", "prefab": "prefabs/villager.json" }] }"##,
    ),
];

const TEXTS: [&str; 20] = [
    "0", "1", "-1", "2.5", "40", "1e999", "nan", "-8000000", "8000000", "0.0001", "", " ", "main", "a/b", "..",
    "é日本", "#f80", "[1, 2]", "fn (", "\"{",
];

const KEYS: [Key; 30] = {
    use Key::*;
    [
        F5, F6, F9, F9, F10, F1, F2, F4, Space, Enter, Escape, Escape, Tab, Delete, Home, ArrowLeft, ArrowRight,
        ArrowUp, ArrowDown, A, D, S, B, E, R, F, L, M, X, Z,
    ]
};

struct Monkey {
    editor: TestEditor,
    rng: Rng,
    clipboard: String,
    /// The panel that most clicks go to.
    panel: Option<Panel>,
}

impl Monkey {
    fn new(mut rng: Rng) -> Self {
        fastrand::seed(rng.u64(..));
        let template = if rng.u8(..3) == 0 { Template::TopDown } else { Template::Platformer };
        let mut editor = TestEditor::with(|folder| {
            template.create(folder).unwrap();
            std::fs::write(folder.join("assets/beep.wav"), tone(&[(440.0, 0.1)])).unwrap();
            for (path, text) in MORE_FILES {
                std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
                std::fs::write(folder.join(path), text).unwrap();
            }
        });
        editor.harness.set_size(vec2(1400.0, 900.0));
        editor.frames(2).session().messages.log.print = false;
        Self { editor, rng, clipboard: String::new(), panel: None }
    }

    /// Gives a panel something to show, and sends most clicks there from now on.
    fn enter(&mut self, panel: Panel) {
        for _ in 0..2 {
            self.editor.press(Key::Escape);
        }
        let file = match panel {
            Panel::Code => Some(self.pick(&["coin.rhai", "shop.rhai", "chaser.rhai"])),
            Panel::Animation | Panel::Tuning => Some("player.json"),
            Panel::Inspector | Panel::Objects => Some(self.pick(&["cave", "shop.json", "villager.json"])),
            _ => None,
        };
        self.editor.ctrl(Key::P).enter(file.unwrap_or("main"));
        self.stay_in_bounds();
        self.select_any_object();
        if matches!(panel, Panel::Debugger | Panel::Plot | Panel::Profiler | Panel::Variables | Panel::Colliders) {
            self.editor.session().toggle_breakpoint("scripts/coin.rhai", 9);
            self.editor.press(Key::F5).frames(10);
        }
        self.panel = Some(panel);
    }

    fn select_any_object(&mut self) {
        let rows = self.editor.session().outline().rows.clone();
        self.editor.session().selection = self.rng.choice(rows.iter()).map(|row| row.id.clone()).into_iter().collect();
    }

    /// Where the chosen panel is. It is opened again if it has been hidden.
    fn panel_rect(&mut self) -> Option<Rect> {
        let panel = self.panel?;
        // A breakpoint can bring the debugger in front of it just as it opens.
        for _ in 0..3 {
            if self.editor.harness.state().panel_rect(panel).is_none() {
                self.editor.run(panel.command()).frames(3);
            }
        }
        let rect = self.editor.harness.state().panel_rect(panel);
        assert!(rect.is_some(), "{panel:?} does not open");
        rect.filter(Rect::is_positive)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn within(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside(vec2(self.rng.f32(), self.rng.f32()))
    }

    /// A point on a widget. Those of an open menu or dialog come last, and are preferred.
    fn widget(&mut self) -> Pos2 {
        let panel = self.panel_rect();
        let screen = self.editor.harness.ctx.content_rect();
        let is_inert = |role| matches!(role, Role::TextRun | Role::GenericContainer | Role::Window);
        let widgets = self.editor.harness.query_all_by(|node| node.bounding_box().is_some() && !is_inert(node.role()));
        let rects = widgets.filter(|node| !node.accesskit_node().is_disabled()).map(|node| node.rect());
        let rects: Vec<_> = rects.filter(|rect| screen.contains(rect.center())).collect();
        let is_covered = egui::Popup::is_any_open(&self.editor.harness.ctx) || self.editor.shows("Cancel");
        let is_in_panel = |rect: &Rect| panel.is_some_and(|panel| panel.contains(rect.center()));
        let in_panel: Vec<_> = rects.iter().copied().filter(is_in_panel).collect();
        let rect = if is_covered {
            self.pick(&rects[rects.len().saturating_sub(12)..])
        } else if in_panel.is_empty() {
            self.pick(&rects)
        } else {
            self.pick(&in_panel)
        };
        self.within(rect)
    }

    /// Any point of the chosen panel or else of the level, for what is painted and is no widget.
    fn canvas(&mut self) -> Pos2 {
        let rect = self.panel_rect().unwrap_or(self.editor.workspace().viewport.projection().rect);
        self.within(rect)
    }

    fn point(&mut self) -> Pos2 {
        match self.rng.u8(..8) {
            0..4 => self.widget(),
            4..7 => self.canvas(),
            _ => self.within(Rect::from_min_max(pos2(-20.0, -20.0), pos2(1420.0, 920.0))),
        }
    }

    /// What follows a click must not land in a dialog that leads out of the folder.
    fn click(&mut self, at: Pos2, button: PointerButton) {
        self.editor.click_at(at, button);
        self.stay_in_bounds();
    }

    fn act(&mut self) {
        let held = [Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND | Modifiers::CTRL];
        self.editor.modifiers = if self.rng.u8(..6) == 0 { self.pick(&held) } else { Modifiers::NONE };
        let button = self.pick(
            &[[PointerButton::Primary; 6].as_slice(), &[PointerButton::Secondary, PointerButton::Middle]].concat(),
        );
        let (at, key, text) = (self.point(), self.pick(&KEYS), self.pick(&TEXTS));
        let command = self.pick(&all_commands().collect::<Vec<_>>());
        match self.rng.u8(..40) {
            0..10 => self.click(at, button),
            10 => (0..2).for_each(|_| self.click(at, button)),
            11..15 => {
                let points = [at, self.point(), self.point()];
                self.editor.drag_through(&points, button);
            }
            // A button or a key that stays down while other things are done.
            15 | 16 => {
                self.editor.point(at);
                self.editor.button(at, button, self.rng.bool());
            }
            17 => _ = self.editor.key(key, key, self.rng.bool()),
            18..23 => _ = self.editor.press(key),
            23..27 => {
                let field = self.widget();
                self.click(field, PointerButton::Primary);
                if self.editor.harness.ctx.text_edit_focused() {
                    self.editor.enter(text);
                }
            }
            27..30 => _ = self.editor.ctrl(self.rng.choice([Key::Z, Key::Z, Key::Y, Key::S, Key::D]).unwrap()),
            30..34 => _ = self.editor.run(command),
            34 => {
                let (delta, modifiers) = (vec2(0.0, self.rng.f32() * 40.0 - 20.0), self.editor.modifiers);
                self.editor.point(at);
                self.editor.send(Event::MouseWheel {
                    unit: MouseWheelUnit::Line,
                    delta,
                    modifiers,
                    phase: TouchPhase::Move,
                    source: egui::MouseWheelSource::Wheel,
                });
            }
            35 => self.clipboard = self.editor.copy(),
            36 => self.editor.send(Event::Paste(if self.rng.bool() { self.clipboard.clone() } else { text.into() })),
            37 => self.editor.session().seek(self.rng.u64(..200)),
            38 => self.select_any_object(),
            _ => _ = self.editor.frames(self.rng.usize(..30)),
        }
        self.editor.frames(1);
        self.stay_in_bounds();
    }

    /// Dialogs that ask for a path lead out of the test's folder, and a closed project leaves nothing to do.
    fn stay_in_bounds(&mut self) {
        self.editor.modifiers = Modifiers::NONE;
        while self.editor.shows("Browse…") {
            self.editor.press(Key::Escape);
        }
        if self.editor.harness.state().workspace.is_none() {
            self.editor.crash();
            self.editor.harness.set_size(vec2(1400.0, 900.0));
            self.editor.frames(2);
        }
        let folder = self.editor.path("");
        assert_eq!(self.editor.session().document().folder(), Some(&*folder));
    }

    fn assert_that_the_project_saves_and_loads(&mut self) {
        let session = self.editor.session();
        assert!(session.save().is_none() && session.unsaved().is_empty(), "{:?}", session.messages.notice);
        let edited = session.document();
        let loaded = Document::open(edited.folder().unwrap(), Registry::standard()).unwrap();
        assert_eq!(loaded.problems().iter().find(|problem| problem.is_error()), None);
        for path in [FileKind::Project, FileKind::Scene, FileKind::Prefab, FileKind::Tileset]
            .into_iter()
            .flat_map(|kind| edited.paths(kind))
        {
            assert!(loaded.bytes_to_save(path) == edited.bytes_to_save(path), "{path} loads as something else");
        }
        for scene in loaded.content().scene_names() {
            World::start(loaded.content().clone(), scene).unwrap().step(Default::default());
        }
    }
}

#[test]
fn any_use_at_all_causes_no_panic_and_saves_a_project_that_loads() {
    for_each_seed(3, |rng| {
        let mut monkey = Monkey::new(rng);
        (0..STEPS).for_each(|_| monkey.act());
        monkey.assert_that_the_project_saves_and_loads();
    });
}

#[test]
fn any_use_of_each_panel_causes_no_panic_and_saves_a_project_that_loads() {
    for_each_seed(1, |mut rng| {
        let mut panels = Panel::ALL.to_vec();
        rng.shuffle(&mut panels);
        // A fresh project now and then, before too much of it has been deleted.
        for some_panels in panels.chunks(4) {
            let mut monkey = Monkey::new(rng.fork());
            for panel in some_panels {
                println!("in {panel:?}");
                monkey.enter(*panel);
                (0..STEPS_IN_A_PANEL).for_each(|_| monkey.act());
            }
            monkey.assert_that_the_project_saves_and_loads();
        }
    });
}
