//! The slips that are found in a script without running it.

use ledge_tests::png;
use serde_json::json;

use crate::scripts::scripted;

fn warnings(source: &str) -> Vec<String> {
    let level = scripted(source).file("assets/a.png", png(2, 2, |_, _| [255; 4]));
    let level = level.change("it", |it| it.with("Animator", json!({ "animations": { "walk": ["assets/a.png"] } })));
    level.document().check().iter().map(|problem| problem.message().text).collect()
}

#[test]
fn each_kind_of_slip_is_named_with_the_nearest_right_name() {
    for (source, words) in [
        ("fn start(me) { let speed = 1; print(sped); }", "no variable `sped`; did you mean \"speed\"?"),
        ("fn start(me) { flor(1.5); }", "no function flor; did you mean \"floor\"?"),
        ("fn start(me) { player().postion.x = 1; }", "did you mean \"position\"?"),
        ("fn fields() { #{ hp: 1 } } fn start(me) { hp -= 1; }", "did you mean \"this.hp\"?"),
        ("fn start(me) { me.hp -= 1; }", "a script's own value is `this.hp`"),
        ("fn start(me) { print(player.x); }", "did you mean \"player()\"?"),
        ("fn start(me) { self.x = 1; }", "did you mean \"me\"?"),
        ("fn start(me) { let list = []; print(list.size()); }", "did you mean \"len\"?"),
        ("fn start(me) { print(me.name()); }", "it is written me.name, with no brackets"),
        ("fn start(me) { if me.x > 1 and me.y > 1 {} }", "write `&&` for `and`"),
        ("fn start(me) { if me.x = 1 {} }", "write `==` to compare"),
        ("fn start(me) { let stats = { hp: 1 }; }", "a map begins with `#{`"),
        ("fn start(me) { for (let i = 0; i < 3; i += 1) {} }", "`for i in 0..10 { }`"),
        ("fn start(me) { print('hello'); }", "double quotes"),
        ("fn go(me) {}", "`go` is a word of the language"),
        ("fn start(me) { let a = 1\n\n  print(a); }", "expected `;`"),
        ("fn start(me) { me.grounded = true; }", "grounded cannot be set"),
        (
            "fn fields() { #{ health: 1 } } fn start(me) { this.helth -= 1; }",
            "`this.helth` a value; did you mean \"health\"?",
        ),
        ("fn start(me) { me.has(`Helth`); }", "no component \"Helth\"; did you mean \"Health\"?"),
        ("fn start(me) { me.tween(`Camera.zom`, 2, 1); }", "Camera has no field \"zom\"; did you mean \"zoom\"?"),
        ("fn start(me) { me.play(`wlak`); }", "no clip \"wlak\"; did you mean \"walk\"?"),
        ("fn shoot(me) {} fn start(me) { me.every(1, `shot`); }", "no script has fn shot; did you mean \"shoot\"?"),
        ("fn on_trigger_entr(me, other) {}", "did you mean the callback on_trigger_enter(me, other)?"),
        ("fn start(me) { me.teleport(1); }", "it is written me.teleport(x, y)"),
        ("fn aim(me, at) {} fn start(me) { aim(me); }", "it is written aim(me, at)"),
        ("fn start(me) { this.all = []; for one in this.all { one.hp = 0; } }", "`one`, a copy"),
        ("fn start(me) { let at = me.position; at.x += 1; }", "`at`, a copy"),
        ("fn give(bag) { bag.push(1); }", "`bag`, a copy"),
        ("fn total(list) { let sum = 0; list.map(|item| { sum += item; }); sum }", "`sum`, a copy"),
    ] {
        let found = warnings(source);
        assert!(
            matches!(&found[..], [only] if only.starts_with("line 1: ") && only.contains(words)),
            "{source}: {found:?}"
        );
    }
}

#[test]
fn a_correct_script_gets_no_warning() {
    for source in [
        "fn start(me) { for foe in find_tagged(`foe`) { foe.x += 1; foe.position.y = 2; } }",
        "fn start(me) { this.all = [#{ hp: 1 }]; let one = this.all[0]; one.hp -= 1; this.all[0] = one; }",
        "fn count(list, seen) { for item in list { if item in seen { return true; } seen.push(item); } false }",
        "fn start(me) { this[me.name] = 1; print(this.anything); }",
        "fn area() { this.width * this.height } fn on_message(me, name, size) { print(size.area()); }",
        "fn on_message(me, name, list) { print(list.map(|| this.worth)); }",
        "fn helper(me) { this.speed }",
        "fn start(me) { let door = #{ open: || 1 }; door.open(); }",
        "fn star(me) {} fn start(me) { me.after(1, `star`); }",
        "fn wait(a, b) {} fn start(me) { wait(1, 2); wait(1); }",
        "fn start(me) { let y = me.y; print(y); y += 10; }",
        "fn first(queue) { queue.shift() }",
        "fn start(me) { me.get(`Health#2`, `max`); me.set(`Patrol`, `enabled`, false); [1].remove(0); }",
    ] {
        assert_eq!(warnings(source), [""; 0], "{source}");
    }
}
