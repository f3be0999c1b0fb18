module plots::signs;

struct Map has key { deeds: Table<String, address> }
struct Plot has key { signs: vector<String>, visitors: vector<String> }

fun plot_of(name: String): address { *table::borrow(&borrow_global<Map>(@plots).deeds, name) }

fun holds(user: &signer, plot: address): bool {
    object::is_owner(object::address_to_object<Plot>(plot), signer::address_of(user))
}

public entry fun put_up(user: &signer, name: String, sign: String) {
    let plot = plot_of(name);
    assert!(holds(user, plot));
    borrow_global_mut<Plot>(plot).signs.push_back(sign)
}

public entry fun take_down(name: String) {
    borrow_global_mut<Plot>(plot_of(name)).signs.pop_back(); // want high `take_down changes Plot.signs in any record`
}

// No function keeps the visitors' book for the holder.
public entry fun leave(name: String) {
    borrow_global_mut<Plot>(plot_of(name)).visitors.pop_back();
}
