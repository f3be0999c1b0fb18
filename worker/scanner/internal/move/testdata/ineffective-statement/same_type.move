module pairs::listing;

public fun list<A, B>() {
    assert!(type_name::get<A>() != type_name::get<A>()); // want medium `compares a value with itself`
    assert!(type_name::get<A>() != type_name::get<B>());
}
