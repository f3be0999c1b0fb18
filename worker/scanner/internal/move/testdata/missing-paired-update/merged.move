module club::dues;

struct Club has key { funds: Coin<Gold>, units: u64 }
struct Seat has key { units: u64, level: u8 }

public fun join(member: &signer, seat: Object<Seat>, paid: Coin<Gold>) {
    assert!(object::is_owner(seat, signer::address_of(member)));
    let (club, held) = (borrow_global_mut<Club>(@club), borrow_global_mut<Seat>(object::object_address(&seat)));
    let units = coin::value(&paid) / 5;
    club.units = club.units + units;
    held.units = held.units + units;
    coin::merge(&mut club.funds, paid);
}

public fun leave(member: &signer, seat: Object<Seat>, units: u64): Coin<Gold> {
    assert!(object::is_owner(seat, signer::address_of(member)));
    let (club, held) = (borrow_global_mut<Club>(@club), borrow_global_mut<Seat>(object::object_address(&seat)));
    club.units = club.units - units;
    held.units = held.units - units;
    coin::extract(&mut club.funds, units * 5)
}

// The units go from one seat to another, so the total stays.
public fun combine(member: &signer, from: Object<Seat>, into: Object<Seat>) {
    assert!(object::is_owner(from, signer::address_of(member)));
    let Seat { units, level: _ } = move_from<Seat>(object::object_address(&from));
    let held = borrow_global_mut<Seat>(object::object_address(&into));
    held.units = held.units + units;
}
