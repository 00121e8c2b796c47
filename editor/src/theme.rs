//! The editor's fonts, colours and spacing.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle, Theme, Ui,
    vec2,
};
use ledge_tools::time::Jump;

/// The one accent colour.
pub const ACCENT: Color32 = Color32::from_rgb(0x4c, 0x9a, 0xf0);
/// Solid colliders, and a run in progress.
pub const GREEN: Color32 = Color32::from_rgb(0x3f, 0xd0, 0x6a);
/// Triggers.
pub const RED: Color32 = Color32::from_rgb(0xf0, 0x4c, 0x4c);
/// Handles, links and velocities.
pub const AMBER: Color32 = Color32::from_rgb(0xf5, 0xb8, 0x3d);

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(
        "icons".into(),
        Arc::new(
            FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)
                .tweak(egui::FontTweak { y_offset_factor: 0.07, ..Default::default() }),
        ),
    );
    for family in fonts.families.values_mut() {
        // Before egui's own icon font, which uses some of the same private characters.
        family.insert(1, "icons".into());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| apply(style, [0x15171b, 0x1f2228, 0x2c3038, 0x3a404b, 0xc9ced6, 0x274668]));
    ctx.style_mut_of(Theme::Light, |style| apply(style, [0xffffff, 0xf1f2f5, 0xdfe2e8, 0xc9ced8, 0x24272d, 0xbcd9fa]));
    // Ctrl+0 is the viewport's. The scale of the interface is in the View menu.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // A typed number is taken when its field loses the keys, which must be before a press selects something else.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
}

fn apply(style: &mut Style, palette: [u32; 6]) {
    let [deep, panel, control, raised, text, selected] =
        palette.map(|rgb| Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8));
    for (kind, size) in
        [(TextStyle::Small, 11.0), (TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Heading, 17.0)]
    {
        style.text_styles.insert(kind, FontId::proportional(size));
    }
    style.text_styles.insert(TextStyle::Monospace, FontId::new(12.0, FontFamily::Monospace));
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(5.0, 4.0), vec2(6.0, 2.0));
    (style.spacing.interact_size, style.spacing.indent, style.spacing.combo_height) = (vec2(24.0, 20.0), 12.0, 320.0);
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, deep);
    (visuals.window_stroke, visuals.faint_bg_color) = (Stroke::new(1.0, raised), control.gamma_multiply(0.45));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (selected, Stroke::new(1.0, visuals.strong_text_color()));
    (visuals.hyperlink_color, visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (ACCENT, true, false);
    visuals.warn_fg_color =
        if visuals.dark_mode { Color32::from_rgb(0xec, 0xc9, 0x4b) } else { Color32::from_rgb(0x99, 0x6a, 0x00) };
    visuals.error_fg_color =
        if visuals.dark_mode { Color32::from_rgb(0xf4, 0x6a, 0x6a) } else { Color32::from_rgb(0xc0, 0x22, 0x22) };
    visuals.weak_text_alpha = if visuals.dark_mode { 0.62 } else { 0.8 };
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.inactive, control),
        (&mut widgets.hovered, raised),
        (&mut widgets.active, selected),
        (&mut widgets.open, raised),
    ];
    for (state, fill) in states {
        (state.bg_fill, state.weak_bg_fill, state.corner_radius, state.expansion) =
            (fill, fill, CornerRadius::same(4), 0.0);
    }
    (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (text, text);
    (widgets.noninteractive.bg_stroke.color, widgets.hovered.bg_stroke.color) = (control, raised);
}

pub fn dock(ui: &Ui) -> egui_dock::Style {
    let (mut style, visuals) = (egui_dock::Style::from_egui(ui.style()), ui.visuals());
    style.main_surface_border_stroke = Stroke::NONE;
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height) =
        (visuals.extreme_bg_color, visuals.panel_fill, 25.0);
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    (style.separator.width, style.separator.extra) = (3.0, 70.0);
    (style.separator.color_idle, style.separator.color_hovered, style.separator.color_dragged) =
        (visuals.extreme_bg_color, ACCENT, ACCENT);
    let tab = &mut style.tab;
    (tab.tab_body.stroke, tab.tab_body.corner_radius, tab.tab_body.inner_margin) =
        (Stroke::NONE, CornerRadius::ZERO, 6.into());
    for state in [
        &mut tab.active,
        &mut tab.focused,
        &mut tab.hovered,
        &mut tab.active_with_kb_focus,
        &mut tab.focused_with_kb_focus,
    ] {
        (state.bg_fill, state.outline_color, state.text_color) =
            (visuals.panel_fill, Color32::TRANSPARENT, visuals.strong_text_color());
    }
    (tab.inactive.bg_fill, tab.inactive.outline_color) = (visuals.extreme_bg_color, Color32::TRANSPARENT);
    tab.inactive.text_color = visuals.weak_text_color();
    style
}

/// The colour of a press's window of so many ticks: red up to 2, amber at about 6, and green from 16.
pub(crate) fn slack_color(window: u32) -> Color32 {
    let ease = (((window.max(1) as f32).log2() - 1.0) / 1.5).clamp(0.0, 2.0);
    if ease < 1.0 { RED.lerp_to_gamma(AMBER, ease) } else { AMBER.lerp_to_gamma(GREEN, ease - 1.0) }
}

/// The colour of a jump, in the plots and the viewport.
pub(crate) fn jump_color(jump: Jump) -> Color32 {
    [AMBER, GREEN, ACCENT, Color32::from_rgb(0xd0, 0x7a, 0xf0)][jump as usize]
}
