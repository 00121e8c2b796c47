//! Slices sheets into clips, with a live preview and each frame's details.

use egui::{Sense, Ui, vec2};
use glam::{IVec2, UVec2};
use ledge_engine::{
    Component,
    components::{Animator, Clip, Frame, FrameData, SpriteRenderer, Strip},
    project::{Address, Edit},
    schema::{Field, FieldType, Link, Range, declaration},
};
use ledge_tools::{
    editing::{components, sprites},
    session::{Id, Session, fields},
};
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use crate::{
    widgets::{self, DraggedFile, Form, GridPicker, icon_button},
    workspace::Workspace,
};

#[derive(Default)]
struct State {
    clip: String,
    frame: usize,
    /// The slicer's `image` and `frame_size`, and the object and clip that they were taken from.
    slicer: Map<String, Value>,
    slicing: Option<(Id, String)>,
    is_paused: bool,
}

fn frames(clip: &Clip) -> Vec<FrameData> {
    let frame = |index| {
        let (image, region) = clip.picture(index)?;
        Some(FrameData {
            image: image.into(),
            region,
            duration: clip.duration(index),
            ..clip.details(index).cloned().unwrap_or_default()
        })
    };
    (0..clip.count()).filter_map(frame).collect()
}

/// The shortest way to write some frames.
fn clip(list: Vec<FrameData>) -> Clip {
    let strip = list.first().and_then(|first| {
        let [x, y, width, height] = first.region?;
        let (column, row) = (x.checked_div(width)?, y.checked_div(height)?);
        Some(Clip::Strip(Strip {
            image: first.image.clone(),
            size: [width, height],
            column,
            row,
            count: list.len() as u32,
            duration: first.duration,
        }))
    });
    let short = |frame: FrameData| {
        if frame == (FrameData { image: frame.image.clone(), ..FrameData::default() }) {
            Frame::Image(frame.image)
        } else {
            Frame::Detailed(frame)
        }
    };
    strip.filter(|strip| frames(strip) == list).unwrap_or_else(|| Clip::Frames(list.into_iter().map(short).collect()))
}

/// Changes the clips, as they are written, and the name of the one that plays first.
fn change(
    session: &mut Session,
    address: &Address,
    label: &str,
    change: impl FnOnce(&mut Map<String, Value>, &mut Value),
) {
    let (mut clips, mut first) =
        (fields(session.value(address, "animations")), session.value(address, "default_animation"));
    change(&mut clips, &mut first);
    session.edit(
        label,
        [("animations", clips.into()), ("default_animation", first)]
            .map(|(field, value)| Edit::Set(address.clone(), field.into(), Some(value))),
    );
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let session = &workspace.session;
    let Some(id) = session.selection.first().cloned().filter(|_| session.selection.len() == 1) else {
        return widgets::hint(ui, "Select one object to animate.");
    };
    take_dropped_frames(ui, workspace, &id);
    let session = &mut workspace.session;
    let Some((address, animator)) = session.settings::<Animator>(&id) else {
        widgets::hint(ui, "This object has no Animator.");
        let adds = ui.vertical_centered(|ui| widgets::action(ui, Icon::Plus, "Add an Animator")).inner.clicked();
        let missing = [SpriteRenderer::NAME, Animator::NAME]
            .into_iter()
            .skip(session.settings::<SpriteRenderer>(&id).is_some().into());
        return missing.filter(|_| adds).for_each(|kind| components::add_component(session, kind, &Map::new()));
    };
    let state = workspace.states.get::<State>();
    if !animator.animations.contains_key(&state.clip) {
        state.clip = animator
            .animations
            .keys()
            .find(|name| **name == animator.default_animation)
            .or(animator.animations.keys().next())
            .cloned()
            .unwrap_or_default();
    }
    let old = animator.animations.get(&state.clip).map(frames);
    let mut list = old.clone();
    let name = state.clip.clone();
    let side = egui::Panel::left("clips")
        .frame(egui::Frame::new().inner_margin(egui::Margin { right: 8, ..Default::default() }));
    side.default_size(170.0).min_size(140.0).show(ui, |ui| {
        preview(ui, workspace, &animator, old.as_deref().unwrap_or_default());
        clip_list(ui, workspace, &address, &animator);
    });
    egui::CentralPanel::default().show(ui, |ui| match &mut list {
        Some(list) => {
            // A fixed height, so that the sheet stays under the pointer as frames come and go.
            ui.scope(|ui| {
                ui.set_min_height(150.0);
                frame_list(ui, workspace, list);
            });
            ui.separator();
            slicer(ui, workspace, &id, &animator, list);
        }
        None => widgets::hint(
            ui,
            "Add a clip. A player looks for idle, run or walk, jump, fall, dash, wall_slide and climb.",
        ),
    });
    if let Some(list) = list.filter(|list| Some(list) != old.as_ref()) {
        change(&mut workspace.session, &address, "Edit a clip", |clips, _| _ = clips.insert(name, json!(clip(list))));
    }
}

/// Several images that are dropped on the panel become a clip, or the frames of the one that is shown if it has none.
/// A single one is for the slicer's field.
fn take_dropped_frames(ui: &Ui, Workspace { session, states, .. }: &mut Workspace, id: &Id) {
    let Some(dragged) = egui::DragAndDrop::payload::<DraggedFile>(ui.ctx()) else { return };
    let is_image = |path: &&String| session.content().assets.image(path).is_some();
    let images: Vec<_> = dragged.selection.iter().filter(is_image).cloned().collect();
    if images.len() < 2 || !ui.rect_contains_pointer(ui.max_rect()) {
        return;
    }
    widgets::outline_drop_target(ui, ui.max_rect());
    if ui.input(|input| input.pointer.any_released()) {
        egui::DragAndDrop::clear_payload(ui.ctx());
        let state = states.get::<State>();
        let is_empty = |animator: &Animator| animator.animations.get(&state.clip).is_some_and(|it| it.count() == 0);
        if let Some((address, _)) = session.settings::<Animator>(id).filter(|(_, animator)| is_empty(animator)) {
            let (_, frames) = sprites::clip_of(&images);
            change(session, &address, "Edit a clip", |clips, _| _ = clips.insert(state.clip.clone(), json!(frames)));
        } else if let Some(name) = sprites::add_clip(session, id, &images) {
            state.clip = name;
        }
    }
}

fn paint_frame(ui: &Ui, workspace: &mut Workspace, rect: egui::Rect, frame: &FrameData) {
    if let Some(image) = workspace.session.content().assets.image(&frame.image) {
        let region = frame.region.unwrap_or(image.whole());
        workspace.pictures.paint(ui.painter(), widgets::fit(rect, region), image, region);
    }
}

fn preview(ui: &mut Ui, workspace: &mut Workspace, animator: &Animator, list: &[FrameData]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 104.0), Sense::click());
    ui.painter().rect_filled(rect, 4.0, egui::Color32::from_gray(100));
    let state = workspace.states.get::<State>();
    state.is_paused ^= widgets::as_button(response, "Preview")
        .on_hover_text("Click to pause on the chosen frame, or to play.")
        .clicked();
    let duration = |frame: &FrameData| frame.duration.unwrap_or(animator.frame_duration);
    let mut left = ui.input(|input| input.time) % list.iter().map(duration).sum::<f64>();
    let playing = list.iter().find(|frame| {
        left -= duration(frame);
        left < 0.0
    });
    (!state.is_paused && list.len() > 1).then(|| ui.ctx().request_repaint_after_secs(-left as f32));
    if let Some(frame) = if state.is_paused { list.get(state.frame) } else { playing } {
        paint_frame(ui, workspace, rect.shrink(4.0), frame);
    }
}

fn clip_list(ui: &mut Ui, workspace: &mut Workspace, address: &Address, animator: &Animator) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let name = state.clip.clone();
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        if icon_button(ui, Icon::Trash2, "Delete the clip").clicked() {
            change(session, address, "Delete a clip", |clips, first| {
                clips.shift_remove(&name);
                *first = if *first == name.as_str() { Value::Null } else { first.take() };
            });
        }
        if icon_button(ui, Icon::Plus, "Add a clip").clicked() {
            let mut names = ["idle", "run", "jump", "fall"]
                .map(String::from)
                .into_iter()
                .chain((1..).map(|number| format!("clip_{number}")));
            state.clip = names.find(|name| !animator.animations.contains_key(name)).unwrap_or_default();
            change(session, address, "Add a clip", |clips, first| {
                *first = if clips.is_empty() { state.clip.as_str().into() } else { first.take() };
                clips.insert(state.clip.clone(), json!([]));
            });
        }
        let (response, typed) = ui.push_id(&name, |ui| widgets::draft(ui, &name, ui.available_width())).inner;
        if widgets::named(response, "Name of the clip").lost_focus()
            && !typed.is_empty()
            && !animator.animations.contains_key(&typed)
        {
            change(session, address, "Rename a clip", |clips, first| {
                *clips = std::mem::take(clips)
                    .into_iter()
                    .map(|(key, clip)| (if key == name { typed.clone() } else { key }, clip))
                    .collect();
                *first = if *first == name.as_str() { typed.as_str().into() } else { first.take() };
            });
            state.clip = typed;
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    super::scrolling().show(ui, |ui| {
        for (other, clip) in &animator.animations {
            if widgets::named(
                widgets::list_item(ui, *other == name, format!("{other}  ({})", clip.count())),
                &format!("Clip {other}"),
            )
            .clicked()
            {
                (state.clip, state.frame) = (other.clone(), 0);
            }
        }
    });
}

fn frame_list(ui: &mut Ui, workspace: &mut Workspace, list: &mut Vec<FrameData>) {
    egui::ScrollArea::horizontal().id_salt("frames").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(48.0);
            list.is_empty().then(|| {
                ui.weak("Click or drag over the sheet below to add frames, or drag numbered images here from Assets.")
            });
            for (index, frame) in list.iter().enumerate() {
                let response = widgets::named(
                    ui.add(
                        egui::Button::new("")
                            .selected(index == workspace.states.get::<State>().frame)
                            .min_size(vec2(44.0, 44.0)),
                    ),
                    &format!("Frame {}", index + 1),
                );
                paint_frame(ui, workspace, response.rect.shrink(2.0), frame);
                (!frame.event.is_empty() || !frame.collider.is_empty()).then(|| {
                    ui.painter().circle_filled(response.rect.lerp_inside([0.88, 0.12]), 3.0, crate::theme::AMBER)
                });
                workspace.states.get::<State>().frame =
                    if response.clicked() { index } else { workspace.states.get::<State>().frame };
            }
        });
    });
    let (form, chosen) = (Form::new(&mut workspace.session), &mut workspace.states.get::<State>().frame);
    let Some(last) = list.len().checked_sub(1) else { return };
    *chosen = (*chosen).min(last);
    let mut values = fields(json!(list[*chosen]));
    values.retain(|_, value| !value.is_null() && *value != "");
    if form.fields(ui, declaration::<FrameData>().1.iter().skip(2), &mut values) {
        list[*chosen] = serde_json::from_value(values.into()).unwrap_or_else(|_| list[*chosen].clone());
    }
    ui.horizontal(|ui| {
        for (icon, name, other) in [
            (Icon::ChevronLeft, "Move the frame earlier", chosen.saturating_sub(1)),
            (Icon::ChevronRight, "Move the frame later", last.min(*chosen + 1)),
        ] {
            icon_button(ui, icon, name).clicked().then(|| list.swap(std::mem::replace(chosen, other), other));
        }
        let duration = list[*chosen].duration;
        ui.button("Same duration for all")
            .clicked()
            .then(|| list.iter_mut().for_each(|frame| frame.duration = duration));
        ui.button("Remove the frame").clicked().then(|| list.remove(*chosen));
        ui.button("Remove all").clicked().then(|| list.clear());
    });
}

fn slicer(ui: &mut Ui, workspace: &mut Workspace, id: &Id, animator: &Animator, list: &mut Vec<FrameData>) {
    let Workspace { session, states, pictures, .. } = workspace;
    let (form, state, content) = (Form::new(session), states.get::<State>(), session.content().clone());
    let subject = Some((id.clone(), state.clip.clone()));
    if state.slicing != subject {
        let any = list
            .first()
            .cloned()
            .or_else(|| animator.animations.values().flat_map(frames).next())
            .map(|frame| (frame.image, frame.region));
        let (image, region) = any
            .or_else(|| session.settings::<SpriteRenderer>(id).map(|(_, sprite)| (sprite.sprite, sprite.region)))
            .unwrap_or_default();
        if !list.is_empty() || state.slicing.as_ref().is_none_or(|(other, _)| other != id) {
            state.slicer =
                fields(json!({ "image": image, "frame_size": region.map(|[.., width, height]| [width, height]) }));
        }
        state.slicing = subject;
    }
    let image = state.slicer.get("image").and_then(Value::as_str).and_then(|path| content.assets.image(path));
    // A sheet is most often one row of square frames.
    let guess = image.map_or(16, |image| image.size.min_element());
    let size_field = Field::plain(
        "frame_size",
        FieldType::Numbers(2, Range { min: 1.0, max: 8192.0, whole: true }),
        json!([guess, guess]),
    );
    form.fields(
        ui,
        &[Field::plain("image", FieldType::Link(Link::Image), "".into()), Field { unit: "px".into(), ..size_field }],
        &mut state.slicer,
    );
    let Some(image) = image else { return widgets::hint(ui, "Choose the sheet that the frames are cut from.") };
    let size = state
        .slicer
        .get("frame_size")
        .and_then(|size| serde_json::from_value(size.clone()).ok())
        .unwrap_or(UVec2::splat(guess))
        .clamp(UVec2::ONE, image.size);
    let (places, region) =
        (image.size / size, |at: IVec2| [at.x as u32 * size.x, at.y as u32 * size.y, size.x, size.y]);
    let cell = widgets::cell_size(size, places.x, ui.available_width() - 8.0, 72.0);
    egui::ScrollArea::both().id_salt("sheet").auto_shrink(false).show(ui, |ui| {
        let sheet = GridPicker::show(ui, "Sprite sheet", places, cell, |painter, rect, at| {
            pictures.paint(painter, rect, image, region(at));
            if list.iter().any(|frame| frame.image == image.path && frame.region == Some(region(at))) {
                painter.rect_stroke(rect, 0.0, (1.5, crate::theme::ACCENT), egui::StrokeKind::Inside);
            }
        });
        let frame = |at| FrameData {
            image: image.path.clone(),
            region: Some(region(at)).filter(|region| *region != image.whole()),
            duration: list.last().and_then(|last| last.duration),
            ..FrameData::default()
        };
        let added: Vec<_> = sheet.picked().into_iter().flat_map(|block| block.cells()).map(frame).collect();
        list.extend(added);
    });
}
