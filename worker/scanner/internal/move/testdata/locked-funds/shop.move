module mall::shop;

public struct Key has key { id: UID }
public struct Shop has key {
    id: UID, fees: Balance<SUI>, takings: Balance<SUI>, tips: Balance<SUI>, lent: Balance<SUI>,
    floor: Balance<Share>, shares: Supply<Share>,
}
public struct Jar has key { id: UID, funds: Balance<SUI> }
public struct Share has drop {}

public fun pay(shop: &mut Shop, jar: &mut Jar, mut paid: Balance<SUI>, part: u64) {
    shop.fees.join(paid.split(part)); // want `pays into Shop.fees`
    shop.tips.join(paid.split(part));
    shop.lent.join(paid.split(part));
    jar.funds.join(paid.split(part));
    shop.floor.join(shop.shares.increase_supply(part / 2));
    shop.takings.join(paid);
}

public fun fees(shop: &Shop): u64 { shop.fees.value() }

public fun collect(_: &Key, shop: &mut Shop): Balance<SUI> { shop.takings.withdraw_all() }

public(package) fun tips_mut(shop: &mut Shop): &mut Balance<SUI> { &mut shop.tips }

public fun invest(_: &Key, shop: &mut Shop) { other::fund::invest(&mut shop.lent) }

public fun smash(jar: Jar): Balance<SUI> {
    let Jar { id, funds } = jar;
    id.delete();
    funds
}
