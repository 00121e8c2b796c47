// The shopkeeper.

fn on_talk(me, other) {
    if ask("Whorl", "No rush, no rush. I take dew, now that nobody has any.", ["Show me", "Later"]) == 0 {
        find("Shop").invoke("open");
    }
}
