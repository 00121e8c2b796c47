// Opens a Shop when a player who stands near presses a key.

fn fields() {
    #{
        // Empty is the first object that is named Shop.
        shop: object_field(),
        action: action_field("up"),
    }
}

fn start(me) {
    this.customers = [];
}

fn update(me, dt) {
    // A player's own `pressed` is silent while the shop has the keys.
    if this.customers.some(|customer| customer.pressed(this.action)) {
        let shop = this.shop ?? find("Shop");
        if shop == () {
            log_warning(`${me.name} has no shop: add the Shop prefab to this scene`);
        } else {
            shop.invoke("open");
        }
    }
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        this.customers.push(other);
        me.child("Prompt").active = true;
    }
}

fn on_trigger_exit(me, other) {
    this.customers.retain(|customer| customer != other);
    me.child("Prompt").active = !this.customers.is_empty();
}
