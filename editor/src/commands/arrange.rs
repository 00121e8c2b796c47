//! Lining up and spacing the selected objects.

use ledge_engine::math::{X, Y};
use ledge_tools::editing::arranging;
use lucide_icons::Icon;

use crate::{view::world_box, workspace::Command};

/// `HALVES` says where on their boxes the objects are lined up: 0 at the start, 1 in the middle and 2 at the end.
const fn align<const AXIS: usize, const HALVES: u8>(label: &'static str, icon: Icon) -> Command {
    Command::new(label, icon, |workspace, _| {
        arranging::align(&mut workspace.session, AXIS, f64::from(HALVES) / 2.0, world_box)
    })
    .enabled_if(|workspace| workspace.session.selection.len() > 1)
}

const fn distribute<const AXIS: usize>(label: &'static str, icon: Icon) -> Command {
    Command::new(label, icon, |workspace, _| arranging::distribute(&mut workspace.session, AXIS, world_box))
        .enabled_if(|workspace| workspace.session.selection.len() > 2)
        .tip("Makes the gaps between three or more objects equal.")
}

pub const ALIGN_LEFT: Command = align::<X, 0>("Align left edges", Icon::AlignStartVertical);
pub const ALIGN_CENTER: Command = align::<X, 1>("Align in a column", Icon::AlignCenterVertical);
pub const ALIGN_RIGHT: Command = align::<X, 2>("Align right edges", Icon::AlignEndVertical);
pub const ALIGN_TOP: Command = align::<Y, 0>("Align tops", Icon::AlignStartHorizontal);
pub const ALIGN_MIDDLE: Command = align::<Y, 1>("Align in a row", Icon::AlignCenterHorizontal);
pub const ALIGN_BOTTOM: Command = align::<Y, 2>("Align bottoms", Icon::AlignEndHorizontal);
pub const DISTRIBUTE_X: Command = distribute::<X>("Distribute across", Icon::AlignHorizontalDistributeCenter);
pub const DISTRIBUTE_Y: Command = distribute::<Y>("Distribute down", Icon::AlignVerticalDistributeCenter);
