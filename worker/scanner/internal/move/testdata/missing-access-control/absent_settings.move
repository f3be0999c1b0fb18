module dam::gates;

use flow::{limiter::{Self, Limiter}, registry::{Self, MemberCap, Registry}};
use kit::tables;

public struct Warden has key { id: UID }
public struct Dam has key { id: UID, limiter: Limiter, levels: Table<u8, u64>, member: MemberCap, name: u64 }

fun init(dam: Dam, ctx: &mut TxContext) {
    transfer::share_object(dam);
    transfer::transfer(Warden { id: object::new(ctx) }, ctx.sender())
}

public fun rename(_: &Warden, dam: &mut Dam, name: u64) { dam.name = name }

public fun set_flow(dam: &mut Dam, most: u64) { limiter::configure(&mut dam.limiter, most); } // want `set Dam.limiter`

public fun refill(dam: &mut Dam, clock: &Clock) { limiter::catch_up(&mut dam.limiter, clock); }

public fun set_level(dam: &mut Dam, gate: u8, level: u64) {
    tables::upsert!(&mut dam.levels, gate, level); // want `edit Dam.levels`
}

public fun set_payee(dam: &Dam, registry: &mut Registry, payee: address) {
    registry::set_payee(registry, &dam.member, payee); // want `have Dam.member used in set_payee`
}

public fun report(dam: &Dam, registry: &mut Registry) { registry::report(registry, &dam.member, dam.name); }
