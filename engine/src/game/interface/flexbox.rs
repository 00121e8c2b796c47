//! Works out each node's box, with taffy. It only adds, multiplies and compares, so every system gets the same bits.

use glam::DVec2;
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Dimension, FlexDirection, LengthPercentage, LengthPercentageAuto, NodeId,
    Size, Style, TaffyResult, TaffyTree,
};

use super::{
    Align, Direction, Justify,
    scrolling::gutter,
    tree::{Content, Flow, Node, Placed},
    words,
};
use crate::{
    math::{X, Y},
    world::World,
};

/// A button's height, and a text field's width, in heights of their text.
const BUTTON_HEIGHT: f64 = 1.5;
const FIELD_WIDTH: f64 = 10.0;

/// Children that overflow by less than this are taken to fit, since taffy counts in `f32`.
const TOLERANCE: f64 = 0.01;

/// A box for each node.
pub(super) fn lay_out(world: &World, nodes: &[Node]) -> Vec<Placed> {
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.is_flowed) {
        children[node.parent.unwrap_or_default()].push(index);
    }
    let mut solver = Solver { world, nodes, children, has_gutter: vec![false; nodes.len()] };
    let mut boxes = solver.solve();
    if boxes.iter().any(|placed| placed.overflow > 0.0) {
        solver.has_gutter = boxes.iter().map(|placed| placed.overflow > 0.0).collect();
        boxes = solver.solve();
    }
    for (parent, children) in solver.children.iter().enumerate() {
        // A row that scrolls does so from the left in every language.
        let mirrors =
            |flow: Flow| flow.is_mirrored && (flow.direction != Direction::Row || boxes[parent].overflow == 0.0);
        if nodes[parent].flow.is_some_and(mirrors) {
            for child in children {
                boxes[*child].location.x = boxes[parent].size.x - boxes[*child].location.x - boxes[*child].size.x;
            }
        }
    }
    boxes
}

struct Solver<'a> {
    world: &'a World,
    nodes: &'a [Node],
    /// For each node, those that it places.
    children: Vec<Vec<usize>>,
    /// For each node, whether it leaves room for a scroll bar.
    has_gutter: Vec<bool>,
}

/// taffy's nodes, each with the index of ours.
type Flexbox = TaffyTree<usize>;

fn to_size<T>(vector: DVec2, convert: impl Fn(f32) -> T) -> Size<T> {
    Size { width: convert(vector.x as f32), height: convert(vector.y as f32) }
}

fn to_vector(size: Size<f32>) -> DVec2 {
    DVec2::new(size.width.into(), size.height.into())
}

impl Solver<'_> {
    fn solve(&self) -> Vec<Placed> {
        self.try_to_solve().expect("taffy is only given its own nodes")
    }

    fn try_to_solve(&self) -> TaffyResult<Vec<Placed>> {
        let mut flexbox = Flexbox::with_capacity(self.nodes.len());
        // Drawing rounds to the pixels of the window, which are finer than the view's.
        flexbox.disable_rounding();
        let mut ids = vec![NodeId::new(0); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev().filter(|(_, node)| node.content != Content::Nothing) {
            let children: Vec<_> = self.children[index].iter().map(|child| ids[*child]).collect();
            ids[index] = flexbox.new_leaf_with_context(self.style(index), index)?;
            let lines = match node.flow.filter(|flow| flow.direction == Direction::Grid) {
                Some(flow) => self.grid_lines(&mut flexbox, flow, &children)?,
                None => children,
            };
            flexbox.set_children(ids[index], &lines)?;
            if !node.is_flowed {
                self.compute(&mut flexbox, ids[index])?;
            }
        }
        let mut boxes = vec![Placed::default(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.content != Content::Nothing) {
            let layout = flexbox.layout(ids[index])?;
            let (size, mut location) = (to_vector(layout.size), layout.location);
            let outer = node.parent.filter(|_| node.is_flowed).and_then(|at| Some((at, self.nodes[at].flow?)));
            if let Some(line) = flexbox.parent(ids[index]).filter(|it| outer.is_some_and(|(at, _)| ids[at] != *it)) {
                location = location + flexbox.layout(line)?.location;
            }
            let mut location = DVec2::new(location.x.into(), location.y.into());
            if let Some((parent, flow)) = outer {
                let axis = flow.direction.axis();
                location[axis] = node.list_offset.map_or(location[axis], |offset| flow.padding[axis] + offset);
                let end = flow.full_length.map_or(location[axis] + size[axis], |length| flow.padding[axis] + length);
                let overflow = end + flow.padding[axis] - boxes[parent].size[axis];
                boxes[parent].overflow = boxes[parent].overflow.max(if overflow < TOLERANCE { 0.0 } else { overflow });
            }
            let corner = match &node.content {
                Content::Picture { corner, .. } => *corner,
                Content::Text { anchor, .. } => -anchor.share() * size,
                _ => -node.sizing.unwrap_or_default().anchor.share() * size,
            };
            boxes[index] = Placed { corner, size, location, overflow: 0.0 };
        }
        Ok(boxes)
    }

    fn compute(&self, flexbox: &mut Flexbox, top: NodeId) -> TaffyResult<()> {
        let unbounded = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        flexbox.compute_layout_with_measure(top, unbounded, |inputs, _, index, style| {
            let measure = |known: Size<Option<f32>>, available: Size<AvailableSpace>| {
                let room = known.width.or(match available.width {
                    AvailableSpace::Definite(width) => Some(width),
                    AvailableSpace::MinContent => Some(0.0),
                    AvailableSpace::MaxContent => None,
                });
                let natural = index.map(|index| self.natural_size(*index, room.map(f64::from)));
                to_size(natural.unwrap_or_default(), |length| length)
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        })
    }

    /// The size of a node that places no children, with so much room for its width.
    fn natural_size(&self, index: usize, room: Option<f64>) -> DVec2 {
        let node = &self.nodes[index];
        match &node.content {
            Content::Nothing => DVec2::ZERO,
            Content::Widget(size) | Content::Picture { size, .. } => *size,
            Content::Field { size, .. } => DVec2::new(FIELD_WIDTH, BUTTON_HEIGHT) * size,
            Content::Label { text, detail, size } => {
                let width = |words: &String| if words.is_empty() { 0.0 } else { size + self.width_of(words, *size) };
                DVec2::new(width(text) + width(detail), BUTTON_HEIGHT * size)
            }
            Content::Text { words, scale, .. } => {
                words::text_size(self.world, node.object, words, room.map(|room| room / scale.x)) * scale
            }
        }
    }

    fn width_of(&self, words: &str, size: f64) -> f64 {
        words::label(self.world, words, size).layout().size().x
    }

    fn style(&self, index: usize) -> Style {
        let node = &self.nodes[index];
        let (sizing, view) = (node.sizing.unwrap_or_default(), self.world.content().project.view_size().as_dvec2());
        let mut size = if let Content::Picture { size, .. } = node.content { size } else { sizing.size };
        let is_given = size.cmpgt(DVec2::ZERO);
        let mut style = Style::default();
        match node.parent.filter(|_| node.is_flowed).and_then(|parent| self.nodes[parent].flow) {
            Some(outer) => {
                let (is_text, is_column) =
                    (matches!(node.content, Content::Text { .. }), outer.direction == Direction::Column);
                // What cannot give way makes its parent scroll.
                let gives_way = sizing.grow || node.flow.is_some_and(|flow| flow.is_list);
                style.flex_grow = sizing.grow.into();
                style.flex_shrink = (gives_way || is_text && !is_column).into();
                if gives_way {
                    style.min_size = to_size(DVec2::ZERO, LengthPercentageAuto::length);
                }
                let is_fixed = is_given.test(if is_column { X } else { Y }) || is_text && !is_column;
                style.align_self = (outer.align == Align::Stretch && is_fixed).then_some(AlignItems::CENTER);
                // A column cannot scroll sideways, so a long translation would be out of reach. A Text wraps by itself.
                if is_column && outer.align != Align::Stretch && !is_given.x && !is_text {
                    style.max_size.width = LengthPercentageAuto::percent(1.0);
                }
            }
            None if sizing.grow => size = DVec2::select(is_given, size, view),
            None => style.max_size = to_size(DVec2::select(is_given, size, view), LengthPercentageAuto::length),
        }
        style.size = to_size(size, |length| if length > 0.0 { Dimension::length(length) } else { Dimension::auto() });
        match node.flow {
            Some(flow) => container(style, flow, if self.has_gutter[index] { gutter(self.world) } else { 0.0 }),
            None => style,
        }
    }

    /// Puts a grid's cells into rows, and makes each as wide as the widest.
    fn grid_lines(&self, flexbox: &mut Flexbox, flow: Flow, cells: &[NodeId]) -> TaffyResult<Vec<NodeId>> {
        let mut widest = 0.0f32;
        for cell in cells {
            self.compute(flexbox, *cell)?;
            widest = widest.max(flexbox.layout(*cell)?.size.width);
        }
        let mut grows = true;
        for cell in cells {
            grows &= flexbox.style(*cell)?.size.width.is_auto();
        }
        let as_cell = |style: Style| Style {
            flex_basis: Dimension::length(widest),
            flex_grow: (grows && flow.align == Align::Stretch).into(),
            flex_shrink: grows.into(),
            min_size: to_size(DVec2::ZERO, LengthPercentageAuto::length),
            size: Size { width: Dimension::length(widest), ..style.size },
            ..style
        };
        let line = Style {
            gap: to_size(DVec2::splat(flow.gap), LengthPercentage::length),
            flex_shrink: 0.0,
            justify_content: AlignContent::SAFE_CENTER,
            ..Style::default()
        };
        let lines = cells.chunks(flow.line_length).map(|cells| {
            let mut cells = cells.to_vec();
            for cell in &cells {
                flexbox.set_style(*cell, as_cell(flexbox.style(*cell)?.clone()))?;
            }
            // A short last line keeps to the columns.
            while cells.len() < flow.line_length {
                cells.push(flexbox.new_leaf(as_cell(Style::default()))?);
            }
            flexbox.new_with_children(line.clone(), &cells)
        });
        lines.collect()
    }
}

/// A node's style with that of its Layout added.
fn container(style: Style, flow: Flow, gutter: f64) -> Style {
    let is_row = flow.direction == Direction::Row;
    let far = flow.padding + gutter * if is_row { DVec2::Y } else { DVec2::X };
    let [left, top, right, bottom] =
        [flow.padding.x, flow.padding.y, far.x, far.y].map(|length| LengthPercentage::length(length as f32));
    Style {
        flex_direction: if is_row { FlexDirection::Row } else { FlexDirection::Column },
        padding: taffy::Rect { left, right, top, bottom },
        gap: to_size(DVec2::splat(flow.gap), LengthPercentage::length),
        align_items: match flow.align {
            Align::Stretch => AlignItems::STRETCH,
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
        },
        justify_content: match flow.justify {
            Justify::Start => AlignContent::START,
            Justify::Center => AlignContent::SAFE_CENTER,
            Justify::End => AlignContent::SAFE_END,
            Justify::Spread => AlignContent::SPACE_BETWEEN,
        },
        ..style
    }
}
