// Sells what `data/wares.csv` lists. Each ware switches its variable on.

fn open(me) {
    me.active = true;
    let wares = load_data("data/wares.csv").map(|ware| {
        let is_sold = get_variable(ware.variable);
        ware + #{
            name: tr(ware.name),
            about: tr(ware.about),
            label: if is_sold { tr("Sold") } else { ware.price },
            is_sold: is_sold,
        }
    });
    me.child("Wares").show_items(wares);
}

fn describe(me, ware) { me.child("About").show_item(ware.about); }

fn buy(me, ware) {
    if ware.is_sold {
        return;
    }
    if game.dew < ware.price {
        me.child("About").show_item(tr("Not enough dew. Try licking jars."));
        return;
    }
    game.dew -= ware.price;
    set_variable(ware.variable, true);
    if ware.variable == "has_berry" { game.hearts += 1; }
    player().invoke("dress");
    play_sound("assets/sounds/found.ogg");
    save_progress();
    open(me);
}
