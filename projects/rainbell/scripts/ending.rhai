// Shows a tadpole in the pond for each that was found.

fn start(me) {
    for (tadpole, index) in find_tagged("tadpole") {
        tadpole.active = index < game.tadpoles;
    }
    wait(3);
    find("Menu").active = true;
}
