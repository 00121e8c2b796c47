//! Inputs for single values. Each changes its value only when the user does, never by showing it.

use egui::{
    Color32, Context, DragValue, Id, Key, KeyboardShortcut, Modifiers, Response, RichText, TextEdit, TextStyle, Ui,
};
use ledge_engine::{Color, schema::Range};

/// How many choices a list shows. The rest are found by searching.
const MAX_CHOICES: usize = 200;

/// Reads a typed number or a sum such as `6*18`. A decimal comma is fine; what is not finite is refused.
fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".").replace('−', "-").replace('×', "*");
    text.parse().ok().or_else(|| calculate(&text)).filter(|number: &f64| number.is_finite())
}

fn calculate(text: &str) -> Option<f64> {
    // The library would also take `5k` for 5,000, and skip the gap in `1 2`.
    let is_arithmetic = text.chars().all(|letter| "0123456789.+-*/() ".contains(letter))
        && text.split(['+', '-', '*', '/', '(', ')']).all(|number| !number.trim().contains(' '));
    let result = is_arithmetic.then(|| fasteval::ez_eval(text, &mut fasteval::EmptyNamespace).ok())??;
    // So that 0.1 + 0.2 is stored as 0.3.
    Some((result * 1e9).round() / 1e9)
}

/// Why a typed text is not taken as it stands, if it is not.
fn complaint(text: &str, Range { min, max, whole }: Range) -> Option<String> {
    let text = text.trim();
    match parse_number(text) {
        None => Some(format!("{text:?} is not a number, so the value stays as it was.")),
        Some(number) if !(min..=max).contains(&number) => {
            Some(format!("This value goes from {min} to {max}, so {text} became {}.", number.clamp(min, max)))
        }
        Some(number) if whole && number.fract() != 0.0 => {
            Some(format!("This value is a whole number, so {text} became {}.", number.round()))
        }
        Some(_) => None,
    }
}

fn complaint_id() -> Id {
    Id::unique("the complaint about a typed number")
}

/// Takes what a number field has to say about the text that was last typed into it.
pub fn take_number_complaint(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(complaint_id()))
}

/// A number that can be dragged or typed. `span` is roughly how far its usual values lie apart.
pub fn number<'a>(ui: &Ui, value: &'a mut f64, range: Range, span: f64) -> DragValue<'a> {
    let ctx = ui.ctx().clone();
    let speed = if range.whole { (span / 200.0).clamp(0.05, 1.0) } else { span / 250.0 };
    DragValue::from_get_set(move |new| {
        *value = new.map_or(*value, |new| if range.whole { new.round() } else { new });
        *value
    })
    .range(range.min..=range.max)
    .clamp_existing_to_range(false)
    .update_while_editing(false)
    .speed(speed)
    .custom_formatter(|number, _| number.to_string())
    .custom_parser(move |text| {
        if let Some(complaint) = complaint(text, range) {
            ctx.data_mut(|data| data.insert_temp(complaint_id(), complaint));
        }
        parse_number(text)
    })
    .clip_text(true)
}

/// A text field whose text may be wrong while it is typed. Gives that text while the field has or is losing the keys.
pub fn draft(ui: &mut Ui, shown: &str, width: f32) -> (Response, String) {
    let id = ui.next_auto_id().with("draft");
    let mut text = ui.data_mut(|data| data.get_temp(id)).unwrap_or_else(|| shown.to_owned());
    let response = ui.add(TextEdit::singleline(&mut text).desired_width(width));
    let is_typed_in = response.has_focus();
    ui.data_mut(|data| if is_typed_in { _ = data.insert_temp(id, text.clone()) } else { data.remove::<String>(id) });
    (response, text)
}

/// A text field of one line, which wraps and grows when its text is longer. Enter ends the typing either way, and in a
/// long text Shift+Enter begins a line.
pub(super) fn growing_text(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    let unwrapped = ui.painter().layout_no_wrap(text.clone(), TextStyle::Body.resolve(ui.style()), Color32::WHITE);
    if unwrapped.size().x <= width && !text.contains('\n') {
        return ui.add(TextEdit::singleline(text).desired_width(width));
    }
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    let response = ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(width).return_key(new_line));
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        response.surrender_focus();
    }
    response
}

pub(super) fn color(ui: &mut Ui, value: &mut Color) -> Response {
    let mut picked = value.0;
    if ui.color_edit_button_srgba_unmultiplied(&mut picked).changed() {
        value.0 = picked;
    }
    let (response, text) = draft(ui, &value.to_string(), ui.available_width());
    *value = Color::parse(&text).filter(|_| response.changed()).unwrap_or(*value);
    response
}

/// A text field with a menu of the usual texts beside it.
pub(super) fn text_with_offers(ui: &mut Ui, value: &mut serde_json::Value, offers: &[&str]) -> Vec<Response> {
    let mut text = value.as_str().unwrap_or_default().to_owned();
    ui.spacing_mut().item_spacing.x = 2.0;
    let field =
        ui.add(egui::TextEdit::singleline(&mut text).hint_text("None").desired_width(ui.available_width() - 24.0));
    egui::Popup::menu(&super::icon_button(ui, lucide_icons::Icon::ChevronDown, "The usual choices")).show(|ui| {
        offers.iter().for_each(|offer| _ = ui.selectable_value(&mut text, (*offer).into(), *offer));
    });
    *value = text.into();
    vec![field]
}

/// A drop-down list of values and their labels, with a search box if it is long. Gives the value that was picked.
pub fn picker(
    ui: &mut Ui,
    current: &str,
    shown: RichText,
    choices: impl FnOnce() -> Vec<(String, String)>,
) -> (Response, Option<String>) {
    let id = ui.next_auto_id().with("picker");
    let list = egui::ComboBox::from_id_salt(id).width(ui.available_width()).truncate().selected_text(shown);
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        let (choices, mut query) = (choices(), ui.data_mut(|data| data.get_temp::<String>(id)).unwrap_or_default());
        let mut enters =
            choices.len() > 14 && super::is_entered(&super::focused_text(ui, &mut query, "Search the list"));
        let found = choices.into_iter().filter(|(_, label)| super::matches(label, &query)).take(MAX_CHOICES);
        let picked = found
            .map(|(value, label)| {
                (ui.selectable_label(value == current, label).clicked() | std::mem::take(&mut enters)).then_some(value)
            })
            .fold(None, Option::or);
        ui.data_mut(|data| data.insert_temp(id, query));
        picked.inspect(|_| ui.close())
    });
    if list.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (list.response, list.inner.flatten())
}
