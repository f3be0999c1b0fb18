module inn::rooms;

public struct Host has key { id: UID }
public struct Inn has key { id: UID, guests: Table<address, u64>, taken: u64, most: u64, served: u64, is_metered: bool }

public fun arrive(inn: &mut Inn, nights: u64, ctx: &TxContext) {
    assert!(inn.taken < inn.most);
    inn.guests.add(ctx.sender(), nights);
    inn.taken = inn.taken + 1
}

public fun leave(inn: &mut Inn, ctx: &TxContext) {
    inn.guests.remove(ctx.sender());
    inn.taken = inn.taken - 1
}

public fun evict(_: &Host, inn: &mut Inn, guest: address) { inn.guests.remove(guest); } // want `which counts them`

public fun swap_with(inn: &mut Inn, friend_address: address, ctx: &TxContext) {
    let nights = inn.guests.remove(ctx.sender());
    inn.guests.add(friend_address, nights)
}

public fun serve(_: &Host, inn: &mut Inn) { if (inn.is_metered) inn.served = inn.served + 1 }

public fun take_back(_: &Host, inn: &mut Inn) { inn.served = inn.served - 1 } // want `raises it only if`

public fun take_back_if_metered(_: &Host, inn: &mut Inn) { if (inn.is_metered) inn.served = inn.served - 1 }

public struct Stable has key { id: UID, stalls: Table<u64, bool>, busy: u64, most: u64 }

public fun lead_in(_: &Host, stable: &mut Stable, n: u64) {
    assert!(stable.busy < stable.most);
    stable.stalls.add(n, true);
    stable.busy = stable.busy + 1
}

public fun lead_out(_: &Host, stable: &mut Stable, n: u64) {
    stable.stalls.remove(n);
    stable.busy = stable.busy - 1
}

// Only the busy stalls are counted.
public fun rest(_: &Host, stable: &mut Stable, n: u64) {
    *&mut stable.stalls[n] = false;
    stable.busy = stable.busy - 1
}

public fun muck_out(_: &Host, stable: &mut Stable, n: u64) { assert!(!stable.stalls.remove(n)) }
