module sums::math;

public struct Grant has key { id: UID, funds: Balance<SUI>, start: u64, lasts: u64, rate: u64 }

public fun widened_late(a: u64, b: u64): u128 { (a * b) as u128 } // want medium `widened only afterwards`

public fun widened_first(a: u64, b: u64): u128 { (a as u128) * (b as u128) }

public fun narrowed_early(a: u64, b: u64, c: u64): u64 {
    (((a as u128) * (b as u128)) as u64) / c // want medium `cast to 64 bits before it is divided`
}

public fun mean(a: u64, b: u64): u64 { (a + b) / 2 } // want medium `their mean would fit`

public fun vested(grant: &Grant, clock: &Clock): u64 {
    grant.funds.value() * (clock.timestamp_ms() - grant.start) / grant.lasts // want medium `an amount by a time`
}

public fun interest(grant: &Grant, owed: u64, clock: &Clock): u64 {
    owed * grant.rate * (clock.timestamp_ms() - grant.start) / 315_360_000_000 // want medium `a rate and a time`
}

public fun emitted(grant: &Grant, clock: &Clock): u128 { (grant.rate * (clock.timestamp_ms() - grant.start)) as u128 }

fun quote(paid: u64, have: u64, want: u64): u64 { paid * want / (have + paid) } // want medium `two amounts`

public fun price(grant: &Grant, paid: &Balance<SUI>): u64 { quote(paid.value(), 5, grant.funds.value()) }
