module toll::gate;

public struct Gate has key { id: UID, fare: u64, hours: Hours, log: Log }
public struct Hours has store { opens: u64 }
public struct Log has store { count: u64 }

fun init(gate: Gate) { transfer::share_object(gate) }

public fun fare_mut(gate: &mut Gate): &mut u64 { &mut gate.fare } // want `Gate.fare`

public fun hours_mut(gate: &mut Gate): &mut Hours { &mut gate.hours } // want `Gate.hours`

public fun set_opening(hours: &mut Hours, opens: u64) { hours.opens = opens }

// Nothing outside the module can change a Log.
public fun log_mut(gate: &mut Gate): &mut Log { &mut gate.log }

public struct Keeper has key { id: UID }
public struct Rebate has drop { percent: u64 }

public fun grant(_: &Keeper, percent: u64): Rebate { Rebate { percent } }

// A default forges nothing.
public fun no_rebate(): Rebate { Rebate { percent: 0 } }

public fun pass(gate: &mut Gate, rebate: Rebate) { gate.log.count = gate.log.count + 100 - rebate.percent }
