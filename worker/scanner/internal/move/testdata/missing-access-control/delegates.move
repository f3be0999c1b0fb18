module post::boxes;

use ids::card::IdCap;

public struct Office has key { id: UID, forwards: Table<address, address>, agents: Table<address, address>, holds: Table<address, bool> }

fun init(office: Office) { transfer::share_object(office) }

fun acts_for(office: &Office, card: &IdCap, resident: address) {
    assert!(card.id() == resident || card.id() == office.agents[resident])
}

public fun forward(office: &mut Office, card: &IdCap, resident: address, to: address) {
    office.acts_for(card, resident);
    office.forwards.add(resident, to)
}

// Everybody has a card, and this one is not compared with the resident.
public fun stop_forwarding(office: &mut Office, _card: &IdCap, resident: address) {
    office.forwards.remove(resident); // want high `without the test .*which forward makes`
}

public fun hold(office: &mut Office, card: &IdCap, resident: address) {
    office.acts_for(card, resident);
    office.holds.add(resident, true)
}

public fun release(office: &mut Office, card: &IdCap, resident: address) {
    office.acts_for(card, resident);
    office.holds.remove(resident);
}
