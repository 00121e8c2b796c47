//! The line breaks that gettext's tools put into long texts.

/// A catalogue's text with each tag of markup on one line, so that an icon's path can be found in it. Tools wrap a long
/// text after a space or a slash, also inside a tag. All other lines stay as they are.
pub fn with_whole_tags(catalogue: &str) -> String {
    let mut joined = String::new();
    for line in catalogue.split_inclusive('\n') {
        let end = joined.trim_end().len();
        let last_line = joined[..end].rsplit('\n').next().unwrap_or_default();
        let ends_in_tag = last_line.ends_with('"') && last_line.rfind('[') > last_line.rfind(']');
        match line.trim_start().strip_prefix('"').filter(|_| ends_in_tag) {
            Some(rest) => {
                joined.truncate(end - 1);
                joined.push_str(rest);
            }
            None => joined.push_str(line),
        }
    }
    joined
}
