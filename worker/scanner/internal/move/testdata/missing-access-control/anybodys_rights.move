module chest::keys;

use sui::{coin::TreasuryCap, package::{Publisher, UpgradeCap}};

public struct Gold has drop {}
public struct Chest has key { id: UID, coins: Balance<SUI>, apps: VecSet<TypeName> }
public struct Taken has copy, drop { by: TypeName }

fun init(chest: Chest) { transfer::share_object(chest) }

// Anybody who publishes a package has a Publisher and an UpgradeCap, and can make a coin.
public fun by_publisher(_: &Publisher, chest: &mut Chest): Balance<SUI> { chest.coins.withdraw_all() } // want `take from`
public fun by_upgrader(_: &UpgradeCap, chest: &mut Chest): Balance<SUI> { chest.coins.withdraw_all() } // want `take from`
public fun by_minter<T>(_: &TreasuryCap<T>, chest: &mut Chest): Balance<SUI> { chest.coins.withdraw_all() } // want `take from`

public fun by_own_publisher(publisher: &Publisher, chest: &mut Chest): Balance<SUI> {
    assert!(publisher.from_package<Chest>());
    chest.coins.withdraw_all()
}

public fun by_gold_minter(_: &TreasuryCap<Gold>, chest: &mut Chest): Balance<SUI> { chest.coins.withdraw_all() }

public fun by_any_app<App: drop>(_: App, chest: &mut Chest, n: u64): Balance<SUI> {
    event::emit(Taken { by: type_name::get<App>() });
    chest.coins.split(n) // want `take from`
}

public fun by_listed_app<App: drop>(_: App, chest: &mut Chest, n: u64): Balance<SUI> {
    let by = type_name::get<App>();
    event::emit(Taken { by });
    assert!(chest.apps.contains(&by));
    chest.coins.split(n)
}

public struct OwnerCap<phantom T> has key, store { id: UID }
public struct Safe<phantom T> has key { id: UID, coins: Balance<SUI> }

public fun open<T: drop>(_: T, ctx: &mut TxContext): OwnerCap<T> {
    transfer::share_object(Safe<T> { id: object::new(ctx), coins: balance::zero() });
    OwnerCap { id: object::new(ctx) }
}

public fun draw<T>(_: &OwnerCap<T>, safe: &mut Safe<T>, n: u64): Balance<SUI> { safe.coins.split(n) }

public fun draw_any<T, U>(_: &OwnerCap<U>, safe: &mut Safe<T>, n: u64): Balance<SUI> {
    safe.coins.split(n) // want `take from Safe.coins`
}
