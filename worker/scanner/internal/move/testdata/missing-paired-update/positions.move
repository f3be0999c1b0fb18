module choir::rows;

public struct Leader has key { id: UID }
public struct Choir has key { id: UID, row: vector<address>, places: Table<address, u64> }

public fun admit(_: &Leader, choir: &mut Choir, singer: address) {
    choir.places.add(singer, choir.row.length());
    choir.row.push_back(singer)
}

public fun dismiss(_: &Leader, choir: &mut Choir, singer: address) {
    let place = choir.places.remove(singer);
    choir.row.swap_remove(place); // want `stays as it was`
}

public fun dismiss_and_close_up(_: &Leader, choir: &mut Choir, singer: address) {
    let place = choir.places.remove(singer);
    choir.row.swap_remove(place);
    if (place < choir.row.length()) *&mut choir.places[choir.row[place]] = place
}
