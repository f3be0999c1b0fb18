module well::buckets;

public struct Well has key { id: UID, water: Balance<SUI>, drawn: u64, most: u64, due: Table<address, u64> }

fun init(well: Well) { transfer::share_object(well) }

fun ration(well: &mut Well, n: u64) {
    well.drawn = well.drawn + n;
    assert!(well.drawn <= well.most)
}

public fun draw(well: &mut Well, n: u64, ctx: &TxContext): Balance<SUI> {
    well.ration(n);
    *&mut well.due[ctx.sender()] = well.due[ctx.sender()] - n;
    well.water.split(n)
}

public fun drain(well: &mut Well, ctx: &TxContext): Balance<SUI> { // want `Well.most`
    let n = well.due.remove(ctx.sender());
    well.water.split(n)
}
