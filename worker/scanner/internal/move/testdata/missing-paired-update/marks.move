module farm::rewards;

public struct Farm has key { id: UID, rate: u64, index: u64, since: u64, bonus: u64, bonus_since: u64 }

public fun accrue(farm: &mut Farm, clock: &Clock) {
    let now = clock.timestamp_ms();
    farm.index = farm.index + (now - farm.since) * farm.rate; // want high `since Farm.since`
    farm.bonus = farm.bonus + (now - farm.bonus_since) * farm.rate;
    farm.bonus_since = now;
}
