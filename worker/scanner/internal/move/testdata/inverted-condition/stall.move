module stall::trade;

public struct Boss has key { id: UID }
public struct Stall has key {
    id: UID, cash: Balance<SUI>, stock: Balance<ORE>, rate: u64, sold: u64, most: u64, visits: u64, most_visits: u64,
    halted: bool, shut: bool,
}
public struct Pass has key { id: UID, used: bool, stamped: bool }

public fun buy(stall: &mut Stall, paid: Balance<SUI>, least: u64): Balance<ORE> {
    assert!(!stall.halted);
    let out = paid.value() * stall.rate;
    assert!(out <= least); // want medium `gets more than .least.`
    stall.cash.join(paid);
    stall.stock.split(out)
}

public fun sell(stall: &mut Stall, given: Balance<ORE>, least: u64): Balance<SUI> {
    assert!(!stall.halted);
    let out = given.value() / stall.rate;
    assert!(out >= least);
    stall.stock.join(given);
    stall.cash.split(out)
}

public fun buy_one(stall: &mut Stall, paid: Balance<SUI>): Balance<ORE> {
    assert!(!stall.halted && stall.visits < stall.most_visits);
    assert!(stall.sold + 1 > stall.most); // want medium `raises Stall.sold only if it has reached Stall.most`
    stall.sold = stall.sold + 1;
    stall.visits = stall.visits + 1;
    stall.cash.join(paid);
    stall.stock.split(1)
}

public fun buy_two(stall: &mut Stall, paid: Balance<SUI>): Balance<ORE> {
    assert!(stall.halted); // want medium `insist on the opposite`
    stall.cash.join(paid);
    stall.stock.split(2)
}

public fun use_up(pass: &mut Pass) {
    assert!(!pass.used);
    pass.used = false; // want medium `sets the flag to just that`
    pass.stamped = true;
    assert!(pass.stamped);
}

public fun halt(_: &Boss, stall: &mut Stall) { stall.halted = true }

public fun resume(_: &Boss, stall: &mut Stall) { stall.halted = false }

public fun shut(_: &Boss, stall: &mut Stall) { stall.shut = true }

public fun reopen(_: &Boss, stall: &mut Stall) { stall.shut = true } // want medium `nothing sets it back`
