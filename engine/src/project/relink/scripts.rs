//! The paths, scene names and ids that scripts spell out.

use super::{Relinker, replacement};
use crate::{
    files::normalized,
    json,
    problem::Problem,
    schema::Link,
    script::{Literal, Literals, Usage},
};

impl Relinker<'_> {
    /// A script's new bytes, if it changes. Nothing but the values of its strings is touched.
    pub(super) fn script(&self, path: &str, literals: &Literals, warnings: &mut Vec<Problem>) -> Option<Vec<u8>> {
        let bytes = self.document.asset(path)?;
        let text = json::text(path, bytes).ok()?;
        // A byte-order mark stays.
        let mut result = bytes[..bytes.len() - text.len()].to_vec();
        let mut copied = 0;
        for literal in &literals.strings {
            let new = self.new_value(literal).or_else(|| self.icons(&literal.text));
            // These would end a template, or open a gap in it.
            let fits = |new: &&String| !new.contains(['`', '"', '\\']) && !new.contains("${");
            if let Some((new, span)) = new.as_ref().filter(fits).zip(literal.span.clone()) {
                result.extend(text[copied..span.start].bytes().chain(new.bytes()));
                copied = span.end;
            } else if let Some(new) = new.or_else(|| self.possible_new_value(literal)) {
                let cause = format!("{:?} was left as it is; it may have to lead to {new:?} now", literal.text);
                warnings.push(Problem::warning(path, format!("line {}", literal.line), cause));
            }
        }
        result.extend(text[copied..].bytes());
        (copied > 0).then_some(result)
    }

    /// What a string becomes, if it surely means an old name.
    fn new_value(&self, literal: &Literal) -> Option<String> {
        let text = &literal.text;
        match literal.usage {
            _ if literal.is_part => None,
            Usage::Link(link) => self.link(link, text, literal.scene.as_deref()).or_else(|| self.path(text)),
            Usage::ObjectName => replacement(&self.names.shared_names, text),
            Usage::Compared | Usage::Unknown => self.path(text),
            Usage::Word => None,
        }
    }

    /// The new name, if a string may be an old one or a part that it is put together from.
    fn possible_new_value(&self, literal: &Literal) -> Option<String> {
        let text = &normalized(&literal.text);
        let is_lost_part = |(old, new): &(&String, &String)| {
            !text.is_empty()
                && (old.starts_with(text) && !normalized(new).starts_with(text)
                    || old.ends_with(text) && !normalized(new).ends_with(text))
        };
        let names = match literal.usage {
            Usage::Word | Usage::ObjectName => None,
            Usage::Link(Link::Scene) => Some(&self.names.scenes).filter(|_| literal.is_part),
            Usage::Link(Link::Object) if literal.scene.is_none() => {
                return self.names.ids.keys().find_map(|scene| self.id(text, Some(scene)));
            }
            _ => Some(&self.names.paths).filter(|_| text.contains(['/', '.'])),
        };
        let is_unexplained = matches!(literal.usage, Usage::Compared | Usage::Unknown) && !literal.is_part;
        let scene = self.link(Link::Scene, text, None).filter(|_| is_unexplained);
        scene.or(names.into_iter().flatten().find(is_lost_part).map(|(_, new)| new.clone()))
    }
}
