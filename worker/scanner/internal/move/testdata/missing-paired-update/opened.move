module hive::cells;

public struct Hive has key { id: UID, total: u64, index: u64 }
public struct Cell has key, store { id: UID, honey: Balance<SUI>, mark: u64, earned: u64 }

fun init(ctx: &mut TxContext) { transfer::share_object(Hive { id: object::new(ctx), total: 0, index: 0 }) }

public fun reward(_: &AdminCap, hive: &mut Hive, amount: u64) { hive.index = hive.index + amount / hive.total }

// The other half of the total is the new cell itself.
public fun open(hive: &mut Hive, paid: Balance<SUI>, ctx: &mut TxContext): Cell {
    hive.total = hive.total + paid.value();
    Cell { id: object::new(ctx), honey: paid, mark: 0, earned: 0 } // want high `starts Cell.mark at 0`
}

public fun fill(hive: &mut Hive, cell: &mut Cell, paid: Balance<SUI>) {
    settle(hive, cell);
    hive.total = hive.total + paid.value();
    cell.honey.join(paid);
}

public fun drain(hive: &mut Hive, cell: &mut Cell, amount: u64): Balance<SUI> {
    settle(hive, cell);
    hive.total = hive.total - amount;
    cell.honey.split(amount)
}

fun settle(hive: &Hive, cell: &mut Cell) {
    cell.earned = cell.earned + cell.honey.value() * (hive.index - cell.mark);
    cell.mark = hive.index;
}
