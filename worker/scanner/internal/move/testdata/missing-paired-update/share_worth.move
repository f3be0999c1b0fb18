module pot::ladles;

use std::u64::mul_div;

public struct SPOON has drop {}
public struct Pot has key { id: UID, soup: Balance<SUI>, cooks: u64, spoons: Supply<SPOON> }
public struct Pan has key { id: UID, soup: Balance<SUI>, simmering: u64, spoons: Supply<SPOON> }

public fun add(pot: &mut Pot, soup: Balance<SUI>): Balance<SPOON> {
    let spoons = mul_div(soup.value(), pot.spoons.supply_value(), pot.soup.value() - pot.cooks);
    pot.soup.join(soup);
    pot.spoons.increase_supply(spoons)
}

public fun ladle(pot: &mut Pot, spoons: Balance<SPOON>): Balance<SUI> {
    let soup = mul_div(spoons.value(), pot.soup.value(), pot.spoons.supply_value());
    pot.spoons.decrease_supply(spoons);
    pot.soup.split(soup) // want high `counts Pot.cooks as the holders'`
}

// What is not ready yet is paid for on the way in, and left behind on the way out.
public fun stir_in(pan: &mut Pan, soup: Balance<SUI>): Balance<SPOON> {
    let spoons = mul_div(soup.value(), pan.spoons.supply_value(), pan.soup.value());
    pan.soup.join(soup);
    pan.spoons.increase_supply(spoons)
}

public fun serve(pan: &mut Pan, spoons: Balance<SPOON>): Balance<SUI> {
    let soup = mul_div(spoons.value(), pan.soup.value() - pan.simmering, pan.spoons.supply_value());
    pan.spoons.decrease_supply(spoons);
    pan.soup.split(soup)
}
