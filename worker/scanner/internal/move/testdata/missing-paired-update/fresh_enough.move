module mill::grain;

public struct SACK has drop {}
public struct Miller has key { id: UID }
public struct Mill has key { id: UID, grain: Balance<SUI>, sacks: Supply<SACK>, lent: u64, last: u64, rate: u64 }
public struct Weighed has drop { mill: ID }

public fun weigh(mill: &mut Mill, clock: &Clock): Weighed {
    let now = clock.timestamp_ms();
    mill.lent = mill.lent + mul_div(mill.lent, mill.rate * (now - mill.last), 1_000_000_000);
    mill.last = now;
    Weighed { mill: object::id(mill) }
}

public fun bring(mill: &mut Mill, grain: Balance<SUI>, clock: &Clock): Balance<SACK> {
    weigh(mill, clock);
    let sacks = mul_div(grain.value(), mill.sacks.supply_value(), mill.grain.value() + mill.lent);
    mill.grain.join(grain);
    mill.sacks.increase_supply(sacks)
}

// The token cannot outlast the transaction in which the books were brought up to date.
public fun fetch(mill: &mut Mill, proof: &Weighed, sacks: Balance<SACK>): Balance<SUI> {
    assert!(proof.mill == object::id(mill));
    let worth = mul_div(sacks.value(), mill.grain.value() + mill.lent, mill.sacks.supply_value());
    mill.sacks.decrease_supply(sacks);
    mill.grain.split(worth)
}

public struct Barn has key { id: UID, hay: Balance<SUI>, sacks: Supply<SACK>, worth: u64, field: u64, mown: u64 }

// What the miller brings in from time to time does not count before.
public fun mow(_: &Miller, barn: &mut Barn, clock: &Clock) {
    if (clock.timestamp_ms() >= barn.mown + 1000) {
        barn.worth = barn.worth + barn.field;
        barn.mown = clock.timestamp_ms()
    }
}

public fun store(barn: &mut Barn, hay: Balance<SUI>): Balance<SACK> {
    let sacks = mul_div(hay.value(), barn.sacks.supply_value(), barn.worth);
    barn.worth = barn.worth + hay.value();
    barn.hay.join(hay);
    barn.sacks.increase_supply(sacks)
}

fun mul_div(a: u64, b: u64, c: u64): u64 { ((a as u128) * (b as u128) / (c as u128)) as u64 }
