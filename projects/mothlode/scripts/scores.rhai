// Every menu is made from one prefab, but those of the title screen have no score to show.

fn start(me) {
    me.active = scene_name() != "title";
}
