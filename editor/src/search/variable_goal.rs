//! The rows of a form that ask for one of the game's variables to have a value.

use egui::{RichText, Ui};
use ledge_tools::session::Session;
use serde_json::Value;

use crate::widgets;

/// A variable, and the value that it must come to have.
#[derive(Default)]
pub(crate) struct VariableGoal {
    name: String,
    /// As it is typed.
    value: String,
}

impl VariableGoal {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let variables = &session.content().project.variables;
        if variables.is_empty() {
            ui.weak("This game has no variables. Name one in the Variables panel.");
            return;
        }
        self.follow(session);
        widgets::row(ui, RichText::new("Variable"), "One of the game's variables.", |ui, _| {
            let choices = || variables.keys().map(|name| (name.clone(), name.clone())).collect();
            let (response, picked) = widgets::picker(ui, &self.name, self.name.clone().into(), choices);
            widgets::named(response, "Goal's variable");
            if let Some(name) = picked {
                self.choose(&name, &variables[&name]);
            }
        });
        widgets::row(ui, RichText::new("Value"), "What it must come to be.", |ui, _| {
            widgets::text_box(ui, &mut self.value, "Goal's value", ui.available_width());
        });
    }

    fn follow(&mut self, session: &Session) {
        let variables = &session.content().project.variables;
        if let Some((name, first)) = variables.first_key_value().filter(|_| !variables.contains_key(&self.name)) {
            self.choose(name, first);
        }
    }

    /// Offers the likeliest change from the value that the variable starts with.
    fn choose(&mut self, name: &str, first: &Value) {
        self.name = name.into();
        self.value = match first {
            Value::Bool(first) => (!first).to_string(),
            Value::Number(first) => (first.as_f64().unwrap_or_default() + 1.0).to_string(),
            _ => String::new(),
        };
    }

    /// The variable and its value, unless the game has no variables.
    pub fn chosen(&mut self, session: &Session) -> Option<(String, Value)> {
        self.follow(session);
        let text = self.value.trim();
        let value = match session.content().project.variables.get(&self.name)? {
            // A variable that holds words may well be wanted to hold "3".
            Value::String(_) => serde_json::from_str::<String>(text).unwrap_or_else(|_| text.into()).into(),
            _ => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        };
        Some((self.name.clone(), value))
    }
}
