module field::dew;

public struct Field has key { id: UID, seed: Balance<SUI>, sown: u64, dew: u64, since: u64 }
public struct Lawn has key { id: UID, seed: Balance<SUI>, sown: u64, dew: u64, since: u64 }

fun gather(field: &mut Field, clock: &Clock) {
    if (field.sown == 0) return;
    field.dew = field.dew + (clock.timestamp_ms() - field.since) * 1000 / field.sown;
    field.since = clock.timestamp_ms() // want `earns for all of that time`
}

public fun sow(field: &mut Field, seed: Balance<SUI>, clock: &Clock) {
    gather(field, clock);
    field.sown = field.sown + seed.value();
    field.seed.join(seed);
}

public fun sow_lawn(lawn: &mut Lawn, seed: Balance<SUI>, clock: &Clock) {
    if (lawn.sown > 0) lawn.dew = lawn.dew + (clock.timestamp_ms() - lawn.since) * 1000 / lawn.sown;
    lawn.since = clock.timestamp_ms();
    lawn.sown = lawn.sown + seed.value();
    lawn.seed.join(seed);
}

public struct Meadow has key { id: UID, seed: Balance<SUI>, sown: u64, dew: u64, since: u64 }

public fun sow_meadow(meadow: &mut Meadow, seed: Balance<SUI>, clock: &Clock) {
    if (meadow.sown > 0) {
        meadow.dew = meadow.dew + (clock.timestamp_ms() - meadow.since) * 1000 / meadow.sown;
        meadow.since = clock.timestamp_ms()
    } else {
        meadow.since = clock.timestamp_ms()
    };
    meadow.sown = meadow.sown + seed.value();
    meadow.seed.join(seed);
}
