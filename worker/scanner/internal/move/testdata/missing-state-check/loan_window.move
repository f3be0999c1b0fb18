module pond::loans;

public struct Pond has key { id: UID, water: Balance<SUI>, shares: Supply<POND> }
public struct Lake has key { id: UID, water: Balance<SUI>, shares: Supply<LAKE>, lent: u64 }
public struct Due { n: u64 }

public fun lend(pond: &mut Pond, n: u64): (Balance<SUI>, Due) { (pond.water.split(n), Due { n }) }

public fun join(pond: &mut Pond, paid: Balance<SUI>): Balance<POND> {
    let shares = paid.value() * pond.shares.supply_value() / pond.water.value();
    pond.water.join(paid);
    pond.shares.increase_supply(shares) // want high `while lend has lent`
}

public fun lend_booked(lake: &mut Lake, n: u64): (Balance<SUI>, Due) {
    lake.lent = lake.lent + n;
    (lake.water.split(n), Due { n })
}

public fun join_lake(lake: &mut Lake, paid: Balance<SUI>): Balance<LAKE> {
    let shares = paid.value() * lake.shares.supply_value() / (lake.water.value() + lake.lent);
    lake.water.join(paid);
    lake.shares.increase_supply(shares)
}
