// A shop with a list of wares, and a grid of what has been bought. A Shopkeeper opens it.

fn fields() {
    #{
        // The variable that holds the player's money. With none, the shop has a purse of its own, to try it with.
        money: variable_field(""),
        // The variable that holds the list of what has been bought. With none, only the shop knows.
        bag: variable_field(""),
    }
}

fn wares() {
    [
        #{ name: tr("Heart"), price: 5, icon: "assets/heart.png", about: tr("Still warm.") },
        #{ name: tr("Key"), price: 12, icon: "assets/key.png", about: tr("It must open something.") },
        #{ name: tr("Pebble"), price: 1, icon: "assets/shot.png", about: tr("Good for throwing.") },
        #{ name: tr("Crate"), price: 8, icon: "assets/crate.png", about: tr("Empty, but sturdy.") },
        #{ name: tr("Sign"), price: 6, icon: "assets/sign.png", about: tr("Nothing is written on it yet.") },
        #{ name: tr("Saw"), price: 20, icon: "assets/saw.png", about: tr("Mind your fingers.") },
        #{ name: tr("Charm"), price: 35, icon: "assets/ability.png", about: tr("It hums a little.") },
        #{ name: tr("Turret"), price: 90, icon: "assets/turret.png", about: tr("No refunds.") },
    ]
}

fn start(me) {
    this.own_money = 50;
    this.own_bag = [];
    me.active = false;
}

fn money() {
    if this.money == "" { this.own_money } else { get_variable(this.money) }
}

fn bag() {
    if this.bag == "" { this.own_bag } else { get_variable(this.bag) }
}

fn open(me) {
    me.active = true;
    show(me);
}

fn show(me) {
    let stock = wares();
    for index in 0..stock.len() {
        stock[index].disabled = stock[index].price > money();
    }
    me.child("Money").show_item(money());
    me.child("Wares").show_items(stock);
    me.child("Bag").show_items(bag());
}

// The `focus_function` of a ware's button.
fn describe(me, ware) {
    me.child("About").show_item(ware);
}

// Its `function`.
fn buy(me, ware) {
    let left = money() - ware.price;
    let bought = bag() + [#{ name: ware.name, icon: ware.icon }];
    if this.money == "" { this.own_money = left; } else { set_variable(this.money, left); }
    if this.bag == "" { this.own_bag = bought; } else { set_variable(this.bag, bought); }
    broadcast("bought", ware);
    show(me);
}
