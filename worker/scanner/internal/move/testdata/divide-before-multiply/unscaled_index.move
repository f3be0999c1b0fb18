module commons::fruit;

public struct Commons has key { id: UID, fruit: Balance<APPLE>, land: Balance<SUI>, each: u64, finely: u128 }
public struct Plot has key { id: UID, size: u64, seen: u64, seen_finely: u128 }

public fun enclose(commons: &mut Commons, plot: &mut Plot, land: Balance<SUI>) {
    plot.size = plot.size + land.value();
    commons.land.join(land);
}

public fun harvest(commons: &mut Commons, fruit: Balance<APPLE>) {
    commons.each = commons.each + fruit.value() / commons.land.value(); // want `with no scale`
    commons.finely = commons.finely + (fruit.value() as u128) * 1_000_000_000 / (commons.land.value() as u128);
    commons.fruit.join(fruit);
}

public fun pick(commons: &mut Commons, plot: &mut Plot): Balance<APPLE> {
    let due = plot.size * (commons.each - plot.seen);
    plot.seen = commons.each;
    commons.fruit.split(due)
}

public fun pick_finely(commons: &mut Commons, plot: &mut Plot): Balance<APPLE> {
    let due = (plot.size as u128) * (commons.finely - plot.seen_finely) / 1_000_000_000;
    plot.seen_finely = commons.finely;
    commons.fruit.split(due as u64)
}
