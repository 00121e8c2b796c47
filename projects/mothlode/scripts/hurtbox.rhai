// One small trigger on each miner feels every bug, so the hundreds of bugs need no triggers of their own.

fn on_trigger_stay(me, other) {
    me.parent.invoke("sting", other);
}
