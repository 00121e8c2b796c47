// Lists a table. Loading costs nothing after the first time, so a changed file shows at once.

fn update(me, dt) {
    let lines = load_data("data/shop.csv").map(|item| {
        if item.in_stock { `${item.name}: ${item.price} coins` } else { `${item.name}: sold out` }
    });
    me.text = lines.join("\n");
}
