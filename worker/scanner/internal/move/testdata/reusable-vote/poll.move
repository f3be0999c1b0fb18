module town::poll;

public struct Poll has key { id: UID, ayes: u64, seats: VecSet<ID>, voters: VecSet<address>, pledged: Balance<TOWN> }
public struct Seat has key { id: UID, weight: u64 }

public fun open(ctx: &mut TxContext) {
    let (seats, voters) = (vec_set::empty(), vec_set::empty());
    transfer::share_object(Poll { id: object::new(ctx), ayes: 0, seats, voters, pledged: balance::zero() })
}

public fun is_carried(poll: &Poll): bool { poll.ayes > 1000 }

public fun vote(poll: &mut Poll, seat: &Seat) {
    poll.ayes = poll.ayes + seat.weight; // want high `notes nothing`
}

public fun vote_once(poll: &mut Poll, seat: &Seat) {
    poll.seats.insert(object::id(seat));
    poll.ayes = poll.ayes + seat.weight;
}

public fun vote_by_showing(poll: &mut Poll, coins: &Coin<TOWN>, ctx: &TxContext) {
    poll.voters.insert(ctx.sender());
    poll.ayes = poll.ayes + coins.value(); // want high `stay with their holder`
}

public fun vote_by_pledging(poll: &mut Poll, coins: Coin<TOWN>) {
    poll.ayes = poll.ayes + coins.value();
    poll.pledged.join(coins.into_balance());
}
