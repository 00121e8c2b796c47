// The hearts, and a banner that names each room as the frog enters it.

fn start(me) {
    this.shown = [];
    let place = load_data("data/rooms.csv").find(|room| room.scene == scene_name());
    if place != () && me.recall("seen") != true {
        me.remember("seen", true);
        announce(me, tr(place.title));
    }
}

fn update(me, dt) {
    let hearts = [player().health, game.hearts];
    if hearts != this.shown {
        this.shown = hearts;
        let icons = [];
        icons.pad(hearts[0], #{ icon: "assets/interface/heart.png" });
        icons.pad(hearts[1], #{ icon: "assets/interface/heart-empty.png" });
        me.child("Hearts").show_items(icons);
    }
}

fn announce(me, text) {
    let banner = me.child("Banner");
    banner.show_item(text);
    banner.tween("opacity", 1, 0.4);
    me.after(2.5, "fade_banner");
}

fn fade_banner(me) { me.child("Banner").tween("opacity", 0, 0.8); }
