module fair::stalls;

const CLEARED: u8 = 2;

public struct Warden has key { id: UID }
public struct Fair has key { id: UID, pot: Balance<SUI>, prizes: Table<u64, Prize>, queue: Queue, toll: u64, seen: u64 }
public struct Prize has store { winner: address, worth: u64, taken: bool }

fun init(fair: Fair, gauge: Gauge, ctx: &mut TxContext) {
    transfer::share_object(fair);
    transfer::share_object(gauge);
    transfer::transfer(Warden { id: object::new(ctx) }, ctx.sender())
}

// Each record in the batch is the caller's.
public fun collect(fair: &mut Fair, numbers: vector<u64>, ctx: &TxContext): Balance<SUI> {
    let mut sum = 0;
    numbers.do_ref!(|n| {
        let prize = &mut fair.prizes[*n];
        assert!(prize.winner == ctx.sender() && !prize.taken);
        sum = sum + prize.worth;
        prize.taken = true
    });
    fair.pot.split(sum)
}

// Upkeep in absent code.
public fun thin(fair: &mut Fair, most: u64, clock: &Clock) { crowd::queue::remove_late(&mut fair.queue, most, clock); }

public fun lengthen(fair: &mut Fair, by: u64) { crowd::queue::grow(&mut fair.queue, by); }

// A reading is a copy of what the warden has set.
public struct Gauge has key { id: UID, level: u64 }
public struct Reading has drop { level: u64 }

public fun adjust(_: &Warden, gauge: &mut Gauge, level: u64) { gauge.level = level }

public fun read(gauge: &Gauge): Reading { Reading { level: gauge.level } }

public fun follow(fair: &mut Fair, reading: Reading) { fair.toll = reading.level }

// Only its own package can make a bulletin.
public fun hear(fair: &mut Fair, news: wire::bulletin::Bulletin) {
    assert!(news.time() > fair.seen);
    fair.seen = news.time()
}

// A badge stays with its holder, however many things the warden can do to it.
public struct Badge has key, store { id: UID, purse: Balance<SUI>, rank: u8, stars: u64 }

public fun enrol(ctx: &mut TxContext): Badge {
    Badge { id: object::new(ctx), purse: balance::zero(), rank: 0, stars: 0 }
}

public fun promote(_: &Warden, badge: &mut Badge, rank: u8) { badge.rank = rank }

public fun praise(_: &Warden, badge: &mut Badge) { badge.stars = badge.stars + 1 }

public fun scold(_: &Warden, badge: &mut Badge) { badge.stars = 0 }

public fun spend(badge: &mut Badge, amount: u64): Balance<SUI> { badge.purse.split(amount) }

// What is empty or finished may be swept up by anybody.
public struct Tent has key { id: UID, guests: Table<address, u64> }
public struct Pitch has key { id: UID, stage: u8 }

public fun put_up(ctx: &mut TxContext) {
    transfer::share_object(Tent { id: object::new(ctx), guests: table::new(ctx) });
    transfer::share_object(Pitch { id: object::new(ctx), stage: 0 })
}

public fun clear(_: &Warden, pitch: &mut Pitch) { pitch.stage = CLEARED }

public fun fold(tent: Tent) {
    let Tent { id, guests } = tent;
    guests.destroy_empty();
    id.delete()
}

public fun sweep(pitch: Pitch) {
    assert!(pitch.stage == CLEARED);
    let Pitch { id, .. } = pitch;
    id.delete()
}
