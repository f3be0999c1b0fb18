module town::poll;

public struct Poll has key { id: UID, closes: u64, ayes: u64, noes: u64, passed: bool, winner: u64, runner_up: Option<u64> }
public struct Box has key { id: UID, opens: u64, funds: Balance<SUI>, visits: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Poll {
        id: object::new(ctx), closes: 9, ayes: 0, noes: 0, passed: false, winner: 0, runner_up: option::none(),
    })
}

public fun aye(poll: &mut Poll) { poll.ayes = poll.ayes + 1 } // want `changes Poll.ayes at any time`

public fun no(poll: &mut Poll, clock: &Clock) {
    assert!(clock.timestamp_ms() < poll.closes);
    poll.noes = poll.noes + 1
}

public fun count(poll: &mut Poll, clock: &Clock) {
    assert!(poll.closes <= clock.timestamp_ms() && poll.ayes > poll.noes);
    poll.passed = true
}

entry fun draw(poll: &mut Poll, r: &Random, ctx: &mut TxContext) {
    poll.winner = r.new_generator(ctx).generate_u64() // want high `draws Poll.winner anew`
}

entry fun draw_once(poll: &mut Poll, r: &Random, ctx: &mut TxContext) {
    assert!(poll.runner_up.is_none());
    poll.runner_up = option::some(r.new_generator(ctx).generate_u64())
}

public fun has_won(poll: &Poll, n: u64): u64 { poll.winner + n }

public fun take(box: &mut Box, n: u64, clock: &Clock): Balance<SUI> {
    assert!(box.opens <= clock.timestamp_ms());
    box.visits = box.visits + 1;
    box.funds.split(n)
}

public fun take_for(box: &mut Box, n: u64, to: address, ctx: &mut TxContext) { // want `the same changes as take`
    box.visits = box.visits + 1;
    transfer::public_transfer(box.funds.split(n).into_coin(ctx), to)
}
