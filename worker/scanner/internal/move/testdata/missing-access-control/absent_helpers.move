module relay::routes;

use kit::{maps, names::Name, seals::Seal, words::Word};

public struct Routes has key { id: UID, limits: Table<u32, Limit>, peers: Table<Hop, u64>, greeting: Word, opened: u64 }
public struct Limit has store { most: u64 }
public struct Hop has copy, drop, store { chain: u32, peer: Name }

fun init(routes: Routes) { transfer::share_object(routes) }

public fun limit(routes: &mut Routes, chain: u32, most: u64) {
    let limit = maps::mut_or_insert!(&mut routes.limits, chain, Limit { most: 0 });
    limit.most = most // want `Anybody can call limit to set Routes.limits.most`
}

// What an absent helper merely returns is a value of its own.
public fun preview(routes: &mut Routes, chain: u32, most: u64): Limit {
    let mut limit = maps::cloned(&routes.limits, chain);
    limit.most = most;
    limit
}

// A Name is part of a struct that can be copied, and a Word is overwritten, so both are mere data.
public fun weigh(routes: &mut Routes, chain: u32, peer: Name, weight: u64) {
    routes.peers.add(Hop { chain, peer }, weight) // want `Anybody can call weigh to edit Routes.peers`
}

public fun greet(routes: &mut Routes, greeting: Word) { routes.greeting = greeting } // want `Anybody can call greet`

public fun open(routes: &mut Routes, seal: Seal, at: u64) {
    seal.melt();
    routes.opened = at
}
