//! The table of commands.

use std::collections::BTreeSet;

use ledge_editor::all_commands;

#[test]
fn no_two_commands_have_one_name() {
    let mut names = BTreeSet::new();
    let repeated: Vec<_> = all_commands().map(|command| command.label).filter(|name| !names.insert(*name)).collect();
    assert_eq!(repeated, [""; 0]);
}
