module wants::board;

public struct Board has key { id: UID, wants: Table<u64, Want>, sales: Table<u64, Sale> }
public struct Want has store { buyer: address, kind: TypeName, price: Balance<SUI> }
public struct Sale has store { buyer: address, kind: TypeName, price: Balance<SUI> }

public fun supply<T: key + store>(board: &mut Board, n: u64, thing: T): Balance<SUI> {
    let Want { buyer, kind: _, price } = board.wants.remove(n); // want high `nothing looks at Want.kind`
    transfer::public_transfer(thing, buyer);
    price
}

public fun deliver<T: key + store>(board: &mut Board, n: u64, thing: T): Balance<SUI> {
    let Sale { buyer, kind, price } = board.sales.remove(n);
    assert!(kind == type_name::get<T>());
    transfer::public_transfer(thing, buyer);
    price
}
