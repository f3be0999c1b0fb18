module hive::combs;

public struct Keeper has key { id: UID }
public struct Hive has key { id: UID, honey: Balance<HONEY>, wax: Balance<SUI>, flow: u64 }
public struct Comb has key, store { id: UID, cells: u64, seen: u64, due: u64 }

fun init(hive: Hive) { transfer::share_object(hive) }

public fun bloom(_: &Keeper, hive: &mut Hive, more: u64) { hive.flow = hive.flow + more }

fun settle(hive: &Hive, comb: &mut Comb) {
    comb.due = comb.due + comb.cells * (hive.flow - comb.seen);
    comb.seen = hive.flow
}

public fun build(hive: &mut Hive, comb: &mut Comb, wax: Balance<SUI>) {
    comb.cells = comb.cells + wax.value(); // want high `before it settles`
    settle(hive, comb);
    hive.wax.join(wax);
}

public fun build_later(hive: &mut Hive, comb: &mut Comb, wax: Balance<SUI>) {
    settle(hive, comb);
    comb.cells = comb.cells + wax.value();
    hive.wax.join(wax);
}

public fun spin(hive: &mut Hive, comb: &mut Comb): Balance<HONEY> {
    settle(hive, comb);
    let due = comb.due;
    comb.due = 0;
    hive.honey.split(due)
}

fun settle_for(hive: &Hive, comb: &mut Comb, cells: u64) {
    comb.due = comb.due + cells * (hive.flow - comb.seen);
    comb.seen = hive.flow
}

public fun build_from_memory(hive: &mut Hive, comb: &mut Comb, wax: Balance<SUI>) {
    let before = comb.cells;
    comb.cells = comb.cells + wax.value();
    settle_for(hive, comb, before);
    hive.wax.join(wax);
}
