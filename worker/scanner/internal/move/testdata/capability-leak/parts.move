module crew::posts;

use ledgers::seen::Seen;

struct Post has key { right: ExtendRef }
struct Roster has key { posts: vector<address> }

public fun signers(): vector<signer> { // want `returns the signer of a stored account`
    let all = vector::empty();
    for (i in 0..3) {
        let post = borrow_global<Post>(borrow_global<Roster>(@crew).posts[i]);
        vector::push_back(&mut all, object::generate_signer_for_extending(&post.right));
    };
    all
}

public fun addresses(): vector<address> {
    let all = vector::empty();
    vector::push_back(&mut all, object::address_from_extend_ref(&borrow_global<Post>(@crew).right));
    all
}

public struct Log has key { id: UID, seen: Seen }

fun init(log: Log) { transfer::share_object(log) }

public fun seen_mut(log: &mut Log): &mut Seen { &mut log.seen } // want `a mutable reference to Log.seen`

public fun seen(log: &Log): &Seen { &log.seen }
